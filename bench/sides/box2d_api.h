// What Box2D's sides share: its calls, which differ between 3.1 and 3.2, under one set of names.
#pragma once

#include "inputs/job.h"

#include <box2d/collision.h>
#include <box2d/math_functions.h>

#include <stdexcept>

namespace bench {

constexpr b2Transform at_rest{{0, 0}, {1, 0}};

using Callback = b2TreeQueryCallbackFcn;

// A manifold is also made for a near miss, which has a positive separation.
template <class Manifold> bool touches(const Manifold &manifold) {
    return (manifold.pointCount > 0) & (manifold.points[0].separation <= 0);
}

template <class Manifold> bool touches_at_either(const Manifold &manifold) {
    return touches(manifold) | ((manifold.pointCount > 1) & (manifold.points[1].separation <= 0));
}

inline b2AABB box_of(const b2Circle &circle) {
    const b2Vec2 reach{circle.radius, circle.radius};
    return {b2Sub(circle.center, reach), b2Add(circle.center, reach)};
}

#if BENCH_BOX2D_MINOR >= 2
inline bool collide(const b2Polygon &polygon, const b2Circle &circle) {
    return touches(b2CollidePolygonAndCircle(&polygon, &circle, at_rest));
}

inline bool collide(const b2Polygon &polygon, const b2Transform &pose, const b2Circle &circle) {
    return collide(polygon, {b2InvTransformPoint(pose, circle.center), circle.radius});
}

inline bool collide(const b2Polygon &a, const b2Transform &pose_a, const b2Polygon &b,
                    const b2Transform &pose_b) {
    return touches_at_either(b2CollidePolygons(&a, &b, b2InvMulTransforms(pose_a, pose_b)));
}

inline b2DynamicTree create_tree(size_t leaves) { return b2DynamicTree_Create(int(leaves)); }

inline void query_tree(const b2DynamicTree &tree, b2AABB box, Callback *callback, void *context) {
    b2DynamicTree_QueryAll(&tree, box, callback, context);
}

using SweepInput = b2BoxCastInput;

template <class Shape, class Input>
b2CastOutput call_cast(b2CastOutput (*cast)(const Shape *, const Input *), const Shape &shape,
                       const Input &input) {
    return cast(&shape, &input);
}

inline b2CastOutput cast(const b2Segment &wall, const b2RayCastInput &ray) {
    return b2RayCastSegment(&wall, &ray, false);
}

inline void sweep_tree(const b2DynamicTree &tree, const b2ShapeCastInput &circle,
                       b2TreeBoxCastCallbackFcn *callback, void *context) {
    const b2BoxCastInput box{box_of(b2Circle{circle.proxy.points[0], circle.proxy.radius}),
                             circle.translation, circle.maxFraction};
    b2DynamicTree_BoxCast(&tree, &box, UINT64_MAX, callback, context);
}
#else
inline bool collide(const b2Polygon &polygon, const b2Transform &pose, const b2Circle &circle) {
    return touches(b2CollidePolygonAndCircle(&polygon, pose, &circle, at_rest));
}

inline bool collide(const b2Polygon &polygon, const b2Circle &circle) {
    return collide(polygon, at_rest, circle);
}

inline bool collide(const b2Polygon &a, const b2Transform &pose_a, const b2Polygon &b,
                    const b2Transform &pose_b) {
    return touches_at_either(b2CollidePolygons(&a, pose_a, &b, pose_b));
}

inline b2DynamicTree create_tree(size_t /*leaves*/) { return b2DynamicTree_Create(); }

inline void query_tree(const b2DynamicTree &tree, b2AABB box, Callback *callback, void *context) {
    b2DynamicTree_Query(&tree, box, UINT64_MAX, callback, context);
}

using SweepInput = b2ShapeCastInput;

template <class Shape, class Input>
b2CastOutput call_cast(b2CastOutput (*cast)(const Input *, const Shape *), const Shape &shape,
                       const Input &input) {
    return cast(&input, &shape);
}

inline b2CastOutput cast(const b2Segment &wall, const b2RayCastInput &ray) {
    return b2RayCastSegment(&ray, &wall, false);
}

inline void sweep_tree(const b2DynamicTree &tree, const b2ShapeCastInput &circle,
                       b2TreeShapeCastCallbackFcn *callback, void *context) {
    b2DynamicTree_ShapeCast(&tree, &circle, UINT64_MAX, callback, context);
}
#endif

inline b2CastOutput cast(const b2Polygon &polygon, const b2RayCastInput &ray) {
    return call_cast(b2RayCastPolygon, polygon, ray);
}

inline b2CastOutput cast(const b2Polygon &polygon, const b2ShapeCastInput &circle) {
    return call_cast(b2ShapeCastPolygon, polygon, circle);
}

inline b2CastOutput cast(const b2Segment &wall, const b2ShapeCastInput &circle) {
    return call_cast(b2ShapeCastSegment, wall, circle);
}

inline b2Vec2 to_vector(Point point) { return {float(point.x), float(point.y)}; }

// It is empty if Box2D refuses the ring.
inline b2Hull hull_of(const Ring &ring) {
    std::vector<b2Vec2> vertices;
    for (const Point corner : corners(ring))
        vertices.push_back(to_vector(corner));
    return b2ComputeHull(vertices.data(), int(vertices.size()));
}

inline b2Polygon to_polygon(const Ring &ring) {
    const b2Hull hull = hull_of(ring);
    if (hull.count == 0)
        throw std::runtime_error("Box2D refused a polygon");
    return b2MakePolygon(&hull, 0);
}

inline b2AABB box_of(const b2Polygon &polygon) { return b2ComputePolygonAABB(&polygon, at_rest); }
inline b2AABB box_of(const b2Segment &wall) { return b2ComputeSegmentAABB(&wall, at_rest); }

inline bool overlap(b2AABB a, b2AABB b) {
    return a.lowerBound.x <= b.upperBound.x && a.lowerBound.y <= b.upperBound.y &&
           b.lowerBound.x <= a.upperBound.x && b.lowerBound.y <= a.upperBound.y;
}

inline b2AABB padded(b2AABB box, float by) {
    return {b2Sub(box.lowerBound, {by, by}), b2Add(box.upperBound, {by, by})};
}

} // namespace bench
