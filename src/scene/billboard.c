#include "scene/billboard.h"

#include <cglm/struct.h>

static mat4s rotation_matrix(vec4s turn) {
    return glms_quat_mat4((versors){{turn.x, turn.y, turn.z, turn.w}});
}

static mat4s turn_freely(mat4s bone, const mat4s *facing) {
    mat4s out = glms_scale(*facing, glms_decompose_scalev(bone));
    out.col[3] = bone.col[3];
    return out;
}

/* Its Y follows that of `facing` as nearly as it can; turning about Y, its Z does. */
static mat4s turn_about(uint32_t axis, mat4s bone, const mat4s *facing) {
    const int lead = axis == 1 ? 2 : 1;
    const vec3s pivot = glms_vec3_normalize(glms_vec3(bone.col[axis]));
    const vec3s from = glms_vec3(bone.col[lead]), to = glms_vec3(facing->col[lead]);
    const float angle =
        atan2f(glms_vec3_dot(glms_vec3_cross(from, to), pivot), glms_vec3_dot(from, to));
    mat4s out = glms_mat4_mul(glms_rotate_make(angle, pivot), bone);
    out.col[3] = bone.col[3];
    return out;
}

static mat4s local_matrix(const pose *posed, size_t bone) {
    const vec4s *values = &posed->values[bone * SCENE_BONE_PROPERTIES];
    mat4s out = glms_scale(rotation_matrix(values[SCENE_BONE_ROTATION]),
                           glms_vec3(values[SCENE_BONE_SCALE]));
    out.col[3] = glms_vec4(glms_vec3(values[SCENE_BONE_TRANSLATION]), 1);
    return out;
}

void billboards_turn(const scene *model, const mat4s *view, const mat4s *world, const pose *posed) {
    if (model->billboard_count == 0) {
        return;
    }
    const mat4s viewer = glms_mat4_inv(glms_mat4_mul(*view, *world));
    const mat4s facing = {.col = {glms_vec4_normalize(viewer.col[0]),
                                  glms_vec4_negate(glms_vec4_normalize(viewer.col[2])),
                                  glms_vec4_normalize(viewer.col[1]),
                                  {{0, 0, 0, 1}}}};
    const scene_billboard *next = model->billboards, *end = next + model->billboard_count;
    for (uint32_t i = next->bone, first = i; i < model->bone_count; i++) {
        const uint32_t parent = model->bones[i].parent;
        mat4s bone = posed->bones[i];
        if (parent != SCENE_NONE && parent >= first) {
            bone = glms_mat4_mul(pose_parent_matrix(model, posed, i), local_matrix(posed, i));
        }
        if (next < end && next->bone == i) {
            const mat4s aim = glms_mat4_mul(facing, rotation_matrix(next->turn));
            bone = next->axis == SCENE_NONE ? turn_freely(bone, &aim)
                                            : turn_about(next->axis, bone, &aim);
            next++;
        }
        posed->bones[i] = bone;
        posed->skin[i] = glms_mat4_mul(bone, model->inverse_bind[i]);
    }
}
