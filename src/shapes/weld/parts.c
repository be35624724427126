/* Grouping rings into parts. A ring that winds clockwise is a hole. Only the toolkit looks at the
 * parts of a polygon under BH_SIGNED, so a wrong guess where shapes overlap changes no test. */
#include "src/shapes/toolkit/moments.h"
#include "src/shapes/weld/sort.h"
#include "src/shapes/weld/steps.h"

typedef struct grouping {
    const ring_list *rings;
    uint32_t *shells;          /* Each ring's shell. A shell's is itself. */
    uint32_t *ring_of_segment; /* For the sweep. */

    /* The result, in which each part's rings lie together. */
    vertex *vertices;
    int32_t *ring_offsets, *part_offsets;
} grouping;

/* The solid just below a hole's lowest first edge reaches down to the hole's shell, or to another
 * hole of that shell, which the sweep has met before. */
static void find_shells_by_sweep(const grouping *groups, segment_list *list) {
    const ring_list *rings = groups->rings;
    list->count = 0;
    for (uint32_t ring = 0; ring < rings->count; ring++) {
        const uint32_t first = rings->starts[ring], end = rings->starts[ring + 1];
        for (uint32_t at = first, before = end - 1; at < end; before = at++) {
            groups->ring_of_segment[list->count] = ring;
            add_segment(list, (directed_edge){rings->numbers[before], rings->numbers[at]}, 1);
        }
    }
    (void)sweep_plane(list);
    for (uint32_t k = 0; k < list->count; k++) {
        const uint32_t edge = list->order[k], lower = list->nodes[edge].first_lower;
        uint32_t *shell = &groups->shells[groups->ring_of_segment[edge]];
        if (*shell == NO_NUMBER && lower != list->count)
            *shell = groups->shells[groups->ring_of_segment[lower]];
    }
}

static void find_shells(const grouping *groups, segment_list *scratch) {
    const ring_list *rings = groups->rings;
    const outline all = {rings->vertices, rings->starts, rings->count, .kind = BH_KIND_CONCAVE};
    uint32_t shell_count = 0, any_shell = 0;
    for (uint32_t ring = 0; ring < rings->count; ring++) {
        const bool is_shell = ring_winding(&all, ring) >= 0;
        groups->shells[ring] = is_shell ? ring : NO_NUMBER;
        any_shell = is_shell ? ring : any_shell;
        shell_count += is_shell;
    }
    if (shell_count > 1 && shell_count < rings->count)
        find_shells_by_sweep(groups, scratch);
    for (uint32_t ring = 0; ring < rings->count; ring++)
        if (groups->shells[ring] == NO_NUMBER)
            groups->shells[ring] = any_shell;
}

/* Orders the parts by their first vertices, and each part's holes likewise, after its shell. */
static bool ring_comes_before(const void *context, uint32_t a, uint32_t b) {
    const grouping *groups = context;
    const uint32_t a_shell = groups->shells[a], b_shell = groups->shells[b];
    if (a_shell == b_shell && (a == a_shell || b == b_shell))
        return a == a_shell;
    if (a_shell != b_shell)
        a = a_shell, b = b_shell;
    const ring_list *rings = groups->rings;
    const point a_first = widen(rings->vertices[rings->starts[a]]);
    const point b_first = widen(rings->vertices[rings->starts[b]]);
    return same_point(a_first, b_first) ? a < b : precedes(a_first, b_first);
}

/* Gives the count of parts. */
static size_t write_parts(const grouping *groups, const segment_list *scratch) {
    const ring_list *rings = groups->rings;
    list_in_order(scratch->order, scratch->spare, rings->count, ring_comes_before, groups);
    size_t part_count = 0;
    for (uint32_t k = 0; k < rings->count; k++) {
        const uint32_t ring = scratch->order[k], first = rings->starts[ring];
        const uint32_t size = rings->starts[ring + 1] - first;
        memcpy(groups->vertices + groups->ring_offsets[k], rings->vertices + first,
               size * sizeof(vertex));
        groups->ring_offsets[k + 1] = groups->ring_offsets[k] + (int32_t)size;
        part_count += groups->shells[ring] == ring;
        groups->part_offsets[part_count] = (int32_t)k + 1;
    }
    return part_count;
}

bh_status create_parts(const call *current, const ring_list *rings, segment_list *scratch,
                       bool container, polygon_set **created) {
    const size_t ring_count = rings->count, vertex_count = rings->starts[ring_count];
    arena memory = make_arena(current->memory);
    grouping groups = {.rings = rings};
    groups.shells = bhi_new_raw_array(&memory, ring_count, sizeof *groups.shells);
    groups.ring_of_segment = bhi_new_raw_array(&memory, vertex_count, sizeof(uint32_t));
    groups.vertices = bhi_new_raw_array(&memory, vertex_count + 1, sizeof *groups.vertices);
    groups.ring_offsets = bhi_new_array(&memory, ring_count + 1, sizeof *groups.ring_offsets);
    groups.part_offsets = bhi_new_array(&memory, ring_count + 1, sizeof *groups.part_offsets);
    if (memory.failed) {
        bhi_release_arena(&memory);
        return OUT_OF_MEMORY(current->error);
    }
    find_shells(&groups, scratch);
    const size_t part_count = write_parts(&groups, scratch);

    const uint8_t fill = container ? BH_SIGNED | BH_CONTAINER : BH_SIGNED;
    const TYPED(bh_outlines) outlines = {
        .vertex_count = vertex_count,
        .x = {&groups.vertices->x, sizeof(vertex)},
        .y = {&groups.vertices->y, sizeof(vertex)},
        .ring_offsets = &(bh_indices){.count = ring_count + 1, .i32 = groups.ring_offsets},
        .part_offsets = &(bh_indices){.count = part_count + 1, .i32 = groups.part_offsets},
        .polygon_offsets = &(bh_indices){.count = 2, .i32 = (int32_t[]){0, (int32_t)part_count}},
        .fill = &fill};
    const bh_status status = create_polygons(current, &outlines, created);
    bhi_release_arena(&memory);
    return status;
}
