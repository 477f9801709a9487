/* A small hidden framebuffer, seen from straight above, for tests that assert on pixels. */
#ifndef RENDER_STAGE_H
#define RENDER_STAGE_H

#include <cglm/struct.h>

#include "render/hidden.h"
#include "render/render.h"
#include "support/test.h"

enum {
    STAGE_PIXELS = 128
};

typedef struct stage {
    hidden_context *context;
    renderer *drawer;
    thaw_findings *findings;
    thaw_error error;
    float side;
    image picture;
} stage;

/* cmocka's setup and teardown, around each test. */
int stage_open(void **state);
int stage_close(void **state);
#define stage_test(test) cmocka_unit_test_setup_teardown(test, stage_open, stage_close)

/* Shows the square from (0, 0) to (side, side) on black, in an even light of 1. */
render_view stage_view(stage *set, float side);
void stage_begin(stage *set, float side);
/* Ends the frame and reads it into `picture`. */
render_counts stage_end(stage *set);

/* The pixel over a place in the world. */
rgba stage_pixel(const stage *set, float x, float y);
#define assert_pixel(set, x, y, r, g, b)                                                           \
    require_color(stage_pixel(set, x, y), (rgba){r, g, b, 255}, __FILE__, __LINE__)
void require_color(rgba got, rgba wanted, const char *file, int line);

static inline int brightness(rgba color) {
    return color.r + color.g + color.b;
}

/* How many of the stage's findings have that code. */
size_t stage_findings(const stage *set, const char *code);

#endif
