/* One query against one polygon with sides, with a side in each lane. This is the method of
 * best_side.c, with the same formulas, so it gives the same bits. What it cannot decide goes to the
 * batch kernels. */
#include "kernels/convex/closest_feature.h"

_Static_assert(MAX_SIDES <= 64 && MAX_SIDES % LANES == 0, "a word has a bit for each side");

/* Gives the separations from the sides that start at number `first`. Those past the last are -inf.
 */
ALWAYS_INLINE wide separations(const polygon *target, size_t first, vertex p) {
    const real *records[LANES];
    UNROLL(16)
    for (size_t lane = 0; lane < LANES; lane++)
        records[lane] = (const real *)&target->sides[first + lane];
    const wide4 sides = load_records(records, 0);
    const unsigned exist = (1U << at_most(target->side_count - first, LANES)) - 1;
    return choose(mask_of(exist), cross(sub2(splat2(p.x, p.y), sides.first), sides.second),
                  splat(-REAL_INFINITY));
}

/* The separations from all sides, and lane by lane the greatest of them. */
typedef struct all_separations {
    wide of_first, of_rest[MAX_SIDES / LANES], greatest;
} all_separations;

ALWAYS_INLINE void separate(const polygon *target, vertex p, all_separations *out) {
    out->greatest = out->of_first = separations(target, 0, p);
    for (size_t k = 1; k * LANES < target->side_count; k++) {
        out->of_rest[k] = separations(target, k * LANES, p);
        out->greatest = maximum(out->greatest, out->of_rest[k]);
    }
}

/* Gives a bit for each side whose separation is within `margin` of `best`. */
ALWAYS_INLINE uint64_t find_leaders(const polygon *target, const all_separations *all, wide best,
                                    real margin) {
    uint64_t sides = bits_of(less_equal(sub(best, all->of_first), splat(margin)));
    for (size_t k = 1; k * LANES < target->side_count; k++)
        sides |= (uint64_t)bits_of(less_equal(sub(best, all->of_rest[k]), splat(margin)))
                 << k * LANES;
    return sides;
}

static inline bool has_filter(const polygon *target, real reach) {
    return target->side_count > 0 && reach > MIN_REACH && reach < MAX_REACH;
}

static inline bool drops_misses(const one_query *query) {
    return query->skip_misses || !query->contact;
}

/* The same as apart_from_box. */
static inline bool is_apart(const one_query *query) {
    const polygon *target = query->polygon;
    const vertex p = local_center(query);
    return greater_real(greater_real(target->min.x - p.x, p.x - target->max.x),
                        greater_real(target->min.y - p.y, p.y - target->max.y)) >
               query->radius + query->margin &&
           !target->outline.is_container;
}

static NEVER_INLINE bool contains_slowly(const one_query *query) {
    return !is_apart(query) && test_as_tile(PER_BACKEND(points_in_polygons), query);
}

static NEVER_INLINE bool collide_slowly(const one_query *query) {
    if (drops_misses(query) && is_apart(query))
        return false;
    return test_as_tile(PER_BACKEND(circles_against_polygons), query);
}

bool PER_BACKEND(contains_one)(const one_query *query) {
    const polygon *target = query->polygon;
    const vertex p = local_center(query);
    const real reach = reach_of(target, p);
    if (!has_filter(target, reach))
        return contains_slowly(query);
    all_separations all;
    separate(target, p, &all);
    const bool outside = bits_of(less(splat(reach * COMPONENT_ERROR), all.greatest));
    const bool inside = !all_but(less(all.greatest, splat(-reach * COMPONENT_ERROR)));
    return inside != outside ? inside : contains_slowly(query);
}

bool PER_BACKEND(collide_one)(const one_query *query) {
    const polygon *target = query->polygon;
    const vertex p = local_center(query);
    const real radius = query->radius, grown = radius + query->margin;
    const real reach = reach_of(target, p), error = reach * COMPONENT_ERROR;
    if (!(has_filter(target, reach) && radius >= 0 && radius <= REAL_MAX))
        return collide_slowly(query);

    all_separations all;
    separate(target, p, &all);
    /* The distance is at least the greatest separation. */
    if (drops_misses(query) && bits_of(less(splat(error), sub(all.greatest, splat(grown)))))
        return false;

    /* These are the very separations of all_sides.c, so its lead of two errors is clear. */
    const wide best = spread_greatest(all.greatest);
    const uint64_t leaders = find_leaders(target, &all, best, 2 * error);
    const convex_side *winner = &target->sides[lowest_bit(leaders)];
    const vertex along = winner->along;
    const vertex ends[2] = {{p.x - winner[0].start.x, p.y - winner[0].start.y},
                            {p.x - winner[1].start.x, p.y - winner[1].start.y}};
    const real past_end = ends[1].x * along.x + ends[1].y * along.y;
    const real beyond = greater_real(-(ends[0].x * along.x + ends[0].y * along.y), past_end);

    real distance = first_lane(best);
    vertex normal = {along.y, 0 - along.x};
    if (beyond > 3 * error) {
        const vertex away = ends[past_end > error];
        distance = root_real(away.x * away.x + away.y * away.y);
        normal = (vertex){away.x / distance, away.y / distance};
    } else if (beyond > error) {
        return collide_slowly(query);
    }

    /* A pose may overflow to NaN, and the slow way makes every NaN alike. */
    const contact_values values = world_contact(query, radius - distance, normal);
    if (leaders & (leaders - 1) || !(absolute_real(grown - distance) > reach * DISTANCE_ERROR) ||
        isunordered(values.x, values.y))
        return collide_slowly(query);
    if (query->contact && (distance < grown || !query->skip_misses))
        *query->contact = values;
    return distance < grown;
}
