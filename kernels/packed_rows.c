#include "kernels/packed_rows.h"

#include "kernels/wide_box.h"

enum { PACKED_ROWS = 128 };

/* A packed tile has as many rows as its columns leave room for. A cast's last pass tests circles,
 * which are packed again, so those two tiles take half as much each. */
enum { PACKED_BYTES = 6144, NESTED_BYTES = PACKED_BYTES / 2 };

typedef struct packed_tile {
    tile pairs;
    size_t capacity, column_count;
    real *query[MAX_QUERY_COLUMNS];
    const polygon **polygons;
    uint8_t hits[MASK_BYTES(PACKED_ROWS)];
} packed_tile;

static size_t packed_row_size(const tile *pairs, size_t column_count) {
    size_t size = column_count * sizeof(real);
    for (size_t k = 0; k < MAX_VALUES && pairs->values[k]; k++)
        size += sizeof(real);
    return size + (pairs->form == POLYGON_POINTERS ? sizeof(void *) : 0);
}

static void begin_packing(packed_tile *packed, const tile *pairs, size_t column_count, void *space,
                          size_t bytes) {
    const size_t capacity = rows_within(bytes, packed_row_size(pairs, column_count), PACKED_ROWS);
    packed->pairs = *pairs;
    packed->pairs.hits = packed->hits;
    packed->capacity = capacity;
    packed->column_count = column_count;
    real *column = space;
    for (size_t k = 0; k < column_count; k++, column += capacity)
        packed->pairs.query[k] = packed->query[k] = column;
    for (size_t k = 0; k < MAX_VALUES && pairs->values[k]; k++, column += capacity)
        packed->pairs.values[k] = column;
    packed->polygons = (const polygon **)column;
    if (pairs->form == POLYGON_POINTERS)
        packed->pairs.polygons = packed->polygons;
}

/* Lists the rows of a word's bits, and may write three entries more. It takes four bits at a time,
 * since a loop over single bits would end at no predictable place. */
static inline void list_rows(uint64_t word, size_t first, uint16_t *rows) {
    do {
        UNROLL(4)
        for (size_t k = 0; k < 4; k++, word &= word - 1)
            *rows++ = (uint16_t)(first + lowest_bit(word | UINT64_C(1) << 63));
    } while (word);
}

static void pack_column(real *packed, const real *column, const uint16_t *rows, size_t count) {
    for (size_t i = 0; i < count; i += LANES)
        for (size_t lane = 0; lane < LANES; lane++)
            packed[i + lane] = column[rows[i + lane]];
}

/* The list of rows is padded to whole vectors. */
static void pack_rows(packed_tile *packed, const tile *in, const uint16_t *rows, size_t count) {
    packed->pairs.count = count;
    for (size_t k = 0; k < packed->column_count; k++)
        pack_column(packed->query[k], in->query[k], rows, count);
    for (size_t i = 0; in->form == POLYGON_POINTERS && i < (count + LANES - 1) / LANES * LANES; i++)
        packed->polygons[i] = in->polygons[rows[i]];
    memset(packed->hits, 0, sizeof packed->hits);
}

/* settle_in has made all these rows misses, so only the hits need copying. */
static void copy_back(const packed_tile *packed, const tile *in, const uint16_t *rows) {
    const size_t count = packed->pairs.count;
    uint8_t *hits = in->hits;
    for (set_bits hit = set_bits_of(packed->hits, count); next_bit(&hit);)
        put_bit(hits, rows[hit.row], true);
    for (size_t k = 0; k < MAX_VALUES && in->values[k]; k++)
        for (size_t i = 0; i < count; i++)
            in->values[k][rows[i]] = packed->pairs.values[k][i];
}

/* Each round takes a full tile from the list of rows, and keeps the rest for the next. */
static void settle_in(void *space, size_t bytes, const tile *pairs, const row_set *set,
                      size_t column_count, settling_pass *pass) {
    const tile in = *pairs;
    packed_tile packed;
    begin_packing(&packed, pairs, column_count, space, bytes);
    uint16_t rows[PACKED_ROWS + 64 + GROUP] = {0};
    for (size_t first = 0, listed = 0;;) {
        for (; first < in.count && listed < packed.capacity; first += 64) {
            const uint64_t word = word_at(set->bits, first, in.count);
            if (word)
                list_rows(word, first, rows + listed);
            listed += count_bits(word);
            /* A filter may have left a guess at each undecided row. */
            put_word(in.hits, first, word_at(in.hits, first, in.count) & ~word);
        }
        if (listed == 0)
            return;
        const size_t count = at_most(listed, packed.capacity);
        for (size_t i = count; i % LANES != 0; i++)
            rows[i] = rows[0];
        pack_rows(&packed, &in, rows, count);
        pass(&packed.pairs);
        copy_back(&packed, &in, rows);
        listed -= count;
        memmove(rows, rows + count, listed * sizeof *rows);
    }
}

static NEVER_INLINE void settle_alone(const tile *pairs, const row_set *set, size_t column_count,
                                      settling_pass *pass) {
    tile_word space[PACKED_BYTES / sizeof(tile_word)];
    settle_in(space, sizeof space, pairs, set, column_count, pass);
}

static NEVER_INLINE void settle_nested(const tile *pairs, const row_set *set, size_t column_count,
                                       settling_pass *pass) {
    tile_word space[NESTED_BYTES / sizeof(tile_word)];
    settle_in(space, sizeof space, pairs, set, column_count, pass);
}

/* Casts take the smaller space. The circles of their last pass have fewer columns, so those are
 * short enough to take it too. */
void settle_packed(const tile *pairs, const row_set *set, size_t column_count,
                   settling_pass *pass) {
    const bool is_short =
        whole_groups(pairs->count) * packed_row_size(pairs, column_count) <= NESTED_BYTES;
    (is_short || column_count == CAST_COLUMNS ? settle_nested : settle_alone)(pairs, set,
                                                                              column_count, pass);
}

ALWAYS_INLINE void drop_by_boxes(const tile *pairs, row_set *rows, bool circles, bool one_polygon) {
    const tile in = *pairs;
    wide_box bounds = load_boxes(&in, 0, one_polygon);
    for (size_t row = 0; row < in.count; row += LANES) {
        if (!one_polygon)
            bounds = load_boxes(&in, row, false);
        const wide grown = circles ? add(load(in.radius + row), splat(in.margin)) : splat(0);
        const mask apart = apart_from_box(&bounds, load2(in.x + row, in.y + row), grown);
        settle_lanes(&in, rows, row, bits_of(apart), 0);
    }
}

void drop_distant_rows(const tile *pairs, row_set *rows, bool circles) {
    if (pairs->form == ONE_POLYGON)
        drop_by_boxes(pairs, rows, circles, true);
    else
        drop_by_boxes(pairs, rows, circles, false);
}

void split_rows(const tile *pairs, row_set *rows, row_set *with_sides) {
    for (size_t first = 0; first < pairs->count; first += 64) {
        const uint64_t all = word_at(rows->bits, first, pairs->count);
        uint64_t moved = 0;
        for (uint64_t left = all; left; left &= left - 1)
            moved |= (uint64_t)(polygon_at(pairs, first + lowest_bit(left))->side_count > 0)
                     << lowest_bit(left);
        put_word(with_sides->bits, first, moved);
        put_word(rows->bits, first, all ^ moved);
    }
}
