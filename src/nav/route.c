#include "nav/route.h"

#include <string.h>

/* Within this distance of a bend, a body turns as soon as it can see the next. */
#define TURNING_DISTANCE fixed_from_int(4)

static bool last_known_point(const nav_route *route) {
    return route->next + 1 == route->count;
}

static bool needs_path(const nav_route *route, const nav_grid *grid, nav_body body, fixed2 at,
                       bool off_course) {
    if (route->count == 0 || route->revision != grid->revision) {
        return true;
    }
    const fixed2 heading_for = route->points[route->next];
    if (last_known_point(route) && !fixed2_equal(heading_for, route->end)) {
        return true;
    }
    return off_course && !nav_line_clear(grid, body, at, heading_for);
}

static nav_answer renew(nav_route *route, nav_router *router, nav_body body, fixed2 at) {
    nav_path path;
    const nav_answer answer = nav_find_path(router, body, at, route->goal, &path);
    route->next = route->count = 0;
    if (answer == NAV_FOUND) {
        route->count = MIN_OF(path.count, NAV_ROUTE_POINTS);
        memcpy(route->points, path.points, route->count * sizeof *path.points);
        route->end = path.points[path.count - 1];
        route->beyond =
            (fixed)MIN_OF(path.length - fixed2_distance(at, path.points[0]), INT32_MAX / 2);
        route->revision = router->grid->revision;
    }
    return answer;
}

nav_answer nav_route_follow(nav_route *route, nav_router *router, nav_body body, fixed2 at,
                            bool off_course) {
    if (needs_path(route, router->grid, body, at, off_course)) {
        const nav_answer answer = renew(route, router, body, at);
        if (answer != NAV_FOUND) {
            return answer;
        }
    }
    if (!last_known_point(route)) {
        const fixed2 bend = route->points[route->next], after = route->points[route->next + 1];
        if (fixed2_distance_squared(at, bend) < fixed_square(TURNING_DISTANCE) &&
            nav_line_clear(router->grid, body, at, after)) {
            route->next++;
            route->beyond -= fixed2_distance(bend, after);
        }
    }
    return NAV_FOUND;
}
