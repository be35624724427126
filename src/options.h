/* A call's options, checked, with the defaults filled in. */
#ifndef SRC_OPTIONS_H
#define SRC_OPTIONS_H

#include "kernels/kernels.h"

typedef enum purpose {
    FOR_SHAPES, /* preparing and the toolkit: no hit test, and so no backend */
    FOR_POINTS,
    FOR_LOCATING,
    FOR_CIRCLES
} purpose;

typedef struct settings {
    const kernels *backend;
    bh_boundary boundary;
    int threads;
    bool highest;
    real margin, snap;
} settings;

#define check_options TYPED(bhi_check_options)

bh_status check_options(const bh_options *options, purpose use, settings *checked, bh_error *error);

#endif
