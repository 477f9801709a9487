/* A frame's floor and ground decals, in one draw call each. */
#ifndef RENDER_OVERLAYS_H
#define RENDER_OVERLAYS_H

#include "render/programs.h"
#include "render/render.h"

typedef struct overlay_queue {
    ARRAY(render_decal) decals;
    ARRAY(struct overlay_vertex) vertices;
    GLuint array, buffer;
} overlay_queue;

void overlays_init(overlay_queue *queue);
void overlays_free(overlay_queue *queue);

bool overlays_draw_floor(renderer *drawer, thaw_error *error);
bool overlays_draw_decals(renderer *drawer, thaw_error *error);

#endif
