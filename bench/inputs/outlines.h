// Single polygons that are concave or large, and queries about them.
#pragma once

#include "inputs/job.h"

namespace bench {

// Each of these lies in a square of side 2.
Polygon l_shape();
Polygon regular_star(size_t edges); // concave, with 5 edges or more
Polygon holed_plate();              // a quadrilateral with two holes, 12 edges in all

size_t edge_count(const Polygon &polygon);

// In float, scattered so that about 40% hit. The radii are those of circles_at_polygon.
Job queries_at_outline(const Polygon &polygon, Query query);

// In float, against regular_star. The queries are the same for any number of edges, and about 40%
// of them hit a star that has many.
Job queries_at_regular_star(size_t edges, Query query);

// Spikes of uneven length about a small core. The circles range from far narrower than the gap
// between two spikes to a thousand times as wide.
Job queries_at_star(size_t spikes, Query query, size_t count);

// An island of 100,000 vertices, of which one may have been replaced by the fill value. The queries
// are the same either way.
Job queries_at_island(bool far_vertex, Query query, size_t count);

Ring regular_ring(Point center, double radius, double angle, size_t sides);

} // namespace bench
