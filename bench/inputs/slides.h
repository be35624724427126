// Circles that slide, and the levels and rooms that they slide in.
#pragma once

#include "inputs/job.h"
#include "tests/support/rooms.h"

namespace bench {

// Gives where each circle of a job of slides ends.
using Slider = std::vector<Point> (*)(const Job &job);

// One step of 5,000 agents of radius 2 among the walls of a level, in float. They have walked for a
// while, 1 in a step, so that many are pressed against a wall.
Job agents_sliding(const Shapes &floor, Slider slide);

// One step of 100,000 particles in a mesh, in double. It is as long as a typical face is wide. The
// job's shapes are the mesh's `coast`.
Job particles_drifting(const Shapes &mesh, Shapes coast);

// 200,000 discs in float, that lie in a concave outline of 30 edges or just touch it.
Job discs_in_bowl();

// The walls of a cave of 200 by 200 unit tiles, and circles of radius 0.4 about its floor.
Job circles_in_tile_level();

Shapes walls_of(const room &built);
Ring floor_of(const room &built);

} // namespace bench
