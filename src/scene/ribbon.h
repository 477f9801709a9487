/* Joins what an emitter gives off into a strip. */
#ifndef SCENE_RIBBON_H
#define SCENE_RIBBON_H

#include "scene/particle.h"

/* A ribbon, as it is laid from its emitter backwards. A zeroed one has not begun. */
typedef struct ribbon {
    particle last;
    vec3s side; /* across it at `last`, of length 1; zero at the first joint */
    float length;
    bool begun, ended;
} ribbon;

/* Adds the next older joint. True if that makes a quad. */
bool ribbon_extend(ribbon *self, const particle_birth *birth, const mat4s *camera,
                   effect_corner out[4]);

#endif
