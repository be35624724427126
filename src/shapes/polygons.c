/* Reading GeoArrow's nested offsets into a polygon set. */
#include "src/shapes/polygons.h"

#include "src/shapes/prepare.h"

/* One level of the nesting: `count` items, each a range of the `inner` items below it. */
typedef struct level {
    const char *name, *inner_name;
    bool given;
    index_column offsets;
    size_t count, inner;
    size_t inner_per_item; /* Without offsets, each item has so many inner ones. */
} level;

typedef struct range {
    size_t first, end;
} range;

typedef struct reader {
    column x, y, radius;
    const uint8_t *fills;
    level rings, parts, polygons;
    polygon_set *set;      /* Null in the first pass, which only checks and counts. */
    uint32_t vertex_count; /* So many have been read. */
    size_t ring_count;     /* So many entries of the set's `rings` are taken, after its first. */
    size_t shape, vertex;  /* These are being read, and errors name them. */
    bh_error *error;
} reader;

static bh_status check_level(const bh_indices *offsets, const char *name, const char *inner_name,
                             size_t inner, size_t inner_per_item, level *checked, bh_error *error) {
    *checked =
        (level){name,  inner_name,    offsets != NULL, .count = inner_per_item == 1 ? inner : 1,
                inner, inner_per_item};
    if (offsets) {
        TRY(bhi_check_indices(offsets, 1, name, &checked->offsets, error));
        /* An empty Arrow array may have no offsets at all, but offsets with no count are a mistake.
         */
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
    *in = (reader){.radius = plain_column(given->radius), .fills = given->fill, .error = error};
    TRY(check_column(given->x, vertices, "outlines", "x", &in->x, error));
    TRY(check_column(given->y, vertices, "outlines", "y", &in->y, error));
    TRY(check_level(given->ring_offsets, "ring_offsets", "vertices", vertices, vertices, &in->rings,
                    error));
    TRY(check_level(given->part_offsets, "part_offsets", "rings", in->rings.count, 1, &in->parts,
                    error));
    return check_level(given->polygon_offsets, "polygon_offsets",
                       given->part_offsets ? "parts" : "rings", in->parts.count, 1, &in->polygons,
                       error);
}

static bh_status read_range(const reader *in, const level *from, size_t item, range *inner) {
    if (!from->given) {
        *inner = (range){item * from->inner_per_item, (item + 1) * from->inner_per_item};
        return BH_OK;
    }
    const int64_t first = index_at(&from->offsets, item, 0);
    const int64_t end = index_at(&from->offsets, item + 1, 0);
    if (first < 0 || end < first || (uint64_t)end > from->inner)
        return FAIL_AT(in->error, BH_ERROR_SHAPE, in->shape, -1,
                       "shape %zu: entries %zu and %zu of %s are %lld and %lld, but offsets must "
                       "not fall, and must lie from 0 to %zu, the count of %s",
                       in->shape, item, item + 1, from->name, (long long)first, (long long)end,
                       from->inner, from->inner_name);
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

static uint8_t given_rule(const reader *in, size_t shape) {
    return in->fills ? in->fills[shape] & (uint8_t)~BH_CONTAINER : BH_EVEN_ODD;
}

/* Follows the offsets of the polygon that was just read with the numbers that shell_of reads. The
 * next polygon then needs a first offset of its own. */
static void append_shells(reader *in, size_t first_ring) {
    const size_t count = in->ring_count - first_ring;
    if (in->set) {
        uint32_t *shells = in->set->rings + in->ring_count + 1;
        for (size_t ring = 0; ring < count; ring++)
            shells[ring] = in->set->holes[first_ring + ring] ? shells[ring - 1] : (uint32_t)ring;
        shells[count] = in->vertex_count;
    }
    in->ring_count += count + 1;
}

/* Without a set to fill, this only checks the offsets and counts what they cover. */
static bh_status read_polygons(reader *in) {
    in->ring_count = in->vertex_count = 0;
    for (in->shape = 0; in->shape < in->polygons.count; in->shape++) {
        const size_t first_ring = in->ring_count;
        const bool is_nonzero = given_rule(in, in->shape) == BH_NONZERO;
        size_t shell = first_ring;
        range parts, rings;
        in->vertex = 0;
        TRY(read_range(in, &in->polygons, in->shape, &parts));
        for (size_t part = parts.first; part < parts.end; part++) {
            TRY(read_range(in, &in->parts, part, &rings));
            shell = in->parts.given ? in->ring_count : shell;
            for (size_t ring = rings.first; ring < rings.end; ring++) {
                const bool is_later = in->parts.given ? ring > rings.first : part > parts.first;
                /* Under BH_NONZERO every hole needs a shell, so an empty ring does not count. */
                TRY(read_ring(in, ring, is_nonzero ? in->ring_count > shell : is_later));
            }
        }
        if (in->set)
            in->set->polygons[in->shape].outline =
                make_outline(in->set->vertices, in->set->rings + first_ring,
                             (uint32_t)(in->ring_count - first_ring));
        if (is_nonzero)
            append_shells(in, first_ring);
    }
    return BH_OK;
}

static bh_status read_radii(const reader *in, polygon_set *set) {
    bool any_round = false;
    for (size_t shape = 0; in->radius.data && shape < set->count; shape++) {
        const real radius = value_at(in->radius, shape);
        if (!(radius >= 0 && radius <= REAL_MAX))
            return FAIL_AT(in->error, BH_ERROR_SHAPE, shape, -1,
                           "shape %zu: the radius must be finite and not negative, but is %g",
                           shape, (double)radius);
        any_round |= radius > 0;
    }
    if (!any_round)
        return BH_OK;
    set->radii = bhi_new_array(&set->memory, set->count, sizeof *set->radii);
    if (!set->radii)
        return OUT_OF_MEMORY(in->error);
    for (size_t shape = 0; shape < set->count; shape++)
        set->radii[shape] = absolute_real(value_at(in->radius, shape)); /* -0 becomes 0. */
    return BH_OK;
}

static bh_status read_fills(const reader *in, polygon_set *set) {
    for (size_t shape = 0; in->fills && shape < set->count; shape++) {
        const uint8_t fill = in->fills[shape];
        if (given_rule(in, shape) > BH_SIGNED)
            return FAIL_AT(in->error, BH_ERROR_SHAPE, shape, -1, "shape %zu: unknown fill %d",
                           shape, fill);
        if (fill == BH_EVEN_ODD)
            continue;
        if (!set->fills)
            set->fills = bhi_new_array(&set->memory, set->count, sizeof *set->fills);
        if (!set->fills)
            return OUT_OF_MEMORY(in->error);
        set->fills[shape] = fill;
        set_fill(&set->polygons[shape].outline, fill);
        set->has_containers |= set->polygons[shape].outline.is_container;
    }
    return BH_OK;
}

static bh_status fill_set(reader *in, polygon_set *set) {
    arena *memory = &set->memory;
    set->count = in->polygons.count;
    set->polygons = bhi_new_aligned_array(memory, set->count, sizeof *set->polygons);
    set->vertices = bhi_new_array(memory, in->vertex_count, sizeof *set->vertices);
    set->rings = bhi_new_array(memory, in->ring_count + 1, sizeof *set->rings);
    set->holes = bhi_new_array(memory, in->ring_count, sizeof *set->holes);
    if (memory->failed)
        return OUT_OF_MEMORY(in->error);
    in->set = set;
    TRY(read_polygons(in));
    TRY(read_radii(in, set));
    TRY(read_fills(in, set));
    return prepare_polygons(set->polygons, set->count, memory) ? BH_OK : OUT_OF_MEMORY(in->error);
}

bh_status create_polygons(const call *current, const TYPED(bh_outlines) *outlines,
                          polygon_set **created) {
    reader in;
    TRY(open_reader(outlines, &in, current->error));
    TRY(read_polygons(&in));

    arena memory = make_arena(current->memory);
    polygon_set *set = bhi_new_array(&memory, 1, sizeof *set);
    if (!set)
        return OUT_OF_MEMORY(current->error);
    set->memory = memory;
    atomic_init(&set->owners, 1);
    const bh_status status = fill_set(&in, set);
    if (status == BH_OK)
        *created = set;
    else
        release_polygons(set);
    return status;
}
