/* Lets one test cover every kind of query, and the searches for a best or a nearest shape. */
#ifndef BULKHIT_TESTS_SEARCHES_H
#define BULKHIT_TESTS_SEARCHES_H

#include "sample.h"

/* Successive numbers go through the recipes of points and circles, and then those of casts. */
enum { ANY_RECIPE_COUNT = RECIPE_COUNT + CAST_RECIPE_COUNT };

static inline recipe any_recipe_number(size_t number, size_t count) {
    number %= ANY_RECIPE_COUNT;
    return number < RECIPE_COUNT ? recipe_number(number, count)
                                 : cast_recipe_number(number - RECIPE_COUNT, count);
}

/* Copies a query, with its end if it is a cast. */
void copy_query(batch *to, size_t row, const batch *from, size_t from_row);

/* Makes the call that gave `model` once more, into the columns of `out`. A list must fit. */
bh_status call_like(const question *q, const answers *model, answers *out, bh_error *error);

/* The nearest shapes against the oracle, as the judges of judge.h do it. If `limited` is set, the
 * sample's radii are the greatest distances. */
const char *judge_nearest(const sample *s, bool limited);

#endif
