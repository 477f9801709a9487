/* Which nodes are open, and which of them can reach each other. */
#include "nav/lattice.h"

#define UNLABELLED UINT32_MAX

/* Spreads over open nodes, and stops at those that already have the label. */
static void flood(nav_graph *graph, int32_t seed, uint32_t label) {
    graph->region[seed] = label;
    graph->stack[0] = seed;
    for (uint32_t depth = 1; depth > 0;) {
        const int32_t node = graph->stack[--depth];
        for (int direction = 0; direction < DIRECTIONS; direction++) {
            const int32_t turn =
                is_throat(graph, node, direction) ? step_toward(graph, direction + 1) : 0;
            const int32_t beside = node + step_toward(graph, direction) + turn;
            if (is_open(graph, beside) && graph->region[beside] != label) {
                graph->region[beside] = label;
                graph->stack[depth++] = beside;
            }
        }
    }
}

/* Returns the one region that the window held: UNLABELLED for several, NAV_NO_REGION for none. */
static uint32_t mark_open_nodes(nav_graph *graph, const nav_grid *grid, nav_area changed,
                                nav_area window) {
    uint32_t held = NAV_NO_REGION;
    for (int32_t y = window.bottom; y <= window.top; y++) {
        for (int32_t x = window.left; x <= window.right; x++) {
            uint32_t *region = &graph->region[index_of(graph, x, y)];
            if (*region != NAV_NO_REGION && *region != held) {
                held = held == NAV_NO_REGION ? *region : UNLABELLED;
            }
            const bool fits =
                nav_areas_meet(changed, (nav_area){x, y, x, y})
                    ? nav_cells_open(grid, x, y, x + graph->size - 1, y + graph->size - 1)
                    : *region != NAV_NO_REGION;
            *region = fits ? UNLABELLED : NAV_NO_REGION;
        }
    }
    return held;
}

/* Labels the window's first open node and those that it reaches there. True if that is all. */
static bool label_as_one(nav_graph *graph, nav_area window, uint32_t label) {
    int pieces = 0;
    for (int32_t y = window.bottom; y <= window.top; y++) {
        for (int32_t x = window.left; x <= window.right; x++) {
            if (graph->region[index_of(graph, x, y)] == UNLABELLED && pieces++ == 0) {
                flood(graph, index_of(graph, x, y), label);
            }
        }
    }
    return pieces <= 1;
}

void nav_regions_update(nav_graph *graph, const nav_grid *grid, nav_area changed, nav_area window) {
    const uint32_t held = mark_open_nodes(graph, grid, changed, window);
    /* Where the window was of one region and is still in one piece, nothing was split or joined. */
    if (held != NAV_NO_REGION && held != UNLABELLED && label_as_one(graph, window, held)) {
        return;
    }
    const uint32_t last_stale = graph->last_region;
    for (int32_t y = window.bottom; y <= window.top; y++) {
        for (int32_t x = window.left; x <= window.right; x++) {
            const uint32_t label = graph->region[index_of(graph, x, y)];
            if (label != NAV_NO_REGION && (label == UNLABELLED || label <= last_stale)) {
                flood(graph, index_of(graph, x, y), ++graph->last_region);
            }
        }
    }
}
