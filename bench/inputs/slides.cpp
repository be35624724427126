#include "inputs/slides.h"

#include "inputs/casts.h"
#include "inputs/random.h"

namespace bench {
namespace {

Ring ring_of(const room_ring &given) {
    Ring ring;
    for (size_t k = 0; k < given.count; k++)
        ring.push_back({given.x[k], given.y[k]});
    return ring;
}

Point any_step(Random &random, double length) {
    return polar(length, random.between(0, full_turn));
}

} // namespace

Job agents_sliding(const Shapes &floor, Slider slide) {
    constexpr size_t count = 5000, steps = 100, steps_per_heading = 50;
    Random random(90);
    Job job = casts_in_level(floor, Query::circles);
    job.question = Question::slides;
    job.points.resize(count);
    job.radii.resize(count);
    job.ends = job.points;
    std::vector<Point> headings(count);
    for (size_t step = 0; step < steps; step++) {
        job.points = slide(job);
        for (size_t i = 0; i < count; i++) {
            if (step == 0 || (step + i) % steps_per_heading == 0)
                headings[i] = any_step(random, 1);
            job.ends[i] = rounded(job.points[i] + headings[i], Precision::f32);
        }
    }
    return job;
}

Job particles_drifting(const Shapes &mesh, Shapes coast) {
    constexpr size_t count = 100000;
    std::vector<double> areas, totals;
    for (size_t face = 0; face < mesh.size(); face++) {
        areas.push_back(std::abs(signed_area(mesh.shell(face))));
        totals.push_back(areas.back() + (face > 0 ? totals.back() : 0));
    }
    std::sort(areas.begin(), areas.end());
    const double step = std::sqrt(areas[areas.size() / 2]);

    Random random(91);
    std::vector<Point> starts, ends;
    while (starts.size() < count) {
        const auto face = size_t(
            std::lower_bound(totals.begin(), totals.end(), random.between(0, totals.back())) -
            totals.begin());
        starts.push_back(
            random.in_triangle(mesh.corner(face, 0), mesh.corner(face, 1), mesh.corner(face, 2)));
        ends.push_back(starts.back() + any_step(random, step));
    }
    return make_job(Question::slides, Precision::f64, std::move(coast), starts, {}, {}, ends);
}

Job discs_in_bowl() {
    constexpr size_t edges = 30, count = 200000;
    Random random(92);
    Ring ring;
    for (size_t k = 0; k < edges; k++)
        ring.push_back(polar(k % 3 ? 1 : 0.8, 0.3 + full_turn * double(k) / edges));
    std::vector<Point> centers;
    while (centers.size() < count)
        if (const Point center = random.in_square(1); roughly_hits({ring}, center, 0))
            centers.push_back(center);
    return make_job(Question::pairs, Precision::f32, one_polygon({Part{ring}}), centers,
                    std::vector(count, 0.01));
}

// Each pass makes a tile what most of its neighbourhood is, which turns noise into caves.
Job circles_in_tile_level() {
    constexpr int side = 200, passes = 3;
    Random random(93);
    std::vector<bool> solid(size_t{side} * side);
    const auto is_solid = [&](int x, int y) {
        return x < 0 || y < 0 || x >= side || y >= side || solid[size_t(y) * side + size_t(x)];
    };
    std::generate(solid.begin(), solid.end(), [&] { return random.below(100) < 47; });
    for (int pass = 0; pass < passes; pass++) {
        std::vector<bool> next;
        for (int tile = 0; tile < side * side; tile++) {
            int around = 0;
            for (int k = 0; k < 9; k++)
                around += is_solid(tile % side + k % 3 - 1, tile / side + k / 3 - 1);
            next.push_back(around >= 5);
        }
        solid = next;
    }
    Shapes tiles;
    for (int row = 0; row < side; row++)
        for (int column = 0; column < side; column++)
            if (const double x = column, y = row; is_solid(column, row))
                tiles.polygons.push_back(
                    {Part{Ring{{x, y}, {x + 1, y}, {x + 1, y + 1}, {x, y + 1}}}});
    std::vector<Point> centers;
    while (centers.size() < 20000)
        if (const Point center = random.in_box({{0, 0}, {side, side}});
            !is_solid(int(center.x), int(center.y)))
            centers.push_back(center);
    return make_job(Question::all_hits, Precision::f32, tiles, centers,
                    std::vector(centers.size(), 0.4));
}

Shapes walls_of(const room &built) {
    Shapes walls;
    for (size_t k = 0; k < built.wall_count; k++)
        walls.polygons.push_back({Part{ring_of(built.walls[k])}});
    return walls;
}

Ring floor_of(const room &built) { return ring_of(built.floor); }

} // namespace bench
