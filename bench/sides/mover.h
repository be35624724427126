// A side that slides circles. Its hits are the circles that fall short of their ends.
#pragma once

#include "sides/side.h"

namespace bench {

class Mover : public Side {
  public:
    explicit Mover(const Job &job) : Side(job.size()), wanted(job.ends) {}

    // Gives the next run other moves.
    virtual void aim(const std::vector<Point> &starts, const std::vector<Point> &ends) = 0;

    virtual std::vector<Point> positions() const = 0; // after the last run

    std::optional<Hits> hits() const override {
        std::vector<bool> falls_short;
        for (const Point position : positions())
            falls_short.push_back(length(position - wanted[falls_short.size()]) > 0.02);
        return hits_from_flags(falls_short);
    }

  private:
    std::vector<Point> wanted;
};

using MoverPointer = std::unique_ptr<Mover>;

} // namespace bench
