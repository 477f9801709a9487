#include "nav/graph.h"

#include <string.h>

/* Each direction and the next make a diagonal. */
enum {
    EAST,
    NORTH,
    WEST,
    SOUTH,
    DIRECTIONS
};

enum {
    RUN_ENDS_AT_CORNER = 1 << 15,
    RUN_STEPS = RUN_ENDS_AT_CORNER - 1,
};

#define UNLABELLED UINT32_MAX

static int32_t node_count(const nav_graph *graph) {
    return (graph->width + 2) * (graph->height + 2);
}

static int32_t index_of(const nav_graph *graph, int32_t x, int32_t y) {
    return (y + 1) * (graph->width + 2) + x + 1;
}

static int32_t step_toward(const nav_graph *graph, int direction) {
    const int32_t length = direction % 2 ? graph->width + 2 : 1;
    return direction % DIRECTIONS < WEST ? length : -length;
}

static bool is_open(const nav_graph *graph, int32_t node) {
    return graph->region[node] != NAV_NO_REGION;
}

/* Whether the diagonal step from an open node, between `first` and the next direction, is one. */
static bool is_throat(const nav_graph *graph, int32_t node, int first) {
    const int32_t a = step_toward(graph, first), b = step_toward(graph, first + 1);
    return graph->size > 1 && !is_open(graph, node + a) && !is_open(graph, node + b) &&
           is_open(graph, node + a + b);
}

static void mark_open_nodes(nav_graph *graph, const nav_grid *grid) {
    for (int32_t y = 0; y < graph->height; y++) {
        for (int32_t x = 0; x < graph->width; x++) {
            if (nav_cells_open(grid, x, y, x + graph->size - 1, y + graph->size - 1)) {
                graph->region[index_of(graph, x, y)] = UNLABELLED;
            }
        }
    }
}

/* `stack` has room for every node. */
static void label_regions(nav_graph *graph, uint32_t *stack) {
    uint32_t region = NAV_NO_REGION;
    for (int32_t seed = 0; seed < node_count(graph); seed++) {
        if (graph->region[seed] != UNLABELLED) {
            continue;
        }
        graph->region[seed] = ++region;
        stack[0] = seed;
        for (uint32_t depth = 1; depth > 0;) {
            const int32_t node = (int32_t)stack[--depth];
            for (int direction = 0; direction < DIRECTIONS; direction++) {
                const int32_t turn =
                    is_throat(graph, node, direction) ? step_toward(graph, direction + 1) : 0;
                const int32_t beside = node + step_toward(graph, direction) + turn;
                if (graph->region[beside] == UNLABELLED) {
                    graph->region[beside] = region;
                    stack[depth++] = beside;
                }
            }
        }
    }
}

static bool is_corner(const nav_graph *graph, int32_t node) {
    for (int direction = 0; direction < DIRECTIONS; direction++) {
        const int32_t a = step_toward(graph, direction), b = step_toward(graph, direction + 1);
        if (is_throat(graph, node, direction) ||
            (!is_open(graph, node + a + b) && is_open(graph, node + a) &&
             is_open(graph, node + b))) {
            return true;
        }
    }
    return false;
}

static bool find_corners(nav_graph *graph, arena *memory) {
    memset(graph->corner_at, 0xFF, node_count(graph) * sizeof *graph->corner_at);
    for (int32_t y = 0; y < graph->height; y++) {
        for (int32_t x = 0; x < graph->width; x++) {
            const int32_t node = index_of(graph, x, y);
            if (is_open(graph, node) && is_corner(graph, node)) {
                graph->corner_at[node] = graph->corners.count;
                if (!ARRAY_PUSH(memory, &graph->corners, (nav_node){(int16_t)x, (int16_t)y})) {
                    return false;
                }
            }
        }
    }
    return true;
}

static void measure_run(nav_graph *graph, int32_t node, int direction) {
    if (!is_open(graph, node)) {
        return;
    }
    const int32_t next = node + step_toward(graph, direction);
    /* A blocked node's own runs are zero. */
    graph->runs[node][direction] = graph->corner_at[next] != NAV_NO_CORNER
                                       ? 1 | RUN_ENDS_AT_CORNER
                                       : graph->runs[next][direction] + 1;
}

static void measure_runs(nav_graph *graph) {
    for (int32_t node = 0, back = node_count(graph) - 1; back >= 0; node++, back--) {
        measure_run(graph, node, WEST);
        measure_run(graph, node, SOUTH);
        measure_run(graph, back, EAST);
        measure_run(graph, back, NORTH);
    }
}

typedef struct link_scan {
    const nav_graph *graph;
    nav_link *out;
    uint32_t count;
} link_scan;

/* Links the corner that ends a run if it is within `limit` steps. Returns the limit for the next
 * run beside this one, which must stop short of whatever ended this. */
static inline int32_t scan_run(link_scan *scan, int32_t node, int direction, int32_t limit,
                               int32_t cost) {
    const uint16_t run = scan->graph->runs[node][direction];
    const int32_t steps = run & RUN_STEPS;
    if ((run & RUN_ENDS_AT_CORNER) && steps <= limit) {
        const int32_t end = node + steps * step_toward(scan->graph, direction);
        scan->out[scan->count++] =
            (nav_link){scan->graph->corner_at[end], cost + steps * NAV_STRAIGHT_COST};
    }
    return MIN_OF(limit, steps - 1);
}

/* Walks the diagonal between `first` and the next direction, looking along both at every node. */
static void scan_quarter(link_scan *scan, int32_t node, int first, const int32_t *limits) {
    const nav_graph *graph = scan->graph;
    const int second = (first + 1) % DIRECTIONS;
    const int32_t a = step_toward(graph, first), b = step_toward(graph, second);
    int32_t first_limit = limits[first], second_limit = limits[second], cost = 0;
    if (is_throat(graph, node, first)) {
        scan->out[scan->count++] = (nav_link){graph->corner_at[node + a + b], NAV_DIAGONAL_COST};
    }
    while (is_open(graph, node + a) && is_open(graph, node + b) && is_open(graph, node + a + b)) {
        node += a + b;
        cost += NAV_DIAGONAL_COST;
        if (graph->corner_at[node] != NAV_NO_CORNER) {
            scan->out[scan->count++] = (nav_link){graph->corner_at[node], cost};
            return;
        }
        first_limit = scan_run(scan, node, first, first_limit, cost);
        second_limit = scan_run(scan, node, second, second_limit, cost);
    }
}

static uint32_t scan_links(const nav_graph *graph, int32_t node, nav_link *out) {
    link_scan scan = {graph, out, 0};
    int32_t limits[DIRECTIONS];
    for (int direction = 0; direction < DIRECTIONS; direction++) {
        limits[direction] = scan_run(&scan, node, direction, RUN_STEPS, 0);
    }
    for (int direction = 0; direction < DIRECTIONS; direction++) {
        scan_quarter(&scan, node, direction, limits);
    }
    return scan.count;
}

static bool link_corners(nav_graph *graph, arena *memory) {
    const uint32_t count = graph->corners.count;
    graph->first_link = ARENA_NEW(memory, uint32_t, count + 1);
    if (!graph->first_link) {
        return false;
    }
    for (uint32_t corner = 0; corner < count; corner++) {
        if (!ARRAY_RESERVE(memory, &graph->links, (size_t)graph->links.count + count)) {
            return false;
        }
        const nav_node node = graph->corners.items[corner];
        graph->links.count += scan_links(graph, index_of(graph, node.x, node.y),
                                         graph->links.items + graph->links.count);
        graph->first_link[corner + 1] = graph->links.count;
    }
    return true;
}

bool nav_graph_build(nav_graph *graph, arena *memory, const nav_grid *grid, int32_t size) {
    *graph = (nav_graph){.size = size, .width = grid->width, .height = grid->height};
    graph->region = ARENA_NEW(memory, uint32_t, node_count(graph));
    graph->corner_at = arena_alloc_raw(memory, node_count(graph), sizeof *graph->corner_at);
    graph->runs = arena_alloc(memory, node_count(graph), sizeof *graph->runs);
    if (!graph->region || !graph->corner_at || !graph->runs) {
        return false;
    }
    mark_open_nodes(graph, grid);
    label_regions(graph, graph->corner_at); /* which is not yet in use */
    if (!find_corners(graph, memory)) {
        return false;
    }
    measure_runs(graph);
    return link_corners(graph, memory);
}

nav_node nav_graph_node(const nav_graph *graph, fixed2 at) {
    const fixed inset = (graph->size - 1) * FIXED_HALF;
    return (nav_node){(int16_t)CLAMP(fixed_floor(at.x - inset), 0, graph->width - 1),
                      (int16_t)CLAMP(fixed_floor(at.y - inset), 0, graph->height - 1)};
}

fixed2 nav_graph_centre(const nav_graph *graph, nav_node node) {
    const fixed half = graph->size * FIXED_HALF;
    return (fixed2){fixed_from_int(node.x) + half, fixed_from_int(node.y) + half};
}

uint32_t nav_graph_region(const nav_graph *graph, nav_node node) {
    return graph->region[index_of(graph, node.x, node.y)];
}

uint32_t nav_graph_join(const nav_graph *graph, nav_node node, nav_link *out) {
    const int32_t index = index_of(graph, node.x, node.y);
    if (graph->corner_at[index] != NAV_NO_CORNER) {
        out[0] = (nav_link){graph->corner_at[index], 0};
        return 1;
    }
    return scan_links(graph, index, out);
}
