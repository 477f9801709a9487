#include "nav/spiral.h"

nav_spiral nav_spiral_around(const nav_grid *grid, fixed2 centre, fixed spacing) {
    const fixed2 extent = {fixed_from_int(grid->width), fixed_from_int(grid->height)};
    const fixed2 farthest = {MAX_OF(centre.x, extent.x - centre.x),
                             MAX_OF(centre.y, extent.y - centre.y)};
    return (nav_spiral){.centre = centre,
                        .spacing = spacing,
                        .extent = extent,
                        .last_ring = fixed2_length(farthest) / spacing};
}

/* The first column of `row` that is at least `distance` from the centre. */
static int32_t column_at(int64_t distance, int64_t row) {
    return distance == row ? 0 : (int32_t)integer_sqrt(distance * distance - row * row - 1) + 1;
}

/* Moves on within the quarter where row and column are not negative. */
static void advance(nav_spiral *spiral) {
    if (spiral->column++ < spiral->last_column) {
        return;
    }
    if (spiral->row++ == spiral->ring) {
        spiral->ring++;
        spiral->row = 0;
    }
    spiral->column = column_at(spiral->ring, spiral->row);
    spiral->last_column = column_at(spiral->ring + 1, spiral->row) - 1;
}

bool nav_spiral_next(nav_spiral *spiral, fixed2 *out) {
    for (;;) {
        if (spiral->mirror == 4) {
            spiral->mirror = 0;
            advance(spiral);
        }
        if (spiral->ring > spiral->last_ring) {
            return false;
        }
        const bool flip_x = spiral->mirror & 1, flip_y = spiral->mirror & 2;
        spiral->mirror++;
        if ((flip_x && spiral->column == 0) || (flip_y && spiral->row == 0)) {
            continue;
        }
        out->x = spiral->centre.x + (flip_x ? -spiral->column : spiral->column) * spiral->spacing;
        out->y = spiral->centre.y + (flip_y ? -spiral->row : spiral->row) * spiral->spacing;
        if (out->x >= 0 && out->y >= 0 && out->x < spiral->extent.x && out->y < spiral->extent.y) {
            return true;
        }
    }
}
