/* Circles that try to get out of a room, and the oracle's judgement of every step. */
#ifndef BULKHIT_TESTS_ESCAPES_H
#define BULKHIT_TESTS_ESCAPES_H

#include "rooms.h"
#include "selfcheck/hard.h"

typedef struct escape_counts {
    uint64_t steps, bumps; /* A bump is a step that meets a wall. */
    uint64_t exact_tests;  /* The tests that rounded arithmetic had to leave to rational numbers. */
} escape_counts;

/* Draws a place for the room, a way to index it, and some circles, and moves them all so many
 * times. It gives null, or what went wrong. */
const char *try_to_escape(hard_source *source, room_kind kind, size_t rounds,
                          escape_counts *counts);

#endif
