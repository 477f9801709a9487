/* The light and the backdrop in which a model is shown, in a window and in a still alike. */
#ifndef CLIENT_VIEWER_STUDIO_H
#define CLIENT_VIEWER_STUDIO_H

#include "client/viewer/orbit.h"
#include "render/render.h"

typedef struct studio {
    renderer *drawer;
    const render_model *model; /* NULL while it is empty */
} studio;

/* Needs a current context. `shown` may be NULL, and must outlive the studio.
 * `out` needs studio_close even if this fails. */
bool studio_open(const subject *shown, thaw_findings *findings, studio *out, thaw_error *error);
void studio_close(studio *room);

typedef struct studio_shot {
    vec2s screen;
    area window; /* the part of it that the camera framed */
    const orbit *camera;
    pose_request moment;
    rgba team;
} studio_shot;

/* Begins a frame with the model in it, for the caller to add to and end. */
void studio_begin(const studio *room, const studio_shot *shot);

#endif
