// The rows of bodies that move, and of shape against shape.
#include "inputs/maps.h"
#include "rows/rows.h"
#include "sides/ours.h"
#include "sides/peers.h"

namespace bench {
namespace {

constexpr const char *box2d_tree = "Box2D's tree";
constexpr size_t usual_discs = 200000;

// Races two players, and counts their hits in one frame.
Outcome play_both(const Bench &bench, Player &ours, Player &theirs) {
    Outcome outcome = bench.race(ours, theirs);
    for (Player *side : {&ours, &theirs}) {
        side->tick = 0;
        side->run();
    }
    add_hits(outcome, ours, theirs);
    return outcome;
}

// Box2D gets the margin that makes this work quickest.
Outcome against_box2d(const Bench &bench, const Film &film) {
    const PlayerPointer theirs = bench.fastest(film, box2d_worlds())(film);
    return play_both(bench, *our_scene(film), *theirs);
}

Outcome against_a_tenth(const Bench &bench, Crowd (*make)(size_t), size_t usual, Task task) {
    bench.require_full_run();
    const Film large(make(10 * usual), task), small(make(usual), task);
    return play_both(bench, *our_scene(large), *our_scene(small));
}

void box2d_rows(const Bench &bench) {
    const auto add = [&](const Row &row, Task task, size_t every = 1) {
        bench.row(row, [&] {
            return against_box2d(bench, Film(convex_crowd(usual_bodies), task, every));
        });
    };
    add({"moving/frame", "10,000 bodies move and turn, then 20,000 circles with contacts",
         "Box2D's tree and collide", 5},
        Task::circles);
    add({"moving/all", "the move alone", box2d_tree, 1}, Task::move);
    add({"moving/few", "only 100 of them move", box2d_tree, 1}, Task::move, 100);
    add({"moving/fill", "filling a scene with them", box2d_tree, 1}, Task::fill);
    add({"moving/pairs", "they move, then all their overlaps, depth and normal",
         "Box2D's tree and collide", 3},
        Task::pairs);
}

} // namespace

void moving_rows(const Bench &bench) {
    box2d_rows(bench);
    bench.row({"moving/discs", "200,000 discs move, then all their overlaps",
               "a uniform grid for equal discs", 0.7},
              [&] {
                  const Film film(disc_crowd(usual_discs), Task::pairs);
                  return play_both(bench, *our_scene(film), *disc_grid(film));
              });
    bench.row(
        {"moving/drift", "the circles, after 10,000 frames", "bulkhit, a fresh scene", 1 / 1.3},
        [&] {
            bench.require_full_run();
            const Film film(convex_crowd(usual_bodies), Task::search);
            return play_both(bench, *our_aged_scene(film, 10000, false),
                             *our_aged_scene(film, 10000, true));
        });
    bench.row(
        {"moving/convex", "posed pairs of 3 to 8 vertices, depth and normal", "Box2D's collide", 3},
        [&] {
            const ShapePairs pairs = convex_pairs();
            return bench.race_for_hits(*our_overlaps(pairs), *box2d_overlaps(pairs));
        });

    constexpr const char *a_tenth = "bulkhit, a tenth as many";
    bench.row({"cliff/moving/frame", "a frame of 100,000 moving bodies", a_tenth, {}},
              [&] { return against_a_tenth(bench, convex_crowd, usual_bodies, Task::circles); });
    bench.row({"cliff/moving/discs", "the overlaps of 2 million moving discs", a_tenth, {}},
              [&] { return against_a_tenth(bench, disc_crowd, usual_discs, Task::pairs); });
}

} // namespace bench
