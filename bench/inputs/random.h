#pragma once

#include "inputs/job.h"

#include <cmath>
#include <random>
#include <utility>

namespace bench {

constexpr double full_turn = 6.283185307179586;

inline Point polar(double radius, double angle) {
    return {radius * std::cos(angle), radius * std::sin(angle)};
}

// Seeded. The standard's distributions differ between C++ libraries; its engines do not.
class Random {
  public:
    explicit Random(uint64_t seed) : engine(seed) {}

    double between(double low, double high) {
        return low + (high - low) * (double(engine() >> 11) * 0x1p-53);
    }
    size_t below(size_t limit) { return engine() % limit; }
    Point in_box(Box box) { return {between(box.min.x, box.max.x), between(box.min.y, box.max.y)}; }
    Point in_square(double reach) { return in_box({{-reach, -reach}, {reach, reach}}); }

    Point in_triangle(Point a, Point b, Point c) {
        const Point along = in_box({{0, 0}, {1, 1}});
        const Point folded = along.x + along.y > 1 ? Point{1, 1} - along : along;
        return a + folded.x * (b - a) + folded.y * (c - a);
    }

    template <class Item> void shuffle(std::vector<Item> &items) {
        for (size_t left = items.size(); left > 1; left--)
            std::swap(items[left - 1], items[below(left)]);
    }

  private:
    std::mt19937_64 engine;
};

} // namespace bench
