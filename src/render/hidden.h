/* An OpenGL 3.3 context and a framebuffer with no window and no display, through EGL. */
#ifndef RENDER_HIDDEN_H
#define RENDER_HIDDEN_H

#include "base/error.h"

typedef struct hidden_context hidden_context;

/* Leaves the context current on this thread and its framebuffer bound. */
hidden_context *hidden_context_open(uint32_t width, uint32_t height, thaw_error *error);
void hidden_context_free(hidden_context *context);

#endif
