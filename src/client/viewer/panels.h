/* Draws the viewer's controls over a frame that has begun. */
#ifndef CLIENT_VIEWER_PANELS_H
#define CLIENT_VIEWER_PANELS_H

#include "client/viewer/viewer.h"
#include "render/render.h"

void viewer_add_panels(const viewer *state, renderer *drawer);

#endif
