/* The ground's colour: the texture layers, each with a grain or with seams. */
#include <math.h>

#include "sc2/map/overview/painter.h"

static const struct finish {
    float grain;
    float seam_x, seam_y; /* seams in a cell; 0 for none */
} finishes[] = {
    [PATTERN_SOIL] = {0.06F},
    [PATTERN_GRASS] = {0.11F},
    [PATTERN_DUNES] = {0.03F},
    [PATTERN_ROCK] = {0.14F},
    [PATTERN_CRACKS] = {0.10F},
    [PATTERN_TILES] = {0.03F, 0.5F, 0.5F},
    [PATTERN_BRICKS] = {0.06F, 0.5F, 1},
    [PATTERN_PANELS] = {0.02F, 0.25F, 0.5F},
    [PATTERN_GRATING] = {0.02F, 1, 1},
};

static float lattice(uint32_t x, uint32_t y) {
    uint32_t hash = x * 0x9e3779b1U ^ y * 0x85ebca6bU;
    hash = (hash ^ hash >> 15) * 0x2c1b3c6dU;
    return (float)(hash >> 16) / 0x8000 - 1;
}

float overview_noise(float x, float y) {
    const uint32_t column = (uint32_t)x;
    const uint32_t row = (uint32_t)y;
    const float across = x - (float)column;
    const float up = y - (float)row;
    const float low = lattice(column, row) * (1 - across) + lattice(column + 1, row) * across;
    const float high =
        lattice(column, row + 1) * (1 - across) + lattice(column + 1, row + 1) * across;
    return low + (high - low) * up;
}

/* How much of a pixel the nearest seam covers. */
static float seam_cover(float at, float seams_in_cell, float scale) {
    const float seams = at * seams_in_cell;
    const float pixels_away = (seams - (float)(int)seams) / seams_in_cell * scale;
    return pixels_away < MAX_OF(scale / 8, 1) ? saturate(scale / 8) : 0;
}

static rgba blend_layers(const texture_look *layers, const uint8_t *weights, float x, float y,
                         float scale) {
    const float grain =
        0.6F * overview_noise(x * 3.1F, y * 3.1F) + 0.5F * overview_noise(x * 0.9F, y * 0.9F);
    float red = 0, green = 0, blue = 0, total = 0;
    for (int i = 0; i < MASK_LAYERS; i++) {
        if (weights[i] == 0) {
            continue;
        }
        const struct finish *finish = &finishes[layers[i].pattern];
        const float seam = finish->seam_x > 0 ? fmaxf(seam_cover(x, finish->seam_x, scale),
                                                      seam_cover(y, finish->seam_y, scale))
                                              : 0;
        const float share = (float)weights[i] * (1 + finish->grain * grain - 0.1F * seam);
        red += share * (float)layers[i].color.r;
        green += share * (float)layers[i].color.g;
        blue += share * (float)layers[i].color.b;
        total += (float)weights[i];
    }
    return total > 0 ? (rgba){(uint8_t)MIN_OF(red / total, UINT8_MAX),
                              (uint8_t)MIN_OF(green / total, UINT8_MAX),
                              (uint8_t)MIN_OF(blue / total, UINT8_MAX), UINT8_MAX}
                     : layers[0].color;
}

bool paint_textures(const painter *work, arena *scratch) {
    const canvas *paper = &work->paper;
    const layer_header *size = &work->masks->header;
    uint8_t *weights = arena_alloc_raw(scratch, size->width, MASK_LAYERS);
    for (uint32_t row = 0; weights && row < paper->picture.height; row++) {
        const float y = canvas_y(paper, row);
        texture_masks_row(work->masks,
                          MIN_OF((uint32_t)(y * MASK_TEXELS_PER_CELL), size->height - 1), weights);
        for (uint32_t column = 0; column < paper->picture.width; column++) {
            const float x = canvas_x(paper, column);
            const uint32_t texel = MIN_OF((uint32_t)(x * MASK_TEXELS_PER_CELL), size->width - 1);
            const uint32_t set = terrain_texture_set(work->terrain, (uint32_t)x, (uint32_t)y);
            *image_pixel(&paper->picture, column, row) =
                blend_layers(&work->look.textures[set * MASK_LAYERS], &weights[texel * MASK_LAYERS],
                             x, y, (float)paper->scale);
        }
    }
    return weights != NULL;
}
