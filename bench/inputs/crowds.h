// Bodies that move, in float. Their poses are worked out before the clock starts.
#pragma once

#include "inputs/job.h"

namespace bench {

// A pose for each of some bodies.
struct Frame {
    std::vector<float> cos, sin, x, y;

    size_t size() const { return x.size(); }
    void add(Point turn, Point position);
};

// Each body turns steadily, and goes straight on but for bouncing off the sides of a square field.
struct Crowd {
    struct Body {
        Point start, velocity;
        size_t angle, spin; // in 4,096ths of a turn
    };

    Shapes shapes; // one about the origin for each body, or one vertex for all if they are discs
    double radius = 0; // of the discs
    double side = 0;
    std::vector<Body> bodies;

    size_t size() const { return bodies.size(); }
    Frame at(size_t tick, size_t every = 1) const; // of every so many bodies
};

// Convex bodies of radius 1 to 3, with 100 units of area each. They move up to 0.3 in a frame.
Crowd convex_crowd(size_t count);

// Equal discs that cover 30% of their field, and move up to a tenth of their width in a frame.
Crowd disc_crowd(size_t count);

// What is timed in each frame.
enum class Task {
    fill,    // put all the bodies into a new tree
    move,    // move them
    circles, // move them, and find the circles' contacts
    pairs,   // move them, and find those that overlap each other
    search,  // only find the circles' contacts
};

// Frames that are played forth and back, for as long as the clock runs.
struct Film {
    Film(Crowd cast, Task timed, size_t every = 1);

    const Frame &frame(size_t tick) const;

    Crowd crowd;
    Task task;
    std::vector<int32_t> movers; // the bodies that the frames are of; empty if that is all
    std::vector<Frame> frames;
    std::vector<float> x, y, radius; // the circles, two for each body
};

// Pairs of convex polygons of 3 to 8 vertices, each at a pose of its own. About 40% overlap.
struct ShapePairs {
    Shapes shapes, queries;
    Frame shape_poses, query_poses;
};

ShapePairs convex_pairs();

} // namespace bench
