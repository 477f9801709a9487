/* The surface that flyers keep their height above. It rises well before a cliff does, so that
 * nothing in the air jumps where the ground does. */
#include <math.h>

#include "sc2/actor/messenger/state.h"
#include "sc2/map/terrain.h"

enum {
    NODE_SPACING = 4, /* cells */
    CLIFF_STEP = 2,
};

static float highest_around(const map_terrain *terrain, int column, int row) {
    float highest = -INFINITY;
    for (int y = (row - 1) * NODE_SPACING; y <= (row + 1) * NODE_SPACING; y += CLIFF_STEP) {
        for (int x = (column - 1) * NODE_SPACING; x <= (column + 1) * NODE_SPACING;
             x += CLIFF_STEP) {
            highest = fmaxf(highest, terrain_height_at(terrain, (float)x, (float)y));
        }
    }
    return highest;
}

bool airspace_init(airspace *air, arena *memory, const map_terrain *terrain) {
    air->columns = (int)terrain->width / NODE_SPACING + 1;
    air->rows = (int)terrain->height / NODE_SPACING + 1;
    air->nodes = ARENA_NEW(memory, float, (size_t)air->columns * air->rows);
    for (int i = 0; air->nodes && i < air->columns * air->rows; i++) {
        air->nodes[i] = highest_around(terrain, i % air->columns, i / air->columns);
    }
    return air->nodes != NULL;
}

/* Of the four nodes around a point, for a cubic B-spline. Returns the first node. */
static int find_weights(float cells, float weights[4]) {
    const float along = cells / NODE_SPACING, t = along - floorf(along), s = 1 - t;
    weights[0] = s * s * s / 6;
    weights[1] = (3 * t * t * t - 6 * t * t + 4) / 6;
    weights[2] = (3 * s * s * s - 6 * s * s + 4) / 6;
    weights[3] = t * t * t / 6;
    return (int)floorf(along) - 1;
}

float airspace_floor_at(const airspace *air, float x, float y) {
    float across[4], up[4], sum = 0;
    const int left = find_weights(x, across), bottom = find_weights(y, up);
    for (int j = 0; j < 4; j++) {
        const int row = CLAMP(bottom + j, 0, air->rows - 1);
        for (int i = 0; i < 4; i++) {
            const int column = CLAMP(left + i, 0, air->columns - 1);
            sum += across[i] * up[j] * air->nodes[row * air->columns + column];
        }
    }
    return sum;
}
