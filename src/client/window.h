/* An SDL window with an OpenGL 3.3 context. A process has one at a time. */
#ifndef CLIENT_WINDOW_H
#define CLIENT_WINDOW_H

#include "base/error.h"
#include "client/input.h"

typedef struct window window;

typedef struct window_desc {
    const char *title;
    uint32_t width, height;
    const char *instead; /* what to suggest where there is no display */
    bool smooth;         /* multisampled, if the driver can */
} window_desc;

/* Leaves its context current. */
window *window_open(const window_desc *desc, thaw_error *error);
void window_close(window *screen);

/* False when no event is waiting. */
bool window_poll(window *screen, input_event *out);
/* In pixels. */
vec2s window_size(const window *screen);
/* Pixels to a point: more than 1 on a dense display. */
float window_density(const window *screen);
void window_set_title(window *screen, const char *title);
/* Shows a cross for the cursor, in place of the arrow. */
void window_set_targeting(window *screen, bool is_targeting);

/* Shows the frame, and returns the seconds since it last did. */
float window_present(window *screen);

#endif
