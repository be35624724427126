// The input of a row, in a form that favours no library. Each side copies it into its own layout
// before the clock starts.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <vector>

namespace bench {

struct Point {
    double x, y;
};

inline Point operator+(Point a, Point b) { return {a.x + b.x, a.y + b.y}; }
inline Point operator-(Point a, Point b) { return {a.x - b.x, a.y - b.y}; }
inline Point operator*(double scale, Point a) { return {scale * a.x, scale * a.y}; }
inline double cross(Point a, Point b) { return a.x * b.y - a.y * b.x; }
inline double dot(Point a, Point b) { return a.x * b.x + a.y * b.y; }
inline double length(Point a) { return std::hypot(a.x, a.y); }

using Ring = std::vector<Point>; // the first vertex is not repeated at the end
using Part = std::vector<Ring>;  // a shell, then its holes
using Polygon = std::vector<Part>;

struct Box {
    Point min, max;
};

inline Box box_of(Point a, Point b) {
    return {{std::min(a.x, b.x), std::min(a.y, b.y)}, {std::max(a.x, b.x), std::max(a.y, b.y)}};
}

// Either a mesh or polygons.
struct Shapes {
    std::vector<Point> vertices;
    std::vector<std::array<int32_t, 3>> faces;
    std::vector<Polygon> polygons;
    uint8_t fill = 0; // of all the polygons, as a bh_fill. The peers and the judge know only 0

    bool is_mesh() const { return !faces.empty(); }
    size_t size() const { return is_mesh() ? faces.size() : polygons.size(); }
    Point corner(size_t face, size_t k) const { return vertices[size_t(faces[face][k])]; }
    Ring shell(size_t shape) const; // of the first part
    Polygon outline(size_t shape) const;
    Box box(size_t shape) const;
    void add_triangle(Point a, Point b, Point c);
};

Box box_of_all(const Shapes &shapes);

Shapes one_polygon(Polygon polygon);

struct Pose {
    double cos, sin;
    Point position;
};

enum class Precision { f32, f64 };

enum class Query { points, circles }; // in a cast, a point makes a ray

enum class Question {
    pairs,    // does query i hit shape i? A lone shape or query takes part in every pair
    locate,   // name a shape that holds each point. With radii, all alike, snap by that much
    all_hits, // name every shape that each circle hits
    best_hit, // name the shape that each cast hits first, or each circle deepest
    any_hit,  // does each cast hit any shape?
    nearest,  // name the shape that is nearest to each point
    slides,   // move each circle towards its end, and along the walls that it meets
};

struct Job {
    Question question = Question::pairs;
    Precision precision = Precision::f64;
    std::shared_ptr<const Shapes> shapes;
    std::vector<Point> points; // or the circles' centres
    std::vector<double> radii; // empty for points
    std::vector<Pose> poses;   // one for each pair, or none
    std::vector<Point> ends;   // where each query moves to, if they are casts

    size_t size() const; // pairs or queries
    double radius(size_t query) const { return radii.empty() ? 0 : radii[query]; }
    size_t shape_of(size_t pair) const { return shapes->size() == 1 ? 0 : pair; }
    size_t query_of(size_t pair) const { return points.size() == 1 ? 0 : pair; }
};

// Rounds every number to the precision, so that all sides, in float or double, get the same input.
Job make_job(Question question, Precision precision, Shapes shapes, std::vector<Point> points,
             std::vector<double> radii = {}, std::vector<Pose> poses = {},
             std::vector<Point> ends = {});

double rounded(double value, Precision precision);
Point rounded(Point point, Precision precision);

double signed_area(const Ring &ring);

// Whether a circle hits the part. It is inexact, which is good enough for making inputs.
bool roughly_hits(const Part &part, Point p, double radius);

// The ring without the vertices that lie in line with their neighbours.
Ring corners(const Ring &ring);

} // namespace bench
