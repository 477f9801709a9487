/* The one router: any-angle paths over a grid, for a body of any radius.
 *
 * Only nav_router_prepare allocates. Work is counted in steps, never in time. */
#ifndef NAV_ROUTER_H
#define NAV_ROUTER_H

#include "nav/grid.h"

#define NAV_UNLIMITED INT64_MAX

/* Set `grid` and `steps` and zero the rest. It borrows the grid. */
typedef struct nav_router {
    const nav_grid *grid;
    int64_t steps; /* what is left of the budget; the owner refills it */
    struct nav_layer *layers[NAV_LARGEST_SIZE];
    fixed2 direct; /* the only point of a straight path */
} nav_router;

void nav_router_free(nav_router *router);
/* Overwrites `copy`, which gives the same answers after the same steps on `grid`, a copy of the
 * original's. Either may be freed first. Even where memory runs out, `copy` can be freed. */
bool nav_router_copy(nav_router *copy, const nav_router *from, const nav_grid *grid);

/* Makes ready for bodies of this size on the grid as it now is. Costs nothing if it already is,
 * and after a change to the grid it repairs only what that touches. */
bool nav_router_prepare(nav_router *router, nav_body body, thaw_error *error);

/* Whether a prepared body can get from one point, where it fits, to the other. */
bool nav_connected(const nav_router *router, nav_body body, fixed2 from, fixed2 to);

typedef enum nav_answer {
    NAV_FOUND,
    NAV_PENDING,  /* out of steps, or not prepared: ask again */
    NAV_STRANDED, /* the body stands in a wall */
} nav_answer;

typedef struct nav_path {
    const fixed2 *points; /* after the start, up to the end; they last until the next question */
    uint32_t count;       /* at least 1 */
    int64_t length;       /* in fixed point */
} nav_path;

/* The path ends at `goal`, or else at the nearest point to it that the body can reach. */
nav_answer nav_find_path(nav_router *router, nav_body body, fixed2 from, fixed2 goal,
                         nav_path *out);

#endif
