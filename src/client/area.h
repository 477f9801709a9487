/* A rectangle of the screen. */
#ifndef CLIENT_AREA_H
#define CLIENT_AREA_H

#include <cglm/types-struct.h>
#include <stdbool.h>

/* In pixels from the top left corner. */
typedef struct area {
    float x, y, width, height;
} area;

static inline bool area_holds(area box, vec2s point) {
    return point.x >= box.x && point.x < box.x + box.width && point.y >= box.y &&
           point.y < box.y + box.height;
}

static inline vec2s area_middle(area box) {
    return (vec2s){{box.x + box.width / 2, box.y + box.height / 2}};
}

static inline vec2s area_size(area box) {
    return (vec2s){{box.width, box.height}};
}

#endif
