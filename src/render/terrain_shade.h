/* The shape of a terrain and the light that is baked on it. No OpenGL. */
#ifndef RENDER_TERRAIN_SHADE_H
#define RENDER_TERRAIN_SHADE_H

#include <cglm/struct.h>

#include "render/noise.h"
#include "render/terrain.h"

enum {
    CHUNK_CELLS = 16
};

/* A greater difference between neighbouring corners is a cliff. Ramps are gentler. */
#define STEEP_DROP 1.05F

/* These three take any place, and give the nearest on the terrain. */
static inline float corner_height(const render_terrain_desc *land, int x, int y) {
    return land->heights[(size_t)CLAMP(y, 0, (int)land->height) * (land->width + 1) +
                         CLAMP(x, 0, (int)land->width)];
}

static inline const ground_cell *cell_at(const render_terrain_desc *land, int x, int y) {
    return &land->cells[(size_t)CLAMP(y, 0, (int)land->height - 1) * land->width +
                        CLAMP(x, 0, (int)land->width - 1)];
}

/* The piece that covers a cell, or NULL. */
static inline const cliff_piece *piece_at(const render_terrain_desc *land, int x, int y) {
    const uint32_t column = (uint32_t)x / CLIFF_PIECE_CELLS, row = (uint32_t)y / CLIFF_PIECE_CELLS;
    const uint32_t across = land->width / CLIFF_PIECE_CELLS;
    if (!land->pieces || column >= across || row >= land->height / CLIFF_PIECE_CELLS) {
        return NULL;
    }
    const cliff_piece *piece = &land->pieces[(size_t)row * across + column];
    return piece->shape ? piece : NULL;
}

static inline vec3s color_to_vec3(rgba color) {
    return glms_vec3_divs((vec3s){{color.r, color.g, color.b}}, 255);
}

/* Close to the facets: even on slopes, and with a cliff as a steep step between two levels. */
float surface_height(const render_terrain_desc *land, float x, float y);

/* How a colour looks at some place: it is multiplied by `light`, then fades into the haze. */
typedef struct shade {
    vec3s light;
    float haze;
} shade;

/* What the place alone decides: the tone of its height, and whether it is in the lit area. */
shade shade_of_place(const render_terrain_desc *land, vec3s spot);
/* That with the shadows and the occlusion of the land around, relative to open level ground. */
shade shade_of_ground(const render_terrain_desc *land, float x, float y);
/* The light on a facet. */
vec3s light_on_facet(const render_light *light, vec3s normal);

#endif
