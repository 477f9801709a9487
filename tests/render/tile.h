/* The simplest model, to show on a stage. */
#ifndef RENDER_TILE_H
#define RENDER_TILE_H

#include "render/stage.h"

/* A square from (-1, -1) to (1, 1) that faces up, on bone 1 of two. In "Walk" that bone moves four
 * units along +X in a second. */
typedef struct tile {
    scene model;
    scene_vertex vertices[4];
    scene_material surface;
    scene_batch batch;
} tile;

scene_layer *tile_layer(const char *texture, vec4s color);
tile *tile_new(const char *texture, vec4s color);
tile *tile_plain(float red, float green, float blue, float alpha);

/* Textures/Quarters.dds has red and green above, and below them white and clear. The faces of
 * Cube.dds have 40, 80 and so on of red. Cut.dds and CutCube.dds end early. */
const render_model *tile_upload(stage *set, const tile *source);
/* Of the blue team. */
render_instance tile_at(const render_model *model, float x, float y, float z);
void stage_add(stage *set, render_instance instance);
/* Alone, filling the stage from (0, 0) to (2, 2). */
void tile_show(stage *set, const tile *source);

#endif
