/* The ground's shape: cliff faces, the void, sunlight from the upper left, and water. */
#include <math.h>

#include "base/limits.h"
#include "sc2/map/ground.h"
#include "sc2/map/overview/painter.h"

static const float sun_slope = 1.9F; /* how far a shadow falls over a cell's diagonal */

/* A height for each pixel. */
typedef struct relief {
    const painter *work;
    float *heights;
    uint8_t *cliff_sets; /* of each cliff tile */
    uint32_t tiles_across;
} relief;

static float ease(float from, float to, float value) {
    const float t = saturate((value - from) / (to - from));
    return t * t * (3 - 2 * t);
}

static bool tile_has_ramp(const painter *work, uint32_t left, uint32_t bottom) {
    const map_terrain *terrain = work->terrain;
    for (uint32_t i = 0; i < CLIFF_TILE_SIDE * CLIFF_TILE_SIDE; i++) {
        const uint32_t x = MIN_OF(left + i % 2, terrain->width - 1);
        const uint32_t y = MIN_OF(bottom + i / 2, terrain->height - 1);
        if (work->ground_kinds[y * terrain->width + x] == GROUND_RAMP) {
            return true;
        }
    }
    return false;
}

typedef struct ground_point {
    float height;
    float face, abyss; /* how much of it is a cliff's face, and the void */
} ground_point;

/* The height map steps squarely at a cliff, where the game lays a model over it. This rounds the
 * step off between the corners of its tile. */
static ground_point ground_at(const painter *work, float x, float y) {
    const map_terrain *terrain = work->terrain;
    const uint32_t left = (uint32_t)x & ~1U;
    const uint32_t bottom = (uint32_t)y & ~1U;
    uint32_t levels[4];
    uint32_t top_level = 0;
    uint32_t low_level = UINT32_MAX;
    for (uint32_t i = 0; i < 4; i++) {
        levels[i] = terrain_level(terrain, left + (i & 1) * 2, bottom + (i & 2));
        top_level = MAX_OF(top_level, levels[i]);
        low_level = MIN_OF(low_level, levels[i]);
    }
    if (top_level == low_level || tile_has_ramp(work, left, bottom)) {
        const float height = terrain_height_at(terrain, x, y);
        const uint8_t kind = work->ground_kinds[(uint32_t)y * terrain->width + (uint32_t)x];
        /* Contour lines make treads, so that a ramp reads as one whichever way it faces. */
        const float face = kind == GROUND_RAMP_WALL ? 0.6F
                           : kind == GROUND_RAMP    ? 0.42F * powf(sinf(height * 7.85F), 4)
                                                    : 0;
        return (ground_point){height, face, top_level == 0};
    }
    const float across = (x - (float)left) / CLIFF_TILE_SIDE;
    const float up = (y - (float)bottom) / CLIFF_TILE_SIDE;
    float shares[2] = {1e-6F, 1e-6F}; /* of the lower corners, and of the highest */
    float heights[2] = {0};
    for (uint32_t i = 0; i < 4; i++) {
        const float share = (i & 1 ? across : 1 - across) * (i & 2 ? up : 1 - up);
        shares[levels[i] == top_level] += share;
        heights[levels[i] == top_level] +=
            share *
            terrain_height_at(terrain, (float)(left + (i & 1) * 2), (float)(bottom + (i & 2)));
    }
    const float climbed = ease(0.05F, 0.62F, shares[1]);
    return (ground_point){heights[0] / shares[0] * (1 - climbed) + heights[1] / shares[1] * climbed,
                          ease(0.02F, 0.14F, shares[1]) * (1 - ease(0.52F, 0.62F, shares[1])),
                          low_level == 0 ? 1 - climbed : 0};
}

static rgba cliff_color(const relief *shape, float x, float y) {
    const uint32_t tile =
        (uint32_t)y / CLIFF_TILE_SIDE * shape->tiles_across + (uint32_t)x / CLIFF_TILE_SIDE;
    const cliff_look *look = &shape->work->look.cliffs[shape->cliff_sets[tile]];
    return color_lit(look->color,
                     0.72F + (look->built ? 0 : 0.22F * overview_noise(x * 2.7F, y * 2.7F)));
}

static void raise_ground(const relief *shape) {
    const painter *work = shape->work;
    const canvas *paper = &work->paper;
    for (uint32_t row = 0; row < paper->picture.height; row++) {
        const float y = canvas_y(paper, row);
        for (uint32_t column = 0; column < paper->picture.width; column++) {
            const float x = canvas_x(paper, column);
            const ground_point ground = ground_at(work, x, y);
            rgba *pixel = image_pixel(&paper->picture, column, row);
            if (ground.face > 0) {
                *pixel = color_over(*pixel, cliff_color(shape, x, y), ground.face);
            }
            *pixel = color_over(*pixel, work->look.haze, 0.82F * ground.abyss);
            shape->heights[(size_t)row * paper->picture.width + column] = ground.height;
        }
    }
}

/* Gives the number of pixels that it went over. */
static size_t flood(const relief *shape, const water_area *area, const water_look *look) {
    const canvas *paper = &shape->work->paper;
    const canvas_box box = canvas_clip(paper, area->left, area->bottom, area->right, area->top);
    for (uint32_t row = box.top; row < box.bottom; row++) {
        for (uint32_t column = box.left; column < box.right; column++) {
            float *height = &shape->heights[(size_t)row * paper->picture.width + column];
            const float depth = look->height - *height;
            if (depth > 0) {
                const float ripple =
                    overview_noise(canvas_x(paper, column) * 0.8F, canvas_y(paper, row) * 2.2F);
                rgba *pixel = image_pixel(&paper->picture, column, row);
                *pixel = color_over(
                    *pixel,
                    color_lit(look->color, 1.2F - 0.3F * saturate(depth / 3) + 0.04F * ripple),
                    saturate(depth * 6) * (0.55F + 0.3F * depth));
                *height = look->height;
            }
        }
    }
    return box.right > box.left && box.bottom > box.top
               ? (size_t)(box.right - box.left) * (box.bottom - box.top)
               : 0;
}

/* The level of the ground that is neither lightened nor darkened. */
static float usual_height(const painter *work) {
    const map_terrain *terrain = work->terrain;
    double sum = 0;
    uint32_t count = 0;
    for (uint32_t i = 0; i < (terrain->width + 1) * (terrain->height + 1); i++) {
        if (terrain->height_map.samples[i].level > 0) {
            sum += terrain->heights[i];
            count++;
        }
    }
    return count ? (float)(sum / count) : 0;
}

/* `shade` has a number for each diagonal: the height below which the last row lay in shadow. */
static void light_ground(const relief *shape, float *shade) {
    const image *picture = &shape->work->paper.picture;
    const float scale = (float)shape->work->paper.scale;
    const float usual = usual_height(shape->work);
    for (uint32_t row = 0; row < picture->height; row++) {
        const float *here = &shape->heights[(size_t)row * picture->width];
        const float *above = row > 0 ? here - picture->width : here;
        const float *below = row + 1 < picture->height ? here + picture->width : here;
        for (uint32_t x = 0; x < picture->width; x++) {
            const float east =
                (here[MIN_OF(x + 1, picture->width - 1)] - here[x - (x > 0)]) * scale / 2;
            const float south = (below[x] - above[x]) * scale / 2;
            const float sun = (1 + 0.55F * (east + south)) / sqrtf(1 + east * east + south * south);
            float *ceiling = &shade[x + picture->height - 1 - row];
            *ceiling = row && x ? MAX_OF(*ceiling - sun_slope / scale, here[x]) : here[x];
            const float shadow = saturate((*ceiling - here[x]) * 1.2F);
            const float lift = 1 + 0.3F * CLAMP((here[x] - usual) / 6, -1, 0.6F);
            rgba *pixel = image_pixel(picture, x, row);
            *pixel =
                color_lit(*pixel, lift * (0.48F + 0.52F * MAX_OF(sun, 0) * (1 - 0.7F * shadow)));
        }
    }
}

bool paint_relief(const painter *work, arena *scratch) {
    const map_terrain *terrain = work->terrain;
    const image *picture = &work->paper.picture;
    const uint32_t tiles_across = (terrain->width + 1) / CLIFF_TILE_SIDE;
    const uint32_t tiles = tiles_across * ((terrain->height + 1) / CLIFF_TILE_SIDE);
    const relief shape = {work, ARENA_NEW(scratch, float, (size_t)picture->width * picture->height),
                          ARENA_NEW(scratch, uint8_t, tiles), tiles_across};
    float *shade = ARENA_NEW(scratch, float, picture->width + picture->height);
    if (!shape.heights || !shape.cliff_sets || !shade) {
        return false;
    }
    for (uint32_t i = 0; i < terrain->description.cliff_tiles.count; i++) {
        const cliff_tile *tile = &terrain->description.cliff_tiles.items[i];
        if (tile->index < tiles) {
            shape.cliff_sets[tile->index] = (uint8_t)tile->cliff_set;
        }
    }
    raise_ground(&shape);
    const size_t most =
        (size_t)work->paper.picture.width * work->paper.picture.height * LIMIT_WATER_OVERLAP;
    for (size_t i = 0, flooded = 0; i < terrain->water.areas.count && flooded < most; i++) {
        flooded += flood(&shape, &terrain->water.areas.items[i], &work->look.waters[i]);
    }
    light_ground(&shape, shade);
    return true;
}
