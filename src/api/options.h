/* Checking a call's options, and filling in the call from them. */
#ifndef SRC_API_OPTIONS_H
#define SRC_API_OPTIONS_H

#include "src/api/backends.h"
#include "src/batch/call.h"
#include "src/batch/queries.h"

/* Locating takes the options `snap` and `highest`, and the nearest shape takes `highest`. */
typedef enum answer_kind { HITS, LOCATIONS, NEAREST_SHAPES } answer_kind;

#define check_options TYPED(bhi_check_options)
#define find_backend TYPED(bhi_find_call_backend)
#define check_given_options TYPED(bhi_check_given_options)

/* For a call that runs no hit test, and so needs no backend. */
bh_status check_options(call *current);

/* Gives a call the backend that its options ask for. They have been checked. */
bh_status find_backend(call *current);

/* For a hit test. This also refuses the options that do not apply, and finds the backend. */
bh_status check_given_options(call *current, const query_kind *kind, answer_kind answer);

/* Gives a call without options the default backend. False if it has options, or if no call has
 * found that backend yet. */
static inline bool take_defaults(call *current) {
    const backend_entry *known = known_default_backend();
    if (current->options || !known)
        return false;
    current->backend = known->TYPED(kernels);
    return true;
}

/* The commonest case is inline, since one query takes only nanoseconds. */
static inline bh_status check_query_options(call *current, const query_kind *kind,
                                            answer_kind answer) {
    return take_defaults(current) ? BH_OK : check_given_options(current, kind, answer);
}

#endif
