#include "judge_overlaps.h"

#include <math.h>
#include <stdio.h>

static char message[8192];

static size_t describe_body(size_t used, const hard_body *body) {
    const double *pose = body->pose;
    const hard_shape *shape = &body->shape;
    used +=
        (size_t)snprintf(message + used, sizeof message - used,
                         "\nfill %#x, radius %a, pose (%a, %a; %a, %a):", body->fill, body->radius,
                         pose[POSE_COS], pose[POSE_SIN], pose[POSE_X], pose[POSE_Y]);
    for (size_t k = 0, ring = 1; k < shape->vertex_count; k++) {
        const bool new_ring = shape->ring_offsets[ring] == k;
        ring += new_ring;
        used += (size_t)snprintf(message + used, sizeof message - used, "%s (%a, %a)",
                                 new_ring ? " |" : "", shape->x[k], shape->y[k]);
    }
    return used;
}

/* `pair` may be null. */
static const char *overlap_fault(const char *what, const overlap_question *q, size_t row,
                                 const hard_body pair[2]) {
    const size_t used =
        (size_t)snprintf(message, sizeof message, "%s: f%d, %s, pair %zu of %zu", what, BH_BITS,
                         bh_backend_name(q->options.backend), row, q->count);
    if (pair)
        describe_body(describe_body(used, &pair[0]), &pair[1]);
    return message;
}

/* ---- Against the oracle ---- */

static hard_shape in_world(const hard_body *body) {
    const double *pose = body->pose;
    hard_shape world = body->shape;
    for (size_t k = 0; k < world.vertex_count; k++) {
        const double x = world.x[k], y = world.y[k];
        world.x[k] = (real)(pose[POSE_COS] * x - pose[POSE_SIN] * y + pose[POSE_X]);
        world.y[k] = (real)(pose[POSE_SIN] * x + pose[POSE_COS] * y + pose[POSE_Y]);
    }
    return world;
}

/* What a pose adds to the size in the bound. */
static double pose_size(const hard_body *body) {
    const double *pose = body->pose;
    const double shift = hypot(pose[POSE_X], pose[POSE_Y]);
    if (pose[POSE_COS] == 1 && pose[POSE_SIN] == 0 && shift == 0)
        return 0;
    double farthest = 0;
    for (size_t k = 0; k < body->shape.vertex_count; k++)
        farthest = fmax(farthest, hypot(body->shape.x[k], body->shape.y[k]));
    return shift + hypot(pose[POSE_COS], pose[POSE_SIN]) * farthest;
}

static bool has_depth(const hard_body *body) {
    const oracle_shape own = as_oracle_shape(&body->shape);
    const bh_kind kind = oracle_kind(&own);
    return (kind == BH_KIND_CONVEX || kind == BH_KIND_FLAT) && !(body->fill & BH_CONTAINER);
}

static const char *judge_pair(const hard_body pair[2], const answers *a, size_t row) {
    const hard_shape world[] = {in_world(&pair[0]), in_world(&pair[1])};
    oracle_shape shape = as_oracle_shape(&world[0]), query = as_oracle_shape(&world[1]);
    shape.fill = pair[0].fill;
    query.fill = pair[1].fill;
    const double radius = fmin((real)(pair[0].radius + pair[1].radius), REAL_MAX);
    const bool hit = oracle_overlaps(&shape, &query, radius);
    if (a->bytes[row] != hit || (a->mask[row / 8] >> row % 8 & 1) != hit)
        return hit ? "an overlap is missed" : "shapes that are apart overlap";
    const oracle_contact found = {a->reals[0][row], a->reals[1][row], a->reals[2][row], 0, 0};
    if (hit && has_depth(&pair[0]) && has_depth(&pair[1]))
        return oracle_judge_penetration(BH_BITS, &shape, &query, radius,
                                        pose_size(&pair[0]) + pose_size(&pair[1]), found);
    const bool blank = isnan(found.depth) && isnan(found.normal_x) && isnan(found.normal_y);
    return blank ? NULL : "a pair that has no depth gets one";
}

/* The vector backends agree bit for bit, so the first of them stands for all. */
const char *judge_overlaps(const overlap_batch *b) {
    overlap_question q = b->question;
    q.reals = true;
    const char *verdict = NULL;
    for (int backend = BH_BACKEND_SCALAR; !verdict && backend <= BH_BACKEND_SIMD128; backend++) {
        q.options.backend = (bh_backend)backend;
        answers got = ask_overlaps(&q);
        verdict = got.status == BH_OK ? NULL : overlap_fault("the call fails", &q, 0, NULL);
        for (size_t row = 0; !verdict && row < q.count; row++) {
            const char *broken = judge_pair(b->pairs[row], &got, row);
            verdict = broken ? overlap_fault(broken, &q, row, b->pairs[row]) : NULL;
        }
        free_answers(&got);
    }
    return verdict ? verdict : judge_overlap_agreement(q);
}

/* ---- Against each other ---- */

static const char *compare_hits(const answers *reference, const answers *got,
                                const overlap_question *q, const char *what) {
    if (same_hits(reference, got))
        return NULL;
    size_t row = 0;
    while (row < q->count && reference->bytes[row] == got->bytes[row])
        row++;
    return overlap_fault(what, q, row, NULL);
}

const char *judge_overlap_agreement(overlap_question q) {
    q.options.backend = BH_BACKEND_SCALAR;
    q.reals = false;
    answers reference = ask_overlaps(&q);
    q.options.backend = BH_BACKEND_SIMD128;
    q.reals = true;
    answers first = ask_overlaps(&q);
    const char *verdict = NULL;
    for (q.options.backend = 0;
         !verdict && (q.options.backend = next_backend(q.options.backend));) {
        const overlap_question swapped = {q.count, q.queries, q.shapes, q.options, false};
        answers got = ask_overlaps(&q), back = ask_overlaps(&swapped);
        verdict = compare_hits(&reference, &got, &q, "a hit is not the reference's");
        if (!verdict)
            verdict = compare_hits(&reference, &back, &q, "a hit depends on the order");
        if (!verdict && q.options.backend != BH_BACKEND_SCALAR && !same_reals(&first, &got))
            verdict = overlap_fault("the vector backends' reals differ", &q, 0, NULL);
        free_answers(&got);
        free_answers(&back);
    }
    free_answers(&reference);
    free_answers(&first);
    return verdict;
}
