// Box2D 2.4. It is timed for its manifold alone: turning that into a depth and a contact in world
// space, as bulkhit's contacts are, would cost it more.
#include "inputs/random.h"
#include "sides/peers.h"

#include <box2d/box2d.h>

#include <numeric>

namespace bench {
namespace {

b2Vec2 to_vector(Point point) { return {float(point.x), float(point.y)}; }

b2Transform identity() { return {b2Vec2(0, 0), b2Rot(0)}; }

std::vector<b2PolygonShape> to_polygons(const Shapes &shapes) {
    std::vector<b2PolygonShape> polygons(shapes.size());
    for (size_t i = 0; i < shapes.size(); i++) {
        std::vector<b2Vec2> vertices;
        for (const Point corner : corners(shapes.shell(i)))
            vertices.push_back(to_vector(corner));
        polygons[i].Set(vertices.data(), int32(vertices.size()));
        polygons[i].m_radius = 0; // no skin, so that it answers the same question
    }
    return polygons;
}

class Box2dSide : public Side {
  protected:
    explicit Box2dSide(const Job &job)
        : Side(job.size()), polygons(to_polygons(*job.shapes)), circles(items) {
        for (size_t i = 0; i < items; i++) {
            circles[i].m_p = to_vector(job.points[i]);
            circles[i].m_radius = float(job.radii[i]);
        }
    }

    bool collide(const b2PolygonShape &polygon, const b2Transform &pose, size_t circle) const {
        b2Manifold manifold;
        b2CollidePolygonAndCircle(&manifold, &polygon, pose, &circles[circle], at_rest);
        return manifold.pointCount > 0;
    }

    b2AABB polygon_box(size_t polygon) const {
        b2AABB box;
        polygons[polygon].ComputeAABB(&box, at_rest, 0);
        return box;
    }

    b2AABB circle_box(size_t circle) const {
        const b2Vec2 reach(circles[circle].m_radius, circles[circle].m_radius);
        return {circles[circle].m_p - reach, circles[circle].m_p + reach};
    }

    const b2Transform at_rest = identity();
    std::vector<b2PolygonShape> polygons;
    std::vector<b2CircleShape> circles;
};

class Pairs : public Box2dSide {
  public:
    Pairs(const Job &job, bool test_boxes) : Box2dSide(job), box_first(test_boxes), flags(items) {
        for (const Pose &pose : job.poses) {
            b2Transform &transform = poses.emplace_back();
            transform.p = to_vector(pose.position);
            transform.q.c = float(pose.cos);
            transform.q.s = float(pose.sin);
        }
    }

    void run() override {
        if (!poses.empty()) {
            for (size_t i = 0; i < items; i++)
                flags[i] = collide(polygons[i], poses[i], i);
        } else if (box_first) {
            const b2AABB box = polygon_box(0);
            for (size_t i = 0; i < items; i++)
                flags[i] = b2TestOverlap(box, circle_box(i)) && collide(polygons[0], at_rest, i);
        } else {
            for (size_t i = 0; i < items; i++)
                flags[i] = collide(polygons[0], at_rest, i);
        }
    }

    std::optional<Hits> hits() const override { return hits_from_flags(flags); }

  private:
    bool box_first;
    std::vector<b2Transform> poses;
    std::vector<uint16_t> flags; // not bytes, whose stores could alias the members
};

class Tree : public Box2dSide {
  public:
    explicit Tree(const Job &job) : Box2dSide(job) {
        // Filled in the file's order, the tree is worse.
        std::vector<size_t> order(polygons.size());
        std::iota(order.begin(), order.end(), 0);
        Random(21).shuffle(order);
        for (const size_t i : order)
            tree.CreateProxy(polygon_box(i), &polygons[i]);
    }

    void run() override {
        found.clear();
        for (circle = 0; circle < items; circle++)
            tree.Query(this, circle_box(circle));
    }

    bool QueryCallback(int32 proxy) {
        const auto *polygon = static_cast<const b2PolygonShape *>(tree.GetUserData(proxy));
        if (collide(*polygon, at_rest, circle))
            found.emplace_back(circle, size_t(polygon - polygons.data()));
        return true;
    }

    std::optional<Hits> hits() const override { return found; }

  private:
    b2DynamicTree tree;
    size_t circle = 0;
    Hits found; // keeps its room from the untimed first run
};

} // namespace

SidePointer box2d_collide(const Job &job) { return std::make_unique<Pairs>(job, false); }
SidePointer box2d_box_then_collide(const Job &job) { return std::make_unique<Pairs>(job, true); }
SidePointer box2d_tree(const Job &job) { return std::make_unique<Tree>(job); }

} // namespace bench
