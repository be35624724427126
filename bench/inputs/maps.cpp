#include "inputs/maps.h"

#include "inputs/meshes.h"
#include "inputs/outlines.h"
#include "inputs/random.h"

#include <algorithm>

namespace bench {
namespace {

// The cells of a jittered grid, shuffled, and dealt out to shapes: `parts_of(i)` to shape i.
template <class Count> Shapes deal_parcels(Count parts_of) {
    // The mesh has two triangles for each cell, which share its first and third corners.
    const Shapes mesh = uniform_mesh(2000000);
    std::vector<size_t> cells(mesh.size() / 2);
    for (size_t i = 0; i < cells.size(); i++)
        cells[i] = 2 * i;
    Random(61).shuffle(cells);

    Shapes shapes;
    while (!cells.empty()) {
        const size_t parts = std::min(parts_of(shapes.size()), cells.size());
        Polygon &polygon = shapes.polygons.emplace_back();
        for (; polygon.size() < parts; cells.pop_back()) {
            const size_t face = cells.back();
            polygon.push_back({Ring{mesh.corner(face, 0), mesh.corner(face, 1),
                                    mesh.corner(face, 2), mesh.corner(face + 1, 2)}});
        }
    }
    return shapes;
}

Ring overlapping_ring(Random &random, size_t sides) {
    const Point center = random.in_square(0.2);
    const double radius = random.between(0.6, 1);
    return regular_ring(center, radius, random.between(0, full_turn), sides);
}

} // namespace

Shapes parcels_with_distant_parts() {
    return deal_parcels([](size_t shape) -> size_t { return shape % 50 == 0 ? 2 : 1; });
}

Shapes scattered_parts() {
    return deal_parcels([](size_t /*shape*/) -> size_t { return 100; });
}

Shapes parts_as_shapes(const Shapes &shapes) {
    Shapes single;
    for (const Polygon &polygon : shapes.polygons)
        for (const Part &part : polygon)
            single.polygons.push_back({part});
    return single;
}

// `on_border` gives a point of the line between two bands.
template <typename Border>
static Shapes bands_between(size_t count, size_t steps, const Border &on_border) {
    Shapes shapes;
    for (size_t band = 0; band < count; band++) {
        Ring ring;
        for (size_t step = 0; step <= steps; step++)
            ring.push_back(on_border(band, step));
        for (size_t step = 0; step <= steps; step++)
            ring.push_back(on_border(band + 1, steps - step));
        shapes.polygons.push_back({Part{ring}});
    }
    return shapes;
}

Shapes winding_bands(size_t count) {
    constexpr size_t steps = 100;
    constexpr double amplitude = 0.1;
    const auto on_border = [&](size_t border, size_t step) {
        const double x = double(step) / steps, level = double(border) / double(count);
        const double wave = 0.7 * std::sin(19 * x + 2 * level) + 0.3 * std::sin(47 * x - level);
        return Point{x, (1 + 2 * amplitude) * level + amplitude * (wave - 1)};
    };
    return bands_between(count, steps, on_border);
}

Shapes zigzag_bands(size_t count) {
    constexpr size_t steps = 20;
    constexpr double height = 0.3;
    const auto on_border = [&](size_t border, size_t step) {
        const double level = (1 + height) * double(border) / double(count);
        return Point{double(step) / steps, level - height * double(step % 2)};
    };
    return bands_between(count, steps, on_border);
}

Shapes square_frames(size_t count) {
    const auto square = [&](size_t number) {
        const double low = double(number) / double(2 * count + 1), high = 1 - low;
        return Ring{{low, low}, {high, low}, {high, high}, {low, high}};
    };
    Shapes shapes;
    for (size_t frame = 0; frame < count; frame++)
        shapes.polygons.push_back({Part{square(frame), square(frame + 1)}});
    return shapes;
}

Shapes concentric_rings(size_t count) {
    // With fewer than 200 sides, the outermost of 8,000 circles would cross.
    constexpr size_t sides = 256;
    Random random(62);
    Shapes shapes;
    for (size_t i = 0; i < count; i++) {
        const double radius = double(i + 1) / double(count), angle = random.between(0, full_turn);
        Part annulus{regular_ring({0, 0}, radius, angle, sides)};
        if (i > 0)
            annulus.push_back(shapes.shell(i - 1));
        shapes.polygons.push_back({annulus});
    }
    return shapes;
}

Shapes crossing_corridors(size_t count) {
    Random random(63);
    Shapes shapes;
    for (size_t i = 0; i < count; i++) {
        // A chord's mean length is pi / 2, so at a width of 2 / count the areas add up to the
        // disc's.
        const Point normal = polar(1, random.between(0, full_turn));
        const double offset = random.between(0, 1);
        const Point middle = offset * normal, aside = 1 / double(count) * normal;
        const Point along = std::sqrt(1 - offset * offset) * Point{normal.y, -normal.x};
        shapes.polygons.push_back({Part{Ring{middle - along - aside, middle + along - aside,
                                             middle + along + aside, middle - along + aside}}});
    }
    return shapes;
}

Shapes overlapping_polygons(size_t count) {
    Random random(64);
    Shapes shapes;
    for (size_t i = 0; i < count; i++)
        shapes.polygons.push_back({Part{overlapping_ring(random, 4 + random.below(5))}});
    return shapes;
}

Shapes overlapping_triangles(size_t count) {
    Random random(65);
    Shapes shapes;
    for (size_t i = 0; i < count; i++) {
        const Ring ring = overlapping_ring(random, 3);
        shapes.add_triangle(ring[0], ring[1], ring[2]);
    }
    return shapes;
}

Job queries_among_bodies(Query query, size_t body_count) {
    const double side = 10 * std::sqrt(double(body_count));
    const Box field{{0, 0}, {side, side}};
    constexpr size_t count = 20000;
    Random random(67);
    Shapes bodies;
    for (const Point center : points_in_box(field, body_count, 68)) {
        const double radius = random.between(1, 3), angle = random.between(0, full_turn);
        bodies.polygons.push_back({Part{regular_ring(center, radius, angle, 3 + random.below(6))}});
    }
    std::vector<double> radii(query == Query::circles ? count : 0);
    for (double &radius : radii)
        radius = random.between(1, 3);
    return make_job(query == Query::circles ? Question::all_hits : Question::locate, Precision::f32,
                    bodies, points_in_box(field, count, 69), radii);
}

std::vector<Point> points_in_unit_disc(size_t count) {
    Random random(66);
    std::vector<Point> points(count);
    for (Point &point : points) {
        const double radius = std::sqrt(random.between(0, 1));
        point = polar(radius, random.between(0, full_turn));
    }
    return points;
}

} // namespace bench
