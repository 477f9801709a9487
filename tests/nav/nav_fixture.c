#include "nav/nav_fixture.h"

#include <math.h>
#include <string.h>

fixed fixed_of(double value) {
    return (fixed)lround(value * FIXED_ONE);
}

fixed2 point_at(double x, double y) {
    return (fixed2){fixed_of(x), fixed_of(y)};
}

nav_grid *open_grid(int32_t width, int32_t height) {
    nav_grid *grid = ARENA_NEW(test_memory(), nav_grid, 1);
    thaw_error error;
    assert_ok(nav_grid_init(grid, test_memory(), width, height, &error), &error);
    return grid;
}

nav_grid *grid_of_rows(const char *const *rows) {
    int32_t height = 1;
    while (rows[height]) {
        height++;
    }
    nav_grid *grid = open_grid((int32_t)strlen(rows[0]), height);
    for (int32_t y = 0; y < height; y++) {
        for (int32_t x = 0; x < grid->width; x++) {
            if (rows[y][x] == '#') {
                nav_block(grid, x, y);
            }
        }
    }
    return grid;
}

nav_grid *random_grid(uint64_t *seed, int32_t side, int count) {
    nav_grid *grid = open_grid(side, side);
    for (int i = 0; i < count; i++) {
        const uint32_t left = test_random(seed) % side, bottom = test_random(seed) % side;
        const uint32_t width = 1 + test_random(seed) % 6, height = 1 + test_random(seed) % 6;
        for (uint32_t cell = 0; cell < width * height; cell++) {
            nav_block(grid, (int32_t)(left + cell % width), (int32_t)(bottom + cell / width));
        }
    }
    return grid;
}

bool cell_blocked(const nav_grid *grid, int32_t x, int32_t y) {
    return x < 0 || y < 0 || x >= grid->width || y >= grid->height ||
           grid->covers[y * grid->width + x] > 0;
}

/* Narrows the part of a segment, from 0 to 1, that lies within `reach` of zero along some axis. */
static void clip(double from, double to, double reach, double part[2]) {
    if (from == to) {
        part[1] = fabs(from) < reach ? part[1] : -1;
        return;
    }
    const double a = (-from - reach) / (to - from), b = (-from + reach) / (to - from);
    part[0] = fmax(part[0], fmin(a, b));
    part[1] = fmin(part[1], fmax(a, b));
}

bool sweep_meets_wall(const nav_grid *grid, nav_body body, fixed grown, fixed2 from, fixed2 to) {
    const int32_t margin = body.size;
    const fixed half = body.half + grown + FIXED_HALF, reach = body.reach + 2 * grown + FIXED_ONE;
    const fixed2 low = {MIN_OF(from.x, to.x), MIN_OF(from.y, to.y)};
    const fixed2 high = {MAX_OF(from.x, to.x), MAX_OF(from.y, to.y)};
    for (int32_t y = fixed_floor(low.y) - margin; y <= fixed_floor(high.y) + margin; y++) {
        for (int32_t x = fixed_floor(low.x) - margin; x <= fixed_floor(high.x) + margin; x++) {
            if (!cell_blocked(grid, x, y)) {
                continue;
            }
            const fixed2 middle = point_at(x + 0.5, y + 0.5);
            const fixed2 a = fixed2_sub(from, middle), b = fixed2_sub(to, middle);
            double part[2] = {0, 1};
            clip(a.x, b.x, half, part);
            clip(a.y, b.y, half, part);
            clip(a.x + a.y, b.x + b.y, reach, part);
            clip(a.x - a.y, b.x - b.y, reach, part);
            if (part[0] < part[1]) {
                return true;
            }
        }
    }
    return false;
}

void assert_path_is_clear(const nav_grid *grid, nav_body body, fixed2 from, const nav_path *path) {
    for (uint32_t i = 0; i < path->count; i++) {
        assert_false(sweep_meets_wall(grid, body, -2, from, path->points[i]));
        from = path->points[i];
    }
}
