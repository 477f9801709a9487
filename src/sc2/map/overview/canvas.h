/* A picture that is painted in map coordinates, with smooth edges. */
#ifndef SC2_MAP_OVERVIEW_CANVAS_H
#define SC2_MAP_OVERVIEW_CANVAS_H

#include "image/image.h"
#include "thaw/map.h"

typedef struct canvas {
    image picture;
    thaw_map_area area;
    uint32_t scale; /* pixels along a cell */
} canvas;

/* A rectangle with round corners, in cells. A disc has no half sides. */
typedef struct canvas_shape {
    float x, y, radians;
    float half_width, half_height, radius;
    float line;   /* the width of an outline to draw in its place; 0 to fill it */
    float blur;   /* how far its edge fades */
    float relief; /* from 0, flat, to 1, a dome lit from the upper left */
} canvas_shape;

/* Where the centre of a column or a row is on the map. */
static inline float canvas_x(const canvas *paper, uint32_t column) {
    return (float)paper->area.left + ((float)column + 0.5F) / (float)paper->scale;
}

static inline float canvas_y(const canvas *paper, uint32_t row) {
    return (float)paper->area.top - ((float)row + 0.5F) / (float)paper->scale;
}

static inline rgba color_lit(rgba color, float light) {
    const float factor = light / UINT8_MAX;
    return (rgba){(uint8_t)(saturate((float)color.r * factor) * UINT8_MAX),
                  (uint8_t)(saturate((float)color.g * factor) * UINT8_MAX),
                  (uint8_t)(saturate((float)color.b * factor) * UINT8_MAX), color.a};
}

/* Lays `over` on `under` by its alpha, times `share`. */
static inline rgba color_over(rgba under, rgba over, float share) {
    const int weight = (int)(saturate(share) * (float)over.a);
    return (rgba){(uint8_t)(under.r + (over.r - under.r) * weight / UINT8_MAX),
                  (uint8_t)(under.g + (over.g - under.g) * weight / UINT8_MAX),
                  (uint8_t)(under.b + (over.b - under.b) * weight / UINT8_MAX), under.a};
}

/* The pixels from `left` and `top` up to, but not including, `right` and `bottom`. */
typedef struct canvas_box {
    uint32_t left, top, right, bottom;
} canvas_box;

/* The part of a rectangle of the map that is in the picture. */
canvas_box canvas_clip(const canvas *paper, float left, float bottom, float right, float top);

void canvas_paint(const canvas *paper, canvas_shape shape, rgba color);

#endif
