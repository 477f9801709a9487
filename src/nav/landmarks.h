/* Each corner's true distances to a few far-flung corners of its region.
 *
 * Two places are at least as far apart as their distances to any landmark differ. That bound sees
 * round obstacles, so a search guided by it visits few corners off the route. It holds for
 * any numbers that differ along no link by more than its cost, so after a change to the graph they
 * need only be lowered, and only where a link is new. */
#ifndef NAV_LANDMARKS_H
#define NAV_LANDMARKS_H

#include "nav/graph.h"

enum {
    NAV_LANDMARKS = 16
};

typedef struct nav_bearings {
    int32_t to[NAV_LANDMARKS];
} nav_bearings;

typedef struct nav_landmarks {
    nav_bearings *bearings; /* one for each corner */
    /* The corners whose bearings the last repair looked at again. */
    ARRAY(uint32_t) moved;
    uint32_t *queue;
    uint8_t *marks;
} nav_landmarks;

/* False when memory runs out. */
bool nav_landmarks_survey(nav_landmarks *landmarks, const nav_graph *graph, arena *memory);
/* Gives a copy its own storage, as base/relocate.h describes. */
void nav_landmarks_relocate(nav_landmarks *landmarks, const nav_graph *graph, arena *memory);
/* Follows nav_graph_repair. `moved` then includes all that it touched. */
void nav_landmarks_repair(nav_landmarks *landmarks, const nav_graph *graph);

/* The bearings of a node that has these links, of which there is at least one. */
nav_bearings nav_bearings_through(const nav_bearings *corners, const nav_link *links,
                                  uint32_t count);

static inline int32_t nav_least_cost(const nav_bearings *a, const nav_bearings *b) {
    int32_t bound = 0;
    for (int i = 0; i < NAV_LANDMARKS; i++) {
        const int32_t difference = __builtin_abs(a->to[i] - b->to[i]);
        bound = MAX_OF(bound, difference);
    }
    return bound;
}

#endif
