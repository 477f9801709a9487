/* Any-angle paths over a grid of open and blocked cells, by the router that moves the game's units.
 *
 * Cell (x, y) is the square from (x, y) to (x + 1, y + 1). Use one router from one thread at a
 * time. */
#ifndef THAW_PATH_H
#define THAW_PATH_H

#include "thaw/base.h"

/* A copy of a grid, and what has been prepared for routing over it. */
typedef struct thaw_router thaw_router;

/* The grid to route over. */
typedef struct thaw_router_desc {
    size_t size; /* sizeof(thaw_router_desc) */
    uint32_t width, height;
    const uint8_t *cells; /* row by row, 0 where blocked, as thaw_grids_cells gives them */
    const char *file;     /* in place of those three: a .map of the Moving AI grid benchmarks */
} thaw_router_desc;

/* Keeps no pointer into `desc`. */
THAW_API thaw_router *thaw_router_open(const thaw_router_desc *desc, thaw_error *error);
THAW_API void thaw_router_free(thaw_router *router);

/* In cells. */
typedef struct thaw_point {
    double x, y;
} thaw_point;

/* Straight lines from each point to the next. */
typedef struct thaw_path {
    bool found; /* if not, the points lead to the nearest place that can be reached */
    double length;
    size_t point_count;       /* 0 when the body has no room at the start */
    const thaw_point *points; /* from the start on; they last until the router's next call */
} thaw_path;

/* The first call for each size of body prepares the grid for it. Both points lie on the grid and
 * `radius` is 0 to 4, or else it is THAW_ERROR_ARGUMENT. Finding no way is not an error. */
THAW_API bool thaw_router_find(thaw_router *router, thaw_point from, thaw_point to, double radius,
                               thaw_path *out, thaw_error *error);

/* How the router did on a benchmark's queries. */
typedef struct thaw_path_score {
    size_t queries, found;
    double mean_length_ratio; /* of each path found to the length that the file lists */
    double us_per_query;      /* processor time, without reading or preparing the map */
} thaw_path_score;

/* Answers every query of a .scen file of the same benchmarks. Its .map lies beside it. */
THAW_API bool thaw_path_score_file(const char *path, thaw_path_score *out, thaw_error *error);

#endif
