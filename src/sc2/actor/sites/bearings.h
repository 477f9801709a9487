/* Bearings are a position and a rotation. Their columns are left, rear, up and the position. */
#ifndef SC2_ACTOR_SITES_BEARINGS_H
#define SC2_ACTOR_SITES_BEARINGS_H

#include <cglm/struct.h>

#define WORLD_UP ((vec3s){{0, 0, 1}})

static inline vec3s bearings_position(const mat4s *of) {
    return (vec3s){{of->m30, of->m31, of->m32}};
}

static inline vec3s bearings_forward(const mat4s *of) {
    return (vec3s){{-of->m10, -of->m11, -of->m12}};
}

static inline vec3s bearings_up(const mat4s *of) {
    return (vec3s){{of->m20, of->m21, of->m22}};
}

static inline void bearings_move(mat4s *moved, vec3s to) {
    moved->col[3] = (vec4s){{to.x, to.y, to.z, 1}};
}

/* `facing` is in radians counter-clockwise from +X. */
static inline mat4s bearings_level(vec3s at, float facing) {
    const float east = cosf(facing), north = sinf(facing);
    return (mat4s){
        {{-north, east, 0, 0}, {-east, -north, 0, 0}, {0, 0, 1, 0}, {at.x, at.y, at.z, 1}}};
}

/* Faces exactly `forward`, with its top as near to `up` as can be. A zero `forward` does nothing.
 */
void bearings_aim(mat4s *turned, vec3s forward, vec3s up);
/* Puts its top exactly at `up`, and keeps its heading as well as it can. */
void bearings_erect(mat4s *turned, vec3s up);

#endif
