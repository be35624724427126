// What bulkhit is compared with. A peer that was not installed at build time throws Skipped.
#pragma once

#include "sides/mover.h"
#include "sides/player.h"

namespace bench {

// Points in one triangle, inexactly, in each form of plain loop that we know to vectorise well.
std::vector<Contender> plain_loops();

// The same as most people write it: three cross products, for either winding.
SidePointer textbook_loop(const Job &job);

// Reads each input column of that many copies of the pairs, and tests nothing.
Contender only_reading(size_t copies);

SidePointer box2d_collide(const Job &job);
SidePointer box2d_box_then_collide(const Job &job);
std::vector<Contender> box2d_trees();                // as filled leaf by leaf, and as rebuilt
SidePointer box2d_cast(const Job &job);              // against one polygon
std::vector<Contender> box2d_tree_casts();           // for the first hit, in the same two trees
SidePointer box2d_padded_tree_casts(const Job &job); // no ray misses a box by rounding
std::vector<PlayerMaker> box2d_worlds(); // with each of some margins round the bodies' boxes
SidePointer box2d_overlaps(const ShapePairs &pairs);
MoverPointer box2d_mover(const Job &job);

PlayerPointer disc_grid(const Film &film);

// The first hit of rays on the shapes' edges, which are extruded into walls.
std::vector<Contender> embree_calls();      // ray by ray, and in each size of packet
SidePointer embree_default(const Job &job); // ray by ray
SidePointer embree_robust(const Job &job);  // ray by ray, in the mode that is meant not to leak

SidePointer chipmunk_point_query(const Job &job);

SidePointer cgal_triangle(const Job &job);
SidePointer cgal_orientations(const Job &job);
Shapes cgal_delaunay(const std::vector<Point> &sites);
SidePointer cgal_walk(const Job &job); // in a mesh from cgal_delaunay

SidePointer geos_tree(const Job &job); // of prepared geometries
SidePointer geos_tree_build(const Job &job);
SidePointer geos_prepared(const Job &job); // for points in one shape
std::vector<Contender> geos_nearest();     // with plain geometries, and with prepared ones

std::vector<Contender> tg_searches();       // for points, with each way of indexing a ring
SidePointer tg_mesh_search(const Job &job); // triangles are too small for any of them to matter
SidePointer tg_collection_build(const Job &job);

} // namespace bench
