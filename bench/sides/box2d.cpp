// Box2D 3. Nothing copies out its manifold, and of a cast only the fraction is kept.
#include "sides/peers.h"

// Few systems package this version, so the file must also compile without it.
#ifdef BENCH_HAS_BOX2D
#include "inputs/random.h"
#include "sides/box2d_api.h"

#include <numeric>
#include <type_traits>

namespace bench {
namespace {

template <class Shape>
b2DynamicTree tree_of(const std::vector<Shape> &shapes, bool rebuilt, float padding = 0) {
    b2DynamicTree tree = create_tree(shapes.size());
    // Filled in the file's order, the tree is worse.
    std::vector<size_t> order(shapes.size());
    std::iota(order.begin(), order.end(), 0);
    Random(21).shuffle(order);
    for (const size_t i : order)
        b2DynamicTree_CreateProxy(&tree, padded(box_of(shapes[i]), padding), 1, i);
    if (rebuilt)
        b2DynamicTree_Rebuild(&tree, true);
    return tree;
}

// A point becomes a circle of radius 0, since b2PointInPolygon runs a whole distance query.
class Box2dSide : public Side {
  protected:
    explicit Box2dSide(const Job &job) : Side(job.size()) {
        for (size_t i = 0; i < job.shapes->size(); i++)
            polygons.push_back(to_polygon(job.shapes->shell(i)));
        for (size_t i = 0; i < items; i++)
            circles.push_back({to_vector(job.points[i]), float(job.radius(i))});
    }

    std::vector<b2Polygon> polygons;
    std::vector<b2Circle> circles;
};

class Pairs : public Box2dSide {
  public:
    Pairs(const Job &job, bool test_boxes) : Box2dSide(job), box_first(test_boxes), flags(items) {
        for (const Pose &pose : job.poses)
            poses.push_back({to_vector(pose.position), {float(pose.cos), float(pose.sin)}});
    }

    void run() override {
        if (!poses.empty()) {
            for (size_t i = 0; i < items; i++)
                flags[i] = collide(polygons[i], poses[i], circles[i]);
        } else if (box_first) {
            const b2AABB box = box_of(polygons.front());
            for (size_t i = 0; i < items; i++)
                flags[i] = overlap(box, box_of(circles[i])) && collide(polygons[0], circles[i]);
        } else {
            for (size_t i = 0; i < items; i++)
                flags[i] = collide(polygons[0], circles[i]);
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
    Tree(const Job &job, bool rebuilt)
        : Box2dSide(job), tree(tree_of(polygons, rebuilt)),
          wants_all(job.question == Question::all_hits) {}

    ~Tree() override { b2DynamicTree_Destroy(&tree); }

    void run() override {
        found.clear();
        for (circle = 0; circle < items; circle++)
            query_tree(tree, box_of(circles[circle]), test_candidate, this);
    }

    std::optional<Hits> hits() const override { return found; }

  private:
    // Returns whether the search should go on.
    static bool test_candidate(int /*proxy*/, uint64_t polygon, void *side) {
        auto &self = *static_cast<Tree *>(side);
        if (!collide(self.polygons[polygon], self.circles[self.circle]))
            return true;
        self.found.emplace_back(self.circle, polygon);
        return self.wants_all;
    }

    b2DynamicTree tree;
    bool wants_all;
    size_t circle = 0;
    Hits found; // keeps its room from the untimed first run
};

// The shapes are polygons, or for walls, segments.
template <class Shape> class CastSide : public Side {
  public:
    std::vector<double> values() const override { return {fractions.begin(), fractions.end()}; }

  protected:
    explicit CastSide(const Job &job)
        : Side(job.size()), radii(job.radii.begin(), job.radii.end()), fractions(items) {
        for (size_t i = 0; i < job.shapes->size(); i++) {
            const Ring ring = job.shapes->shell(i);
            if constexpr (std::is_same_v<Shape, b2Segment>)
                shapes.push_back({to_vector(ring[0]), to_vector(ring[1])});
            else
                shapes.push_back(to_polygon(ring));
        }
        for (size_t i = 0; i < items; i++)
            rays.push_back({to_vector(job.points[i]), to_vector(job.ends[i] - job.points[i]), 1});
        circle.proxy.count = 1;
    }

    // The input is large, so one is used for all the circles.
    const b2ShapeCastInput &load_circle(size_t query) {
        circle.proxy.points[0] = rays[query].origin;
        circle.proxy.radius = radii[query];
        circle.translation = rays[query].translation;
        circle.maxFraction = 1;
        return circle;
    }

    std::vector<Shape> shapes;
    std::vector<b2RayCastInput> rays;
    std::vector<float> radii, fractions;
    b2ShapeCastInput circle{};
};

class PolygonCasts : public CastSide<b2Polygon> {
  public:
    explicit PolygonCasts(const Job &job) : CastSide(job) {}

    void run() override {
        if (radii.empty()) {
            for (size_t i = 0; i < items; i++)
                fractions[i] = fraction_of(cast(shapes[0], rays[i]));
        } else {
            for (size_t i = 0; i < items; i++)
                fractions[i] = fraction_of(cast(shapes[0], load_circle(i)));
        }
    }

    std::optional<Hits> hits() const override { return hits_from_fractions(fractions); }

  private:
    // It adds where it could choose, so that it needs no branch.
    static float fraction_of(const b2CastOutput &output) {
        static constexpr float if_hit[] = {NAN, 0};
        return output.fraction + if_hit[output.hit];
    }
};

template <class Shape> class TreeCasts : public CastSide<Shape> {
  public:
    TreeCasts(const Job &job, bool rebuilt, float padding)
        : CastSide<Shape>(job), tree(tree_of(this->shapes, rebuilt, padding)), found(job.size()) {}

    ~TreeCasts() override { b2DynamicTree_Destroy(&tree); }

    void run() override {
        for (query = 0; query < this->items; query++) {
            found[query] = -1;
            this->fractions[query] = NAN;
            if (this->radii.empty())
                b2DynamicTree_RayCast(&tree, &this->rays[query], UINT64_MAX, test_ray, this);
            else
                sweep_tree(tree, this->load_circle(query), test_circle, this);
        }
    }

    std::optional<Hits> hits() const override { return hits_from_locations(found); }

  private:
    static float test_ray(const b2RayCastInput *ray, int /*proxy*/, uint64_t shape, void *side) {
        return static_cast<TreeCasts *>(side)->clip(*ray, shape);
    }

    static float test_circle(const SweepInput *sweep, int /*proxy*/, uint64_t shape, void *side) {
        auto &self = *static_cast<TreeCasts *>(side);
        self.circle.maxFraction = sweep->maxFraction;
        return self.clip(self.circle, shape);
    }

    // Returns how much of the cast the tree still has to search.
    template <class Input> float clip(const Input &input, uint64_t shape) {
        const b2CastOutput output = cast(this->shapes[shape], input);
        if (!output.hit)
            return input.maxFraction;
        found[query] = int64_t(shape);
        return this->fractions[query] = output.fraction;
    }

    b2DynamicTree tree;
    size_t query = 0;
    std::vector<int64_t> found;
};

Contender tree_casts(bool rebuilt, float padding = 0) {
    return [=](const Job &job) -> SidePointer {
        if (job.shapes->shell(0).size() == 2)
            return std::make_unique<TreeCasts<b2Segment>>(job, rebuilt, padding);
        return std::make_unique<TreeCasts<b2Polygon>>(job, rebuilt, padding);
    };
}

} // namespace

SidePointer box2d_collide(const Job &job) { return std::make_unique<Pairs>(job, false); }
SidePointer box2d_box_then_collide(const Job &job) { return std::make_unique<Pairs>(job, true); }

std::vector<Contender> box2d_trees() {
    return {[](const Job &job) { return std::make_unique<Tree>(job, false); },
            [](const Job &job) { return std::make_unique<Tree>(job, true); }};
}

SidePointer box2d_cast(const Job &job) { return std::make_unique<PolygonCasts>(job); }
std::vector<Contender> box2d_tree_casts() { return {tree_casts(false), tree_casts(true)}; }

// A b2World pads the box of a static shape by this much.
SidePointer box2d_padded_tree_casts(const Job &job) { return tree_casts(true, 0.04F)(job); }

} // namespace bench
#endif
