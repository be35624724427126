#include "harness/judge.h"

#include "inputs/random.h"

#include <gmpxx.h>

#include <algorithm>

namespace bench {
namespace {

constexpr size_t hard_queries = 1000;

Point unit(Point vector) {
    const double length = std::hypot(vector.x, vector.y);
    return length == 0 ? vector : 1 / length * vector;
}

// The centre of a circle that touches the ring from outside: one time in four, at a vertex.
Point touching(const Ring &ring, double radius, Random &random) {
    const size_t n = ring.size(), k = random.below(n);
    const Point before = ring[(k + n - 1) % n], a = ring[k], b = ring[(k + 1) % n];
    const double share = random.between(0, 1);
    const bool at_vertex = random.below(4) == 0;
    const Point foot = at_vertex ? a : a + share * (b - a);
    const Point along =
        unit(at_vertex ? share * unit(b - a) + (1 - share) * unit(a - before) : b - a);
    return foot + std::copysign(radius, signed_area(ring)) * Point{along.y, -along.x};
}

Point to_world(const Pose &pose, Point p) {
    return pose.position + Point{pose.cos * p.x - pose.sin * p.y, pose.sin * p.x + pose.cos * p.y};
}

// The contract's formula, which is also Box2D's.
template <class Real> Point to_local(const Pose &pose, Point p) {
    const auto cos = Real(pose.cos), sin = Real(pose.sin);
    const Real dx = Real(p.x) - Real(pose.position.x), dy = Real(p.y) - Real(pose.position.y);
    return {cos * dx + sin * dy, cos * dy - sin * dx};
}

// Twice the radius is slack enough for the rounding of these differences.
bool out_of_reach(Box box, Point p, double radius) {
    return std::max({box.min.x - p.x, p.x - box.max.x, box.min.y - p.y, p.y - box.max.y}) >
           2 * radius;
}

// An edge as seen from the query.
class Edge {
  public:
    Edge(Point a, Point b, Point query)
        : ax(mpq_class(a.x) - query.x), ay(mpq_class(a.y) - query.y), bx(mpq_class(b.x) - query.x),
          by(mpq_class(b.y) - query.y), turn(ax * by - ay * bx) {}

    bool passes_on_the_right() const { return (ay > 0) != (by > 0) && (turn > 0) == (by > 0); }

    bool within(const mpq_class &radius) const {
        const mpq_class limit = radius * radius, dx = bx - ax, dy = by - ay;
        if (ax * dx + ay * dy >= 0)
            return ax * ax + ay * ay <= limit;
        if (bx * dx + by * dy <= 0)
            return bx * bx + by * by <= limit;
        return turn * turn <= limit * (dx * dx + dy * dy);
    }

  private:
    mpq_class ax, ay, bx, by, turn;
};

// A point is a circle of radius 0.
bool truly_hits(const Polygon &polygon, Point center, double radius) {
    bool inside = false;
    for (const Part &part : polygon) {
        for (const Ring &ring : part) {
            for (size_t i = 0; i < ring.size(); i++) {
                const Point a = ring[i], b = ring[(i + 1) % ring.size()];
                const Box strip{{-INFINITY, std::min(a.y, b.y)}, {INFINITY, std::max(a.y, b.y)}};
                if (out_of_reach(strip, center, radius))
                    continue;
                const Edge edge(a, b, center);
                if (edge.within(radius))
                    return true;
                inside ^= edge.passes_on_the_right();
            }
        }
    }
    return inside;
}

class Judge {
  public:
    explicit Judge(const Job &judged) : job(judged) {
        for (size_t shape = 0; shape < job.shapes->size(); shape++)
            boxes.push_back(job.shapes->box(shape));
    }

    bool accepts(size_t query, const std::vector<size_t> &answer) const {
        if (job.question == Question::pairs)
            return answer.empty() != hits(job.query_of(query), job.shape_of(query));
        if (job.question == Question::locate && !answer.empty())
            return hits(query, answer.front());
        std::vector<size_t> truth;
        const auto &faces = job.shapes->faces;
        for (size_t shape = 0; shape < boxes.size(); shape++) {
            if (out_of_reach(boxes[shape], job.points[query], radius(query)))
                continue;
            // One mesh has thousands of copies of a face in a row, and rationals are slow.
            const bool copy = shape > 0 && !faces.empty() && faces[shape] == faces[shape - 1];
            if (copy ? !truth.empty() && truth.back() == shape - 1 : hits(query, shape))
                truth.push_back(shape);
        }
        return std::is_permutation(truth.begin(), truth.end(), answer.begin(), answer.end());
    }

  private:
    double radius(size_t query) const { return job.radii.empty() ? 0 : job.radii[query]; }

    bool hits(size_t query, size_t shape) const {
        Point center = job.points[query];
        if (!job.poses.empty())
            center = job.precision == Precision::f32 ? to_local<float>(job.poses[query], center)
                                                     : to_local<double>(job.poses[query], center);
        return truly_hits(job.shapes->outline(shape), center, radius(query));
    }

    const Job &job;
    std::vector<Box> boxes;
};

// With only one point, it is the triangles that have to move.
Job triangles_through_point(const Job &job, Random &random) {
    Shapes moved;
    for (size_t i = 0; i < hard_queries; i++) {
        const Ring ring = job.shapes->shell(i);
        const Point shift = job.points.front() - touching(ring, 0, random);
        moved.add_triangle(ring[0] + shift, ring[1] + shift, ring[2] + shift);
    }
    return make_job(job.question, job.precision, moved, job.points);
}

} // namespace

Job near_boundary(const Job &job) {
    Random random(31);
    if (job.points.size() == 1)
        return triangles_through_point(job, random);

    Job hard{job.question, job.precision, job.shapes, {}, {}, {}};
    const bool paired = job.question == Question::pairs && job.shapes->size() > 1;
    for (size_t i = 0; i < hard_queries; i++) {
        const Ring ring = job.shapes->shell(paired ? i : random.below(job.shapes->size()));
        if (!job.radii.empty())
            hard.radii.push_back(job.radii[i]);
        Point center = touching(ring, job.radii.empty() ? 0 : job.radii[i], random);
        if (!job.poses.empty())
            center = to_world(hard.poses.emplace_back(job.poses[i]), center);
        hard.points.push_back(rounded(center, job.precision));
    }
    if (paired) {
        Shapes first = *job.shapes;
        if (first.is_mesh())
            first.faces.resize(hard_queries);
        else
            first.polygons.resize(hard_queries);
        hard.shapes = std::make_shared<const Shapes>(std::move(first));
    }
    return hard;
}

size_t count_wrong(const Job &job, const Hits &hits) {
    std::vector<std::vector<size_t>> answers(job.size());
    for (const auto &[query, shape] : hits)
        answers[query].push_back(shape);
    const Judge judge(job);
    size_t wrong = 0;
    for (size_t query = 0; query < answers.size(); query++)
        wrong += !judge.accepts(query, answers[query]);
    return wrong;
}

} // namespace bench
