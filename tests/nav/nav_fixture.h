/* Grids for tests, and a check of paths that shares no code with the router. */
#ifndef NAV_NAV_FIXTURE_H
#define NAV_NAV_FIXTURE_H

#include "nav/router.h"
#include "support/test.h"

fixed fixed_of(double value);
fixed2 point_at(double x, double y);

nav_grid *open_grid(int32_t width, int32_t height);
/* '#' is blocked, and the first row is y = 0. The list ends in NULL. */
nav_grid *grid_of_rows(const char *const *rows);
#define GRID_OF(...) grid_of_rows((const char *const[]){__VA_ARGS__, NULL})
/* Strewn with `count` blocked rectangles. */
nav_grid *random_grid(uint64_t *seed, int32_t side, int count);

bool cell_blocked(const nav_grid *grid, int32_t x, int32_t y);
/* Whether the body, moved along the segment, meets a blocked cell. `grown` is added all round it,
 * to allow one way or the other for the rounding of a line to fixed point. */
bool sweep_meets_wall(const nav_grid *grid, nav_body body, fixed grown, fixed2 from, fixed2 to);
void assert_path_is_clear(const nav_grid *grid, nav_body body, fixed2 from, const nav_path *path);

#endif
