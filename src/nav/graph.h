/* Where bodies of one size can stand, reduced to the corners at which a shortest route can bend.
 *
 * A node is a place for a block of `size` by `size` cells. A corner is a node diagonally off the
 * point of an obstacle. Two nodes are linked when every shortest eight-way walk between them is
 * open and passes no other corner, so the straight line between them is open too. This is the
 * simple subgoal graph of Uras, Koenig and Hernandez (ICAPS 2013). A throat, the diagonal step that
 * grid.h allows to wide bodies, is one more link, and its two ends count as corners. */
#ifndef NAV_GRAPH_H
#define NAV_GRAPH_H

#include "base/array.h"
#include "nav/grid.h"

enum {
    NAV_STRAIGHT_COST = 408,
    NAV_DIAGONAL_COST = 577, /* their ratio is the root of two, to six digits */
    NAV_NO_REGION = 0,
};

#define NAV_NO_CORNER UINT32_MAX

/* Column and row of the block's lowest cell. */
typedef struct nav_node {
    int16_t x, y;
} nav_node;

typedef struct nav_link {
    uint32_t corner;
    int32_t cost;
} nav_link;

typedef struct nav_corner {
    uint32_t first_link, link_count;
    nav_area sight; /* the nodes that its links depend on */
} nav_corner;

typedef struct nav_graph {
    int32_t size;
    int32_t width, height;

    /* For each node, with a border of blocked ones all round. */
    uint32_t *region;    /* equal where a route exists; NAV_NO_REGION where blocked */
    uint32_t *corner_at; /* or NAV_NO_CORNER */
    uint16_t (*runs)[4]; /* the steps in each direction to the next corner or blocked node */
    int32_t *stack;      /* scratch */
    uint32_t last_region;

    /* For each corner. A corner keeps its number for as long as it is one. */
    uint32_t corner_count, corner_room;
    nav_node *places;
    nav_corner *corners;
    ARRAY(uint32_t) vacant;  /* numbers whose corners are gone */
    ARRAY(uint32_t) touched; /* by the last repair: new, gone, or with other links */

    ARRAY(nav_link) links;
} nav_graph;

/* False when memory runs out. */
bool nav_graph_build(nav_graph *graph, arena *memory, const nav_grid *grid, int32_t size);
/* Gives a copy its own storage, as base/relocate.h describes. */
void nav_graph_relocate(nav_graph *graph, arena *memory);

/* Follows a change to these cells, and says in which nodes the graph may differ. It allocates
 * nothing: when the spare room is used up it returns false, and the graph must be built again. */
bool nav_graph_repair(nav_graph *graph, const nav_grid *grid, nav_area cells, nav_area *nodes);

static inline const nav_link *nav_graph_links(const nav_graph *graph, uint32_t corner) {
    return graph->links.items + graph->corners[corner].first_link;
}

/* The nearest node, which is open and in plain sight where nav_fits holds. */
nav_node nav_graph_node(const nav_graph *graph, fixed2 at);
fixed2 nav_graph_centre(const nav_graph *graph, nav_node node);
uint32_t nav_graph_region(const nav_graph *graph, nav_node node);

/* Joins an open node to the graph. `out` has room for every corner; returns how many it holds.
 * They depend on no node outside `sight`. */
uint32_t nav_graph_join(const nav_graph *graph, nav_node node, nav_link *out, nav_area *sight);

/* The cost of the shortest eight-way walk, were nothing in the way. */
static inline int32_t nav_open_cost(nav_node a, nav_node b) {
    const int32_t dx = __builtin_abs(a.x - b.x), dy = __builtin_abs(a.y - b.y);
    return NAV_STRAIGHT_COST * MAX_OF(dx, dy) +
           (NAV_DIAGONAL_COST - NAV_STRAIGHT_COST) * MIN_OF(dx, dy);
}

#endif
