/* Puts a question to the library, whichever call it takes, and keeps all that comes back. */
#ifndef BULKHIT_SELFCHECK_ANSWERS_H
#define BULKHIT_SELFCHECK_ANSWERS_H

#include "precision.h"

#define points_of TYPED(points_of)
#define casts_of TYPED(casts_of)
#define real_columns TYPED(real_columns)
#define call_pairs TYPED(call_pairs)
#define call_list TYPED(call_list)
#define call_locate TYPED(call_locate)
#define call_best TYPED(call_best)
#define call_nearest TYPED(call_nearest)
#define ask_pairs TYPED(ask_pairs)
#define ask_list TYPED(ask_list)
#define ask_locations TYPED(ask_locations)
#define ask_best TYPED(ask_best)
#define ask_nearest TYPED(ask_nearest)
#define free_answers TYPED(free_answers)
#define same_hits TYPED(same_hits)
#define same_reals TYPED(same_reals)

typedef struct question {
    size_t count; /* pairs, or queries of the index */
    bh_shapes shapes;
    const bh_index *index; /* if set, lists and locations come from this index of the shapes */
    bh_circles queries;
    bool circles; /* if not, the queries are points and their radii are ignored */
    bh_options options;
    bool reals; /* whether to ask for the weights, contacts or impacts, where there are any */

    bool casts; /* If set, so is `circles`, and each circle moves to its end. */
    bh_column end_x, end_y;
    bool skip_start_hits;
    bool slides; /* If set, so is `casts`, and asking for the best hits slides the circles instead.
                  */
} question;

enum { MAX_REALS = 5 };

/* What a call does not give is null. The reals are three weights, or the five numbers of a contact
 * or an impact. Edges come with impacts, and count as reals. */
typedef struct answers {
    bh_status status;
    size_t rows, hits;
    uint8_t *mask, *bytes;
    int64_t *query, *shape, *edge;
    real *reals[MAX_REALS];
} answers;

bh_points points_of(const bh_circles *circles);
bh_casts casts_of(const question *q);

/* How many columns of reals the question asks for. */
int real_columns(const question *q);

/* One call, into the columns of `out`. A list gets `out->rows` entries at most. */
bh_status call_pairs(const question *q, answers *out, bh_error *error);
bh_status call_list(const question *q, answers *out, bh_cursor *cursor, bh_error *error);
bh_status call_locate(const question *q, answers *out, bh_error *error);
bh_status call_best(const question *q, answers *out, bh_error *error);
bh_status call_nearest(const question *q, answers *out, bh_error *error);

answers ask_pairs(const question *q);
answers ask_list(const question *q, size_t capacity); /* resumes until the list is complete */
answers ask_locations(const question *q);

/* The first hit of each cast, or the deepest of each circle. If the question wants no reals, this
 * asks only whether each query hits anything. Of a slide, the bytes say which circles are stuck,
 * and the reals are the position and the normal. */
answers ask_best(const question *q);

/* The reals are the distance and the nearest point. If the queries are circles, each one's radius
 * is its greatest distance. */
answers ask_nearest(const question *q);

void free_answers(answers *a);

bool same_hits(const answers *a, const answers *b);  /* and both calls succeeded */
bool same_reals(const answers *a, const answers *b); /* bit for bit */

#endif
