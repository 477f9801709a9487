#include <math.h>
#include <string.h>

#include <cglm/struct.h>

#include "scene/pose.h"
#include "support/test.h"

enum {
    CHILD = SCENE_BONE_PROPERTIES,
    FADE = 2 * SCENE_BONE_PROPERTIES,
    PROPERTIES
};

/* Two bones and one more property. Sequence 0 plays `track`, and sequence 1 nothing. */
typedef struct rig {
    vec4s rest[PROPERTIES];
    mat4s inverse_bind[2];
    scene_track track;
    scene_clip clip;
    scene_sequence sequences[2];
    scene model;
    pose out;
} rig;

static const float TIMES[] = {100, 300, 300, 700};
static const vec4s VALUES[] = {{{1}}, {{3}}, {{10}}, {{20}}};

static rig *new_rig(void) {
    static const scene_bone bones[] = {{"Parent", SCENE_NONE}, {"Child", 0}};
    rig *self = ARENA_NEW(test_memory(), rig, 1);
    for (int bone = 0; bone < 2; bone++) {
        self->rest[bone * CHILD + SCENE_BONE_ROTATION].w = 1;
        self->rest[bone * CHILD + SCENE_BONE_SCALE] = (vec4s){{1, 1, 1}};
    }
    self->track = (scene_track){TIMES, VALUES, COUNT_OF(TIMES), FADE, SCENE_LINEAR};
    self->clip = (scene_clip){"", &self->track, 1};
    self->sequences[0] = (scene_sequence){"", &self->clip, 1, .duration = 1000};
    self->model = (scene){.bones = bones,
                          .inverse_bind = self->inverse_bind,
                          .bone_count = 2,
                          .rest = self->rest,
                          .property_count = PROPERTIES,
                          .sequences = self->sequences,
                          .sequence_count = 2};
    assert_true(pose_init(&self->out, &self->model, test_memory()));
    return self;
}

static vec4s evaluate(rig *self, pose_request request) {
    pose_evaluate(&self->model, &request, &self->out);
    return self->out.values[self->track.property];
}

static float fade_at(rig *self, float time) {
    return evaluate(self, (pose_request){.time = time}).x;
}

static void keys_interpolate_jump_and_hold(void **state) {
    (void)state;
    rig *self = new_rig();
    const float expected[][2] = {{-5, 1},   {NAN, 1},     {100, 1}, {200, 2},
                                 {300, 10}, {600, 17.5f}, {900, 20}};
    for (size_t i = 0; i < COUNT_OF(expected); i++) {
        assert_true(fade_at(self, expected[i][0]) == expected[i][1]);
    }
    self->track.interpolation = SCENE_STEP;
    assert_true(fade_at(self, 299) == 1);
    assert_true(fade_at(self, 699) == 10);
}

static void a_sequence_loops_or_holds_its_own_interval(void **state) {
    (void)state;
    rig *self = new_rig();
    assert_true(fade_at(self, 2200) == 20);
    self->sequences[0].loops = true;
    assert_true(fade_at(self, 2200) == 2);
    self->sequences[0].start = 400;
    assert_true(fade_at(self, 2200) == 17.5f);
}

static void a_global_loop_follows_its_own_clock(void **state) {
    (void)state;
    rig *self = new_rig();
    self->sequences[0].loops = true;
    self->model.global_loops = self->sequences;
    self->model.global_loop_count = 1;
    assert_true(evaluate(self, (pose_request){SCENE_NONE, .global_time = 1e10 + 200}).x == 2);
    assert_true(evaluate(self, (pose_request){0, 600, .global_time = 200}).x == 17.5f);
    assert_true(evaluate(self, (pose_request){1, .skip_global_loops = true}).x == 0);
}

static vec4s turned_about_z(float angle) {
    return (vec4s){{0, 0, sinf(angle / 2), cosf(angle / 2)}};
}

static void assert_angle(vec4s rotation, float angle) {
    assert_true(fabs(remainder(2 * atan2f(rotation.z, rotation.w) - angle, 2 * M_PI)) < 1e-4);
    assert_true(fabsf(glms_vec4_norm(rotation) - 1) < 1e-5f);
}

static void rotations_turn_evenly_and_the_short_way(void **state) {
    (void)state;
    rig *self = new_rig();
    uint64_t seed = 3;
    for (int round = 0; round < 1000; round++) {
        const float angle = (float)(test_random(&seed) % 6200) / 1000 - 3.1f;
        const float share = (float)(test_random(&seed) % 200) / 200;
        const vec4s keys[] = {turned_about_z(1),
                              glms_vec4_scale(turned_about_z(1 + angle), round % 2 ? -1 : 1)};
        self->track = (scene_track){TIMES, keys, 2, SCENE_BONE_ROTATION, SCENE_SPHERICAL};
        assert_angle(evaluate(self, (pose_request){.time = 100 + 200 * share}), 1 + angle * share);
    }
}

static void the_previous_sequence_fades_out(void **state) {
    (void)state;
    rig *self = new_rig();
    const pose_request fading = {1, .previous_sequence = 0, .previous_time = 900,
                                 .previous_weight = 0.25f};
    assert_true(evaluate(self, fading).x == 5);
    const vec4s key = turned_about_z(2);
    self->track = (scene_track){TIMES, &key, 1, CHILD + SCENE_BONE_ROTATION, SCENE_SPHERICAL};
    assert_angle(evaluate(self, fading), 0.5f);
}

static vec4s random_vector(uint64_t *seed) {
    vec4s vector;
    for (int i = 0; i < 4; i++) {
        vector.raw[i] = (float)(test_random(seed) % 400) / 100 - 2;
    }
    return vector;
}

static void assert_same_matrix(mat4s a, mat4s b) {
    for (int column = 0; column < 4; column++) {
        assert_true(glms_vec4_distance(a.col[column], b.col[column]) < 1e-4f);
    }
}

static void matrices_agree_with_a_plain_product(void **state) {
    (void)state;
    rig *self = new_rig();
    uint64_t seed = 5;
    mat4s expected = glms_mat4_identity();
    for (int bone = 0; bone < 2; bone++) {
        const vec4s move = random_vector(&seed), scale = random_vector(&seed);
        const vec4s turn = glms_vec4_normalize(random_vector(&seed));
        memcpy(&self->rest[bone * CHILD], (vec4s[]){move, turn, scale}, 3 * sizeof(vec4s));
        for (int column = 0; column < 4; column++) {
            self->inverse_bind[bone].col[column] = random_vector(&seed);
        }
        expected = glms_translate(expected, glms_vec3(move));
        expected = glms_quat_rotate(expected, glms_quat_init(turn.x, turn.y, turn.z, turn.w));
        expected = glms_scale(expected, glms_vec3(scale));
    }
    evaluate(self, (pose_request){SCENE_NONE});
    assert_same_matrix(self->out.bones[1], expected);
    assert_same_matrix(self->out.skin[1], glms_mat4_mul(expected, self->inverse_bind[1]));
}

static void uvs_move_and_scale_about_the_middle(void **state) {
    (void)state;
    const scene_layer right_half = {.uv_offset.rest.x = -0.5f, .uv_scale.rest = {{0.5f, 1}}};
    const uv_transform moved = pose_uv_transform(NULL, &right_half);
    assert_true(moved.rows[0][0] == 0.5f && moved.rows[0][2] == 0.5f);
    assert_true(moved.rows[1][1] == 1 && moved.rows[1][2] == 0);

    const scene_layer upside_down = {.uv_angle.rest.x = (float)M_PI, .uv_scale.rest = {{1, 1}}};
    const uv_transform turned = pose_uv_transform(NULL, &upside_down);
    assert_float_equal(turned.rows[1][1], -1, 1e-6);
    assert_float_equal(turned.rows[1][2], 1, 1e-6);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(keys_interpolate_jump_and_hold),
        cmocka_unit_test(a_sequence_loops_or_holds_its_own_interval),
        cmocka_unit_test(a_global_loop_follows_its_own_clock),
        cmocka_unit_test(rotations_turn_evenly_and_the_short_way),
        cmocka_unit_test(the_previous_sequence_fades_out),
        cmocka_unit_test(matrices_agree_with_a_plain_product),
        cmocka_unit_test(uvs_move_and_scale_about_the_middle),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
