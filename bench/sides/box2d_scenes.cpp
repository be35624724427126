// Box2D 3 among bodies that move. The tree is kept as a b2World keeps it: a body's box has a
// margin, it is enlarged when the body leaves it, and only the enlarged nodes are built anew.
#include "sides/peers.h"

#ifdef BENCH_HAS_BOX2D
#include "sides/box2d_api.h"

namespace bench {
namespace {

b2Transform pose_in(const Frame &frame, size_t row) {
    return {{frame.x[row], frame.y[row]}, {frame.cos[row], frame.sin[row]}};
}

std::vector<b2Polygon> to_polygons(const Shapes &shapes) {
    std::vector<b2Polygon> polygons;
    for (size_t i = 0; i < shapes.size(); i++)
        polygons.push_back(to_polygon(shapes.shell(i)));
    return polygons;
}

class World : public Player {
  public:
    World(const Film &played, float box_margin)
        : Player(played), margin(box_margin), polygons(to_polygons(film.crowd.shapes)),
          bodies(polygons.size()), tree(create_tree(1)) {
        fill(film.crowd.at(0));
        b2DynamicTree_Rebuild(&tree, true);
    }

    ~World() override { b2DynamicTree_Destroy(&tree); }

    std::optional<Hits> hits() const override {
        if (film.task == Task::fill || film.task == Task::move)
            return std::nullopt;
        return found;
    }

  private:
    struct Body {
        b2Transform pose;
        b2AABB box, wide_box;
        int proxy;
        bool is_enlarged; // since its neighbours were last looked for
    };

    void play(const Frame &frame) override {
        if (film.task == Task::fill)
            fill(frame);
        else
            move(frame);
        found.clear();
        if (film.task == Task::pairs)
            find_pairs();
        for (query = 0; film.task == Task::circles && query < film.x.size(); query++) {
            circle = {{film.x[query], film.y[query]}, film.radius[query]};
            query_tree(tree, box_of(circle), test_circle, this);
        }
    }

    void fill(const Frame &frame) {
        b2DynamicTree_Destroy(&tree);
        tree = create_tree(bodies.size());
        for (size_t i = 0; i < bodies.size(); i++) {
            const b2AABB box = b2ComputePolygonAABB(&polygons[i], pose_in(frame, i));
            const b2AABB wide = padded(box, margin);
            bodies[i] = {pose_in(frame, i), box, wide, b2DynamicTree_CreateProxy(&tree, wide, 1, i),
                         true};
        }
    }

    void move(const Frame &frame) {
        for (size_t row = 0; row < frame.size(); row++) {
            const size_t i = film.movers.empty() ? row : size_t(film.movers[row]);
            Body &body = bodies[i];
            body.pose = pose_in(frame, row);
            body.box = b2ComputePolygonAABB(&polygons[i], body.pose);
            if (b2AABB_Contains(body.wide_box, body.box))
                continue;
            body.wide_box = padded(body.box, margin);
            body.is_enlarged = true;
            b2DynamicTree_EnlargeProxy(&tree, body.proxy, body.wide_box);
        }
        b2DynamicTree_Rebuild(&tree, false);
    }

    // The pairs whose wide boxes meet are kept from frame to frame, so only an enlarged body
    // searches the tree. A b2World does that too, but with a hash set and a contact for each pair.
    void find_pairs() {
        const auto is_stale = [&](const Hit &pair) {
            return bodies[pair.first].is_enlarged || bodies[pair.second].is_enlarged;
        };
        near.erase(std::remove_if(near.begin(), near.end(), is_stale), near.end());
        for (query = 0; query < bodies.size(); query++)
            if (bodies[query].is_enlarged)
                query_tree(tree, bodies[query].wide_box, add_neighbour, this);
        for (Body &body : bodies)
            body.is_enlarged = false;
        for (const auto &[a, b] : near)
            if (overlap(bodies[a].box, bodies[b].box) &&
                collide(polygons[a], bodies[a].pose, polygons[b], bodies[b].pose))
                found.emplace_back(a, b);
    }

    static bool add_neighbour(int /*proxy*/, uint64_t other, void *side) {
        auto &self = *static_cast<World *>(side);
        if (other > self.query || !self.bodies[other].is_enlarged)
            self.near.emplace_back(self.query, other);
        return true;
    }

    static bool test_circle(int /*proxy*/, uint64_t body, void *side) {
        auto &self = *static_cast<World *>(side);
        if (collide(self.polygons[body], self.bodies[body].pose, self.circle))
            self.found.emplace_back(self.query, body);
        return true;
    }

    float margin;
    std::vector<b2Polygon> polygons;
    std::vector<Body> bodies;
    b2DynamicTree tree;
    size_t query = 0;
    b2Circle circle{};
    Hits near, found;
};

class PolygonPairs : public Side {
  public:
    explicit PolygonPairs(const ShapePairs &given)
        : Side(given.shapes.size()), pairs(given), shapes(to_polygons(pairs.shapes)),
          queries(to_polygons(pairs.queries)), flags(items) {}

    void run() override {
        for (size_t i = 0; i < items; i++)
            flags[i] = collide(shapes[i], pose_in(pairs.shape_poses, i), queries[i],
                               pose_in(pairs.query_poses, i));
    }

    std::optional<Hits> hits() const override { return hits_from_flags(flags); }

  private:
    const ShapePairs &pairs;
    std::vector<b2Polygon> shapes, queries;
    std::vector<uint16_t> flags;
};

} // namespace

// The first margin is Box2D's own.
std::vector<PlayerMaker> box2d_worlds() {
    std::vector<PlayerMaker> worlds;
    for (const float margin : {0.05F, 0.5F, 1.0F, 2.0F})
        worlds.emplace_back(
            [=](const Film &film) { return std::make_unique<World>(film, margin); });
    return worlds;
}

SidePointer box2d_overlaps(const ShapePairs &pairs) {
    return std::make_unique<PolygonPairs>(pairs);
}

} // namespace bench
#endif
