// What a second thread gains, beside what this machine lets two independent loops gain.
#include "inputs/meshes.h"
#include "inputs/pairs.h"
#include "rows/rows.h"
#include "sides/ours.h"

#include <thread>

namespace bench {
namespace {

Job slice(Job job, size_t first, size_t last) {
    const auto cut = [&](auto &column) {
        if (!column.empty())
            column = {column.begin() + ptrdiff_t(first), column.begin() + ptrdiff_t(last)};
    };
    cut(job.points);
    cut(job.radii);
    return job;
}

// Each half of the queries on a thread of its own. The halves share nothing.
class Halves : public Side {
  public:
    explicit Halves(const Job &job)
        : Side(job.size()), front(ours()(slice(job, 0, items / 2))),
          back(ours()(slice(job, items / 2, items))) {}

    void run() override {
        std::thread other([&] { back->run(); });
        front->run();
        other.join();
    }

    std::optional<Hits> hits() const override {
        Hits found = front->hits().value_or(Hits{});
        for (const auto &[query, shape] : back->hits().value_or(Hits{}))
            found.emplace_back(front->items + query, shape);
        return found;
    }

  private:
    SidePointer front, back;
};

SidePointer halves(const Job &job) { return std::make_unique<Halves>(job); }

void add_rows(const Bench &bench, const std::string &name, const std::string &work, Job (*make)()) {
    const auto against = [&](const Contender &peer) {
        if (std::thread::hardware_concurrency() < 2)
            throw Skipped("this machine has one core");
        Use use;
        use.threads = 2;
        return bench.compare(make(), ours(use), peer);
    };
    // Both gains are over the same time on one thread, so their ratio is that of these two times.
    bench.row({"threads/" + name + "/loops", work + ", two threads", "two independent loops", 0.9},
              [&] { return against(halves); });
    bench.row({"threads/" + name + "/one", work + ", two threads", "bulkhit, one thread", {}},
              [&] { return against(ours()); });
}

} // namespace

void thread_rows(const Bench &bench) {
    add_rows(bench, "circles", "a million circles against one 16-gon",
             [] { return circles_at_polygon(Precision::f64, 16, 0.4, 1000000); });
    add_rows(bench, "locate", "a million points in 10,000 triangles",
             [] { return locate_per_triangle(uniform_mesh(10000), 1000000); });
}

} // namespace bench
