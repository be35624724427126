/* A crowd in a level of tiles, and particles along a coast. Nothing gets through a wall.
 *
 *     example_slide [PICTURE.svg]
 *
 * The crowd slides among the tiles as they are. The sea is a mesh, which is welded into a
 * container, and the mesh itself then checks that every particle is still at sea. */
#include <bulkhit.h>

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { WIDTH = 24, HEIGHT = 14, CELLS = WIDTH * HEIGHT, MOVERS = 24, STEPS = 90, TURNS = 4 };

typedef struct point {
    double x, y;
} point;

/* Where each mover is after each step. */
typedef point paths[STEPS + 1][MOVERS];

static bh_error error;

static void require(bh_status status) {
    if (status < 0) {
        fprintf(stderr, "slide: %s\n", error.message);
        exit(EXIT_FAILURE);
    }
}

/* ---- Moving ---- */

/* Gives a mover's step from a place. */
typedef point steering(int mover, point at);

static void travel(const bh_index_f64 *walls, double radius, steering *steer, paths trail) {
    for (int step = 0; step < STEPS; step++) {
        const point *at = trail[step];
        point ends[MOVERS], *next = trail[step + 1];
        for (int i = 0; i < MOVERS; i++)
            ends[i] = (point){at[i].x + steer(i, at[i]).x, at[i].y + steer(i, at[i]).y};
        const bh_casts_f64 moves = {.count = MOVERS,
                                    .x = {&at->x, sizeof(point)},
                                    .y = {&at->y, sizeof(point)},
                                    .end_x = {&ends->x, sizeof(point)},
                                    .end_y = {&ends->y, sizeof(point)},
                                    .radius = {&radius, BH_REPEAT}};
        double x[MOVERS], y[MOVERS];
        require(
            bh_slide_f64(walls, &moves, TURNS, 0, &(bh_slides_f64){.x = x, .y = y}, NULL, &error));
        require(bh_interleave_f64(MOVERS, x, y, &next->x, &error));
    }
}

/* Counts the places on the paths at which a circle hits some shape. */
static size_t count_hits(const bh_index_f64 *shapes, double radius, paths trail) {
    const bh_circles_f64 circles = {.count = (size_t)(STEPS + 1) * MOVERS,
                                    .x = {&trail[0]->x, sizeof(point)},
                                    .y = {&trail[0]->y, sizeof(point)},
                                    .radius = {&radius, BH_REPEAT}};
    uint8_t hits[(STEPS + 1) * MOVERS];
    require(
        bh_collide_deepest_f64(shapes, &circles, &(bh_best_hits_f64){.bytes = hits}, NULL, &error));
    size_t count = 0;
    for (size_t i = 0; i < circles.count; i++)
        count += hits[i];
    return count;
}

/* ---- Two worlds on one grid of cells ---- */

typedef struct world {
    point corners[CELLS][6]; /* Two triangles for each cell that it has. */
    size_t cell_count;
    bh_index_f64 *cells;
    bh_polygons_f64 *welded;
    double radius;
    paths trail;
} world;

static void add_cell(world *w, point a, point b, point c, point d) {
    const point corners[6] = {a, b, c, a, c, d};
    for (int k = 0; k < 6; k++)
        w->corners[w->cell_count][k] = corners[k];
    w->cell_count++;
}

static void prepare_world(world *w, bool container) {
    const bh_mesh_f64 mesh = {.vertex_count = 6 * w->cell_count,
                              .x = {&w->corners[0]->x, sizeof(point)},
                              .y = {&w->corners[0]->y, sizeof(point)}};
    require(bh_index_create_f64(&(bh_shapes_f64){.mesh = &mesh}, &w->cells, NULL, &error));
    require(bh_weld_f64(&(bh_shapes_f64){.mesh = &mesh}, container, &w->welded, NULL, &error));
}

static void destroy_world(const world *w) {
    bh_index_destroy_f64(w->cells);
    bh_polygons_destroy_f64(w->welded);
}

/* clang-format off */
static const char level[HEIGHT][WIDTH + 1] = {
    "########################",
    "#                      #",
    "#           #          #",
    "#     #      #         #",
    "#     ##      #   ###  #",
    "#                      #",
    "#        ###           #",
    "#        ###       #   #",
    "#                  #   #",
    "#    #        #    #   #",
    "#    ##      ##        #",
    "#                      #",
    "#                      #",
    "########################",
};
/* clang-format on */

/* Each walks east, and weaves so widely that it meets the walls. */
static point walk(int mover, point at) { return (point){0.26, 0.25 * sin(at.x / 3 + mover)}; }

static bool run_crowd(world *w) {
    for (int row = 0; row < HEIGHT; row++)
        for (int x = 0; x < WIDTH; x++)
            if (level[row][x] == '#')
                add_cell(w, (point){x, row}, (point){x + 1, row}, (point){x + 1, row + 1},
                         (point){x, row + 1});
    prepare_world(w, false);
    w->radius = 0.3;
    for (int i = 0; i < MOVERS; i++)
        w->trail[0][i] = (point){1.5, 1.5 + 11.0 * i / (MOVERS - 1)};
    travel(w->cells, w->radius, walk, w->trail);

    int across = 0;
    for (int i = 0; i < MOVERS; i++)
        across += w->trail[STEPS][i].x > WIDTH / 2.0;
    const size_t in_walls = count_hits(w->cells, w->radius, w->trail);
    printf("%d of %d walkers got past the middle, and %zu steps ended in a wall\n", across, MOVERS,
           in_walls);
    return in_walls == 0 && across > MOVERS / 2;
}

/* The sea's grid is bent to follow two shores. */
static point sea_vertex(int column, int row) {
    const double north = 2 + sin(column / 2.0) + 0.4 * sin(1.9 * column);
    const double south = 11.5 + 1.5 * sin(column / 3.0 + 2) + 0.3 * cos(2.3 * column);
    const double bend = column % WIDTH ? 0.3 * sin(row * 0.9 + column) : 0;
    return (point){column + bend, north + (south - north) * row / HEIGHT};
}

/* The current knows nothing of the land, and sets towards it. */
static point drift(int mover, point at) {
    return (point){0.24, 0.17 * sin(at.x / 2.5 + 0.3 * mover)};
}

static bool run_particles(world *w) {
    for (int row = 0; row < HEIGHT; row++)
        for (int column = 0; column < WIDTH; column++)
            if (abs(column - 11) + abs(row - 7) > 2) /* The other cells are an island. */
                add_cell(w, sea_vertex(column, row), sea_vertex(column + 1, row),
                         sea_vertex(column + 1, row + 1), sea_vertex(column, row + 1));
    prepare_world(w, true);
    bh_index_f64 *coast;
    require(bh_index_create_f64(&(bh_shapes_f64){.polygons = w->welded}, &coast, NULL, &error));
    for (int i = 0; i < MOVERS; i++)
        w->trail[0][i] = (point){1, 3.2 + 9.0 * i / (MOVERS - 1)};
    travel(coast, 0, drift, w->trail);
    bh_index_destroy_f64(coast);

    const size_t places = (size_t)(STEPS + 1) * MOVERS, at_sea = count_hits(w->cells, 0, w->trail);
    printf("%zu of the particles' %zu places are at sea\n", at_sea, places);
    return at_sea == places;
}

/* ---- The picture ---- */

static void draw_world(FILE *svg, const world *w, int left, const char *ground, const char *fill,
                       const char *ink) {
    enum { ROOM = 6 * CELLS };
    static double x[ROOM], y[ROOM];
    static int64_t ring[ROOM];
    bh_vertex_list_f64 outline = {.capacity = ROOM, .ring = ring, .x = x, .y = y};
    require(bh_list_vertices_f64(&(bh_shapes_f64){.polygons = w->welded}, &outline, NULL, &error));
    fprintf(svg, "<g transform=\"translate(%d)\"><rect width=\"%d\" height=\"%d\" fill=\"%s\"/>\n",
            left, WIDTH, HEIGHT, ground);
    fprintf(svg, "<path fill=\"%s\" d=\"", fill);
    for (size_t k = 0; k < outline.count; k++)
        fprintf(svg, "%s%.2f %.2f", k == 0 || ring[k] != ring[k - 1] ? "M" : "L", x[k], y[k]);
    fputs("\"/>\n", svg);
    for (int i = 0; i < MOVERS; i++) {
        fprintf(svg, "<polyline fill=\"none\" stroke=\"%s\" stroke-width=\".05\" points=\"", ink);
        for (int step = 0; step <= STEPS; step++)
            fprintf(svg, "%.2f,%.2f ", w->trail[step][i].x, w->trail[step][i].y);
        fprintf(svg,
                "\"/>\n<circle cx=\"%.2f\" cy=\"%.2f\" r=\"%.2f\" fill=\"%s\" opacity=\".7\"/>\n",
                w->trail[STEPS][i].x, w->trail[STEPS][i].y, fmax(w->radius, 0.12), ink);
    }
    fputs("</g>\n", svg);
}

static bool draw(const char *path, const world *crowd, const world *sea) {
    FILE *svg = fopen(path, "w");
    if (!svg) {
        perror(path);
        return false;
    }
    fprintf(svg, "<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"0 0 %d %d\" width=\"980\">\n",
            2 * WIDTH + 1, HEIGHT);
    draw_world(svg, crowd, 0, "#f6f4ee", "#4b5563", "#c2410c");
    draw_world(svg, sea, WIDTH + 1, "#d9cfa8", "#dcecf7", "#1d4ed8");
    fputs("</svg>\n", svg);
    return fclose(svg) == 0;
}

int main(int argc, char **argv) {
    static world crowd, sea;
    const bool crowd_right = run_crowd(&crowd), sea_right = run_particles(&sea);
    const bool drawn = argc < 2 || draw(argv[1], &crowd, &sea);
    destroy_world(&crowd);
    destroy_world(&sea);
    return crowd_right && sea_right && drawn ? EXIT_SUCCESS : EXIT_FAILURE;
}
