// The peers that the build did not find.
#include "sides/peers.h"

namespace bench {

#ifndef BENCH_HAS_BOX2D
SidePointer box2d_collide(const Job & /*job*/) { throw Skipped("Box2D is not installed"); }
SidePointer box2d_box_then_collide(const Job &job) { return box2d_collide(job); }
SidePointer box2d_tree(const Job &job) { return box2d_collide(job); }
#endif

#ifndef BENCH_HAS_CHIPMUNK
SidePointer chipmunk_point_query(const Job & /*job*/) {
    throw Skipped("Chipmunk is not installed");
}
#endif

#ifndef BENCH_HAS_CGAL
Shapes cgal_delaunay(const std::vector<Point> & /*sites*/) {
    throw Skipped("CGAL is not installed");
}
SidePointer cgal_triangle(const Job & /*job*/) { throw Skipped("CGAL is not installed"); }
SidePointer cgal_orientations(const Job &job) { return cgal_triangle(job); }
SidePointer cgal_walk(const Job &job) { return cgal_triangle(job); }
#endif

#ifndef BENCH_HAS_GEOS
SidePointer geos_tree(const Job & /*job*/) { throw Skipped("GEOS is not installed"); }
SidePointer geos_tree_build(const Job &job) { return geos_tree(job); }
#endif

} // namespace bench
