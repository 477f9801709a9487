#include "nav/landmarks.h"

#include "nav/frontier.h"

typedef struct survey {
    const nav_graph *graph;
    nav_frontier frontier;
    nav_bearings *bearings;
    int32_t *nearest; /* each corner's distance to the nearest landmark so far */
} survey;

/* Measures a whole region from `origin`. Returns its corner farthest from every landmark. */
static uint32_t measure_from(survey *work, uint32_t origin, int landmark) {
    const nav_graph *graph = work->graph;
    nav_frontier *frontier = &work->frontier;
    nav_frontier_restart(frontier);
    nav_frontier_add(frontier, origin, NAV_NO_CORNER, 0, 0);
    uint32_t farthest = origin;
    while (frontier->waiting > 0) {
        const uint32_t corner = nav_frontier_take(frontier);
        const int32_t cost = frontier->visits[corner].cost;
        work->bearings[corner].to[landmark] = cost;
        if (landmark == 0 || cost < work->nearest[corner]) {
            work->nearest[corner] = cost;
        }
        if (work->nearest[corner] > work->nearest[farthest]) {
            farthest = corner;
        }
        for (uint32_t i = graph->first_link[corner]; i < graph->first_link[corner + 1]; i++) {
            const nav_link link = graph->links.items[i];
            if (!nav_frontier_reached(frontier, link.corner)) {
                nav_frontier_add(frontier, link.corner, corner, cost + link.cost, 0);
            } else if (cost + link.cost < frontier->visits[link.corner].cost) {
                nav_frontier_improve(frontier, link.corner, corner, cost + link.cost);
            }
        }
    }
    return farthest;
}

const nav_bearings *nav_landmarks_survey(const nav_graph *graph, arena *memory) {
    const uint32_t count = graph->corners.count;
    arena scratch = {0};
    survey work = {.graph = graph,
                   .bearings = ARENA_NEW(memory, nav_bearings, count),
                   .nearest = ARENA_NEW(&scratch, int32_t, count)};
    const bool ready =
        work.bearings && work.nearest && nav_frontier_init(&work.frontier, &scratch, count);
    for (uint32_t corner = 0; ready && corner < count; corner++) {
        if (work.frontier.visits[corner].search != 0) {
            continue; /* its region is done */
        }
        /* This corner is arbitrary: it serves only to find one on the region's rim. */
        uint32_t origin = measure_from(&work, corner, 0);
        for (int landmark = 0; landmark < NAV_LANDMARKS; landmark++) {
            origin = measure_from(&work, origin, landmark);
        }
    }
    arena_free(&scratch);
    return ready ? work.bearings : NULL;
}

nav_bearings nav_bearings_through(const nav_bearings *corners, const nav_link *links,
                                  uint32_t count) {
    nav_bearings best;
    for (int i = 0; i < NAV_LANDMARKS; i++) {
        best.to[i] = INT32_MAX;
    }
    for (const nav_link *link = links; link < links + count; link++) {
        for (int i = 0; i < NAV_LANDMARKS; i++) {
            best.to[i] = MIN_OF(best.to[i], corners[link->corner].to[i] + link->cost);
        }
    }
    return best;
}
