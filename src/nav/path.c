#include "thaw/path.h"

#include <math.h>
#include <time.h>

#include "nav/router.h"
#include "nav/scenario.h"

struct thaw_router {
    arena memory;
    nav_grid grid;
    nav_router router;
    ARRAY(thaw_point) points;
};

static bool copy_cells(const thaw_router_desc *desc, arena *memory, nav_grid *grid,
                       thaw_error *error) {
    if (!desc->cells) {
        return FAIL(error, THAW_ERROR_ARGUMENT, NOWHERE, "a router needs cells or a file");
    }
    if (!nav_grid_init(grid, memory, (int32_t)desc->width, (int32_t)desc->height, error)) {
        return false;
    }
    for (int32_t i = 0; i < grid->width * grid->height; i++) {
        if (desc->cells[i] == 0) {
            nav_block(grid, i % grid->width, i / grid->width);
        }
    }
    return true;
}

thaw_router *thaw_router_open(const thaw_router_desc *desc, thaw_error *error) {
    thaw_router_desc ours;
    arena memory = {0};
    nav_grid grid;
    const bool loaded = desc_copy(&ours, sizeof ours, desc, error) &&
                        (ours.file ? nav_read_map(ours.file, &memory, &grid, error)
                                   : copy_cells(&ours, &memory, &grid, error));
    thaw_router *router = loaded ? ARENA_NEW(&memory, thaw_router, 1) : NULL;
    if (!router) {
        if (loaded) {
            fail_memory(error);
        }
        arena_free(&memory);
        return NULL;
    }
    *router = (thaw_router){memory, grid, .router = {&router->grid, NAV_UNLIMITED}};
    return router;
}

void thaw_router_free(thaw_router *router) {
    if (router) {
        nav_router_free(&router->router);
        arena_free(&router->memory);
    }
}

static bool place_point(const nav_grid *grid, thaw_point point, double radius, fixed2 *out,
                        thaw_error *error) {
    if (!(point.x >= 0 && point.y >= 0 && point.x <= grid->width && point.y <= grid->height)) {
        return FAIL(error, THAW_ERROR_ARGUMENT, NOWHERE,
                    "the point %g, %g is off the map, which is %d by %d cells", point.x, point.y,
                    grid->width, grid->height);
    }
    *out = nav_clamp(
        grid, (fixed2){(fixed)lround(point.x * FIXED_ONE), (fixed)lround(point.y * FIXED_ONE)});
    /* Even a point has some width here, so on the edge of a wall it steps into its own cell. */
    const nav_body dot = nav_body_of(0);
    if (radius == 0 && !nav_fits(grid, dot, *out)) {
        const fixed2 low = {out->x & -FIXED_ONE, out->y & -FIXED_ONE};
        *out = (fixed2){CLAMP(out->x, low.x + dot.half, low.x + FIXED_ONE - dot.half),
                        CLAMP(out->y, low.y + dot.half, low.y + FIXED_ONE - dot.half)};
    }
    return true;
}

static bool ends_at(const nav_path *path, fixed2 goal) {
    return fixed2_equal(path->points[path->count - 1], goal);
}

bool thaw_router_find(thaw_router *router, thaw_point from, thaw_point to, double radius,
                      thaw_path *out, thaw_error *error) {
    *out = (thaw_path){0};
    if (!(radius >= 0 && 2 * radius <= NAV_LARGEST_SIZE)) {
        return FAIL(error, THAW_ERROR_ARGUMENT, NOWHERE, "the radius must be 0 to %d, not %g",
                    NAV_LARGEST_SIZE / 2, radius);
    }
    const nav_body body = nav_body_of((fixed)lround(radius * FIXED_ONE));
    fixed2 start, goal;
    if (!place_point(&router->grid, from, radius, &start, error) ||
        !place_point(&router->grid, to, radius, &goal, error) ||
        !nav_router_prepare(&router->router, body, error)) {
        return false;
    }
    nav_path path;
    if (nav_find_path(&router->router, body, start, goal, &path) != NAV_FOUND) {
        return true;
    }
    if (!ARRAY_RESERVE(&router->memory, &router->points, path.count + 1)) {
        return fail_memory(error);
    }
    for (uint32_t i = 0; i <= path.count; i++) {
        const fixed2 point = i == 0 ? start : path.points[i - 1];
        router->points.items[i] = (thaw_point){fixed_to_double(point.x), fixed_to_double(point.y)};
    }
    *out = (thaw_path){ends_at(&path, goal), (double)path.length / FIXED_ONE, path.count + 1,
                       router->points.items};
    return true;
}

static double processor_microseconds(void) {
    struct timespec now = {0};
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (double)now.tv_sec * 1e6 + (double)now.tv_nsec / 1e3;
}

static thaw_path_score score(nav_router *router, nav_body body, const nav_scenario *scenario) {
    thaw_path_score total = {.queries = scenario->queries.count};
    double ratios = 0;
    const double began = processor_microseconds();
    for (size_t i = 0; i < total.queries; i++) {
        const nav_query *query = &scenario->queries.items[i];
        nav_path path;
        if (nav_find_path(router, body, query->from, query->to, &path) == NAV_FOUND &&
            ends_at(&path, query->to)) {
            total.found++;
            ratios += query->best > 0 ? (double)path.length / FIXED_ONE / (double)query->best : 1;
        }
    }
    total.us_per_query = (processor_microseconds() - began) / (double)total.queries;
    total.mean_length_ratio = total.found ? ratios / (double)total.found : 0;
    return total;
}

bool thaw_path_score_file(const char *path, thaw_path_score *out, thaw_error *error) {
    arena memory = {0};
    nav_scenario scenario;
    nav_router router = {.grid = &scenario.grid, .steps = NAV_UNLIMITED};
    const nav_body body = nav_body_of(0);
    const bool ready = nav_read_scenario(path, &memory, &scenario, error) &&
                       nav_router_prepare(&router, body, error);
    if (ready) {
        *out = score(&router, body, &scenario);
    }
    nav_router_free(&router);
    arena_free(&memory);
    return ready;
}
