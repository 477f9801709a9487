#include "nav/route.h"

#include <string.h>

/* Within this distance of a bend, a body turns as soon as it can see the next. */
#define TURNING_DISTANCE fixed_from_int(4)

static bool last_known_point(const nav_route *route) {
    return route->next + 1 == route->count;
}

static int64_t distance_to(nav_area cells, fixed2 from) {
    const fixed2 nearest = {
        CLAMP(from.x, fixed_from_int(cells.left), fixed_from_int(cells.right + 1)),
        CLAMP(from.y, fixed_from_int(cells.bottom), fixed_from_int(cells.top + 1))};
    return fixed2_distance(from, nearest);
}

static bool known_points_clear(const nav_route *route, const nav_grid *grid, nav_body body,
                               fixed2 at) {
    for (uint32_t i = route->next; i < route->count; at = route->points[i++]) {
        if (!nav_line_clear(grid, body, at, route->points[i])) {
            return false;
        }
    }
    return true;
}

/* A change matters only if a way past it could be as short as this route. */
static bool outlives_changes(const nav_route *route, const nav_grid *grid, nav_body body,
                             fixed2 at) {
    if (!nav_remembers(grid, route->revision)) {
        return false;
    }
    const int64_t length = (int64_t)fixed2_distance(at, route->points[route->next]) + route->beyond;
    const bool falls_short = !fixed2_equal(route->end, route->goal);
    const bool all_known = fixed2_equal(route->points[route->count - 1], route->end);
    bool is_near = false;
    uint32_t revision = route->revision;
    for (nav_change change; nav_next_change(grid, &revision, &change);) {
        const nav_area felt = nav_area_grown(change.area, body.size);
        const bool on_the_way = distance_to(felt, at) + distance_to(felt, route->end) <= length;
        if (change.opens ? on_the_way || falls_short : on_the_way && !all_known) {
            return false;
        }
        is_near |= on_the_way;
    }
    return !is_near || known_points_clear(route, grid, body, at);
}

static bool needs_path(const nav_route *route, const nav_grid *grid, nav_body body, fixed2 at,
                       bool off_course) {
    if (route->count == 0 ||
        (route->revision != grid->revision && !outlives_changes(route, grid, body, at))) {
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
    route->revision = router->grid->revision;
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
