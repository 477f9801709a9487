#include "sc2/map/ground.h"

#include <stdlib.h>

#include "base/limits.h"
#include "sc2/map/cell_parts.h"

enum {
    ROOT_TWO = 5793, /* in fixed point */
    RAMP_REACH = 4,  /* steps from a ramp's centre to its top, and to its foot */
    PATTERN_COLUMNS = 5,
    STEEPEST_STEP = 3 * CLIFF_RAMP_STEP, /* at the top of a straight ramp */
};

/* One edge of a ramp, top first: 'r' is ramp and '#' wall. Column 0 lies one step inside the edge
 * of the slope's box, and stands for everything further in. A step is half a cell along an axis,
 * or half a cell's diagonal; only some steps land on the centre of a cell. */
static const char ramp_patterns[2][2 * RAMP_REACH + 1][PATTERN_COLUMNS + 1] = {
    {
        "     ", /* straight */
        "rrr##",
        "rrr##",
        "rrr##",
        "rrr##",
        "rrr##",
        "rrr##",
        "rrr##",
        "     ",
    },
    {
        "r    ", /* diagonal */
        "rr   ",
        "r##  ",
        "r### ",
        "r### ",
        "r### ",
        "r##  ",
        "r#   ",
        "r    ",
    },
};

static uint32_t far_corner(uint32_t cell) {
    return cell % 2 ? cell - 1 : cell + 2;
}

/* A cliff is a band on the low side of a step, which turns its corners on the diagonal. */
static uint8_t cliff_parts(const map_terrain *terrain, uint32_t x, uint32_t y) {
    const uint32_t own = terrain_level(terrain, near_corner(x), near_corner(y));
    const uint32_t along_x = terrain_level(terrain, far_corner(x), near_corner(y));
    const uint32_t along_y = terrain_level(terrain, near_corner(x), far_corner(y));
    const uint32_t across = terrain_level(terrain, far_corner(x), far_corner(y));
    const uint32_t higher = MAX_OF(along_x, along_y);
    const uint32_t lower = MIN_OF(along_x, along_y);
    const bool right = x % 2;
    const bool top = y % 2;
    if (own == 0) {
        return WHOLE_CELL;
    }
    if (higher == own) {
        return 0;
    }
    if (higher < own) { /* an outer corner of high ground, unless it meets another */
        return across == own ? 0 : half_cell(!right, !top);
    }
    if (lower > own) { /* an inner corner */
        return half_cell(right, top);
    }
    if (lower == own && across < higher) {
        /* Beside an outer corner. */
        return along_x > own ? half_cell(!right, top) : half_cell(right, !top);
    }
    return WHOLE_CELL;
}

uint8_t ground_closed_parts(const map_terrain *terrain, uint32_t x, uint32_t y, ground_kind kind) {
    return kind == GROUND_CLIFF       ? cliff_parts(terrain, x, y)
           : kind == GROUND_RAMP_WALL ? WHOLE_CELL
                                      : 0;
}

static int32_t round_to_int(int64_t value) {
    return (int32_t)((value + FIXED_HALF) >> FIXED_BITS);
}

static int32_t sign_of(fixed component) {
    return (component > FIXED_HALF) - (component < -FIXED_HALF);
}

static int32_t length_in_steps(fixed length, bool diagonal) {
    return round_to_int((int64_t)length * (diagonal ? ROOT_TWO : 2 * FIXED_ONE) >> FIXED_BITS);
}

static void stamp_ramp(const map_terrain *terrain, const ramp_box *slope, uint8_t *kinds) {
    const int32_t up_x = sign_of(slope->up[0]);
    const int32_t up_y = sign_of(slope->up[1]);
    const bool diagonal = up_x && up_y;
    const int32_t edge = length_in_steps(slope->width, diagonal);
    if (length_in_steps(slope->height, diagonal) != RAMP_REACH || edge > 2 * LIMIT_MAP_SIDE) {
        return;
    }
    const int32_t side = edge + PATTERN_COLUMNS - 2;
    for (int32_t along = -RAMP_REACH; along <= RAMP_REACH; along++) {
        const char *row = ramp_patterns[diagonal][RAMP_REACH - along];
        for (int32_t across = -side; across <= side; across++) {
            const int32_t half_x =
                2 * round_to_int(slope->center[0]) + along * up_x + across * up_y;
            const int32_t half_y =
                2 * round_to_int(slope->center[1]) + along * up_y - across * up_x;
            const uint32_t x = (uint32_t)(half_x >> 1);
            const uint32_t y = (uint32_t)(half_y >> 1);
            const char mark = row[MAX_OF(abs(across) - edge + 1, 0)];
            if ((half_x & half_y & 1) && x < terrain->width && y < terrain->height && mark != ' ') {
                uint8_t *kind = &kinds[y * terrain->width + x];
                *kind = mark == '#' ? GROUND_RAMP_WALL : MAX_OF(*kind, GROUND_RAMP);
            }
        }
    }
}

/* For a ramp that is in the cliff levels but not in the list: it goes wherever no step is steep. */
static void follow_unlisted_ramp(const map_terrain *terrain, uint32_t x, uint32_t y,
                                 uint8_t *kinds) {
    const uint32_t width = terrain->width;
    const uint16_t *cell = &terrain->cliffs.cells[y * width + x];
    const uint16_t sides[] = {
        x > 0 ? cell[-1] : *cell,
        x + 1 < width ? cell[1] : *cell,
        y > 0 ? *(cell - width) : *cell,
        y + 1 < terrain->height ? cell[width] : *cell,
    };
    bool is_steep = false;
    for (size_t i = 0; i < COUNT_OF(sides); i++) {
        is_steep = is_steep || abs(sides[i] - *cell) > STEEPEST_STEP;
    }
    kinds[y * width + x] = is_steep ? GROUND_RAMP_WALL : GROUND_RAMP;
}

void ground_classify(const map_terrain *terrain, uint8_t *kinds) {
    for (uint32_t y = 0; y < terrain->height; y++) {
        for (uint32_t x = 0; x < terrain->width; x++) {
            kinds[y * terrain->width + x] = cliff_parts(terrain, x, y) ? GROUND_CLIFF : GROUND_FLAT;
        }
    }
    for (uint32_t i = 0; i < terrain->description.ramps.count; i++) {
        stamp_ramp(terrain, &terrain->description.ramps.items[i].middle, kinds);
    }
    for (uint32_t i = 0; i < terrain->width * terrain->height; i++) {
        if (kinds[i] < GROUND_RAMP && cliff_is_ramp(terrain->cliffs.cells[i])) {
            follow_unlisted_ramp(terrain, i % terrain->width, i / terrain->width, kinds);
        }
    }
}
