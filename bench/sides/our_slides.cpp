// bulkhit's sides for sliding and welding.
#include "sides/our_api.h"
#include "sides/ours.h"

namespace bench {
namespace {

template <class Real> class Slides : public Mover {
    using A = Api<Real>;

  public:
    explicit Slides(const Job &job)
        : Mover(job), index(IndexSource<Real>(job).build()),
          radius(job.radii.begin(), job.radii.end()), x(items), y(items) {
        Slides::aim(job.points, job.ends);
    }

    void aim(const std::vector<Point> &starts, const std::vector<Point> &ends) override {
        for (size_t k = 0; k < moves.size(); k++) {
            const std::vector<Point> &from = k < 2 ? starts : ends;
            moves[k] = make_column<Real>(items, items,
                                         [&](size_t i) { return k % 2 ? from[i].y : from[i].x; });
        }
    }

    void run() override {
        auto casts = queries_of<typename A::Casts>(moves[0].data(), moves[1].data(), items);
        casts.end_x.data = moves[2].data();
        casts.end_y.data = moves[3].data();
        casts.radius.data = radius.empty() ? nullptr : radius.data();
        typename A::Slides out{};
        out.x = x.data();
        out.y = y.data();
        checked(A::slide, index.get(), &casts, 4, Real(0), &out, nullptr);
    }

    std::vector<Point> positions() const override {
        std::vector<Point> all(items);
        for (size_t i = 0; i < items; i++)
            all[i] = {x[i], y[i]};
        return all;
    }

  private:
    Owned<typename A::Index> index;
    std::array<Column<Real>, 4> moves;
    Column<Real> radius, x, y;
};

class Welding : public Side {
  public:
    explicit Welding(const Job &job) : Side(job.shapes->size()), source(job) {}
    void run() override { source.weld(); }

  private:
    IndexSource<double> source;
};

} // namespace

MoverPointer our_mover(const Job &job) {
    if (job.precision == Precision::f32)
        return std::make_unique<Slides<float>>(job);
    return std::make_unique<Slides<double>>(job);
}

SidePointer our_welding(const Job &job) { return std::make_unique<Welding>(job); }

Shapes welded(const Shapes &shapes, bool container) {
    const auto set =
        IndexSource<double>(make_job(Question::pairs, Precision::f64, shapes, {})).weld();
    bh_shapes_f64 view{};
    view.polygons = set.get();
    double x = 0, y = 0;
    int64_t ring = 0, last_ring = -1;
    bh_vertex_list_f64 list{};
    list.capacity = 1;
    list.ring = &ring;
    list.x = &x;
    list.y = &y;
    Part rings; // Their windings say which are holes.
    for (bh_status status = BH_MORE; status == BH_MORE; last_ring = ring) {
        status = checked(bh_list_vertices_f64, &view, &list, nullptr);
        if (ring != last_ring)
            rings.emplace_back();
        rings.back().push_back({x, y});
    }
    Shapes one = one_polygon({rings});
    one.fill = container ? BH_SIGNED | BH_CONTAINER : BH_SIGNED;
    return one;
}

} // namespace bench
