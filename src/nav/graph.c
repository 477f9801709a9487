#include "nav/graph.h"

#include <string.h>

#include "base/relocate.h"
#include "nav/lattice.h"

enum {
    RUN_ENDS_AT_CORNER = 1 << 15,
    RUN_STEPS = RUN_ENDS_AT_CORNER - 1,
    SPARE_CORNERS = 256,
    SPARE_LINKS = 16 * SPARE_CORNERS,
};

/* A vacant corner has no links, and meets no area. */
static const nav_area no_sight = {INT32_MAX, INT32_MAX, INT32_MIN, INT32_MIN};

static bool is_corner(const nav_graph *graph, int32_t node) {
    for (int direction = 0; is_open(graph, node) && direction < DIRECTIONS; direction++) {
        const int32_t a = step_toward(graph, direction), b = step_toward(graph, direction + 1);
        if (is_throat(graph, node, direction) ||
            (!is_open(graph, node + a + b) && is_open(graph, node + a) &&
             is_open(graph, node + b))) {
            return true;
        }
    }
    return false;
}

/* False if there is no room. Its links are still to be found. */
static bool add_corner(nav_graph *graph, int32_t x, int32_t y) {
    if (graph->vacant.count == 0 && graph->corner_count == graph->corner_room) {
        return false;
    }
    const uint32_t corner =
        graph->vacant.count ? graph->vacant.items[--graph->vacant.count] : graph->corner_count++;
    graph->corner_at[index_of(graph, x, y)] = corner;
    graph->places[corner] = (nav_node){(int16_t)x, (int16_t)y};
    graph->corners[corner] = (nav_corner){.sight = {x, y, x, y}};
    return true;
}

static bool update_corners(nav_graph *graph, nav_area window) {
    for (int32_t y = window.bottom; y <= window.top; y++) {
        for (int32_t x = window.left; x <= window.right; x++) {
            uint32_t *corner = &graph->corner_at[index_of(graph, x, y)];
            const bool belongs = is_corner(graph, index_of(graph, x, y));
            if (belongs && *corner == NAV_NO_CORNER && !add_corner(graph, x, y)) {
                return false;
            }
            if (!belongs && *corner != NAV_NO_CORNER) {
                graph->corners[*corner] = (nav_corner){.sight = no_sight};
                graph->touched.items[graph->touched.count++] = *corner;
                *corner = NAV_NO_CORNER;
            }
        }
    }
    /* Only now, so that no number changes its meaning within one repair. */
    for (uint32_t i = 0; i < graph->touched.count; i++) {
        graph->vacant.items[graph->vacant.count++] = graph->touched.items[i];
    }
    return true;
}

/* Returns whether the run has changed. A blocked node's are zero. */
static inline bool measure_run(nav_graph *graph, int32_t node, int direction) {
    const uint16_t before = graph->runs[node][direction];
    uint16_t run = 0;
    if (is_open(graph, node)) {
        const int32_t next = node + step_toward(graph, direction);
        run = graph->corner_at[next] != NAV_NO_CORNER ? 1 | RUN_ENDS_AT_CORNER
                                                      : graph->runs[next][direction] + 1;
    }
    graph->runs[node][direction] = run;
    return run != before;
}

/* Goes on against the direction, from the window's edge, for as long as the runs differ. */
static void carry_runs(nav_graph *graph, int32_t edge, int direction) {
    const int32_t step = step_toward(graph, direction);
    while (measure_run(graph, edge - step, direction)) {
        edge -= step;
    }
}

static void measure_runs(nav_graph *graph, nav_area window) {
    for (int32_t y = window.bottom; y <= window.top; y++) {
        const int32_t back_y = window.top + window.bottom - y;
        for (int32_t x = window.left; x <= window.right; x++) {
            const int32_t back = index_of(graph, window.right + window.left - x, back_y);
            measure_run(graph, index_of(graph, x, y), WEST);
            measure_run(graph, index_of(graph, x, y), SOUTH);
            measure_run(graph, back, EAST);
            measure_run(graph, back, NORTH);
        }
        carry_runs(graph, index_of(graph, window.right, y), WEST);
        carry_runs(graph, index_of(graph, window.left, back_y), EAST);
    }
    for (int32_t x = window.left; x <= window.right; x++) {
        carry_runs(graph, index_of(graph, x, window.top), SOUTH);
        carry_runs(graph, index_of(graph, x, window.bottom), NORTH);
    }
}

typedef struct link_scan {
    const nav_graph *graph;
    nav_link *out;
    uint32_t count;
    int32_t seen[DIRECTIONS]; /* how far, in each direction, it has looked */
} link_scan;

/* Links the corner that ends a run if it is within `limit` steps. Returns the limit for the next
 * run beside this one, which must stop short of whatever ended this. */
static inline int32_t scan_run(link_scan *scan, int32_t node, int direction, int32_t limit,
                               int32_t diagonals) {
    const uint16_t run = scan->graph->runs[node][direction];
    const int32_t steps = run & RUN_STEPS;
    if ((run & RUN_ENDS_AT_CORNER) && steps <= limit) {
        const int32_t end = node + steps * step_toward(scan->graph, direction);
        scan->out[scan->count++] = (nav_link){
            scan->graph->corner_at[end], diagonals * NAV_DIAGONAL_COST + steps * NAV_STRAIGHT_COST};
    }
    limit = MIN_OF(limit, steps - 1);
    scan->seen[direction] = MAX_OF(scan->seen[direction], diagonals + limit + 1);
    return limit;
}

/* Walks the diagonal between `first` and the next direction, looking along both at every node. */
static void scan_quarter(link_scan *scan, int32_t node, int first, const int32_t *limits) {
    const nav_graph *graph = scan->graph;
    const int second = (first + 1) % DIRECTIONS;
    const int32_t a = step_toward(graph, first), b = step_toward(graph, second);
    int32_t first_limit = limits[first], second_limit = limits[second], diagonals = 0;
    if (is_throat(graph, node, first)) {
        scan->out[scan->count++] = (nav_link){graph->corner_at[node + a + b], NAV_DIAGONAL_COST};
    }
    while (is_open(graph, node + a) && is_open(graph, node + b) && is_open(graph, node + a + b)) {
        node += a + b;
        diagonals++;
        if (graph->corner_at[node] != NAV_NO_CORNER) {
            scan->out[scan->count++] =
                (nav_link){graph->corner_at[node], diagonals * NAV_DIAGONAL_COST};
            return;
        }
        first_limit = scan_run(scan, node, first, first_limit, diagonals);
        second_limit = scan_run(scan, node, second, second_limit, diagonals);
    }
}

static uint32_t scan_links(const nav_graph *graph, nav_node from, nav_link *out, nav_area *sight) {
    const int32_t node = index_of(graph, from.x, from.y);
    link_scan scan = {.graph = graph, .out = out};
    int32_t limits[DIRECTIONS];
    for (int direction = 0; direction < DIRECTIONS; direction++) {
        limits[direction] = scan_run(&scan, node, direction, RUN_STEPS, 0);
    }
    for (int direction = 0; direction < DIRECTIONS; direction++) {
        scan_quarter(&scan, node, direction, limits);
    }
    *sight = (nav_area){from.x - scan.seen[WEST], from.y - scan.seen[SOUTH],
                        from.x + scan.seen[EAST], from.y + scan.seen[NORTH]};
    return scan.count;
}

/* The end of `links` must have room for a link to every corner. A longer list stays there. */
static void link_corner(nav_graph *graph, uint32_t number) {
    nav_corner *corner = &graph->corners[number];
    nav_link *before = graph->links.items + corner->first_link;
    nav_link *found = graph->links.items + graph->links.count;
    const uint32_t count = scan_links(graph, graph->places[number], found, &corner->sight);
    if (count > corner->link_count) {
        corner->first_link = graph->links.count;
        graph->links.count += count;
    } else if (count < corner->link_count || memcmp(before, found, count * sizeof *found) != 0) {
        memcpy(before, found, count * sizeof *found);
    } else if (count > 0) {
        return;
    }
    corner->link_count = count;
    graph->touched.items[graph->touched.count++] = number;
}

static bool make_room_for_corners(nav_graph *graph, arena *memory, size_t node_count) {
    uint32_t count = 0;
    for (size_t node = 0; node < node_count; node++) {
        count += is_corner(graph, (int32_t)node);
    }
    const uint32_t room = graph->corner_room = count + count / 8 + SPARE_CORNERS;
    graph->places = ARENA_NEW(memory, nav_node, room);
    graph->corners = ARENA_NEW(memory, nav_corner, room);
    return graph->places && graph->corners && ARRAY_RESERVE(memory, &graph->vacant, room) &&
           ARRAY_RESERVE(memory, &graph->touched, room);
}

bool nav_graph_build(nav_graph *graph, arena *memory, const nav_grid *grid, int32_t size) {
    *graph = (nav_graph){.size = size, .width = grid->width, .height = grid->height};
    const size_t node_count = (size_t)(grid->width + 2) * (grid->height + 2);
    graph->region = ARENA_NEW(memory, uint32_t, node_count);
    graph->corner_at = arena_alloc_raw(memory, node_count, sizeof *graph->corner_at);
    graph->runs = arena_alloc(memory, node_count, sizeof *graph->runs);
    graph->stack = arena_alloc_raw(memory, node_count, sizeof *graph->stack);
    if (!graph->region || !graph->corner_at || !graph->runs || !graph->stack) {
        return false;
    }
    const nav_area whole = {0, 0, grid->width - 1, grid->height - 1};
    memset(graph->corner_at, 0xFF, node_count * sizeof *graph->corner_at);
    nav_regions_update(graph, grid, whole, whole);
    if (!make_room_for_corners(graph, memory, node_count) || !update_corners(graph, whole)) {
        return false;
    }
    measure_runs(graph, whole);
    for (uint32_t corner = 0; corner < graph->corner_count; corner++) {
        if (!ARRAY_RESERVE(memory, &graph->links,
                           (size_t)graph->links.count + graph->corner_room)) {
            return false;
        }
        link_corner(graph, corner);
    }
    const size_t used = graph->links.count;
    return ARRAY_RESERVE(memory, &graph->links, used + used / 2 + SPARE_LINKS + graph->corner_room);
}

void nav_graph_relocate(nav_graph *graph, arena *memory) {
    const size_t node_count = (size_t)(graph->width + 2) * (graph->height + 2);
    RELOCATE(memory, graph->region, node_count);
    RELOCATE(memory, graph->corner_at, node_count);
    RELOCATE(memory, graph->runs, node_count);
    RELOCATE_SCRATCH(memory, graph->stack, node_count);
    RELOCATE(memory, graph->places, graph->corner_room);
    RELOCATE(memory, graph->corners, graph->corner_room);
    RELOCATE_ARRAY(memory, graph->vacant);
    RELOCATE_ARRAY(memory, graph->touched);
    RELOCATE_ARRAY(memory, graph->links);
}

bool nav_graph_repair(nav_graph *graph, const nav_grid *grid, nav_area cells, nav_area *nodes) {
    /* The blocks that lie on these cells, and their neighbours, which may gain or lose a corner. */
    const nav_area blocks = {cells.left - graph->size + 1, cells.bottom - graph->size + 1,
                             cells.right, cells.top};
    *nodes = (nav_area){MAX_OF(blocks.left - 1, 0), MAX_OF(blocks.bottom - 1, 0),
                        MIN_OF(blocks.right + 1, graph->width - 1),
                        MIN_OF(blocks.top + 1, graph->height - 1)};
    graph->touched.count = 0;
    nav_regions_update(graph, grid, blocks, *nodes);
    if (!update_corners(graph, *nodes)) {
        return false;
    }
    measure_runs(graph, *nodes);
    for (uint32_t corner = 0; corner < graph->corner_count; corner++) {
        if (nav_areas_meet(graph->corners[corner].sight, *nodes)) {
            if (graph->links.capacity - graph->links.count < graph->corner_room) {
                return false;
            }
            link_corner(graph, corner);
        }
    }
    return true;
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

uint32_t nav_graph_join(const nav_graph *graph, nav_node node, nav_link *out, nav_area *sight) {
    const int32_t index = index_of(graph, node.x, node.y);
    if (graph->corner_at[index] != NAV_NO_CORNER) {
        out[0] = (nav_link){graph->corner_at[index], 0};
        *sight = (nav_area){node.x, node.y, node.x, node.y};
        return 1;
    }
    return scan_links(graph, node, out, sight);
}
