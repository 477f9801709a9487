/* Which instances may lie behind one that hides, and so are worth drawing again as silhouettes. */
#ifndef RENDER_OCCLUSION_H
#define RENDER_OCCLUSION_H

#include "base/array.h"
#include "render/render.h"

typedef struct occlusion_box {
    vec3s corners[2];              /* in the world, until occlusion_project */
    uint32_t first_draw, end_draw; /* the instance's, before they are sorted */
} occlusion_box;

typedef ARRAY(occlusion_box) occlusion_list;

/* Moves each box to where it falls on the screen, with its depth. */
void occlusion_project(occlusion_list *boxes, mat4s to_clip);
bool occlusion_may_hide(const occlusion_list *hiding, const occlusion_box *box);

#endif
