/* What the library finds out about a polygon's rings, against trying a point in every face. Edges
 * run along a lattice or its diagonals, so each face has a quarter of some cell. */
#include "specimen.h"

enum { SIDE = 6, FACES = 4 * SIDE * SIDE, MOST_RINGS = 40, MOST_VERTICES = 100 * MOST_RINGS };
enum { ROUNDS = 600 };

typedef struct lattice_polygon {
    real x[MOST_VERTICES], y[MOST_VERTICES];
    int32_t rings[MOST_RINGS + 1], parts[MOST_RINGS + 1];
    int32_t ring_count, part_count;
} lattice_polygon;

/* ---- Brute force ---- */

static void point_in_face(int face, real *x, real *y) {
    static const real offsets[] = {0.5F, 0.25F, 0.5F, 0.75F, 0.5F};
    const int across = face / 4 % SIDE, row = face / 4 / SIDE;
    *x = (real)across + offsets[face % 4];
    *y = (real)row + offsets[face % 4 + 1];
}

static int32_t after(const lattice_polygon *p, int32_t ring, int32_t k) {
    return k + 1 == p->rings[ring + 1] ? p->rings[ring] : k + 1;
}

static int winding_of(const lattice_polygon *p, int32_t ring, double x, double y) {
    int winding = 0;
    for (int32_t a = p->rings[ring]; a < p->rings[ring + 1]; a++) {
        const int32_t b = after(p, ring, a);
        const int rise = (p->y[b] > y) - (p->y[a] > y);
        const double side =
            (p->x[b] - p->x[a]) * (y - p->y[a]) - (p->y[b] - p->y[a]) * (x - p->x[a]);
        winding += side * rise > 0 ? rise : 0;
    }
    return winding;
}

static bool part_holds(const lattice_polygon *p, int32_t part, double x, double y) {
    bool holds = winding_of(p, p->parts[part], x, y) != 0;
    for (int32_t hole = p->parts[part] + 1; holds && hole < p->parts[part + 1]; hole++)
        holds = winding_of(p, hole, x, y) == 0;
    return holds;
}

static int count_cover(const lattice_polygon *p, bh_fill fill, int face) {
    real x, y;
    point_in_face(face, &x, &y);
    int count = 0;
    for (int32_t k = 0; k < (fill == BH_NONZERO ? p->part_count : p->ring_count); k++)
        count += fill == BH_NONZERO ? part_holds(p, k, x, y) : winding_of(p, k, x, y);
    return count;
}

static bool parts_overlap(const lattice_polygon *p) {
    for (int face = 0; face < FACES; face++)
        if (count_cover(p, BH_NONZERO, face) > 1)
            return true;
    return false;
}

static bool crosses_itself_in_a_cell(const lattice_polygon *p, int32_t part) {
    for (int first = 0; first < FACES; first += 4) {
        unsigned quarters = 0;
        for (int k = 0; k < 4; k++) {
            real x, y;
            point_in_face(first + k, &x, &y);
            quarters |= (unsigned)part_holds(p, part, x, y) << k;
        }
        if (quarters == 5 || quarters == 10)
            return true;
    }
    return false;
}

/* All along a valid part's edges, its area is on just one side. */
static bool last_part_is_valid(const lattice_polygon *p) {
    const int32_t part = p->part_count - 1;
    for (int32_t ring = p->parts[part]; ring < p->ring_count; ring++)
        for (int32_t a = p->rings[ring]; a < p->rings[ring + 1]; a++) {
            const int32_t b = after(p, ring, a);
            const int dx = (int)(p->x[b] - p->x[a]), dy = (int)(p->y[b] - p->y[a]);
            const double ux = ((dx > 0) - (dx < 0)) / 8.0, uy = ((dy > 0) - (dy < 0)) / 8.0;
            for (int k = 2; k < 8 * abs(dx ? dx : dy); k += 4) {
                const double x = p->x[a] + k * ux, y = p->y[a] + k * uy;
                if (part_holds(p, part, x - uy, y + ux) == part_holds(p, part, x + uy, y - ux))
                    return false;
            }
        }
    return !crosses_itself_in_a_cell(p, part);
}

/* ---- Drawing ---- */

/* Goes on to a point, first along a diagonal. Some vertices are needless, and some repeat. */
static void walk_to(hard_source *source, lattice_polygon *p, int at[2], const int to[2],
                    bool fine) {
    int32_t *end = &p->rings[p->ring_count];
    for (int last = 0; at[0] != to[0] || at[1] != to[1];) {
        const int dx = (to[0] > at[0]) - (to[0] < at[0]), dy = (to[1] > at[1]) - (to[1] < at[1]);
        const int copies = fine ? hard_integer(source, 1, 2) : 3 * dx + dy != last;
        for (int k = 0; k < copies; k++, ++*end) {
            p->x[*end] = (real)at[0];
            p->y[*end] = (real)at[1];
        }
        last = 3 * dx + dy;
        at[0] += dx;
        at[1] += dy;
    }
}

/* It is a box, or goes through a few points at random. A box may go round twice. */
static void draw_ring(hard_source *source, lattice_polygon *p, int largest) {
    const int width = hard_integer(source, 1, largest), height = hard_integer(source, 1, largest);
    const int x = hard_integer(source, 0, SIDE - width), y = hard_integer(source, 0, SIDE - height);
    int corners[4][2] = {{x, y}, {x + width, y}, {x + width, y + height}, {x, y + height}};
    const bool is_box = hard_one_in(source, 2), fine = hard_one_in(source, 3);
    for (int k = 0; !is_box && k < 4; k++) {
        corners[k][0] = x + hard_integer(source, 0, width);
        corners[k][1] = y + hard_integer(source, 0, height);
    }
    const int first = hard_integer(source, 0, 3), step = hard_one_in(source, 2) ? 1 : 3;
    const int legs = is_box && hard_one_in(source, 16) ? 8 : 4;
    int at[2] = {corners[first][0], corners[first][1]};
    p->rings[p->ring_count + 1] = p->rings[p->ring_count];
    p->ring_count++;
    for (int k = 1; k <= legs; k++)
        walk_to(source, p, at, corners[(first + k * step) % 4], fine);
    p->ring_count -= p->rings[p->ring_count] == p->rings[p->ring_count - 1];
    p->parts[p->part_count] = p->ring_count;
}

/* The parts are valid and apart. Then comes one more ring, which may spoil either. */
static void draw_polygon(hard_source *source, lattice_polygon *p) {
    p->ring_count = p->part_count = p->rings[0] = p->parts[0] = 0;
    const int largest = hard_integer(source, 1, SIDE);
    for (int tries = hard_integer(source, 1, MOST_RINGS); tries > 0; tries--) {
        const int32_t rings = p->ring_count, parts = p->part_count;
        p->part_count += parts == 0 || hard_one_in(source, 2);
        draw_ring(source, p, parts == 0 ? SIDE : largest);
        if (p->ring_count > rings && (tries == 1 || (!parts_overlap(p) && last_part_is_valid(p))))
            continue;
        p->parts[p->part_count = parts] = p->ring_count = rings;
    }
}

static bh_polygons *prepare(const lattice_polygon *p, uint8_t fill) {
    const bh_outlines outlines = {
        .vertex_count = (size_t)p->rings[p->ring_count],
        .x.data = p->x,
        .y.data = p->y,
        .ring_offsets = &(bh_indices){.count = (size_t)p->ring_count + 1, .i32 = p->rings},
        .part_offsets = &(bh_indices){.count = (size_t)p->part_count + 1, .i32 = p->parts},
        .polygon_offsets = &(bh_indices){.count = 2, .i32 = (int32_t[]){0, p->part_count}},
        .fill = &fill};
    bh_polygons *set;
    cr_assert_eq(bh_polygons_create(&outlines, &set, NULL, NULL), BH_OK);
    return set;
}

/* ---- The tests ---- */

static bool is_said_to_overlap(const lattice_polygon *p, uint8_t fill) {
    bh_polygons *set = prepare(p, fill);
    uint8_t said = 2;
    const bh_description wanted = {.overlapping = &said};
    cr_assert(bh_describe(&(bh_shapes){.polygons = set}, NULL, &wanted, NULL, NULL) == BH_OK &&
              said < 2);
    bh_polygons_destroy(set);
    return said;
}

Test(faces_toolkit, parts_overlap_only_if_they_share_area) {
    static lattice_polygon p;
    hard_source source = seeded(1);
    int seen[2] = {0, 0};
    for (int round = 0; round < ROUNDS; round++) {
        draw_polygon(&source, &p);
        if (p.part_count == 0 || !last_part_is_valid(&p))
            continue;
        const bool overlap = parts_overlap(&p);
        cr_assert_eq(is_said_to_overlap(&p, (uint8_t)(round % 3)), overlap, "round %d", round);
        seen[overlap] += p.part_count > 1;
    }
    cr_assert(seen[0] > 50 && seen[1] > 50);
}

Test(faces_toolkit, a_part_that_is_repeated_many_times_overlaps) {
    static lattice_polygon p = {.ring_count = MOST_RINGS, .part_count = MOST_RINGS};
    for (int32_t k = 0; k < MOST_RINGS; k++) {
        p.x[3 * k + 1] = p.y[3 * k + 2] = 1;
        p.rings[k + 1] = 3 * (k + 1);
        p.parts[k + 1] = k + 1;
    }
    cr_assert(is_said_to_overlap(&p, BH_EVEN_ODD));
}

/* Most of these are found to fill as under even-odd, and the last ring often just prevents it. */
Test(faces_toolkit, no_fill_is_mistaken_for_even_odd) {
    static lattice_polygon p;
    hard_source source = seeded(2);
    real x[FACES], y[FACES];
    for (int face = 0; face < FACES; face++)
        point_in_face(face, &x[face], &y[face]);
    const bh_points points = {.count = FACES, .x.data = x, .y.data = y};
    for (int round = 0; round < ROUNDS; round++) {
        draw_polygon(&source, &p);
        for (bh_fill fill = BH_NONZERO; fill <= BH_SIGNED; fill++) {
            bh_polygons *set = prepare(&p, (uint8_t)fill);
            uint8_t held[FACES];
            int wrong = bh_contains(&(bh_shapes){.polygons = set, .repeat = true}, &points,
                                    &(bh_hits){.bytes = held}, NULL, NULL) != BH_OK;
            for (int face = 0; face < FACES; face++)
                wrong += held[face] != (count_cover(&p, fill, face) != 0);
            cr_assert_eq(wrong, 0, "round %d, fill %d", round, fill);
            bh_polygons_destroy(set);
        }
    }
}

/* Two parts share an edge, and one has a vertex in the middle of it. A pose rounds that vertex into
 * the other part, and the sliver that both then hold is not outside. */
Test(faces_toolkit, parts_that_overlap_only_at_a_pose_keep_their_fill) {
    enum { DOTS = 256 };
    static const lattice_polygon p = {
        {0, 8, 4, 0, 3, 8, 4}, {0, 0, 4, 0, 0, 0, -4}, {0, 3, 7}, {0, 1, 2}, 2, 2};
    bh_polygons *set = prepare(&p, BH_NONZERO);
    for (int turn = 1; turn < 9; turn++) {
        const real c = (real)cos(turn), n = (real)sin(turn), shift = 40;
        const bh_poses pose = {
            .count = 1, .cos.data = &c, .sin.data = &n, .x.data = &shift, .y.data = &shift};
        real x[DOTS], y[DOTS];
        int32_t offsets[DOTS + 1] = {0};
        for (int k = 0; k < DOTS; k++) {
            x[k] = shift + c * (real)(1 + k / 50.0);
            y[k] = shift + n * (real)(1 + k / 50.0);
            offsets[k + 1] = k + 1;
        }
        const bh_outlines outlines = {.vertex_count = DOTS,
                                      .x.data = x,
                                      .y.data = y,
                                      .ring_offsets =
                                          &(bh_indices){.count = DOTS + 1, .i32 = offsets}};
        bh_polygons *dots, *copy;
        cr_assert_eq(bh_polygons_create(&outlines, &dots, NULL, NULL), BH_OK);
        cr_assert_eq(
            bh_polygons_copy(&(bh_shapes){.polygons = set, .poses = &pose}, &copy, NULL, NULL),
            BH_OK);
        bh_poses each = pose;
        each.repeat = true;
        const bh_shapes both[] = {{.polygons = set, .repeat = true, .poses = &each},
                                  {.polygons = copy, .repeat = true}};
        uint8_t hits[2][DOTS];
        for (bh_backend backend = 0; (backend = next_backend(backend));) {
            for (int k = 0; k < 2; k++)
                cr_assert_eq(bh_overlap(&both[k], &(bh_shapes){.polygons = dots},
                                        &(bh_hits){.bytes = hits[k]},
                                        &(bh_options){.backend = backend}, NULL),
                             BH_OK);
            cr_assert(memcmp(hits[0], hits[1], DOTS) == 0, "turn %d", turn);
        }
        bh_polygons_destroy(dots);
        bh_polygons_destroy(copy);
    }
    bh_polygons_destroy(set);
}
