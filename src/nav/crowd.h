/* Round bodies that move together: they queue, step round each other, push apart and settle.
 *
 * Of two that are under way, the one with less far to go has right of way. That order is total, so
 * the front of a jam always moves. One at rest gives way to its own team and to nobody else, and
 * sleeps until it is touched. */
#ifndef NAV_CROWD_H
#define NAV_CROWD_H

#include "base/array.h"
#include "nav/grid.h"

#define NAV_AT_REST INT32_MAX
#define NAV_NO_AGENT UINT32_MAX

/* Agents meet only those of their own plane. */
typedef enum nav_plane {
    NAV_INERT, /* neither moves nor is in the way */
    NAV_GROUND,
    NAV_AIR, /* ignores walls, and others until it is at rest */
} nav_plane;

/* Small, since every system reads it, and with no padding to spoil a hash. */
typedef struct nav_agent {
    fixed2 position; /* inside the grid */
    fixed radius;
    nav_body body;
    uint8_t plane; /* nav_plane */
    unsigned team : 7;
    bool ghost : 1; /* it meets walls, but no other agent */

    /* The owner sets these before a step. */
    bool firm;       /* at rest, it gives way to nobody */
    bool pinned;     /* only at rest: it is firm, and does not fall asleep */
    fixed2 intent;   /* the move that it would make alone */
    fixed remaining; /* how far it has to go, or NAV_AT_REST */

    /* A step sets these. */
    fixed2 motion;
    bool met_wall;
    bool stirred;  /* it has just been moved or put, so it wakes those that it touches */
    bool queueing; /* pressed too hard against one ahead to go on */
    int8_t detour; /* going round those that stand: ticks left, positive to the left */
} nav_agent;

/* All that a search reads of an agent, four to a cache line. */
typedef struct nav_disc {
    fixed2 centre;
    fixed radius;
    uint32_t next; /* in its bucket */
} nav_disc;

typedef struct nav_move {
    uint32_t agent;
    fixed2 by;
} nav_move;

typedef struct nav_crowd {
    const nav_grid *grid;
    ARRAY(nav_agent) agents;
    ARRAY(uint64_t) awake;  /* a bit for each agent */
    ARRAY(uint64_t) roused; /* those touched in this step */
    ARRAY(nav_move) moves;  /* of the last step: one for each agent that was awake */
    uint32_t steps;

    /* The spatial index: for each plane, square buckets that are lists of discs. */
    int32_t columns, rows;
    uint32_t *first_in_bucket;
    ARRAY(nav_disc) discs;
    fixed largest_radius;
} nav_crowd;

/* These two return false when memory runs out. The crowd borrows the grid. */
bool nav_crowd_init(nav_crowd *crowd, arena *memory, const nav_grid *grid);
bool nav_crowd_reserve(nav_crowd *crowd, arena *memory, uint32_t count);
/* Gives a copy its own storage, as base/relocate.h describes, and another grid. */
void nav_crowd_relocate(nav_crowd *crowd, arena *memory, const nav_grid *grid);

/* Replaces an agent, or adds one for which there is room if `index` is the count. Not while a
 * nav_nearby is being walked. */
void nav_crowd_set(nav_crowd *crowd, uint32_t index, nav_agent agent);

/* Puts an agent somewhere else at once. */
void nav_crowd_put(nav_crowd *crowd, uint32_t index, fixed2 position);

/* Wake an agent when it sets off. It stays awake for as long as it is under way. */
static inline void nav_crowd_wake(nav_crowd *crowd, uint32_t index) {
    crowd->awake.items[index / 64] |= UINT64_C(1) << index % 64;
}

/* The first agent from `index` on that is awake, or NAV_NO_AGENT. */
static inline uint32_t nav_next_awake(const nav_crowd *crowd, uint32_t index) {
    for (; index < crowd->agents.count; index = (index | 63) + 1) {
        const uint64_t bits = crowd->awake.items[index / 64] >> index % 64;
        if (bits) {
            return index + (uint32_t)__builtin_ctzll(bits);
        }
    }
    return NAV_NO_AGENT;
}

#define FOR_EACH_AWAKE(index, crowd)                                                               \
    for (uint32_t index = nav_next_awake(crowd, 0); (index) != NAV_NO_AGENT;                       \
         (index) = nav_next_awake(crowd, (index) + 1))

/* Moves every agent that is awake once. None is ever moved into a wall. */
void nav_crowd_step(nav_crowd *crowd);

/* Walks the agents of one plane whose discs overlap a given disc. */
typedef struct nav_nearby {
    const nav_crowd *crowd;
    fixed2 centre;
    fixed radius;
    nav_plane plane;
    int32_t left, right, top, column, row;
    uint32_t next;
} nav_nearby;

nav_nearby nav_crowd_near(const nav_crowd *crowd, nav_plane plane, fixed2 centre, fixed radius);
bool nav_nearby_next(nav_nearby *nearby, uint32_t *agent);

/* The same all at once, but no more than `room` of them. Returns how many. */
uint32_t nav_crowd_gather(const nav_crowd *crowd, nav_plane plane, fixed2 centre, fixed radius,
                          uint32_t *out, uint32_t room);

#endif
