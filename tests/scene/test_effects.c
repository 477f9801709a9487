#include <cglm/struct.h>

#include "base/limits.h"
#include "m3/sample.h"
#include "scene/billboard.h"
#include "scene/effects.h"
#include "scene/soundness.h"

enum {
    STAND,
    WALK,
    ARM = 1,
    BURST_ID = 90,
    IN_WORLD = 0x8,
};

typedef struct fixture {
    m3_model *model;
    m3_particles *sparks;
    scene *out;
    thaw_findings *findings;
    effect_request request;
    effect_quad *quads;
} fixture;

/* Ten white particles a second from the arm, each a unit wide and alive for a second. */
static int set_up(void **state) {
    fixture *self = *state = ARENA_NEW(test_memory(), fixture, 1);
    self->model = sample_m3();
    m3_particles sparks = {.bone = ARM,
                           .rate.value = 10,
                           .life.value = 1,
                           .most_particles = 100,
                           .size.value = {1, 1, 1},
                           .middle = {0.5f, 0.5f, 0.5f, 0.5f}};
    for (int i = 0; i < 3; i++) {
        sparks.colors[i].value = (m3_color){255, 255, 255, 255};
    }
    SET_LIST(self->model->root.particles, m3_particles, sparks);
    self->sparks = self->model->root.particles.items;
    self->quads = ARENA_NEW(test_memory(), effect_quad, LIMIT_EFFECT_QUADS);
    self->request.world = self->request.camera = glms_mat4_identity();
    return 0;
}

static int tear_down(void **state) {
    fixture *self = *state;
    scene_free(self->out);
    thaw_findings_free(self->findings);
    return 0;
}

static void convert(fixture *self) {
    thaw_error error;
    tear_down((void **)&self);
    self->findings = thaw_findings_new();
    self->out = m3_to_scene(self->model, self->findings, &error);
    assert_ok(self->out, &error);
    assert_sound_scene(self->out);
}

static uint32_t play(fixture *self, uint32_t sequence, float time) {
    convert(self);
    self->request.pose = (pose_request){sequence, time, .global_time = time};
    return effects_play(effect_player_new(self->out, test_memory()), &self->request, self->quads);
}

static vec3s middle_of(const effect_quad *quad) {
    return glms_vec3_center(quad->corners[0].position, quad->corners[2].position);
}

static void assert_near(float got, float wanted) {
    assert_float_equal(got, wanted, 0.002f);
}

static void particles_fly_fall_and_slow_down(void **state) {
    fixture *self = *state;
    self->sparks->speed.value = 4;
    self->sparks->gravity[2] = -2;
    assert_int_equal(play(self, STAND, 550), 10);
    assert_near(middle_of(&self->quads[0]).z, 1 + 4 * 0.05f - 0.05f * 0.05f);
    assert_near(middle_of(&self->quads[9]).z, 1 + 4 * 0.95f - 0.95f * 0.95f);

    self->sparks->gravity[2] = 0;
    self->sparks->drag = 2;
    play(self, STAND, 550);
    assert_near(middle_of(&self->quads[9]).z, 1 + 2 * (1 - expf(-1.9f)));
}

static void a_life_changes_size_colour_and_cell(void **state) {
    fixture *self = *state;
    self->sparks->size.value = (m3_vec3){0, 2, 0};
    self->sparks->colors[2].value = (m3_color){.r = 255};
    self->sparks->flipbook_columns = self->sparks->flipbook_rows = 2;
    self->sparks->flipbook_cells[1] = 255;
    self->sparks->flipbook_middle = 1;
    play(self, STAND, 550);
    const effect_corner *aged = self->quads[8].corners; /* 0.85 of the way */
    assert_near(aged[3].position.x - aged[0].position.x, 0.6f);
    assert_near(aged[0].color.x, 1);
    assert_near(aged[0].color.w, 0.3f);
    assert_true(glms_vec2_eqv(aged[0].cell_uv, (vec2s){{0.5f, 0.5f}}));
    assert_true(glms_vec2_eqv(self->quads[0].corners[2].cell_uv, (vec2s){{0.5f, 0.5f}}));
}

static void a_particle_keeps_its_random_place_from_frame_to_frame(void **state) {
    fixture *self = *state;
    self->sparks->shape = 2; /* a sphere */
    self->sparks->shape_radius.value = 3;
    play(self, STAND, 550);
    const vec3s first = middle_of(&self->quads[0]);
    assert_true(glms_vec3_distance(first, (vec3s){{0, 0, 1}}) <= 3);
    play(self, STAND, 750);
    assert_near(glms_vec3_distance(first, middle_of(&self->quads[2])), 0);
    assert_true(glms_vec3_distance(first, middle_of(&self->quads[0])) > 0.01f);
}

static void only_particles_in_the_world_stay_behind_their_bone(void **state) {
    fixture *self = *state;
    play(self, WALK, 550);
    assert_near(middle_of(&self->quads[3]).x, 1.1f);
    self->sparks->switches = IN_WORLD;
    play(self, WALK, 550);
    assert_near(middle_of(&self->quads[3]).x, 0.4f);
}

static void a_trail_leaves_them_behind_a_moving_instance(void **state) {
    fixture *self = *state;
    self->sparks->switches = IN_WORLD;
    effect_trail trail = {0};
    for (int time = 0; time <= 2050; time += 10) {
        self->request.world.m31 = (float)time / 100;
        effect_trail_record(&trail, &self->request.world, &(pose_request){.global_time = time});
    }
    self->request.trail = &trail;
    play(self, STAND, 2050);
    assert_near(middle_of(&self->quads[5]).y, 15);
}

/* Seven sparks at its second key, and none at other times. */
static void burst_in_walk(fixture *self) {
    self->sparks->rate.value = 0;
    self->sparks->burst.link.id = BURST_ID;
    self->model->root.sequences.items[WALK].flags |= M3_SEQUENCE_ONCE;
    add_m3_track(&self->model->root.clips.items[WALK], BURST_ID, M3_TRACK_I16, (int16_t[]){0, 7},
                 sizeof(int16_t[2]));
}

static void a_burst_fires_once_at_its_key(void **state) {
    fixture *self = *state;
    burst_in_walk(self);
    assert_int_equal(play(self, WALK, 999), 0);
    assert_int_equal(play(self, WALK, 1001), 7);
    assert_int_equal(play(self, WALK, 1999), 7);
    assert_int_equal(play(self, WALK, 2001), 0);
    assert_int_equal(play(self, STAND, 1001), 0);
}

static void counts_are_bounded(void **state) {
    fixture *self = *state;
    self->sparks->rate.value = 1e30f;
    assert_in_range(play(self, STAND, 550), 99, 100);
    self->sparks->most_particles = UINT32_MAX;
    self->sparks->life.value = 1e30f;
    assert_in_range(play(self, STAND, 550), 0, LIMIT_EFFECT_QUADS);
    self->sparks->life.value = 1;
    SET_LIST(self->model->root.particle_copies, m3_particle_copy, {.rate.value = 1e30f});
    SET_LIST(self->sparks->copies, uint32_t, 0);
    assert_int_equal(play(self, STAND, 550), LIMIT_EFFECT_QUADS);
}

static void a_ribbon_ends_at_its_length(void **state) {
    fixture *self = *state;
    self->model->root.particles.count = 0;
    SET_LIST(self->model->root.ribbons, m3_ribbon,
             {.kind = 1,
              .ends_by = 1,
              .length.value = 2,
              .speed.value = 3,
              .life.value = 5,
              .active.value = 1,
              .size.value = {1, 1, 1}});
    const uint32_t count = play(self, STAND, 550);
    assert_true(count > 4);
    assert_near(self->quads[0].corners[0].position.z, 0);
    const effect_corner *tip = &self->quads[count - 1].corners[2];
    assert_near(tip->position.z, 2);
    assert_near(tip->position.x, 0.5f);
    assert_near(tip->uv.y, 1);
    self->model->root.ribbons.items->active.value = 0;
    assert_int_equal(play(self, STAND, 550), 0);
}

static void bounds_surround_what_shows(void **state) {
    fixture *self = *state;
    self->sparks->speed.value = 10;
    convert(self);
    scene_bounds box;
    assert_true(effects_measure(self->out, &(pose_request){.time = 550}, &box));
    assert_true(box.min.z < 1.5f && box.max.z > 10.5f && box.max.z < 11.5f && box.max.x < 1);
    self->sparks->rate.value = 0;
    convert(self);
    assert_false(effects_measure(self->out, &(pose_request){.time = 550}, &box));
}

static void what_is_left_out_is_named(void **state) {
    fixture *self = *state;
    self->sparks->noise_amplitude = 1;
    self->sparks->bone = 9;
    SET_LIST(self->model->root.forces, m3_force, {0});
    assert_int_equal(play(self, STAND, 550), 0);
    assert_contains(thaw_findings_get(self->findings, 0)->message, "particles[0].bone is 9");
    assert_contains(thaw_findings_get(self->findings, 1)->message, "simulated: noise, forces");
}

static void a_billboard_turns_with_its_children_only_when_drawn(void **state) {
    fixture *self = *state;
    SET_LIST(self->model->root.billboards, m3_billboard, {.kind = 6, .up = {0, 0, 0, 1}});
    convert(self);
    pose posed;
    assert_true(pose_init(&posed, self->out, test_memory()));
    pose_evaluate(self->out, &(pose_request){0}, &posed);
    assert_near(posed.bones[ARM].m32, 1);
    billboards_turn(self->out, &self->request.camera, &self->request.world, &posed);
    assert_near(posed.bones[ARM].m31, 1); /* seen from above, up is +Y */
    assert_near(posed.bones[ARM].m32, 0);

    self->model->root.billboards.items->kind = 2; /* about Z */
    convert(self);
    pose_evaluate(self->out, &(pose_request){0}, &posed);
    const mat4s view = glms_lookat((vec3s){{5, 0, 3}}, glms_vec3_zero(), (vec3s){{0, 0, 1}});
    billboards_turn(self->out, &view, &self->request.world, &posed);
    assert_near(posed.bones[0].m10, -1);
    assert_near(posed.bones[ARM].m32, 1);
}

static void ribbons_count_toward_an_instances_limit(void **state) {
    fixture *self = *state;
    m3_root *root = &self->model->root;
    root->particles.count = 0;
    root->ribbons.count = LIMIT_SCENE_EMITTERS;
    root->ribbons.items = ARENA_NEW(test_memory(), m3_ribbon, LIMIT_SCENE_EMITTERS);
    for (int i = 0; i < LIMIT_SCENE_EMITTERS; i++) {
        root->ribbons.items[i] = (m3_ribbon){.kind = 1,
                                             .speed.value = 3,
                                             .life.value = 1,
                                             .active.value = 1,
                                             .size.value = {1, 1, 1}};
    }
    assert_int_equal(play(self, STAND, 550), LIMIT_EFFECT_QUADS);
}

static void a_burst_of_any_size_ends(void **state) {
    fixture *self = *state;
    burst_in_walk(self);
    play(self, WALK, 1001);
    const scene_track *track = self->out->sequences[WALK].clips->tracks;
    while (track->property != self->out->emitters->burst.property) {
        track++;
    }
    ((vec4s *)track->values)[1].x = 1e30f; /* more than an M3 can say */
    effect_player *player = effect_player_new(self->out, test_memory());
    assert_int_equal(effects_play(player, &self->request, self->quads), 100);
}

static void a_particle_has_a_longest_life(void **state) {
    fixture *self = *state;
    self->sparks->life.value = 1000;
    self->sparks->rate.value = 1;
    self->sparks->most_particles = 5000;
    assert_in_range(play(self, STAND, 99500), LIMIT_EFFECT_LIFE_MS / 1000,
                    LIMIT_EFFECT_LIFE_MS / 1000 + 1);
}

#define effect_test(test) cmocka_unit_test_setup_teardown(test, set_up, tear_down)

int main(void) {
    const struct CMUnitTest tests[] = {
        effect_test(particles_fly_fall_and_slow_down),
        effect_test(a_life_changes_size_colour_and_cell),
        effect_test(a_particle_keeps_its_random_place_from_frame_to_frame),
        effect_test(only_particles_in_the_world_stay_behind_their_bone),
        effect_test(a_trail_leaves_them_behind_a_moving_instance),
        effect_test(a_burst_fires_once_at_its_key),
        effect_test(counts_are_bounded),
        effect_test(a_ribbon_ends_at_its_length),
        effect_test(bounds_surround_what_shows),
        effect_test(what_is_left_out_is_named),
        effect_test(a_billboard_turns_with_its_children_only_when_drawn),
        effect_test(ribbons_count_toward_an_instances_limit),
        effect_test(a_burst_of_any_size_ends),
        effect_test(a_particle_has_a_longest_life),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
