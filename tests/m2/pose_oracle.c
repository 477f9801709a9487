#include "m2/pose_oracle.h"

#include <cglm/struct.h>

#include "scene/pose.h"
#include "support/test.h"

typedef struct moment {
    const m2_model *model;
    uint32_t sequence, time;
} moment;

static vec4s key_of(const moment *now, const void *values, size_t key, bool rotates) {
    vec4s out = {0};
    for (size_t i = 0; i < (rotates ? 4U : 3U); i++) {
        if (rotates && now->model->version >= M2_TBC) {
            const int part = ((const int16_t *)values)[4 * key + i];
            out.raw[i] = (float)(part < 0 ? part + 32768 : part - 32767) / 32767;
        } else {
            out.raw[i] = ((const float *)values)[(rotates ? 4 : 3) * key + i];
        }
    }
    return rotates ? glms_vec4_normalize(out) : out;
}

static vec4s between(vec4s from, vec4s to, double share, bool rotates) {
    const double cosine = glms_vec4_dot(from, to), angle = acos(fmin(fabs(cosine), 1));
    if (!rotates) {
        return glms_vec4_lerp(from, to, (float)share);
    }
    const double early = angle > 1e-3 ? sin((1 - share) * angle) : 1 - share;
    const double late = angle > 1e-3 ? sin(share * angle) : share;
    return glms_vec4_normalize(glms_vec4_add(glms_vec4_scale(from, (float)early),
                                             glms_vec4_scale(to, (float)copysign(late, cosine))));
}

static vec4s value_of(const moment *now, const m2_track *track, vec4s rest) {
    const m2_root *root = &now->model->root;
    const bool rotates = rest.w == 1, loops = track->global_loop >= 0;
    const uint32_t length = loops ? root->global_loops.items[track->global_loop] : 0;
    uint32_t time = !loops ? now->time : length ? now->time % length : 0;
    const m2_times *times = &track->times;
    const void *values = track->values.items;
    if (track->time_lists.count) {
        const uint32_t list = !loops && now->sequence < track->time_lists.count ? now->sequence : 0;
        times = &track->time_lists.items[list];
        values = track->value_lists.items[list].items;
    }
    if (times->count == 0) {
        return rest;
    }
    m2_range keys = {0, times->count - 1};
    if (now->model->version < M2_WRATH && !loops) {
        time += root->sequences.items[now->sequence].start;
        keys = now->sequence < track->ranges.count ? track->ranges.items[now->sequence] : keys;
    }
    if (keys.first >= times->count) {
        return rest;
    }
    const uint32_t last = MIN_OF(keys.last, times->count - 1);
    uint32_t key = keys.first;
    while (key < last && times->items[key + 1] <= time) {
        key++;
    }
    const uint32_t *at = &times->items[key];
    const vec4s from = key_of(now, values, key, rotates);
    return key >= last || time <= *at || track->interpolation == M2_STEP
               ? from
               : between(from, key_of(now, values, key + 1, rotates),
                         (double)(time - *at) / (at[1] - *at), rotates);
}

static mat4s inherited(mat4s parent, uint32_t flags, vec3s pivot) {
    mat4s out = parent;
    for (int i = 0; i < 3; i++) {
        const vec4s axis = flags & 4 ? glms_mat4_identity().col[i] : parent.col[i];
        out.col[i] = glms_vec4_scale_as(axis, flags & 2 ? 1 : glms_vec4_norm(parent.col[i]));
    }
    const vec3s shift =
        glms_vec3_sub(glms_mat4_mulv3(parent, pivot, 1), glms_mat4_mulv3(out, pivot, 0));
    out.col[3] = glms_vec4(flags & 1 ? glms_vec3_zero() : shift, 1);
    return out;
}

static mat4s matrix_of(const moment *now, const m2_bone *bone, vec3s pivot, const mat4s *earlier) {
    const vec4s turn = value_of(now, &bone->rotation, (vec4s){{0, 0, 0, 1}});
    mat4s out = bone->parent < 0 ? glms_mat4_identity()
                                 : inherited(earlier[bone->parent], bone->flags, pivot);
    out = glms_translate(glms_translate(out, pivot),
                         glms_vec3(value_of(now, &bone->translation, (vec4s){0})));
    out = glms_quat_rotate(out, (versors){{turn.x, turn.y, turn.z, turn.w}});
    out = glms_scale(out, glms_vec3(value_of(now, &bone->scale, (vec4s){{1, 1, 1}})));
    return glms_translate(out, glms_vec3_negate(pivot));
}

void assert_m2_pose(const m2_model *model, const scene *shown, uint32_t sequence, uint32_t time) {
    const m2_root *root = &model->root;
    moment now = {model, sequence, time};
    while (root->sequences.items[now.sequence].flags & M2_SEQUENCE_ALIAS) {
        now.sequence = root->sequences.items[now.sequence].alias;
    }
    arena memory = {0};
    pose found;
    mat4s *matrices = ARENA_NEW(&memory, mat4s, root->bones.count);
    assert_true(pose_init(&found, shown, &memory));
    pose_evaluate(shown, &(pose_request){sequence, (float)time, .global_time = time}, &found);
    for (uint32_t i = 0; i < root->bones.count; i++) {
        const m2_bone *bone = &root->bones.items[i];
        const vec3s pivot = {{bone->pivot.x, bone->pivot.y, bone->pivot.z}};
        const vec3s beside = glms_vec3_add(pivot, (vec3s){{0.3f, 0.2f, 0.1f}});
        matrices[i] = matrix_of(&now, bone, pivot, matrices);
        const vec3s expected = glms_mat4_mulv3(matrices[i], beside, 1);
        const float miss =
            fmaxf(glms_vec3_distance(glms_mat4_mulv3(matrices[i], pivot, 1),
                                     glms_vec3(found.bones[i].col[3])),
                  glms_vec3_distance(expected, glms_mat4_mulv3(found.skin[i], beside, 1)));
        if (!(miss <= 0.001f * fmaxf(1, glms_vec3_norm(expected)))) {
            fail_msg("%s: bone %u is %g astray in sequence %u at %u ms", model->file, i, miss,
                     sequence, time);
        }
    }
    arena_free(&memory);
}
