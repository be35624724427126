/* Hard shapes and queries, laid out in packed columns for the library. */
#ifndef BULKHIT_SELFCHECK_BATCH_H
#define BULKHIT_SELFCHECK_BATCH_H

#include "answers.h"
#include "hard.h"

#define recipe_number TYPED(recipe_number)
#define cast_recipe_number TYPED(cast_recipe_number)
#define draw_fill TYPED(draw_fill)
#define new_batch TYPED(new_batch)
#define pack_batch TYPED(pack_batch)
#define draw_batch TYPED(draw_batch)
#define add_pose_columns TYPED(add_pose_columns)
#define pose_batch TYPED(pose_batch)
#define index_batch TYPED(index_batch)
#define free_batch TYPED(free_batch)

typedef enum pairing {
    ONE_SHAPE, /* against many queries */
    ONE_QUERY, /* against many shapes */
    PAIRWISE
} pairing;

typedef struct recipe {
    hard_family family;
    pairing pairing;
    bool circles;
    size_t count;
    bool moderate; /* see hard_draw_frame */
    bool spoiled;  /* with NaN, infinity and negative radii, wherever a call takes them */
    bool crowded;  /* the shapes share a frame, and overlap */
    bool casts;    /* The circles move, so `circles` is set too. */
    bool round;    /* The polygons have radii. */
    bool filled;   /* They have any fill, and some are containers. */
} recipe;

/* Successive numbers go through every family, pairing and kind of query. */
enum { RECIPE_COUNT = 18 };
recipe recipe_number(size_t number, size_t count);

/* The same for casts. */
enum { CAST_RECIPE_COUNT = RECIPE_COUNT / 2 };
recipe cast_recipe_number(size_t number, size_t count);

typedef struct batch {
    recipe recipe;
    size_t shape_count, query_count;
    hard_shape *shapes;
    real *shape_radius; /* This is null unless the polygons are round. */
    uint8_t *fills;     /* This is null unless they are filled. */
    real *x, *y, *radius, *end_x, *end_y;
    question question; /* all of it, with the default options and no reals */

    real *corners[6], *pose[4];
    bh_triangles triangles;
    bh_polygons *polygons;
    bh_poses poses;
    bh_index *index;
} batch;

/* Any of the three rules, as a container or not. */
uint8_t draw_fill(hard_source *source);

/* The caller fills in the shapes and the queries of a new batch, then packs it. */
batch *new_batch(recipe r);
void pack_batch(batch *b);

batch *draw_batch(hard_source *source, recipe r);

/* Gives a packed batch poses, which the caller fills in. */
void add_pose_columns(batch *b, bool one_pose);

/* Gives all the pairs one pose, or each its own, and moves the queries along if there are many. */
void pose_batch(hard_source *source, batch *b, bool one_pose);

/* Makes the question one for an index of the shapes, which are pairwise, finite and not posed. */
void index_batch(batch *b);

void free_batch(batch *b);

#endif
