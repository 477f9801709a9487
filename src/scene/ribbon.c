#include "scene/ribbon.h"

#include <cglm/struct.h>

static effect_corner edge(const particle *joint, vec3s side, float u) {
    const vec2s uv = {{u, joint->share}};
    return (effect_corner){glms_vec3_muladds(side, (u - 0.5f) * joint->size, joint->position), uv,
                           uv, joint->color};
}

static vec3s side_at(const particle_birth *birth, vec3s along, const mat4s *camera) {
    const scene_emitter *emitter = birth->emitter;
    return glms_vec3_normalize(
        emitter->kind == SCENE_RIBBON_FLAT
            ? glms_mat4_mulv3(birth->place, emitter->across, 0)
            : glms_vec3_cross(glms_vec3_normalize(along), glms_vec3(camera->col[2])));
}

bool ribbon_extend(ribbon *self, const particle_birth *birth, const mat4s *camera,
                   effect_corner out[4]) {
    const ribbon before = *self;
    if (self->ended || pose_value(birth->values, &birth->emitter->active).x == 0) {
        *self = (ribbon){.ended = self->ended, .length = self->length};
        return false;
    }
    particle joint = particle_move(birth);
    const vec3s along = glms_vec3_sub(joint.position, before.last.position);
    self->length += before.begun ? glms_vec3_norm(along) : 0;
    const float longest = pose_value(birth->values, &birth->emitter->length).x;
    joint.share = fmaxf(joint.share, longest > 0 ? self->length / longest : 0);
    if (joint.share >= 1) { /* cut exactly, so that the tail does not flicker */
        const float kept = (1 - before.last.share) / (joint.share - before.last.share);
        joint.position = glms_vec3_muladds(along, kept, before.last.position);
        joint.share = 1;
        self->ended = true;
    }
    particle_dress(birth, &joint);
    self->last = joint;
    self->begun = true;
    if (!before.begun || self->length == before.length) {
        return false;
    }
    self->side = side_at(birth, along, camera);
    const vec3s side_before = glms_vec3_norm2(before.side) > 0 ? before.side : self->side;
    out[0] = edge(&before.last, side_before, 0);
    out[1] = edge(&joint, self->side, 0);
    out[2] = edge(&joint, self->side, 1);
    out[3] = edge(&before.last, side_before, 1);
    return true;
}
