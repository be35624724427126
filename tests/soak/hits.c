/* soak_hits CASES SEED: hard pairs on every backend against the scalar one, a sample of them
 * against the oracle, some hard maps against testing all pairs, and one batch of more than 2^32
 * rows. */
#include "support/judge.h"
#include "support/large.h"
#include "support/maps.h"
#include "support/searches.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>

enum { BATCH = 256, ORACLE_ODDS = 1000, LARGE_ODDS = 400, MAP_ODDS = 2000, PROGRESS_STEPS = 10 };

static const char *soak_large_polygon(hard_source *source) {
    const bool circles = hard_one_in(source, 2);
    sample *s = draw_large_polygon(source, circles ? 1500 : 6000, BATCH, circles);
    const bh_boundary boundary = (bh_boundary)hard_below(source, circles ? 2 : 3);
    const char *broken = judge_every_way(s, circles, boundary);
    if (!broken && circles) {
        s->query_count = 0;
        add_hard_casts(source, s, BATCH / 4, hard_one_in(source, 2));
        broken = judge_casts_every_way(s, boundary);
    }
    free_sample(s);
    return broken;
}

/* The cheaper a kind of case, the more of it there is: points before circles before casts, one
 * shape before many, and everyday sizes before extreme ones. */
static const char *soak_batch(hard_source *source, uint64_t *sampled) {
    recipe r = recipe_number(hard_below(source, RECIPE_COUNT), BATCH);
    if (!hard_one_in(source, 4)) {
        r.family = HARD_TRIANGLES;
        r.circles = false;
    }
    r.casts = r.circles && hard_one_in(source, 4);
    r.pairing = hard_one_in(source, 3) ? r.pairing : ONE_SHAPE;
    r.moderate = !hard_one_in(source, 8);
    r.spoiled = hard_one_in(source, 32);
    batch *b = draw_batch(source, r);
    b->question.skip_start_hits = r.casts && hard_one_in(source, 4);
    const char *broken = NULL;
    if (hard_one_in(source, ORACLE_ODDS)) {
        broken = judge_batch(b);
        *sampled += BATCH;
    } else if (hard_one_in(source, 16)) {
        pose_batch(source, b, hard_one_in(source, 2));
    }
    b->question.options.boundary = (bh_boundary)hard_below(source, last_rule(&b->question) + 1);
    b->question.reals = hard_one_in(source, 4);
    broken = broken ? broken : judge_agreement(b);
    broken = broken || !hard_one_in(source, 8) ? broken : judge_direct(b);
    free_batch(b);
    return broken;
}

static const char *soak_map(hard_source *source) {
    const map_kind kind = (map_kind)hard_below(source, MAP_KINDS);
    const size_t count = 9 + hard_below(source, kind < CROSSING_CORRIDORS ? 60 : 400);
    const bool moderate = !hard_one_in(source, 8), circles = hard_one_in(source, 3);
    sample *s = draw_map(source, kind, count, moderate);
    add_map_queries(source, s, (size_t)(moderate ? 12 : 1) * (circles ? 2 : 12), circles);
    const char *broken = judge_index(s, circles, 0);
    s->query_count = 2;
    broken = broken || !circles ? broken : judge_snap(s, s->radius[0]);
    broken = broken ? broken : judge_nearest(s, circles);
    if (!broken && circles) {
        s->query_count = 0;
        add_map_casts(source, s, moderate ? 16 : 2, hard_one_in(source, 2));
        broken = judge_index_casts(s, hard_one_in(source, 2));
    }
    free_sample(s);
    return broken;
}

/* Untouched pages of zeros take no memory, so the column can have a last row unlike the rest. */
static const char *test_huge_batch(void) {
    const size_t count = ((size_t)1 << 32) + 37;
    const real x[] = {-1, 3, -1}, y[] = {-1, -1, 3}, zero = 0;
    const bh_mesh mesh = {.vertex_count = 3, .x = {x, 0}, .y = {y, 0}};
    const bh_shapes shapes = {.mesh = &mesh, .repeat = true};
    const bh_options options = {.threads = BH_ALL_CORES};
    bh_points points = {.count = count, .x = {&zero, BH_REPEAT}, .y = {&zero, BH_REPEAT}};
    size_t hits = 0;
    if (bh_contains(&shapes, &points, &(bh_hits){.count = &hits}, &options, NULL) != BH_OK ||
        hits != count)
        return "the count of more than 2^32 hits is wrong";

    const size_t bytes = count * sizeof(real);
    real *column = mmap(NULL, bytes, PROT_READ | PROT_WRITE,
                        MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (column == MAP_FAILED)
        return "there is no address space for 2^32 rows";
    const real far_x[] = {9, 13, 9};
    column[count - 2] = column[count - 1] = 10;
    const bh_mesh far = {.vertex_count = 3, .x = {far_x, 0}, .y = {y, 0}};
    points.x = (bh_column){column, 0};
    int64_t query = -1;
    bh_hit_list list = {.capacity = 1, .query = &query};
    bool right = true;
    for (size_t k = 2; right && k > 0; k--)
        right = bh_contains_list(&(bh_shapes){.mesh = &far, .repeat = true}, &points, &list,
                                 &options, NULL) >= BH_OK &&
                list.count == 1 && query == (int64_t)(count - k);
    munmap(column, bytes);
    return right ? NULL : "the list of hits past row 2^32 is wrong";
}

int main(int argc, char **argv) {
    if (argc != 3) {
        fputs("usage: soak_hits CASES SEED\n", stderr);
        return 2;
    }
    const uint64_t cases = strtoull(argv[1], NULL, 10);
    hard_source source = {strtoull(argv[2], NULL, 10), BH_BITS};
    const char *broken = NULL;

    uint64_t done = 0, sampled = 0;
    for (uint64_t step = 1; !broken && step <= PROGRESS_STEPS; step++) {
        for (; !broken && done < cases * step / PROGRESS_STEPS; done += BATCH)
            broken = hard_one_in(&source, LARGE_ODDS) ? soak_large_polygon(&source)
                     : hard_one_in(&source, MAP_ODDS) ? soak_map(&source)
                                                      : soak_batch(&source, &sampled);
        printf("f%d: %" PRIu64 " cases, %" PRIu64 " of them by the oracle too\n", BH_BITS, done,
               sampled);
        fflush(stdout);
    }
    broken = broken ? broken : test_huge_batch();
    printf("f%d: %s\n", BH_BITS, broken ? broken : "no difference, and 2^32 rows work");
    return broken != NULL;
}
