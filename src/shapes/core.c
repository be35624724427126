/* The core starts as one vertex. The vertex that is farthest from it then joins it, again and
 * again. The distance to a convex core is greatest at some vertex, so that of the farthest is the
 * gap. */
#include "src/shapes/core.h"

#include "scalar/measure.h"

/* Let `size` be the width plus the height of the polygon's box. A distance is off by under 15u
 * size, in double, as in kernels/outline/distances.h. Storing the gap adds u size. */
#define GAP_ERROR (10 * REAL_EPSILON)

/* The vertices from one corner of the core up to the next. */
typedef struct arc {
    uint32_t first, end, farthest;
    double squared_gap;
} arc;

static arc measure_arc(const vertex *ring, uint32_t count, uint32_t first, uint32_t end) {
    const point a = widen(ring[first]), chord = from_to(a, widen(ring[end % count]));
    const double per_squared_length = 1 / greater(chord.x * chord.x + chord.y * chord.y, DBL_MIN);
    arc measured = {first, end, first, 0};
    for (uint32_t k = first + 1; k < end; k++) {
        const point offset = from_to(a, widen(ring[k]));
        const double fraction = (offset.x * chord.x + offset.y * chord.y) * per_squared_length;
        const double t = lesser(greater(fraction, 0), 1);
        const point gap = {offset.x - t * chord.x, offset.y - t * chord.y};
        const double squared = gap.x * gap.x + gap.y * gap.y;
        if (squared > measured.squared_gap)
            measured = (arc){first, end, k, squared};
    }
    return measured;
}

static size_t widest_arc(const arc *arcs, size_t count) {
    size_t widest = 0;
    for (size_t k = 1; k < count; k++)
        widest = arcs[k].squared_gap > arcs[widest].squared_gap ? k : widest;
    return widest;
}

convex_core write_core(const polygon *target, convex_side *sides) {
    const double size = (double)(target->max.x - target->min.x) + (target->max.y - target->min.y);
    if (!has_convex_solid(&target->outline) || !is_safe_size(size))
        return (convex_core){0};
    const vertex *ring = target->outline.vertices + target->outline.rings[0];
    const uint32_t count = ring_size(&target->outline, 0);
    const double error = size * GAP_ERROR;

    arc arcs[MAX_CORE_SIDES] = {measure_arc(ring, count, 0, count)};
    uint32_t corner_count = 1;
    size_t widest = 0;
    while (corner_count < MAX_CORE_SIDES && arcs[widest].squared_gap > error * error) {
        const arc whole = arcs[widest];
        for (size_t k = corner_count++; k > widest + 1; k--)
            arcs[k] = arcs[k - 1];
        arcs[widest] = measure_arc(ring, count, whole.first, whole.farthest);
        arcs[widest + 1] = measure_arc(ring, count, whole.farthest, whole.end);
        widest = widest_arc(arcs, corner_count);
    }

    vertex corners[MAX_CORE_SIDES];
    for (size_t k = 0; k < corner_count; k++)
        corners[k] = ring[arcs[k].first];
    const uint32_t one_ring[] = {0, corner_count};
    const outline core = make_outline(corners, one_ring, 1);
    return (convex_core){sides, write_sides(&core, sides),
                         (real)(sqrt(arcs[widest].squared_gap) + error)};
}
