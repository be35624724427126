#include "src/shapes/edges.h"

#include "scalar/measure.h"

/* The even-odd rule multiplies an offset in x by along.y. If an edge is not level, and along.y is
 * smaller than this, that product may underflow. Such a polygon is left to its chains. */
#define LEAST_SLOPE (1 / MAX_REACH)

static polygon_edge make_edge(point a, point b) {
    /* The kernels take no query that is MAX_REACH or more from an edge's start. So the length may
     * stop there, which keeps it finite. */
    const point step = from_to(a, b);
    const double length = lesser(sqrt(step.x * step.x + step.y * step.y), MAX_REACH);
    return (polygon_edge){narrow(a), narrow(direction(a, b)), (real)b.y, (real)length};
}

uint16_t write_edges(const outline *shape, polygon_edge *edges) {
    /* The loops over edges know only the even-odd rule. */
    if (room_for_edges(shape) == 0 || shape->fill != BH_EVEN_ODD)
        return 0;
    uint16_t count = 0;
    for (uint32_t ring = 0; ring < shape->ring_count; ring++) {
        const uint16_t before_ring = count;
        vertex_id at = {ring, shape->rings[ring]};
        for (uint32_t n = ring_size(shape, ring); n > 0; n--) {
            const point a = point_at(shape, at);
            at = shape->winding < 0 ? previous_in_ring(shape, at) : next_in_ring(shape, at);
            const point b = point_at(shape, at);
            if (same_point(a, b))
                continue;
            edges[count] = make_edge(a, b);
            if (a.y != b.y && absolute_real(edges[count].along.y) < LEAST_SLOPE)
                return 0;
            count++;
        }
        if (count == before_ring) /* No edge stands for a lone point. */
            return 0;
    }
    if (shape->winding != 0)
        edges[count] = edges[0];
    return count;
}
