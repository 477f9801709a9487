/* Draws a model's bones, attachments and bounds over a frame that has begun. */
#ifndef CLIENT_VIEWER_MARKS_H
#define CLIENT_VIEWER_MARKS_H

#include "client/viewer/viewer.h"
#include "render/render.h"

void viewer_add_marks(const viewer *state, renderer *drawer);

#endif
