// Box2D 3's mover, in the loop that its samples use: gather planes, solve them, cast, and again.
#include "sides/peers.h"

#ifdef BENCH_HAS_BOX2D
#include "sides/box2d_api.h"

#include <box2d/box2d.h>

namespace bench {

#if BENCH_BOX2D_MINOR >= 2
namespace {

class WorldMover : public Mover {
  public:
    explicit WorldMover(const Job &job)
        : Mover(job), radii(job.radii.begin(), job.radii.end()), reached(items) {
        const b2WorldDef world_def = b2DefaultWorldDef();
        const b2BodyDef body_def = b2DefaultBodyDef();
        const b2ShapeDef shape_def = b2DefaultShapeDef();
        world = b2CreateWorld(&world_def);
        const b2BodyId level = b2CreateBody(world, &body_def);
        for (size_t i = 0; i < job.shapes->size(); i++) {
            const Ring ring = job.shapes->shell(i);
            if (const b2Hull hull = hull_of(ring); hull.count > 0) {
                const b2Polygon wall = b2MakePolygon(&hull, 0);
                b2CreatePolygonShape(level, &shape_def, &wall);
                continue;
            }
            // Box2D has no polygon as thin as a needle, so that becomes its edges.
            for (size_t k = ring.size() == 2 ? 1 : 0; k < ring.size(); k++) {
                const b2Segment wall{to_vector(ring[k]), to_vector(ring[(k + 1) % ring.size()])};
                b2CreateSegmentShape(level, &shape_def, &wall);
            }
        }
        b2World_RebuildStaticTree(world);
        WorldMover::aim(job.points, job.ends);
    }

    ~WorldMover() override { b2DestroyWorld(world); }

    void aim(const std::vector<Point> &starts, const std::vector<Point> &ends) override {
        moves.clear();
        for (size_t i = 0; i < items; i++)
            moves.emplace_back(to_vector(starts[i]), to_vector(ends[i]));
    }

    void run() override {
        for (size_t i = 0; i < items; i++)
            reached[i] = move(moves[i].first, moves[i].second, radii[i]);
    }

    std::vector<Point> positions() const override {
        std::vector<Point> all(items);
        for (size_t i = 0; i < items; i++)
            all[i] = {reached[i].x, reached[i].y};
        return all;
    }

  private:
    // The samples go round once more after a cast that meets nothing, which this saves.
    b2Vec2 move(b2Vec2 position, b2Vec2 end, float radius) {
        const b2Capsule circle{{0, 0}, {0, 0}, radius};
        for (int round = 0; round < 5; round++) {
            plane_count = 0;
            b2World_CollideMover(world, position, &circle, filter, add_plane, this);
            const b2Vec2 way =
                b2SolvePlanes(b2Sub(end, position), planes.data(), int(plane_count)).delta;
            const float fraction = b2World_CastMover(world, position, &circle, way, filter);
            position = b2MulAdd(position, fraction, way);
            if (fraction == 1 || fraction * b2Length(way) < 0.01F)
                break;
        }
        return position;
    }

    static bool add_plane(b2ShapeId /*shape*/, const b2PlaneResult *found, void *side) {
        auto &self = *static_cast<WorldMover *>(side);
        self.planes[self.plane_count++] = {found->plane, FLT_MAX, 0, true};
        return self.plane_count < self.planes.size();
    }

    b2WorldId world{};
    b2QueryFilter filter = b2DefaultQueryFilter();
    std::vector<float> radii;
    std::vector<std::pair<b2Vec2, b2Vec2>> moves;
    std::vector<b2Vec2> reached;
    std::array<b2CollisionPlane, 32> planes{};
    size_t plane_count = 0;
};

} // namespace

MoverPointer box2d_mover(const Job &job) { return std::make_unique<WorldMover>(job); }
#else
MoverPointer box2d_mover(const Job & /*job*/) { throw Skipped("the mover needs Box2D 3.2"); }
#endif

} // namespace bench
#endif
