/* Open and blocked cells, and whether a body fits or can move among them.
 *
 * Against walls a body is an upright square with its corners cut off. It can go just where a block
 * of `size` by `size` whole cells can, so search and motion agree. The cut lets a block of two or
 * more also take a diagonal step between two obstacles' points: a slanting wall's cells stand out
 * like stairs, and would otherwise shut large units out of the ramps that were built for them. */
#ifndef NAV_GRID_H
#define NAV_GRID_H

#include "base/arena.h"
#include "base/geometry.h"
#include "base/limits.h"

enum {
    NAV_LARGEST_SIZE = 8, /* a wider body is routed as if it were this wide */
    NAV_REMEMBERED_CHANGES = 2048,
};

typedef struct nav_body {
    fixed half;   /* of the square's side */
    fixed reach;  /* the cut: no part is farther from the centre than this, across plus up */
    int32_t size; /* that side in cells, rounded up */
} nav_body;

nav_body nav_body_of(fixed radius);

/* A rectangle of cells or nodes, its edges included. */
typedef struct nav_area {
    int32_t left, bottom, right, top;
} nav_area;

static inline nav_area nav_area_grown(nav_area area, int32_t by) {
    return (nav_area){area.left - by, area.bottom - by, area.right + by, area.top + by};
}

static inline bool nav_areas_meet(nav_area a, nav_area b) {
    return a.left <= b.right && b.left <= a.right && a.bottom <= b.top && b.bottom <= a.top;
}

/* Everything outside the grid is blocked. */
typedef struct nav_grid {
    int32_t width, height;
    uint32_t revision; /* rises whenever a cell opens or closes */
    int32_t row_words;
    uint64_t *blocked; /* a bit for each cell */
    uint32_t *covers;  /* how many obstacles lie on each cell */
    int32_t *changes;  /* a ring of the cells that changed last, by revision */
} nav_grid;

/* Every cell starts open. */
bool nav_grid_init(nav_grid *grid, arena *memory, int32_t width, int32_t height, thaw_error *error);
/* Gives a copy its own storage, as base/relocate.h describes. */
void nav_grid_relocate(nav_grid *grid, arena *memory);

/* Obstacles may overlap: a cell opens again when the last is gone. Both ignore outside cells. */
void nav_block(nav_grid *grid, int32_t x, int32_t y);
void nav_unblock(nav_grid *grid, int32_t x, int32_t y);

/* Neighbouring cells that changed one after another, as those of a footprint do. */
typedef struct nav_change {
    nav_area area;
    bool opens; /* some of them are open now */
} nav_change;

static inline bool nav_remembers(const nav_grid *grid, uint32_t revision) {
    return grid->revision - revision <= NAV_REMEMBERED_CHANGES;
}

/* Gives the change after a remembered `revision`, and moves that past it. False if there is none.
 */
bool nav_next_change(const nav_grid *grid, uint32_t *revision, nav_change *out);

/* Whether the cells from the first corner to the second, both included, are all open. */
bool nav_cells_open(const nav_grid *grid, int32_t left, int32_t bottom, int32_t right, int32_t top);
/* Whether there is room for the whole square, corners and all: a good place to put a body. */
bool nav_fits(const nav_grid *grid, nav_body body, fixed2 at);
bool nav_line_clear(const nav_grid *grid, nav_body body, fixed2 from, fixed2 to);

static inline bool nav_in_wall(const nav_grid *grid, nav_body body, fixed2 at) {
    return !nav_line_clear(grid, body, at, at);
}

/* `step` if that is clear, or else its share along the nearest clear heading, tried 15 degrees at
 * a time to either side. Zero if there is none. */
fixed2 nav_slide(const nav_grid *grid, nav_body body, fixed2 from, fixed2 step);

/* The nearest point inside the grid. */
fixed2 nav_clamp(const nav_grid *grid, fixed2 at);

#endif
