#include "nav/crowd_lane.h"

enum {
    NARROWEST_SHIFT = FIXED_ONE / 4
};

static fixed2 unit_vector(fixed2 v) {
    return fixed2_scale(v, FIXED_ONE, MAX_OF(fixed2_length(v), 1));
}

bool nav_take_lane(nav_route *route, const nav_grid *grid, nav_body body, fixed2 at,
                   nav_lane lane) {
    fixed2 *points = route->points;
    /* An outer lane may see past a bend that the inner ones need. */
    while (route->next + 1 < route->count &&
           nav_line_clear(grid, body, at, points[route->next + 1])) {
        route->beyond -= fixed2_distance(points[route->next], points[route->next + 1]);
        route->next++;
    }
    if (route->next + 1 >= route->count) {
        return false;
    }
    const fixed2 bend = points[route->next], after = points[route->next + 1];
    const fixed2 in = unit_vector(fixed2_sub(bend, at)), out = unit_vector(fixed2_sub(after, bend));
    const fixed2 through = unit_vector(fixed2_add(in, out));
    const fixed2 outward = fixed2_cross(in, out) > 0 ? (fixed2){through.y, -through.x}
                                                     : (fixed2){-through.y, through.x};
    const fixed share = (FIXED_ONE + (fixed)(fixed2_dot(lane.place, outward) / FIXED_ONE)) / 2;
    for (fixed shift = fixed_mul(lane.width, share); shift >= NARROWEST_SHIFT; shift /= 2) {
        const fixed2 moved = fixed2_add(bend, fixed2_scale(outward, shift, FIXED_ONE));
        if (nav_line_clear(grid, body, bend, moved) && nav_line_clear(grid, body, at, moved) &&
            nav_line_clear(grid, body, moved, after)) {
            route->beyond += fixed2_distance(moved, after) - fixed2_distance(bend, after);
            points[route->next] = moved;
            return true;
        }
    }
    return false;
}
