/* One body's progress toward a goal: the next few bends of its path, renewed as it goes.
 *
 * A route is plain numbers, so it can be copied and hashed. */
#ifndef NAV_ROUTE_H
#define NAV_ROUTE_H

#include "nav/router.h"

enum {
    NAV_ROUTE_POINTS = 6
};

typedef struct nav_route {
    fixed2 goal; /* as asked for */
    fixed2 end;  /* the nearest that can be reached, once there are points */
    fixed2 points[NAV_ROUTE_POINTS];
    uint32_t next, count; /* no points: there is no path yet */
    fixed beyond;         /* the path's length after points[next] */
    uint32_t revision;    /* of the grid that it is known to suit */
} nav_route;

static inline nav_route nav_route_to(fixed2 goal) {
    return (nav_route){.goal = goal, .end = goal};
}

/* After NAV_FOUND, points[next] is where to head. Otherwise the body must stay where it is.
 * `off_course` says that it has met a wall since the last call, and may have lost its way. */
nav_answer nav_route_follow(nav_route *route, nav_router *router, nav_body body, fixed2 at,
                            bool off_course);

#endif
