// Loops that the compiler vectorises for this very CPU, with fused multiply-adds.
#include "sides/columns.h"
#include "sides/peers.h"

#include <benchmark/benchmark.h>

#include <type_traits>

namespace bench {
namespace {

template <class Real> using Word = std::conditional_t<sizeof(Real) == 4, uint32_t, uint64_t>;

template <class Real> Word<Real> bits_of(Real value) {
    Word<Real> bits;
    std::memcpy(&bits, &value, sizeof bits);
    return bits;
}

// A barycentric weight, as a function of the point.
template <class Real> struct Weight {
    Real per_x, per_y, constant;

    // It is 1 at the apex, and 0 on the line through a and b.
    Weight(Point apex, Point a, Point b) {
        const double scale = 1 / cross(a - apex, b - apex);
        per_x = Real(scale * (a.y - b.y));
        per_y = Real(scale * (b.x - a.x));
        constant = Real(scale * cross(a, b));
    }
    Real at(Real x, Real y) const { return per_x * x + (per_y * y + constant); }
};

// Compilers do not vectorise a bit mask, so the answers are bytes, which are less to store, or
// words, which need no narrowing. Inside is found by comparing, or from the three sign bits.
template <bool words, bool signs> struct Form {
    template <class Real> class Loop : public Side {
        using Flag = std::conditional_t<words, Word<Real>, uint8_t>;

      public:
        explicit Loop(const Job &job) : Loop(job, job.shapes->shell(0)) {}

        void run() override { test(first, second, in.x.data(), in.y.data(), flags.data(), items); }

        std::optional<Hits> hits() const override { return hits_from_flags(flags); }

      private:
        Loop(const Job &job, const Ring &corner)
            : Side(job.size()), in(job, items), first(corner[0], corner[1], corner[2]),
              second(corner[1], corner[2], corner[0]), flags(items) {}

        static void test(Weight<Real> of_a, Weight<Real> of_b, const Real *__restrict x,
                         const Real *__restrict y, Flag *__restrict inside, size_t count) {
            for (size_t i = 0; i < count; i++) {
                const Real u = of_a.at(x[i], y[i]), v = of_b.at(x[i], y[i]);
                if constexpr (signs)
                    inside[i] = Flag(~(bits_of(u) | bits_of(v) | bits_of(1 - u - v)) >>
                                     (8 * sizeof(Real) - 1));
                else
                    inside[i] = (u >= 0) & (v >= 0) & (u + v <= 1);
            }
        }

        PairColumns<Real> in;
        Weight<Real> first, second;
        Column<Flag> flags;
    };

    static SidePointer make(const Job &job) { return make_for_precision<Loop>(job); }
};

template <class Real> class Textbook : public Side {
  public:
    explicit Textbook(const Job &job) : Side(job.size()), in(job, items), flags(items) {}

    void run() override { test(in.x.data(), in.y.data(), flags.data(), items); }

    std::optional<Hits> hits() const override { return hits_from_flags(flags); }

  private:
    void test(const Real *__restrict x, const Real *__restrict y, uint8_t *__restrict inside,
              size_t count) const {
        const auto &c = in.corners;
        const Real ax = c[0][0], ay = c[1][0], bx = c[2][0], by = c[3][0], cx = c[4][0],
                   cy = c[5][0];
        for (size_t i = 0; i < count; i++) {
            const Real u = (bx - ax) * (y[i] - ay) - (by - ay) * (x[i] - ax);
            const Real v = (cx - bx) * (y[i] - by) - (cy - by) * (x[i] - bx);
            const Real w = (ax - cx) * (y[i] - cy) - (ay - cy) * (x[i] - cx);
            inside[i] = ((u >= 0) & (v >= 0) & (w >= 0)) | ((u <= 0) & (v <= 0) & (w <= 0));
        }
    }

    PairColumns<Real> in;
    Column<uint8_t> flags;
};

template <class Real> class Reader : public Side {
  public:
    Reader(const Job &job, size_t copies)
        : Side(copies * job.size()), in(job, items), paired(job.shapes->size() > 1) {}

    void run() override {
        const auto &c = in.corners;
        if (paired)
            read(in.x, in.y, c[0], c[1], c[2], c[3], c[4], c[5]);
        else if (in.radius.empty())
            read(in.x, in.y);
        else
            read(in.x, in.y, in.radius);
    }

  private:
    // All columns in step: memory serves several streams faster than one.
    template <class... Columns> void read(const Columns &...columns) const {
        Word<Real> digest = 0;
        for (size_t i = 0; i < items; i++)
            digest ^= (bits_of(columns[i]) ^ ...);
        benchmark::DoNotOptimize(digest);
    }

    PairColumns<Real> in;
    bool paired;
};

} // namespace

std::vector<Contender> plain_loops() {
    return {Form<false, false>::make, Form<false, true>::make, Form<true, false>::make,
            Form<true, true>::make};
}

SidePointer textbook_loop(const Job &job) { return make_for_precision<Textbook>(job); }

Contender only_reading(size_t copies) {
    return [copies](const Job &job) { return make_for_precision<Reader>(job, copies); };
}

} // namespace bench
