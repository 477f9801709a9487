/* UTF-8 text on the screen, in DejaVu Sans. It keeps its order with rectangles and lines. */
#ifndef RENDER_TEXT_H
#define RENDER_TEXT_H

#include "render/render.h"

typedef enum text_align {
    TEXT_LEFT,
    TEXT_CENTER,
    TEXT_RIGHT,
} text_align;

/* Bytes that are not UTF-8 show as U+FFFD, and a letter that the font lacks as a box. */
typedef struct render_text {
    const char *text;
    float x, y; /* in pixels: where each line aligns, and the middle of the first */
    float size; /* of an em, rounded to whole pixels, 256 at most */
    rgba color;
    text_align align;
    float
        width; /* lines break to fit it, at blanks if they can, and at each '\n'; 0 for no limit */
    uint32_t lines; /* the last ends in an ellipsis if there is more; 0 reads as 1 */
} render_text;

/* Keeps no pointer. If the font cannot be read, render_end says so. */
void render_add_text(renderer *drawer, const render_text *text);
/* The width of the widest line, and the height of them all. */
vec2s render_measure_text(renderer *drawer, const render_text *text);

#endif
