#include "inputs/outlines.h"

#include "inputs/meshes.h"
#include "inputs/pairs.h"
#include "inputs/random.h"

#include <algorithm>

namespace bench {
namespace {

Job queries_in_unit_circle_box(Ring ring, size_t count, std::vector<double> radii) {
    return make_job(Question::pairs, Precision::f64, one_polygon({Part{std::move(ring)}}),
                    points_in_box({{-1, -1}, {1, 1}}, count, 52), std::move(radii));
}

std::vector<double> usual_radii(Query query, Random &random) {
    std::vector<double> radii(query == Query::circles ? pairs_in_cache : 0);
    for (double &radius : radii)
        radius = random.between(0.1, 0.5);
    return radii;
}

// For circles, spread evenly over the powers of ten from `least` to `most`. Points get none.
std::vector<double> mixed_radii(Query query, size_t count, double least, double most) {
    Random random(53);
    std::vector<double> radii(query == Query::circles ? count : 0);
    for (double &radius : radii)
        radius = least * std::pow(most / least, random.between(0, 1));
    return radii;
}

} // namespace

Polygon l_shape() { return {Part{Ring{{0, 0}, {2, 0}, {2, 1}, {1, 1}, {1, 2}, {0, 2}}}}; }

Polygon regular_star(size_t edges) {
    const double step = full_turn / double(edges);
    const double inner = std::min(0.5, 0.8 * std::cos(step)); // inside the chord between two tips
    Ring ring;
    for (size_t k = 0; k < edges; k++)
        ring.push_back(polar(k % 2 ? inner : 1, 0.3 + step * double(k)));
    return {Part{ring}};
}

Polygon holed_plate() {
    return {Part{Ring{{-1, -0.9}, {0.9, -1}, {1, 0.9}, {-0.9, 1}},
                 Ring{{-0.8, -0.7}, {-0.7, 0.7}, {-0.1, 0.8}, {-0.2, -0.6}},
                 Ring{{0.1, -0.7}, {0.2, 0.3}, {0.8, 0.4}, {0.7, -0.8}}}};
}

size_t edge_count(const Polygon &polygon) {
    size_t edges = 0;
    for (const Part &part : polygon)
        for (const Ring &ring : part)
            edges += ring.size();
    return edges;
}

Job queries_at_outline(const Polygon &polygon, Query query) {
    Random random(51);
    const Shapes shapes = one_polygon(polygon);
    const Box box = shapes.box(0);
    const Point center = 0.5 * (box.min + box.max);
    const std::vector<double> radii = usual_radii(query, random);

    // The area in which a query hits, estimated from a square that holds all of it.
    constexpr double trial_reach = 1.5;
    double hit_area = 0;
    for (size_t i = 0; i < pairs_in_cache; i++)
        if (roughly_hits(polygon.front(), center + random.in_square(trial_reach),
                         radii.empty() ? 0 : radii[i]))
            hit_area += 4 * trial_reach * trial_reach / pairs_in_cache;

    const double reach = std::sqrt(hit_area / usual_hit_rate) / 2;
    const Box square{center - Point{reach, reach}, center + Point{reach, reach}};
    return make_job(Question::pairs, Precision::f32, shapes,
                    points_in_box(square, pairs_in_cache, 54), radii);
}

Job queries_at_regular_star(size_t edges, Query query) {
    Random random(56);
    const double reach = query == Query::circles ? 1.8 : 1;
    return make_job(Question::pairs, Precision::f32, one_polygon(regular_star(edges)),
                    points_in_box({{-reach, -reach}, {reach, reach}}, pairs_in_cache, 57),
                    usual_radii(query, random));
}

Job queries_at_star(size_t spikes, Query query, size_t count) {
    Random random(55);
    Ring ring;
    for (size_t k = 0; k < 2 * spikes; k++)
        ring.push_back(polar(k % 2 ? random.between(0.1, 0.2) : random.between(0.8, 1),
                             full_turn * double(k) / double(2 * spikes)));
    return queries_in_unit_circle_box(std::move(ring), count,
                                      mixed_radii(query, count, 1e-7, 1e-2));
}

Job queries_at_island(bool far_vertex, Query query, size_t count) {
    constexpr size_t vertices = 100000;
    Ring ring;
    for (size_t k = 0; k < vertices; k++) {
        // Bays within bays: each wave is a third as long as the last, and 0.4 as high.
        const double angle = full_turn * double(k) / vertices;
        double radius = 0.7;
        for (int wave = 0; wave < 9; wave++)
            radius += 0.15 * std::pow(0.4, wave) * std::sin(std::pow(3, wave + 1) * angle + wave);
        ring.push_back(polar(radius, angle));
    }
    if (far_vertex)
        ring[vertices / 7] = {fill_value, fill_value};
    return queries_in_unit_circle_box(std::move(ring), count,
                                      mixed_radii(query, count, 1e-4, 1e-2));
}

Ring regular_ring(Point center, double radius, double angle, size_t sides) {
    Ring ring;
    for (size_t k = 0; k < sides; k++)
        ring.push_back(center + polar(radius, angle + full_turn * double(k) / double(sides)));
    return ring;
}

} // namespace bench
