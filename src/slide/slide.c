/* A block of circles goes a round at a time. A round finds the first hit of each one's current
 * cast. Those that are then done leave the block, and new ones take their place, so the lanes stay
 * full. */
#include "src/slide/slide.h"

#include "src/index/best_hits.h"
#include "src/slide/slider.h"

typedef struct slide_job {
    const spatial_index *index;
    const batch *work;
    int turns;
    real gap;
    TYPED(bh_slides) out;
} slide_job;

/* The circles' casts lie in the columns of the search. */
typedef struct slide_block {
    _Alignas(CACHE_LINE) real columns[CAST_COLUMNS][BEST_QUERIES];
    best_search search;
    slider sliders[BEST_QUERIES];
    size_t count;
} slide_block;

static inline move move_in_row(const slide_job *job, size_t row) {
    const column *given = job->work->queries.columns;
    return (move){{value_at(given[X], row), value_at(given[Y], row)},
                  {value_at(given[END_X], row), value_at(given[END_Y], row)},
                  value_at(given[RADIUS], row),
                  job->gap,
                  job->turns};
}

static inline void put_leg(slide_block *block, size_t slot, leg way) {
    block->columns[X][slot] = (real)way.from.x;
    block->columns[Y][slot] = (real)way.from.y;
    block->columns[END_X][slot] = (real)way.to.x;
    block->columns[END_Y][slot] = (real)way.to.y;
    block->columns[RADIUS][slot] = (real)way.radius;
}

static inline leg leg_in(const slide_block *block, size_t slot) {
    return (leg){{block->columns[X][slot], block->columns[Y][slot]},
                 {block->columns[END_X][slot], block->columns[END_Y][slot]},
                 block->columns[RADIUS][slot]};
}

static inline void emit(const TYPED(bh_slides) *out, const slider *own, vertex position) {
    put_real(out->x, own->row, position.x);
    put_real(out->y, own->row, position.y);
    put_index(out->shape, own->row, (int32_t)own->shape); /* NO_SHAPE becomes -1. */
    put_real(out->normal_x, own->row, own->last.normal.x);
    put_real(out->normal_y, own->row, own->last.normal.y);
    if (out->stuck)
        out->stuck[own->row] = own->stage == STUCK;
}

static inline bool is_within(point p, double limit) {
    return fabs(p.x) <= limit && fabs(p.y) <= limit;
}

static inline bool is_valid(const move *asked, double limit) {
    return is_within(asked->start, limit) && is_within(asked->end, limit) && asked->radius >= 0 &&
           asked->radius <= REAL_MAX;
}

/* Fills the block with the circles from *next on. False if a row is out of range. */
static bool admit_circles(const slide_job *job, slide_block *block, size_t *next, size_t end) {
    const view *moves = &job->work->queries;
    query_block *casts = &block->search.block;
    /* Farther out, the formula of a body's pose could overflow, and a cast would miss that body. */
    const double limit = job->index->shapes.bodies ? REAL_MAX / 8 : REAL_MAX;
    size_t position = *next, count = block->count;
    for (; count < BEST_QUERIES && position < end; position++) {
        const size_t row = row_of(moves, position);
        if (row >= moves->count)
            return false;
        const move asked = move_in_row(job, row);
        slider *own = &block->sliders[count];
        *own = (slider){position, .last.normal = {REAL_NAN, REAL_NAN}, .shape = NO_SHAPE};
        if (!is_valid(&asked, limit)) {
            emit(&job->out, own, (vertex){REAL_NAN, REAL_NAN});
            continue;
        }
        if (casts->within.filters)
            stage_filter(casts, count, row);
        put_leg(block, count++, (leg){asked.start, asked.end, asked.radius});
    }
    *next = position;
    block->count = count;
    return true;
}

/* A point on a wall is rounded by a share of the wall's extent along each axis. Across a level or
 * an upright wall that is nothing, so a circle rests closely on even a huge floor. */
static double rounding_scale(const shape_store *shapes, uint32_t shape, point normal) {
    const box bounds = shapes->kind == MESH_STORE ? triangle_bounds(corners_of(shapes, shape))
                                                  : polygon_bounds(polygon_of_shape(shapes, shape));
    const double slant = lesser(8 * fabs(normal.x * normal.y), 1);
    return slant * lesser(half_perimeter(bounds), REAL_MAX) + radius_of_shape(shapes, shape);
}

static bump bump_in(const best_search *found, size_t slot) {
    const shape_store *shapes = &found->block.within.index->shapes;
    const uint32_t shape = found->shapes[slot];
    point normal = {found->values[NORMAL_X][slot], found->values[NORMAL_Y][slot]};
    if (shapes->bodies) /* A pose's (cos, sin) need not be quite a unit vector. */
        normal = direction((point){0, 0}, normal);
    return (bump){
        shape,
        rounding_scale(shapes, shape, normal),
        found->values[FRACTION][slot],
        {{found->values[CONTACT_X][slot], found->values[CONTACT_Y][slot]}, narrow(normal)}};
}

/* Gives a circle the answer to its cast. False if it is then done. */
static bool answer_circle(const slide_job *job, slide_block *block, size_t slot, leg *way) {
    slider *own = &block->sliders[slot];
    const view *moves = &job->work->queries;
    /* The row was checked, but the caller might have changed it since. */
    const move asked = move_in_row(job, at_most(row_of(moves, own->row), moves->count - 1));
    const bool hits = block->search.shapes[slot] != NO_SHAPE;
    const bump hit = hits ? bump_in(&block->search, slot) : (bump){0};
    /* Only a first cast can hit at its start, so a circle is pushed at most once. */
    const bool is_clear =
        own->stage < PUSHING && !(hits && hit.fraction == 0 && own->shape == NO_SHAPE);
    return (is_clear ? follow_walls : push_out)(own, &asked, hits ? &hit : NULL, way);
}

static NEVER_INLINE void answer_block(const slide_job *job, slide_block *block) {
    const TYPED(bh_slides) out = job->out;
    block_filters *filters = &block->search.block.filters;
    size_t kept = 0;
    for (size_t slot = 0; slot < block->count; slot++) {
        const slider *own = &block->sliders[slot];
        if (own->stage == MOVING && block->search.shapes[slot] == NO_SHAPE) {
            emit(&out, own, (vertex){block->columns[END_X][slot], block->columns[END_Y][slot]});
            continue;
        }
        leg way = leg_in(block, slot);
        if (!answer_circle(job, block, slot, &way)) {
            emit(&out, own, narrow(way.from));
            continue;
        }
        if (block->search.block.within.filters) {
            filters->masks[kept] = filters->masks[slot];
            filters->ignored[kept] = filters->ignored[slot];
        }
        block->sliders[kept] = *own;
        put_leg(block, kept++, way);
    }
    block->count = kept;
}

static bool slide_range(void *argument, size_t first, size_t end) {
    const slide_job *job = argument;
    slide_block block;
    query_block *casts = &block.search.block;
    begin_best_search(&block.search, job->index, job->work, block.columns[0], CONTACT_VALUES);
    for (size_t k = 0; k < CAST_COLUMNS; k++)
        casts->within.columns[k] = block.columns[k];
    memset(block.columns, 0, sizeof block.columns); /* Vectors may read past the last circle. */
    for (size_t slot = 0; slot < BEST_QUERIES; slot++)
        casts->roots[slot] = make_visit(slot, 0);

    for (block.count = 0; first < end || block.count > 0;) {
        if (!admit_circles(job, &block, &first, end))
            return false;
        casts->root_count = block.count;
        search_best_hits(&block.search, block.count);
        answer_block(job, &block);
    }
    return true;
}

bh_status slide_circles(const spatial_index *index, const batch *work, int turns, real gap,
                        const TYPED(bh_slides) *out) {
    return run_batch(work, QUERIES_PER_TASK, slide_range,
                     &(slide_job){index, work, turns, gap, *out});
}
