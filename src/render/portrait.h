/* A model in a rectangle of the screen, with a camera and a light of its own. */
#ifndef RENDER_PORTRAIT_H
#define RENDER_PORTRAIT_H

#include "render/render.h"

/* Comes after the world is drawn, whose queues it reuses. */
bool portrait_draw(renderer *drawer, const render_portrait *portrait, thaw_error *error);

#endif
