// A side that plays a film: each run is the next frame.
#pragma once

#include "inputs/crowds.h"
#include "sides/side.h"

namespace bench {

// Its items are the bodies that move. The film must outlive it.
class Player : public Side {
  public:
    explicit Player(const Film &played) : Side(played.frames[0].size()), film(played) {}

    void run() final { play(film.frame(++tick)); }

    size_t tick = 0; // Two sides have the same hits only after the same frame.

  protected:
    virtual void play(const Frame &frame) = 0;

    const Film &film;
};

using PlayerPointer = std::unique_ptr<Player>;
using PlayerMaker = std::function<PlayerPointer(const Film &)>;

} // namespace bench
