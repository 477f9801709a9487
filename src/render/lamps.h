/* The few lamps that light a frame: models by their vertices, and the ground by a pool each. */
#ifndef RENDER_LAMPS_H
#define RENDER_LAMPS_H

#include "render/programs.h"
#include "render/render.h"

enum {
    MOST_LAMPS = 8, /* as in lamplight.glsl */
    MOST_SOFTWARE_LAMPS = 3,
};

typedef struct lamp_set {
    uint32_t count;
    float distances[MOST_LAMPS]; /* from the eye to the edge of each one's reach */
    vec4s places[MOST_LAMPS];    /* and the range */
    vec4s aims[MOST_LAMPS];      /* and the cosine of the cone */
    vec3s colors[MOST_LAMPS];
} lamp_set;

/* How many a frame may have with this driver. */
uint32_t lamps_most(const renderer *drawer);
void lamps_set_uniforms(const lamp_set *lamps, GLuint program);

#endif
