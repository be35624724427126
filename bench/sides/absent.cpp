// The peers that the build did not find.
#include "sides/peers.h"

namespace bench {

#ifndef BENCH_HAS_BOX2D
constexpr const char *no_box2d = "Box2D 3 is not installed";
SidePointer box2d_collide(const Job & /*job*/) { throw Skipped(no_box2d); }
SidePointer box2d_overlaps(const ShapePairs & /*pairs*/) { throw Skipped(no_box2d); }
MoverPointer box2d_mover(const Job & /*job*/) { throw Skipped(no_box2d); }
std::vector<PlayerMaker> box2d_worlds() { throw Skipped(no_box2d); }
SidePointer box2d_box_then_collide(const Job &job) { return box2d_collide(job); }
std::vector<Contender> box2d_trees() { return {box2d_collide}; }
SidePointer box2d_cast(const Job &job) { return box2d_collide(job); }
SidePointer box2d_padded_tree_casts(const Job &job) { return box2d_collide(job); }
std::vector<Contender> box2d_tree_casts() { return {box2d_collide}; }
#endif

#ifndef BENCH_HAS_EMBREE
SidePointer embree_default(const Job & /*job*/) { throw Skipped("Embree 4 is not installed"); }
SidePointer embree_robust(const Job &job) { return embree_default(job); }
std::vector<Contender> embree_calls() { return {embree_default}; }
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
SidePointer geos_prepared(const Job &job) { return geos_tree(job); }
std::vector<Contender> geos_nearest() { return {geos_tree}; }
#endif

#ifndef BENCH_HAS_TG
SidePointer tg_mesh_search(const Job & /*job*/) { throw Skipped("tg is not installed"); }
SidePointer tg_collection_build(const Job &job) { return tg_mesh_search(job); }
std::vector<Contender> tg_searches() { return {tg_mesh_search}; }
#endif

} // namespace bench
