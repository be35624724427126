/* The toolkit on public data. */
#include "files.h"

/* dyn4j's rules for a polygon, put as docs/porting.md puts them. */
Test(data, descriptions_accept_the_polygons_that_dyn4j_accepts) {
    json_t *root = read_json("known-answers/dyn4j.json");
    const json_t *cases = json_object_get(root, "polygon_validity");
    cr_assert_gt(json_array_size(cases), 0);
    for (size_t i = 0; i < json_array_size(cases); i++) {
        const json_t *known = json_array_get(cases, i), *ring = json_object_get(known, "vertices");
        sample *s = new_sample(false);
        add_json_ring(s, ring);
        end_shape(s);
        prepare_sample(s);

        uint8_t kind, coincident;
        int8_t winding;
        int64_t count;
        const bh_description out = {
            .kind = &kind, .winding = &winding, .coincident = &coincident, .vertex_count = &count};
        cr_assert_eq(bh_describe(&(bh_shapes){.polygons = s->polygons}, NULL, &out, NULL, NULL),
                     BH_OK);
        cr_assert_eq(kind == BH_KIND_CONVEX && winding == 1 && !coincident &&
                         count == (int64_t)json_array_size(ring),
                     json_is_true(json_object_get(known, "accepted")), "case %zu", i);
        free_sample(s);
    }
    json_decref(root);
}
