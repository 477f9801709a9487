/* Lanes: shortest routes all graze the same corners, which would put a group into single file. */
#ifndef NAV_CROWD_LANE_H
#define NAV_CROWD_LANE_H

#include "nav/route.h"

typedef struct nav_lane {
    fixed2 place; /* in the group, from its middle; at most FIXED_ONE long */
    fixed width;  /* that the group would like to take up */
} nav_lane;

/* Moves the bend that the route is heading for out from its corner, as far as walls allow. Call it
 * once for each bend. False if the bend stays. */
bool nav_take_lane(nav_route *route, const nav_grid *grid, nav_body body, fixed2 at, nav_lane lane);

#endif
