/* The state of one best-first search over corners: costs so far, and a heap of what is next. */
#ifndef NAV_FRONTIER_H
#define NAV_FRONTIER_H

#include "base/arena.h"

typedef struct nav_visit {
    uint32_t search; /* the rest is valid when this is the frontier's, so nothing is cleared */
    int32_t cost;
    uint32_t parent;
    uint32_t slot; /* in the heap */
} nav_visit;

typedef struct nav_candidate {
    uint64_t rank; /* cost plus estimate, then the estimate alone to break ties */
    uint32_t corner;
} nav_candidate;

typedef struct nav_frontier {
    nav_visit *visits;
    nav_candidate *heap;
    uint32_t corner_count, waiting, search;
} nav_frontier;

bool nav_frontier_init(nav_frontier *frontier, arena *memory, uint32_t corner_count);
void nav_frontier_restart(nav_frontier *frontier);

static inline bool nav_frontier_reached(const nav_frontier *frontier, uint32_t corner) {
    return frontier->visits[corner].search == frontier->search;
}

/* For a corner not yet reached. Estimates must be consistent: a corner once taken is final. */
void nav_frontier_add(nav_frontier *frontier, uint32_t corner, uint32_t parent, int32_t cost,
                      int32_t estimate);
/* For a waiting corner, and a lower cost than it has. */
void nav_frontier_improve(nav_frontier *frontier, uint32_t corner, uint32_t parent, int32_t cost);

/* These two need a waiting corner: the least cost plus estimate, and the corner that has it. */
static inline int64_t nav_frontier_bound(const nav_frontier *frontier) {
    return (int64_t)(frontier->heap[0].rank >> 32);
}
uint32_t nav_frontier_take(nav_frontier *frontier);

#endif
