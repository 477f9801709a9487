/* A frame's floor, splats, pools of lamplight and decals, in one draw call each. */
#ifndef RENDER_OVERLAYS_H
#define RENDER_OVERLAYS_H

#include "render/programs.h"
#include "render/render.h"

typedef struct overlay_queue {
    ARRAY(render_decal) decals;
    ARRAY(struct ground_patch) splats;
    ARRAY(struct overlay_vertex) vertices;
    GLuint array, buffer;
} overlay_queue;

void overlays_init(overlay_queue *queue);
void overlays_free(overlay_queue *queue);

bool overlays_draw_floor(renderer *drawer, thaw_error *error);
bool overlays_draw_on_ground(renderer *drawer, thaw_error *error);

#endif
