#include "nav/frontier.h"

#include <string.h>

bool nav_frontier_init(nav_frontier *frontier, arena *memory, uint32_t corner_count) {
    *frontier = (nav_frontier){
        .visits = ARENA_NEW(memory, nav_visit, corner_count),
        .heap = arena_alloc_raw(memory, corner_count, sizeof(nav_candidate)),
        .corner_count = corner_count,
    };
    return frontier->visits && frontier->heap;
}

void nav_frontier_restart(nav_frontier *frontier) {
    frontier->waiting = 0;
    if (++frontier->search == 0) {
        memset(frontier->visits, 0, frontier->corner_count * sizeof *frontier->visits);
        frontier->search = 1;
    }
}

static void put(nav_frontier *frontier, uint32_t slot, nav_candidate candidate) {
    frontier->heap[slot] = candidate;
    frontier->visits[candidate.corner].slot = slot;
}

static void sift_up(nav_frontier *frontier, uint32_t slot, nav_candidate candidate) {
    while (slot > 0 && candidate.rank < frontier->heap[(slot - 1) / 2].rank) {
        put(frontier, slot, frontier->heap[(slot - 1) / 2]);
        slot = (slot - 1) / 2;
    }
    put(frontier, slot, candidate);
}

void nav_frontier_add(nav_frontier *frontier, uint32_t corner, uint32_t parent, int32_t cost,
                      int32_t estimate) {
    frontier->visits[corner] = (nav_visit){frontier->search, cost, parent, 0};
    const uint64_t rank = ((uint64_t)cost + estimate) << 32 | (uint32_t)estimate;
    sift_up(frontier, frontier->waiting++, (nav_candidate){rank, corner});
}

void nav_frontier_improve(nav_frontier *frontier, uint32_t corner, uint32_t parent, int32_t cost) {
    nav_visit *visit = &frontier->visits[corner];
    const uint64_t rank = frontier->heap[visit->slot].rank - ((uint64_t)(visit->cost - cost) << 32);
    visit->cost = cost;
    visit->parent = parent;
    sift_up(frontier, visit->slot, (nav_candidate){rank, corner});
}

uint32_t nav_frontier_take(nav_frontier *frontier) {
    const nav_candidate *heap = frontier->heap;
    const uint32_t taken = heap[0].corner, count = --frontier->waiting;
    /* The last candidate nearly always belongs at the bottom, so sink the hole all the way first.
     */
    uint32_t slot = 0;
    for (uint32_t child = 1; child < count; child = 2 * slot + 1) {
        child += heap[child + 1].rank < heap[child].rank;
        put(frontier, slot, heap[child]);
        slot = child;
    }
    if (slot != count) {
        sift_up(frontier, slot, heap[count]);
    }
    return taken;
}
