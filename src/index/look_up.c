/* The broad phase by way of the grids, which serves points. Each step is done for a whole block
 * before the next, so that the points' cache misses overlap, and no branch depends on a single
 * point. */
#include "src/index/filtering.h"

/* A point on its way into the grids. */
typedef struct grid_visit {
    cell own;
    cell_point at;
} grid_visit;

/* A coordinate that is well outside the root gets some bits above those of the fraction. */
static inline uint64_t to_fixed(double in_root) {
    return (uint64_t)(int64_t)(lesser(greater(in_root, -1), 2) * (double)FIXED_ONE);
}

static inline void enter_root(const nested_grids *grids, point given, grid_visit *inner) {
    const point p = into_root(grids, given);
    const uint64_t x = to_fixed(p.x), y = to_fixed(p.y);
    const bool in_root = (x | y) < FIXED_ONE;
    cell_point at = {x % FIXED_ONE, y % FIXED_ONE};
    const cell choices[2] = {grids->outside, into_cell(grids->words, grids->root, &at)};
    inner->own = choices[in_root];
    inner->at = at;
}

_Static_assert(BLOCK_QUERIES <= UINT8_MAX + 1, "the points of a block are numbered with bytes");

/* Takes each point to its innermost cell. */
static void find_cells(const search *within, const visit *roots, size_t count, grid_visit *points) {
    const nested_grids grids = within->index->grids;
    const real *x = within->columns[X], *y = within->columns[Y];
    for (size_t i = 0; i < count; i++)
        enter_root(&grids, (point){x[query_of(roots[i])], y[query_of(roots[i])]}, &points[i]);

    uint8_t pending[BLOCK_QUERIES]; /* The points whose cell so far is itself a grid. */
    size_t pending_count = 0;
    for (size_t i = 0; i < count; i++) {
        pending[pending_count] = (uint8_t)i;
        pending_count += points[i].own.kind == GRID;
    }
    while (pending_count > 0) {
        const size_t stepping = pending_count;
        for (size_t k = 0; k < stepping; k++) {
            grid_visit *inner = &points[pending[k]];
            inner->own = into_cell(grids.words, inner->own, &inner->at);
        }
        pending_count = 0;
        for (size_t k = 0; k < stepping; k++) {
            const uint8_t i = pending[pending_count] = pending[k];
            pending_count += points[i].own.kind == GRID;
        }
    }
}

/* The shapes of a cell's list that a point's bins have in common. */
typedef struct sifted {
    visit root;
    uint32_t list, bits; /* The list starts at that word. */
} sifted;

enum { USUAL_CANDIDATES = 4 };

_Static_assert((int)LONGEST_LIST <= (int)MAX_VISITS, "a point's candidates come all at once");

static bool hand_over_sifted(const search *within, collector *answers, const sifted *points,
                             size_t point_count) {
    const uint32_t *words = within->index->grids.words;
    visit candidates[MAX_VISITS];
    size_t count = 0;
    for (const sifted *own = points; own < points + point_count; own++) {
        if (count + LONGEST_LIST > MAX_VISITS) {
            if (!offer_allowed(within, answers, candidates, count))
                return false;
            count = 0;
        }
        /* Most points take one step, so the branch is easy to predict. Once the bits run out, a
         * step reads the list's first slot, and that surplus is overwritten. */
        const uint32_t *slots = words + own->list;
        uint32_t rest = own->bits;
        do {
            UNROLL(4)
            for (size_t k = 0; k < USUAL_CANDIDATES; k++, rest &= rest - 1) {
                const unsigned member = lowest_bit(rest | UINT64_C(1) << LONGEST_LIST);
                candidates[count] = own->root + slots[member % LONGEST_LIST];
                count += rest != 0;
            }
        } while (rest);
    }
    return offer_allowed(within, answers, candidates, count);
}

/* Hands over the candidates of the points that the grids resolve, and lists the other points. It
 * is not inlined, so that its arrays are off the stack when the tree is searched for those. */
static NEVER_INLINE bool search_grids(const search *within, collector *answers, const visit *roots,
                                      size_t count, visit *unresolved, size_t *left) {
    const uint32_t *words = within->index->grids.words;
    grid_visit points[BLOCK_QUERIES];
    find_cells(within, roots, count, points);

    uint8_t listed[BLOCK_QUERIES]; /* The points whose cells list something. */
    size_t unresolved_count = 0, listed_count = 0;
    for (size_t i = 0; i < count; i++) {
        const cell own = points[i].own;
        for (size_t word = 0; word < SPARE_WORDS; word += CACHE_LINE / sizeof *words)
            prefetch(words + own.first + word);
        unresolved[unresolved_count] = roots[i];
        unresolved_count += own.kind == UNRESOLVED;
        listed[listed_count] = (uint8_t)i;
        listed_count += own.bins > 0;
    }
    /* The unresolved points come last, which is out of order. So a list leaves all to the tree. */
    if (unresolved_count > 0 && answers->order == BY_QUERY) {
        memcpy(unresolved, roots, count * sizeof *roots);
        *left = count;
        return true;
    }
    *left = unresolved_count;

    sifted near[BLOCK_QUERIES];
    size_t near_count = 0;
    for (size_t k = 0; k < listed_count; k++) {
        const grid_visit *inner = &points[listed[k]];
        const uint32_t bits = sift(words, inner->own, inner->at);
        near[near_count] = (sifted){roots[listed[k]], list_start(inner->own), bits};
        near_count += bits != 0;
    }
    return near_count == 0 || hand_over_sifted(within, answers, near, near_count);
}

bool look_up_points(const search *within, collector *answers, const visit *roots, size_t count) {
    visit unresolved[BLOCK_QUERIES];
    size_t left;
    return search_grids(within, answers, roots, count, unresolved, &left) &&
           (left == 0 || search_tree(within, answers, unresolved, left));
}
