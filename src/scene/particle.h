/* One particle, or one joint of a ribbon, worked out directly from its birth and its age. */
#ifndef SCENE_PARTICLE_H
#define SCENE_PARTICLE_H

#include "base/random.h"
#include "scene/effects.h"

typedef struct particle_birth {
    const scene_emitter *emitter;
    const pose *values; /* at its birth */
    mat4s place;        /* from the bone's space to the world */
    float age;          /* in seconds */
    uint64_t seed;
} particle_birth;

/* In the world. */
typedef struct particle {
    vec3s origin, position, velocity;
    vec4s color;
    float size, angle;
    float share;  /* of its life that has passed; 1 or more once it is dead */
    float chance; /* its own number from 0 to 1 */
} particle;

/* Its motion, `share` and `chance`. */
particle particle_move(const particle_birth *birth);
/* Its colour, size and angle at `share`. */
void particle_dress(const particle_birth *birth, particle *self);

void particle_quad(const particle_birth *birth, const particle *self, const mat4s *camera,
                   effect_corner out[4]);

#endif
