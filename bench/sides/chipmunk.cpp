// Chipmunk's point query gives the signed distance, the nearest point and the normal, in double.
#include "sides/peers.h"

#include <chipmunk/chipmunk.h>

namespace bench {
namespace {

class PointQuery : public Side {
  public:
    explicit PointQuery(const Job &job)
        : Side(job.size()), centers(job.points), radii(job.radii), flags(items) {
        std::vector<cpVect> vertices;
        for (const Point vertex : job.shapes->shell(0))
            vertices.push_back({vertex.x, vertex.y});
        polygon.reset(
            cpPolyShapeNew(nullptr, int(vertices.size()), vertices.data(), cpTransformIdentity, 0));
        cpShapeUpdate(polygon.get(), cpTransformIdentity);
    }

    void run() override {
        cpPointQueryInfo nearest;
        for (size_t i = 0; i < items; i++)
            flags[i] = cpShapePointQuery(polygon.get(), {centers[i].x, centers[i].y}, &nearest) <=
                       radii[i];
    }

    std::optional<Hits> hits() const override { return hits_from_flags(flags); }

  private:
    std::unique_ptr<cpShape, void (*)(cpShape *)> polygon{nullptr, cpShapeFree};
    std::vector<Point> centers;
    std::vector<double> radii;
    std::vector<uint16_t> flags;
};

} // namespace

SidePointer chipmunk_point_query(const Job &job) { return std::make_unique<PointQuery>(job); }

} // namespace bench
