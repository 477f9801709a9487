/* Round bodies that move together: they queue, step round each other, push apart and settle.
 *
 * Of two that are under way, the one with less far to go has right of way. That order is total, so
 * the front of a jam always moves. One at rest gives way to its own team and to nobody else. */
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

/* Every member is 32 bits wide, so there is no padding to spoil a hash. */
typedef struct nav_agent {
    fixed2 position; /* inside the grid */
    fixed radius;
    nav_plane plane;
    uint32_t team;
    nav_body body;

    /* The owner sets these before a step. */
    fixed2 intent;   /* the move that it would make alone */
    fixed remaining; /* how far it has to go, or NAV_AT_REST */
    uint32_t firm;   /* at rest, it gives way to nobody */

    /* A step sets these. */
    fixed2 motion;
    uint32_t met_wall;
} nav_agent;

typedef struct nav_crowd {
    const nav_grid *grid;
    ARRAY(nav_agent) agents;
    ARRAY(fixed2) moves; /* scratch */

    /* The spatial index: square buckets, each a list of agents. */
    int32_t columns, rows;
    uint32_t *first_in_bucket;
    ARRAY(uint32_t) next_in_bucket;
    fixed largest_radius;
} nav_crowd;

/* These two return false when memory runs out. The crowd borrows the grid. */
bool nav_crowd_init(nav_crowd *crowd, arena *memory, const nav_grid *grid);
bool nav_crowd_reserve(nav_crowd *crowd, arena *memory, uint32_t count);

/* Replaces an agent, or adds one for which there is room if `index` is the count. Not while a
 * nav_nearby is being walked. */
void nav_crowd_set(nav_crowd *crowd, uint32_t index, nav_agent agent);

/* Puts an agent somewhere else at once. */
void nav_crowd_put(nav_crowd *crowd, uint32_t index, fixed2 position);

/* Moves every agent once. None is ever moved into a wall. */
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

#endif
