/* Turning the caller's shapes into directed edges between numbered points. */
#include "src/shapes/toolkit/posed_shape.h"
#include "src/shapes/weld/originals.h"
#include "src/shapes/weld/steps.h"

/* A vertex may give two edges, and each of those two pieces. All are counted in 31 bits. */
enum { MAX_VERTICES = BH_MAX_SHAPES / 4 };

/* What is kept of a shape that is worth welding. Its corners follow those of the one before. */
typedef struct member {
    uint32_t row;   /* Its row in the caller's triangles, mesh or set. */
    int8_t winding; /* As in an outline, but in world space. */
} member;

typedef struct gathering {
    const batch *work;
    member *members;
    vertex *corners;   /* In world space. */
    uint32_t *numbers; /* Each corner's point in the graph. */
    uint32_t *rings;   /* Room for one shape's ring offsets. */
    uint32_t member_count, corner_count;
    arena scratch;
} gathering;

static bh_status check_weldable(const posed_shape *at, size_t pair, bh_error *error) {
    const bool container = fill_of(at->set, at->row) & BH_CONTAINER;
    if (container || at->radius > 0)
        return FAIL_AT(error, BH_ERROR_SHAPE, pair, -1, "shape %zu is %s, and cannot be welded",
                       pair, container ? "a container" : "round");
    return BH_OK;
}

static bh_status count_corners(const batch *work, size_t *total, size_t *largest) {
    bh_error *error = work->call->error;
    const bool polygons = work->shapes.set != NULL;
    if (work->count > MAX_VERTICES)
        return FAIL(error, BH_ERROR_LIMIT, "%zu shapes are more than the limit of %d", work->count,
                    MAX_VERTICES);
    *total = polygons ? 0 : 3 * work->count;
    *largest = 3;
    for (size_t pair = 0; polygons && pair < work->count && *total <= MAX_VERTICES; pair++) {
        posed_shape at;
        if (!read_posed_shape(&work->shapes, pair, &at))
            return explain_range(work);
        TRY(check_weldable(&at, pair, error));
        const size_t count = count_vertices(&at.shape);
        *total += count;
        *largest = count > *largest ? count : *largest;
    }
    if (*total > MAX_VERTICES)
        return FAIL(error, BH_ERROR_LIMIT, "the shapes have more vertices than the limit of %d",
                    MAX_VERTICES);
    return BH_OK;
}

/* Gives the offsets of a shape's rings from its own first vertex. */
static const uint32_t *own_rings(const gathering *in, const outline *shape) {
    for (uint32_t ring = 0; ring <= shape->ring_count; ring++)
        in->rings[ring] = shape->rings[ring] - shape->rings[0];
    return in->rings;
}

static bh_status read_member(gathering *in, size_t pair) {
    posed_shape at;
    if (!read_posed_shape(&in->work->shapes, pair, &at))
        return explain_range(in->work);
    const uint32_t count = count_vertices(&at.shape);
    const vertex *local = at.shape.vertices + at.shape.rings[0];
    vertex *corners = in->corners + in->corner_count;
    for (uint32_t k = 0; k < count; k++) {
        const point p = in_world(&at, widen(local[k]));
        corners[k] = (vertex){(real)p.x + 0, (real)p.y + 0}; /* -0 becomes 0. */
        if (!is_finite(widen(corners[k])))
            return FAIL_AT(in->work->call->error, BH_ERROR_SHAPE, pair, k,
                           "shape %zu, vertex %u: a coordinate is NaN or infinite", pair, k);
    }
    /* Rounding may bend, flatten or flip a shape. */
    if (at.posed)
        at.shape = make_outline(corners, own_rings(in, &at.shape), at.shape.ring_count);
    if (at.shape.kind == BH_KIND_CONVEX || at.shape.kind == BH_KIND_CONCAVE) {
        in->members[in->member_count++] = (member){(uint32_t)at.row, at.shape.winding};
        in->corner_count += count;
    }
    return BH_OK;
}

static bool number_points(gathering *in, edge_graph *graph) {
    const record_list corners = {in->corners, sizeof(vertex), NULL, in->corner_count};
    if (!find_originals(corners, in->numbers, &in->scratch.source))
        return false;
    for (uint32_t corner = 0; corner < in->corner_count; corner++) {
        const uint32_t original = in->numbers[corner];
        if (original == corner)
            graph->points[graph->point_count] = in->corners[corner];
        in->numbers[corner] = original == corner ? graph->point_count++ : in->numbers[original];
    }
    return true;
}

/* This starts at the least number, so that equal shapes give equal edges in the same order. */
static void add_convex_edges(edge_graph *graph, const uint32_t *numbers, uint32_t count,
                             int winding) {
    const uint32_t step = winding > 0 ? 1 : count - 1;
    uint32_t from = 0;
    for (uint32_t k = 1; k < count; k++)
        from = numbers[k] < numbers[from] ? k : from;
    for (uint32_t k = 0; k < count; k++) {
        const uint32_t to = from + step < count ? from + step : from + step - count;
        if (numbers[from] != numbers[to])
            graph->edges[graph->edge_count++] = (directed_edge){numbers[from], numbers[to]};
        from = to;
    }
}

/* Adds the edges of the member whose corners start at `first`, and gives the count of corners. */
static uint32_t add_member(const gathering *in, member shape, uint32_t first, edge_graph *graph,
                           segment_list *scratch) {
    const polygon_set *set = in->work->shapes.set;
    const outline *local = set ? &set->polygons[shape.row].outline : NULL;
    const uint32_t count = local ? count_vertices(local) : 3;
    if (!local || shape.winding) {
        add_convex_edges(graph, in->numbers + first, count, shape.winding);
        return count;
    }
    const world_shape concave = {
        {in->corners + first, own_rings(in, local), local->ring_count, .kind = BH_KIND_CONCAVE},
        in->numbers + first,
        set->holes + (local->rings - set->rings),
        fill_of(set, shape.row)};
    add_oriented_edges(graph, &concave, scratch);
    return count;
}

/* A shape that counted twice would keep its edges, since its neighbours cancel them only once. */
static bool drop_duplicates(gathering *in, const uint32_t *starts, edge_graph *graph) {
    const record_list shapes = {graph->edges, sizeof *graph->edges, starts, in->member_count};
    uint32_t *originals = in->numbers; /* The corners' numbers are no longer needed. */
    if (!find_originals(shapes, originals, &in->scratch.source))
        return false;
    graph->edge_count = 0;
    for (uint32_t shape = 0; shape < shapes.count; shape++)
        for (uint32_t at = starts[shape]; originals[shape] == shape && at < starts[shape + 1]; at++)
            graph->edges[graph->edge_count++] = graph->edges[at];
    return true;
}

static bh_status gather(gathering *in, edge_graph *graph, arena *memory) {
    const batch *work = in->work;
    bh_error *error = work->call->error;
    size_t corners, largest;
    TRY(count_corners(work, &corners, &largest));

    *graph = (edge_graph){0};
    graph->points = bhi_new_unset_array(memory, corners, sizeof *graph->points);
    graph->edges =
        bhi_new_unset_array(memory, (work->shapes.set ? 2 : 1) * corners, sizeof *graph->edges);
    in->members = bhi_new_unset_array(&in->scratch, work->count, sizeof *in->members);
    in->corners = bhi_new_unset_array(&in->scratch, corners, sizeof *in->corners);
    in->numbers = bhi_new_unset_array(&in->scratch, corners, sizeof *in->numbers);
    in->rings = bhi_new_raw_array(&in->scratch, largest + 1, sizeof *in->rings);
    uint32_t *starts = bhi_new_unset_array(&in->scratch, work->count + 1, sizeof *starts);
    segment_list segments;
    if (memory->failed || !reserve_segments(&segments, graph->points, largest, &in->scratch))
        return OUT_OF_MEMORY(error);

    for (size_t pair = 0; pair < work->count; pair++)
        TRY(read_member(in, pair));
    if (!number_points(in, graph))
        return OUT_OF_MEMORY(error);
    starts[0] = 0;
    for (uint32_t shape = 0, first = 0; shape < in->member_count; shape++) {
        first += add_member(in, in->members[shape], first, graph, &segments);
        starts[shape + 1] = graph->edge_count;
    }
    return drop_duplicates(in, starts, graph) ? BH_OK : OUT_OF_MEMORY(error);
}

bh_status gather_edges(const batch *work, edge_graph *graph, arena *memory) {
    gathering in = {.work = work, .scratch = make_arena(work->call->memory)};
    const bh_status status = gather(&in, graph, memory);
    bhi_release_arena(&in.scratch);
    return status;
}
