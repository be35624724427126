// A uniform grid for equal discs, as a particle simulation would have it. It is inexact, its pairs
// come in no order, and it is filled anew in each frame by a counting sort.
#include "sides/peers.h"

#include <numeric>

namespace bench {
namespace {

class DiscGrid : public Player {
  public:
    explicit DiscGrid(const Film &played)
        : Player(played), diameter(float(2 * film.crowd.radius)),
          width(size_t(film.crowd.side / diameter) + 3), starts(width * width + 2), cells(items),
          sorted(items), found(8 * items) {}

    std::optional<Hits> hits() const override {
        return Hits(found.begin(), found.begin() + ptrdiff_t(count));
    }

  private:
    struct Disc {
        float x, y;
        uint32_t number, cell;
    };

    void play(const Frame &frame) override {
        sort_discs(frame);
        count = 0;
        // Each disc looks at the rest of its cell and the next one, and at the three above.
        for (size_t i = 0; i < items; i++) {
            const size_t cell = sorted[i].cell;
            test_run(sorted[i], i + 1, starts[cell + 2]);
            test_run(sorted[i], starts[cell + width - 1], starts[cell + width + 2]);
        }
    }

    void sort_discs(const Frame &frame) {
        const float scale = 1 / diameter;
        const auto columns = int32_t(width);
        for (size_t i = 0; i < items; i++)
            cells[i] =
                uint32_t(int32_t(frame.y[i] * scale) * columns + int32_t(frame.x[i] * scale) + 1);
        std::fill(starts.begin(), starts.end(), 0);
        for (const uint32_t cell : cells)
            starts[cell]++;
        std::partial_sum(starts.begin(), starts.end(), starts.begin());
        for (size_t i = 0; i < items; i++)
            sorted[--starts[cells[i]]] = {frame.x[i], frame.y[i], uint32_t(i), cells[i]};
    }

    void test_run(Disc own, size_t first, size_t end) {
        size_t total = count;
        for (size_t j = first; j < end; j++) {
            const float x = sorted[j].x - own.x, y = sorted[j].y - own.y;
            found[total] = {own.number, sorted[j].number};
            total += x * x + y * y <= diameter * diameter;
        }
        count = total;
    }

    float diameter;
    size_t width;
    std::vector<uint32_t> starts, cells;
    std::vector<Disc> sorted;
    std::vector<std::pair<uint32_t, uint32_t>> found; // far more room than the even crowd needs
    size_t count = 0;
};

} // namespace

PlayerPointer disc_grid(const Film &film) { return std::make_unique<DiscGrid>(film); }

} // namespace bench
