#include "inputs/crowds.h"

#include "inputs/outlines.h"
#include "inputs/pairs.h"
#include "inputs/random.h"

namespace bench {
namespace {

constexpr size_t angles = 4096;

Point turn_by(size_t angle) {
    static const std::vector<Point> turns = [] {
        std::vector<Point> all(angles);
        for (size_t k = 0; k < angles; k++)
            all[k] = polar(1, full_turn * double(k) / angles);
        return all;
    }();
    return turns[angle % angles];
}

// Folds a way along an endless line into one that bounces between 0 and `side`.
double bounced(double way, double side) {
    return std::abs(way - 2 * side * std::floor(way / (2 * side) + 0.5));
}

Crowd::Body random_body(Random &random, double side, double top_speed) {
    const Point start = random.in_box({{0, 0}, {side, side}});
    const double speed = random.between(0.3, 1) * top_speed;
    return {start, polar(speed, random.between(0, full_turn)), 0, 0};
}

Polygon small_convex(Random &random, double radius) {
    Ring ring = regular_ring({0, 0}, radius, 0.3, 3 + random.below(6));
    for (Point &vertex : ring)
        vertex = rounded(vertex, Precision::f32);
    return {Part{ring}};
}

} // namespace

void Frame::add(Point turn, Point position) {
    cos.push_back(float(turn.x));
    sin.push_back(float(turn.y));
    x.push_back(float(position.x));
    y.push_back(float(position.y));
}

Frame Crowd::at(size_t tick, size_t every) const {
    Frame frame;
    for (size_t i = 0; i < size(); i += every) {
        const Body &body = bodies[i];
        const Point way = body.start + double(tick) * body.velocity;
        frame.add(turn_by(body.angle + tick * body.spin),
                  {bounced(way.x, side), bounced(way.y, side)});
    }
    return frame;
}

Crowd convex_crowd(size_t count) {
    Random random(80);
    Crowd crowd;
    crowd.side = 10 * std::sqrt(double(count));
    while (crowd.size() < count) {
        crowd.shapes.polygons.push_back(small_convex(random, random.between(1, 3)));
        crowd.bodies.push_back(random_body(random, crowd.side, 0.3));
        crowd.bodies.back().angle = random.below(angles);
        crowd.bodies.back().spin = 1 + random.below(32);
    }
    return crowd;
}

Crowd disc_crowd(size_t count) {
    Random random(81);
    Crowd crowd;
    crowd.shapes = one_polygon({Part{Ring{{0, 0}}}});
    crowd.radius = 0.5;
    crowd.side = std::sqrt(double(count) * full_turn / 8 / 0.3);
    while (crowd.size() < count)
        crowd.bodies.push_back(random_body(random, crowd.side, 0.1));
    return crowd;
}

Film::Film(Crowd cast, Task timed, size_t every) : crowd(std::move(cast)), task(timed) {
    // The frames take up to 200 MB. In even the fewest, a body crosses a cell of a scene.
    const size_t length = std::clamp<size_t>(12800000 / crowd.size(), 2, 256);
    for (size_t tick = 0; tick < length; tick++)
        frames.push_back(crowd.at(tick, every));
    for (size_t i = 0; every > 1 && i < crowd.size(); i += every)
        movers.push_back(int32_t(i));
    Random random(82);
    while (x.size() < 2 * crowd.size()) {
        x.push_back(float(random.between(0, crowd.side)));
        y.push_back(float(random.between(0, crowd.side)));
        radius.push_back(float(random.between(1, 3)));
    }
}

const Frame &Film::frame(size_t tick) const {
    const size_t period = 2 * (frames.size() - 1), phase = tick % period;
    return frames[std::min(phase, period - phase)];
}

ShapePairs convex_pairs() {
    Random random(83);
    ShapePairs pairs;
    for (size_t i = 0; i < pairs_in_cache; i++) {
        const Point position = random.in_square(50);
        pairs.shapes.polygons.push_back(small_convex(random, 1));
        pairs.queries.polygons.push_back(small_convex(random, 1));
        pairs.shape_poses.add(turn_by(random.below(angles)), position);
        const Point turn = turn_by(random.below(angles));
        pairs.query_poses.add(turn, position + random.in_square(2.5));
    }
    return pairs;
}

} // namespace bench
