/* How a graph's nodes lie in its arrays, for the files that build it. */
#ifndef NAV_LATTICE_H
#define NAV_LATTICE_H

#include "nav/graph.h"

/* Each direction and the next make a diagonal. */
enum {
    EAST,
    NORTH,
    WEST,
    SOUTH,
    DIRECTIONS
};

static inline int32_t index_of(const nav_graph *graph, int32_t x, int32_t y) {
    return (y + 1) * (graph->width + 2) + x + 1;
}

static inline int32_t step_toward(const nav_graph *graph, int direction) {
    const int32_t length = direction % 2 ? graph->width + 2 : 1;
    return direction % DIRECTIONS < WEST ? length : -length;
}

static inline bool is_open(const nav_graph *graph, int32_t node) {
    return graph->region[node] != NAV_NO_REGION;
}

/* Whether the diagonal step from an open node, between `first` and the next direction, is one. */
static inline bool is_throat(const nav_graph *graph, int32_t node, int first) {
    const int32_t a = step_toward(graph, first), b = step_toward(graph, first + 1);
    return graph->size > 1 && !is_open(graph, node + a) && !is_open(graph, node + b) &&
           is_open(graph, node + a + b);
}

/* Opens and closes the nodes of `changed` as the grid says, and puts every region right. `window`
 * holds them and their neighbours. */
void nav_regions_update(nav_graph *graph, const nav_grid *grid, nav_area changed, nav_area window);

#endif
