/* The .map and .scen text files of the Moving AI Lab's grid benchmarks. */
#ifndef NAV_SCENARIO_H
#define NAV_SCENARIO_H

#include "base/array.h"
#include "nav/grid.h"

/* The file's first row is y = 0. */
bool nav_read_map(const char *path, arena *memory, nav_grid *out, thaw_error *error);

typedef struct nav_query {
    fixed2 from, to; /* centres of cells */
    float best;      /* the length of the shortest eight-way walk */
} nav_query;

typedef struct nav_scenario {
    nav_grid grid;
    ARRAY(nav_query) queries; /* at least one */
} nav_scenario;

/* Reads the queries, and the one map that they name from the same folder. */
bool nav_read_scenario(const char *path, arena *memory, nav_scenario *out, thaw_error *error);

#endif
