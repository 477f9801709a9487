/* Building a chunk's triangles, with their light baked in. No OpenGL. */
#ifndef RENDER_TERRAIN_MESH_H
#define RENDER_TERRAIN_MESH_H

#include "render/terrain_shade.h"

typedef enum terrain_part {
    PART_GROUND,
    PART_WALL,
    PART_WATER,
    TERRAIN_PARTS
} terrain_part;

typedef struct terrain_vertex {
    vec3s position;
    rgba color; /* at half strength, but for alpha */
} terrain_vertex;

/* Three vertices to a triangle. Facets are flat, so they share none. */
typedef struct terrain_mesh {
    ARRAY(terrain_vertex) parts[TERRAIN_PARTS];
} terrain_mesh;

/* For the chunk whose first cell is (left, bottom). Neighbours meet exactly, and no vertex strays
 * half a cell from its chunk. False when memory runs out. */
bool terrain_mesh_build(const render_terrain_desc *land, int left, int bottom, arena *memory,
                        terrain_mesh *out);

#endif
