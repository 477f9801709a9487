#include "sc2/actor/sites/bearings.h"

#define NEGLIGIBLE 1e-10F

/* A unit vector at right angles to `axis`, and to `wanted` too unless those are in line. */
static vec3s across(vec3s axis, vec3s wanted) {
    const vec3s side = glms_vec3_cross(axis, wanted);
    return glms_vec3_normalize(glms_vec3_norm2(side) > NEGLIGIBLE ? side : glms_vec3_ortho(axis));
}

static void set_axes(mat4s *turned, vec3s left, vec3s rear, vec3s up) {
    turned->col[0] = glms_vec4(left, 0);
    turned->col[1] = glms_vec4(rear, 0);
    turned->col[2] = glms_vec4(up, 0);
}

void bearings_aim(mat4s *turned, vec3s forward, vec3s up) {
    if (glms_vec3_norm2(forward) > NEGLIGIBLE) {
        const vec3s rear = glms_vec3_normalize(glms_vec3_negate(forward));
        const vec3s left = across(rear, up);
        set_axes(turned, left, rear, glms_vec3_cross(left, rear));
    }
}

void bearings_erect(mat4s *turned, vec3s up) {
    if (glms_vec3_norm2(up) > NEGLIGIBLE) {
        up = glms_vec3_normalize(up);
        const vec3s left = across(up, bearings_forward(turned));
        set_axes(turned, left, glms_vec3_cross(up, left), up);
    }
}
