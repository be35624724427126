/* The checks that every call with shapes as its queries shares. */
#ifndef SRC_API_OVERLAPS_H
#define SRC_API_OVERLAPS_H

#include "src/batch/batch.h"

#define check_overlap_options TYPED(bhi_check_overlap_options)
#define check_query_shapes TYPED(bhi_check_query_shapes)

/* Refuses the options that do not apply, and finds the backend. */
bh_status check_overlap_options(call *current);

/* This is check_shapes for the queries. Messages then tell their poses from those of the shapes. */
bh_status check_query_shapes(const TYPED(bh_shapes) *queries, shape_view *checked, bh_error *error);

#endif
