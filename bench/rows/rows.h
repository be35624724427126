// The rows of the table, in its order.
#pragma once

#include "harness/bench.h"

namespace bench {

void triangle_rows(const Bench &bench);
void circle_rows(const Bench &bench);
void backend_rows(const Bench &bench);
void mesh_rows(const Bench &bench);
void search_rows(const Bench &bench);
void moving_rows(const Bench &bench);
void cast_rows(const Bench &bench);
void leak_rows(const Bench &bench);
void slide_rows(const Bench &bench);
void escape_rows(const Bench &bench);
void nearest_rows(const Bench &bench);
void hard_outline_rows(const Bench &bench);
void hard_map_rows(const Bench &bench);
void single_call_rows(const Bench &bench);
void thread_rows(const Bench &bench);
void sweep_rows(const Bench &bench); // the points of the plot against batch size

// The game level's agents stand at whole coordinates, so many only touch; `jitter` moves them off.
Job agents_in_level(const Bench &bench, Precision precision, double jitter);

// A precision as a row's name has it, and as its description does.
inline std::string suffix(Precision precision) {
    return precision == Precision::f32 ? "f32" : "f64";
}
inline std::string type(Precision precision) {
    return precision == Precision::f32 ? "float" : "double";
}

} // namespace bench
