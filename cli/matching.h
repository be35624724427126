/* Brings a job's two files into one coordinate system, or else warns. */
#ifndef CLI_MATCHING_H
#define CLI_MATCHING_H

#include "systems.h"
#include "units.h"

/* What the second file has to match. */
typedef struct frame {
    job_system system;
    box shapes;
    bool has_longitudes; /* Both files seem to be in degrees. It is set before a sink runs. */
} frame;

/* Converts the shapes to the system that is chosen, if one is. They must then have been read in
 * double. */
bool settle_frame(frame *to, const arguments *args, const char *chosen, input *in,
                  shape_set *shapes);

bool match_queries(frame *to, const arguments *args, input *in, query_request request,
                   const query_sink *sink);

/* Free the set even if this fails. */
bool match_shapes(frame *to, const arguments *args, input *in, shape_request request,
                  shape_set *others);

#endif
