// A job as packed columns, for bulkhit and for the plain loops.
#pragma once

#include "sides/side.h"

#include <algorithm>
#include <cstring>
#include <new>

namespace bench {

// Starts on a cache line, so that no side's time depends on the allocator's luck.
template <class Value> struct LineAllocator {
    using value_type = Value;
    static constexpr std::align_val_t line{64};

    LineAllocator() = default;
    template <class Other> LineAllocator(const LineAllocator<Other> & /*other*/) {}
    Value *allocate(size_t n) {
        return static_cast<Value *>(operator new(n * sizeof(Value), line));
    }
    void deallocate(Value *values, size_t /*n*/) { operator delete(values, line); }
    bool operator==(const LineAllocator & /*other*/) const { return true; }
    bool operator!=(const LineAllocator & /*other*/) const { return false; }
};

template <class Value> using Column = std::vector<Value, LineAllocator<Value>>;

// value(0) to value(period - 1), over and over, until there are `rows`.
template <class Real, class Get> Column<Real> make_column(size_t rows, size_t period, Get value) {
    Column<Real> column(period == 0 ? 0 : rows);
    for (size_t i = 0; i < std::min(rows, period); i++)
        column[i] = Real(value(i));
    for (size_t i = period; i < column.size(); i += period)
        std::memcpy(&column[i], column.data(), std::min(period, rows - i) * sizeof(Real));
    return column;
}

// The pairs of a job, repeated to `rows`. A lone query or triangle stays one row.
template <class Real> struct PairColumns {
    Column<Real> x, y, radius;
    std::array<Column<Real>, 6> corners; // ax, ay, bx, by, cx, cy; empty for polygons

    PairColumns(const Job &job, size_t rows) {
        const auto fill = [&](size_t period, auto value) {
            return make_column<Real>(period == 1 ? 1 : rows, period, value);
        };
        x = fill(job.points.size(), [&](size_t i) { return job.points[i].x; });
        y = fill(job.points.size(), [&](size_t i) { return job.points[i].y; });
        radius = fill(job.radii.size(), [&](size_t i) { return job.radii[i]; });
        const Shapes &shapes = *job.shapes;
        const size_t faces = shapes.faces.size();
        for (size_t k = 0; k < 3; k++) {
            corners[2 * k] = fill(faces, [&](size_t i) { return shapes.corner(i, k).x; });
            corners[2 * k + 1] = fill(faces, [&](size_t i) { return shapes.corner(i, k).y; });
        }
    }
};

// The side for the job's precision.
template <template <class> class SideOf, class... Arguments>
auto make_for_precision(const Job &job, const Arguments &...arguments) -> SidePointer {
    if (job.precision == Precision::f32)
        return std::make_unique<SideOf<float>>(job, arguments...);
    return std::make_unique<SideOf<double>>(job, arguments...);
}

} // namespace bench
