/* Reading GeoArrow's nested offsets into a polygon set. */
#include "src/polygons.h"

#include "src/options.h"
#include "src/runtime/float_mode.h"
#include "src/runtime/memory.h"
#include "src/runtime/status.h"
#include "src/views.h"

/* One level of the nesting: `count` items, each a range of the `inner` items below it. */
typedef struct level {
    const char *name;
    bool given;
    index_column offsets;
    size_t count, inner;
    size_t span; /* of each item, if no offsets are given */
} level;

typedef struct range {
    size_t first, end;
} range;

typedef struct reader {
    column x, y;
    level rings, parts, polygons;
    polygon_set *set;
    uint32_t ring_count, vertex_count; /* written so far */
    size_t shape, vertex;              /* being read, for messages */
    bh_error *error;
} reader;

static bh_status check_level(const bh_indices *offsets, const char *name, size_t inner, size_t span,
                             level *checked, bh_error *error) {
    *checked = (level){name, offsets != NULL, .count = span == 1 ? inner : 1, inner, span};
    if (offsets) {
        TRY(bhi_check_indices(offsets, 1, name, &checked->offsets, error));
        /* An empty Arrow array may have no offsets at all; offsets with no count are a slip. */
        if (offsets->count == 0 && checked->offsets.data)
            return FAIL(error, BH_ERROR_ARGUMENT,
                        "%s has a count of 0, but offsets are one more than the items", name);
        checked->count = offsets->count ? offsets->count - 1 : 0;
    }
    if (checked->count > BH_MAX_SHAPES)
        return FAIL(error, BH_ERROR_LIMIT, "%s: %zu items are more than the limit of %d", name,
                    checked->count, BH_MAX_SHAPES);
    return BH_OK;
}

static bh_status open_reader(const TYPED(bh_outlines) *given, reader *in, bh_error *error) {
    TRY(CHECK_STRUCT(given, "outlines", error));
    const size_t vertices = given->vertex_count;
    if (vertices > BH_MAX_SHAPES)
        return FAIL(error, BH_ERROR_LIMIT, "%zu vertices are more than the limit of %d", vertices,
                    BH_MAX_SHAPES);
    *in = (reader){.error = error};
    TRY(check_column(given->x, vertices, "outlines", &in->x, error));
    TRY(check_column(given->y, vertices, "outlines", &in->y, error));
    TRY(check_level(given->ring_offsets, "ring_offsets", vertices, vertices, &in->rings, error));
    TRY(check_level(given->part_offsets, "part_offsets", in->rings.count, 1, &in->parts, error));
    return check_level(given->polygon_offsets, "polygon_offsets", in->parts.count, 1, &in->polygons,
                       error);
}

static bh_status read_range(const reader *in, const level *from, size_t item, range *inner) {
    if (!from->given) {
        *inner = (range){item * from->span, (item + 1) * from->span};
        return BH_OK;
    }
    const int64_t first = index_at(&from->offsets, item, 0);
    const int64_t end = index_at(&from->offsets, item + 1, 0);
    if (first < 0 || end < first || (uint64_t)end > from->inner)
        return FAIL_AT(in->error, BH_ERROR_SHAPE, in->shape, -1,
                       "shape %zu: entries %zu and %zu of %s are %lld and %lld, but offsets must "
                       "not fall, and must lie from 0 to %zu",
                       in->shape, item, item + 1, from->name, (long long)first, (long long)end,
                       from->inner);
    *inner = (range){(size_t)first, (size_t)end};
    return BH_OK;
}

static bh_status read_ring(reader *in, size_t ring, bool hole) {
    range given;
    TRY(read_range(in, &in->rings, ring, &given));
    if (given.first == given.end)
        return BH_OK;
    if (in->set) {
        vertex *copy = in->set->vertices + in->vertex_count;
        size_t count = 0;
        for (size_t at = given.first; at < given.end; at++, in->vertex++) {
            copy[count] = (vertex){value_at(in->x, at), value_at(in->y, at)};
            if (!is_finite(widen(copy[count++])))
                return FAIL_AT(in->error, BH_ERROR_SHAPE, in->shape, in->vertex,
                               "shape %zu, vertex %zu: a coordinate is NaN or infinite", in->shape,
                               in->vertex);
        }
        given.end -= count > 1 && same_point(widen(copy[0]), widen(copy[count - 1]));
        in->set->holes[in->ring_count] = hole;
        in->set->rings[in->ring_count + 1] = in->vertex_count + (uint32_t)(given.end - given.first);
    }
    in->vertex_count += (uint32_t)(given.end - given.first);
    in->ring_count++;
    return BH_OK;
}

/* Without a set to fill, this only checks the offsets and counts what they cover. */
static bh_status read_polygons(reader *in) {
    in->ring_count = in->vertex_count = 0;
    for (in->shape = 0; in->shape < in->polygons.count; in->shape++) {
        const uint32_t first_ring = in->ring_count;
        range parts, rings;
        in->vertex = 0;
        TRY(read_range(in, &in->polygons, in->shape, &parts));
        for (size_t part = parts.first; part < parts.end; part++) {
            TRY(read_range(in, &in->parts, part, &rings));
            for (size_t ring = rings.first; ring < rings.end; ring++)
                TRY(read_ring(in, ring, in->parts.given ? ring > rings.first : part > parts.first));
        }
        if (in->set)
            in->set->polygons[in->shape].shape = make_outline(
                in->set->vertices, in->set->rings + first_ring, in->ring_count - first_ring);
    }
    return BH_OK;
}

static bool prepare_all(polygon_set *set) {
    polygon_needs needs = {.sides = MAX_SIDES + 1}; /* kernels read on past a polygon's last side */
    for (size_t i = 0; i < set->count; i++)
        add_polygon_needs(&set->polygons[i].shape, &needs);
    set->storage = (polygon_space){bhi_new_array(needs.sides, sizeof(convex_side), &set->bytes),
                                   bhi_new_array(needs.leaves, sizeof(chain_leaf), &set->bytes),
                                   bhi_new_array(needs.branches, sizeof(chain_branch), &set->bytes),
                                   bhi_new_array(needs.cells, 1, &set->bytes)};
    polygon_space space = set->storage;
    bool prepared = space.sides && space.leaves && space.branches && space.cells;
    for (size_t i = 0; prepared && i < set->count; i++) {
        const outline shape = set->polygons[i].shape;
        prepared = prepare_polygon(&shape, &space, &set->polygons[i]);
    }
    return prepared;
}

static bh_status create(const TYPED(bh_outlines) *outlines, polygon_set **created,
                        const bh_options *options, bh_error *error) {
    settings checked;
    reader in;
    TRY(check_options(options, FOR_SHAPES, &checked, error));
    TRY(open_reader(outlines, &in, error));
    TRY(read_polygons(&in));

    polygon_set *set = *created = in.set = bhi_new_array(1, sizeof *set, NULL);
    if (!set)
        return OUT_OF_MEMORY(error);
    atomic_init(&set->owners, 1);
    set->bytes = sizeof *set;
    set->count = in.polygons.count;
    set->polygons = bhi_new_array(set->count, sizeof *set->polygons, &set->bytes);
    set->vertices = bhi_new_array(in.vertex_count, sizeof *set->vertices, &set->bytes);
    set->rings = bhi_new_array((size_t)in.ring_count + 1, sizeof *set->rings, &set->bytes);
    set->holes = bhi_new_array(in.ring_count, sizeof *set->holes, &set->bytes);
    if (!set->polygons || !set->vertices || !set->rings || !set->holes)
        return OUT_OF_MEMORY(error);
    TRY(read_polygons(&in));
    return prepare_all(set) ? BH_OK : OUT_OF_MEMORY(error);
}

bh_status TYPED(bh_polygons_create)(const TYPED(bh_outlines) *outlines, polygon_set **polygons,
                                    const bh_options *options, bh_error *error) {
    if (!polygons)
        return FAIL(error, BH_ERROR_ARGUMENT, "polygons is null");
    *polygons = NULL;
    const float_mode callers = bhi_enter_float_mode();
    const bh_status status = create(outlines, polygons, options, error);
    bhi_leave_float_mode(callers);
    if (status != BH_OK) {
        TYPED(bh_polygons_destroy)(*polygons);
        *polygons = NULL;
    }
    return status;
}

void TYPED(bh_polygons_destroy)(polygon_set *polygons) {
    if (!polygons || --polygons->owners > 0)
        return;
    free(polygons->polygons);
    free(polygons->vertices);
    free(polygons->rings);
    free(polygons->holes);
    free(polygons->storage.sides);
    free(polygons->storage.leaves);
    free(polygons->storage.branches);
    free(polygons->storage.cells);
    free(polygons);
}

size_t TYPED(bh_polygons_count)(const polygon_set *polygons) {
    return polygons ? polygons->count : 0;
}
