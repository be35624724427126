/* The toolkit on polygons that have a fill. */
#include "specimen.h"

Test(fills_toolkit, a_copy_keeps_fills_and_holes_and_no_measure_changes) {
    /* A square with a hole, and then two squares. */
    static const real x[] = {0, 4, 4, 0, 1, 2, 2, 1, 5, 6, 6, 5, 7, 8, 8, 7};
    static const real y[] = {0, 0, 4, 4, 1, 1, 2, 2, 0, 0, 1, 1, 0, 0, 1, 1};
    static const uint8_t given[] = {BH_NONZERO | BH_CONTAINER, BH_SIGNED};
    const bh_outlines outlines = {
        .vertex_count = LENGTH(x),
        .x.data = x,
        .y.data = y,
        .ring_offsets = &(bh_indices){.count = 5, .i32 = (int32_t[]){0, 4, 8, 12, 16}},
        .part_offsets = &(bh_indices){.count = 4, .i32 = (int32_t[]){0, 2, 3, 4}},
        .polygon_offsets = &(bh_indices){.count = 3, .i32 = (int32_t[]){0, 1, 3}},
        .fill = given};
    bh_polygons *set, *copy;
    cr_assert_eq(bh_polygons_create(&outlines, &set, NULL, NULL), BH_OK);
    const bh_shapes swapped = {.polygons = set,
                               .rows = &(bh_indices){.count = 2, .i32 = (int32_t[]){1, 0}}};
    cr_assert_eq(bh_polygons_copy(&swapped, &copy, NULL, NULL), BH_OK);

    uint8_t fills[2], holes[LENGTH(x)];
    real areas[2];
    const bh_shapes copies = {.polygons = copy};
    cr_assert_eq(
        bh_describe(&copies, NULL, &(bh_description){.fill = fills, .area = areas}, NULL, NULL),
        BH_OK);
    cr_assert(fills[0] == given[1] && fills[1] == given[0] && areas[0] == 2 && areas[1] == 15);
    bh_vertex_list list = {.capacity = LENGTH(holes), .hole = holes};
    cr_assert_eq(bh_list_vertices(&copies, &list, NULL, NULL), BH_OK);
    for (size_t k = 0; k < LENGTH(holes); k++)
        cr_assert_eq(holes[k], k >= 12);
    bh_polygons_destroy(copy);
    bh_polygons_destroy(set);
}
