/* soak_slides STEPS SEED: circles slide in hard rooms, and the oracle judges where each step ends.
 */
#include "support/escapes.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

enum { ROUNDS = 500, PROGRESS_STEPS = 10 };

int main(int argc, char **argv) {
    if (argc != 3) {
        fputs("usage: soak_slides STEPS SEED\n", stderr);
        return 2;
    }
    const uint64_t steps = strtoull(argv[1], NULL, 10);
    hard_source source = {strtoull(argv[2], NULL, 10), BH_BITS};
    escape_counts done = {0};
    for (uint64_t part = 1; part <= PROGRESS_STEPS; part++) {
        while (done.steps < steps * part / PROGRESS_STEPS) {
            const uint64_t seed = source.state;
            const room_kind kind = (room_kind)hard_below(&source, ROOM_KINDS);
            const char *broken = try_to_escape(&source, kind, ROUNDS, &done);
            if (broken) {
                printf("f%d: %s (%s, from the seed %" PRIu64 ")\n", BH_BITS, broken,
                       room_name(kind), seed);
                return 1;
            }
        }
        printf("f%d: %" PRIu64 " steps, %" PRIu64 " of them into a wall; %" PRIu64
               " tests in rational numbers\n",
               BH_BITS, done.steps, done.bumps, done.exact_tests);
        fflush(stdout);
    }
    printf("f%d: no circle is in a wall, or outside its room\n", BH_BITS);
    return 0;
}
