// bulkhit, through its public header.
#pragma once

#include "sides/mover.h"
#include "sides/player.h"

#include <bulkhit.h>

namespace bench {

// How the library is called. The defaults are its fast path: packed columns in, a bit mask out.
struct Use {
    bh_backend backend = BH_BACKEND_DEFAULT;
    int threads = 1;
    bool contacts = false;    // all five columns: for every pair, or for every hit of an index
    bool interleaved = false; // the points come as (x, y) pairs
    size_t copies = 1;        // of the job's pairs, end to end, to outgrow the caches
    size_t batch = 0;         // pairs or queries in each call; 0 is all
};

inline Use with_contacts() {
    Use use;
    use.contacts = true;
    return use;
}

Use on_two_threads(); // throws Skipped on a machine with one core

Contender ours(Use use = {});

// The calls for one point or circle, with the default options. Only `use.contacts` applies.
Contender our_direct_calls(Use use);

// All of a job's casts in one call, for the fraction and the normal. For Question::any_hit, it asks
// only whether they hit.
SidePointer our_casts(const Job &job);
SidePointer our_direct_casts(const Job &job); // one call for each, against one polygon

PlayerPointer our_scene(const Film &film);

// A scene whose bodies have moved through so many frames, or one that is filled where they end.
PlayerPointer our_aged_scene(const Film &film, size_t age, bool refilled);

SidePointer our_overlaps(const ShapePairs &pairs);

MoverPointer our_mover(const Job &job);
SidePointer our_welding(const Job &job); // welds the job's shapes, and destroys the result
Shapes welded(const Shapes &shapes, bool container);

// Builds and destroys an index of the job's shapes.
Contender our_index_build(Use use = {});
size_t our_index_bytes(const Job &job);

} // namespace bench
