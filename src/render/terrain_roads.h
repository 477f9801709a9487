/* Painting the roads that cross a page. No OpenGL. */
#ifndef RENDER_TERRAIN_ROADS_H
#define RENDER_TERRAIN_ROADS_H

#include "render/terrain.h"

typedef struct road_canvas {
    vec2s corner;     /* in cells */
    uint32_t density; /* texels to a cell's side */
    uint32_t side;    /* in texels */
} road_canvas;

/* Unlit, on a clear picture whose first row is the bottom one. It has no pixels if no road is near.
 */
bool roads_paint(const render_terrain_desc *land, const road_canvas *canvas, arena *memory,
                 image *out, thaw_error *error);

#endif
