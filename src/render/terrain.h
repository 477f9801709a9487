/* A height field as faceted ground, cliffs, roads and water. A cell is one unit wide.
 *
 * Layers, light and shadow are painted into one texture for each chunk as it comes into view, so
 * drawing takes one sample for each pixel. Whatever is too steep to be ground is a wall. */
#ifndef RENDER_TERRAIN_H
#define RENDER_TERRAIN_H

#include "render/render.h"

enum {
    GROUND_LAYERS = 8,
    GROUND_WEIGHTS_PER_CELL = 8,
    GROUND_TEXTURE_CELLS = 8, /* a layer's picture repeats after this many, unless it says */
    GROUND_TEXTURE_SIDE = 256,
    CLIFF_PIECE_CELLS = 2,
};

/* How a picture lies on the ground. All zero is the usual way. */
typedef struct ground_tiling {
    vec2s cells;  /* that one repeat covers; kept between 1 and 16 */
    vec2s offset; /* in repeats, at the terrain's corner */
} ground_tiling;

/* Pictures of any size; one of a single pixel is a flat colour, and one with none is black.
 * Where layers meet, the one with more alpha shows first, as stones do through sand. */
typedef struct ground_palette {
    image layers[GROUND_LAYERS];
    ground_tiling tilings[GROUND_LAYERS];
} ground_palette;

typedef struct wall_style {
    rgba color;
    float roughness; /* from 0 for masonry to 1 for crags */
} wall_style;

typedef struct ground_cell {
    uint8_t palette, wall_style;
    bool ramp; /* marked with treads */
    bool hole; /* has no ground, though it may have water */
} ground_cell;

/* A shape that takes the place of a square of cells. It spans -1 to 1 in x and y, and is bent to
 * meet the heights at the square's corners. Like any facet, each of its own is ground or wall. */
typedef struct cliff_piece {
    const scene *shape; /* NULL for none; otherwise it has vertices */
    uint8_t turns;      /* quarters, counter-clockwise */
} cliff_piece;

/* A cut across a road. */
typedef struct road_section {
    vec2s middle;
    vec2s forward; /* of length 1 */
    float half_width;
    float distance; /* along the road */
} road_section;

/* Painted over the layers by its picture's alpha. The picture's rows run along the road. */
typedef struct ground_road {
    const road_section *sections;
    uint32_t section_count;
    image picture;
    float repeat_length; /* more than 0 */
} ground_road;

typedef struct ground_area {
    float left, bottom, right, top;
} ground_area;

typedef struct water_plane {
    ground_area area;
    float height;
    rgba color; /* alpha is its opacity where it is deep */
    bool glows; /* needs no light, and lights its shores */
} water_plane;

/* The terrain copies the palettes. Everything else that this points to must outlive it.
 * It has at least one cell, its heights are finite, and its cells' numbers are in range. */
typedef struct render_terrain_desc {
    uint32_t width, height;   /* in cells */
    const float *heights;     /* of each cell corner, (width + 1) to a row */
    const ground_cell *cells; /* row by row from y = 0 */
    const ground_palette *palettes;
    const wall_style *wall_styles;
    const water_plane *waters;
    const ground_road *roads;
    uint32_t palette_count, water_count, road_count;
    const cliff_piece *pieces; /* for each whole square of CLIFF_PIECE_CELLS, row by row; or NULL */

    /* Gives the layers' weights, on any scale, at GROUND_WEIGHTS_PER_CELL points to a cell's side.
     */
    void (*read_weights)(const void *context, uint32_t x, uint32_t y, uint8_t out[GROUND_LAYERS]);
    const void *context;

    ground_area lit_area; /* what lies outside is dimmed */
    float usual_height;   /* ground above it is lighter, and ground below it darker */
    render_light light;
    rgba haze; /* the colour that depths and the rim fade to */
} render_terrain_desc;

typedef struct render_terrain render_terrain;

render_terrain *render_terrain_new(renderer *drawer, const render_terrain_desc *desc,
                                   thaw_error *error);
void render_terrain_free(render_terrain *terrain);

/* What to multiply a model's colour by, for it to fade as the ground at that place does. */
vec3s render_terrain_dimming(const render_terrain *terrain, vec3s spot);

/* Darkens ground, walls and water by the alpha of `veil`, whose pixels are `cells` wide and whose
 * last row lies along y = 0. It is read when `revision` has changed; one of no width lifts it. */
void render_terrain_set_veil(render_terrain *terrain, const image *veil, float cells,
                             uint32_t revision);

/* Makes it the terrain of its renderer's current frame. */
void render_add_terrain(render_terrain *terrain);

#endif
