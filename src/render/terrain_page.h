/* Painting a chunk's page: its blended layers under their baked shade. No OpenGL. */
#ifndef RENDER_TERRAIN_PAGE_H
#define RENDER_TERRAIN_PAGE_H

#include "render/terrain_shade.h"

enum {
    /* A page reaches half a cell past its chunk on every side, as the chunk's facets may. */
    PAGE_CELLS = CHUNK_CELLS + 1,
    /* Detail n has 2 << n texels to a cell's side. */
    PAGE_DETAILS = 6,
};

/* A layer's picture at one detail. Its rows go on past the repeat, so that a span needs no wrap. */
typedef struct page_layer {
    image picture;
    uint32_t repeat_width;
    uint32_t origin[2], step[2]; /* the place of texel 0, and a texel's size, in 2^-32 repeats */
} page_layer;

/* A palette with every layer at every detail, so that painting needs no filter. */
typedef struct page_palette {
    page_layer layers[PAGE_DETAILS][GROUND_LAYERS];
} page_palette;

static inline uint32_t page_density(uint32_t detail) {
    return 2U << detail;
}

/* The last detail costs four times the one before, so it is only for pictures that can fill it. */
uint32_t page_finest_detail(const render_terrain_desc *land);

bool page_palette_init(page_palette *out, const ground_palette *source, uint32_t finest_detail,
                       arena *memory, arena *scratch, thaw_error *error);

/* For the chunk whose first cell is (left, bottom). The picture's first row is the bottom one. */
bool page_paint(const render_terrain_desc *land, const page_palette *palettes, int left, int bottom,
                uint32_t detail, arena *memory, image *out, thaw_error *error);

#endif
