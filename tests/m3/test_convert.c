#include <math.h>

#include "base/limits.h"
#include "m3/sample.h"
#include "scene/pose.h"
#include "scene/soundness.h"

typedef struct fixture {
    m3_model *model;
    m3_root *root;
    m3_division *division;
    m3_plain_vertex *vertices;
    m3_standard_material *material;
    m3_clip *walk;
    scene *out;
    thaw_findings *findings;
} fixture;

static int set_up(void **state) {
    fixture *self = *state = ARENA_NEW(test_memory(), fixture, 1);
    self->model = sample_m3();
    self->root = &self->model->root;
    self->division = self->root->divisions.items;
    self->vertices = (m3_plain_vertex *)self->root->vertices.items;
    self->material = self->root->standard_materials.items;
    self->walk = &self->root->clips.items[1];
    return 0;
}

static int tear_down(void **state) {
    fixture *self = *state;
    scene_free(self->out);
    thaw_findings_free(self->findings);
    return 0;
}

/* Goes through a file, as a real model does. */
static const scene *convert(fixture *self) {
    thaw_error error;
    tear_down((void **)&self);
    self->findings = thaw_findings_new();
    self->out = m3_read_scene("sample.m3", written_m3(self->model), self->findings, &error);
    assert_ok(self->out, &error);
    assert_sound_scene(self->out);
    return self->out;
}

static void assert_finding(const fixture *self, const char *code, const char *message) {
    assert_int_equal(thaw_findings_count(self->findings), 1);
    assert_contains(thaw_findings_get(self->findings, 0)->message, message);
    assert_string_equal(thaw_findings_get(self->findings, 0)->code, code);
}

static pose walking(const scene *model, float time) {
    pose current;
    assert_true(pose_init(&current, model, test_memory()));
    pose_evaluate(model, &(pose_request){.sequence = 1, .time = time}, &current);
    return current;
}

static void the_sample_keeps_its_meaning(void **state) {
    fixture *self = *state;
    const scene *model = convert(self);
    assert_int_equal(thaw_findings_count(self->findings), 0);
    assert_int_equal(model->index_count, 3);
    assert_int_equal(model->vertices[0].bones[0], 0); /* through the lookup */
    assert_int_equal(model->vertices[1].bones[0], 1);
    assert_float_equal(model->vertices[0].normal[1], -1, 1e-6);
    assert_float_equal(model->vertices[1].uv[0][0], 1, 0);
    assert_float_equal(model->vertices[1].tangent[3], 1, 0);
    assert_float_equal(model->vertices[2].tangent[3], -1, 0);
    assert_string_equal(model->materials->layers[SCENE_LAYER_DIFFUSE]->texture, "Assets\\Skin.dds");
    assert_null(model->materials->layers[SCENE_LAYER_NORMAL]);
    assert_string_equal(model->attachments->name, "Ref_Hand");
    assert_float_equal(sinf(model->forward), -1, 1e-6);
    assert_float_equal(model->sequences[1].move_speed, 2.5f, 0);

    const mat4s arm = walking(model, 500).skin[1];
    assert_float_equal(arm.raw[3][0], 1, 1e-5);
    assert_float_equal(arm.raw[3][2], 0, 1e-5);
    assert_float_equal(arm.raw[0][1], (float)M_SQRT1_2, 1e-4);
}

static void a_region_scales_its_uvs_from_version_five(void **state) {
    fixture *self = *state;
    self->division->regions.items->uv_scale = 4;
    self->division->regions.items->uv_offset = 0.5f;
    assert_float_equal(convert(self)->vertices[1].uv[0][0], 0.75f, 0);
    self->division->regions.version = 4;
    assert_float_equal(convert(self)->vertices[1].uv[0][0], 1, 0);
}

static void weights_are_made_to_sum_to_one(void **state) {
    fixture *self = *state;
    self->division->regions.items->root_bone = 1;
    self->vertices[0].weights[0] = 0;
    self->vertices[2].weights[0] = 55;
    const scene_vertex *vertices = convert(self)->vertices;
    assert_int_equal(vertices[0].bones[0], 1);
    assert_in_range(vertices[2].weights[1], 127, 128);
}

static void empty_bounds_are_measured(void **state) {
    fixture *self = *state;
    assert_float_equal(convert(self)->bounds.radius, 1.2f, 0);
    self->root->bounds = (m3_bounds){0};
    assert_float_equal(convert(self)->bounds.max.z, 2, 0);
    assert_float_equal(self->out->sequences[1].bounds.radius, sqrtf(5) / 2, 1e-6);
}

static void tracks_drive_layers_and_visibility(void **state) {
    fixture *self = *state;
    m3_layer glow = m3_plain_layer("");
    glow.flags |= M3_LAYER_SOLID;
    glow.color = (m3_animated_color){.value = {.r = 255}};
    glow.strength.link = (m3_link){M3_LINEAR, .id = 50};
    glow.uv_angles.link = (m3_link){M3_LINEAR, .id = 51};
    self->material->emissive = (m3_layer_list){&glow, 1};
    self->division->batches.items->visibility_bone = 1;
    add_m3_track(self->walk, 50, M3_TRACK_FLOAT, (float[]){1, 0}, 2 * sizeof(float));
    add_m3_track(self->walk, 51, M3_TRACK_VEC3, (m3_vec3[]){{0}, {0, 0, 2}}, 2 * sizeof(m3_vec3));
    add_m3_track(self->walk, self->root->bones.items[1].visible.link.id, M3_TRACK_FLAG,
                 (uint32_t[]){0, 1}, 2 * sizeof(uint32_t));
    const scene *model = convert(self);
    const scene_layer *layer = model->materials->layers[SCENE_LAYER_EMISSIVE];
    const pose current = walking(model, 750);
    assert_float_equal(pose_value(&current, &layer->color).x, 1, 0);
    assert_float_equal(pose_value(&current, &layer->color).z, 0, 0);
    assert_float_equal(pose_value(&current, &layer->color).w, 0.25f, 1e-6);
    assert_float_equal(pose_value(&current, &layer->uv_angle).x, 1.5f, 1e-6);
    assert_float_equal(pose_value(&current, &model->batches->visible).x, 0, 0);
    assert_float_equal(model->batches->visible.rest.x, 1, 0);
    assert_int_equal(layer->multiply.property, 0);
}

static void the_clip_of_higher_priority_wins(void **state) {
    fixture *self = *state;
    m3_clip *other = &self->root->clips.items[0];
    add_m3_track(other, SAMPLE_ARM_TRANSLATION_ID, M3_TRACK_VEC3, (m3_vec3[]){{7}, {7}},
                 2 * sizeof(m3_vec3));
    SET_LIST(self->root->clip_groups.items[1].clips, uint32_t, 0, 1, 0);
    other->priority = 2;
    assert_float_equal(walking(convert(self), 500).bones[1].raw[3][0], 7, 0);
    assert_int_equal(self->out->sequences[1].clip_count, 2);
    self->walk->priority = 3;
    assert_float_equal(walking(convert(self), 500).bones[1].raw[3][0], 1, 1e-6);
}

static void an_always_on_sequence_is_a_global_loop(void **state) {
    fixture *self = *state;
    assert_int_equal(convert(self)->global_loop_count, 0);
    self->root->sequences.items[1].flags = M3_SEQUENCE_ALWAYS;
    assert_int_equal(convert(self)->global_loop_count, 1);
    assert_string_equal(self->out->global_loops->name, "Walk");
}

static void a_composite_material_is_a_batch_for_each_part(void **state) {
    fixture *self = *state;
    SET_LIST(self->root->materials, m3_material, {M3_MATERIAL_COMPOSITE, 0},
             {M3_MATERIAL_STANDARD, 0});
    SET_LIST(self->root->composite_materials, m3_composite_material, {.priority = 0});
    SET_LIST(self->root->composite_materials.items->parts, m3_composite_part, {1, {.value = 1}},
             {0, {.value = 1}}, {1, {.value = 0.5f}});
    const scene *model = convert(self);
    assert_int_equal(model->batch_count, 2);
    assert_int_equal(model->material_count, 1);
    assert_float_equal(model->batches[1].opacity.rest.x, 0.5f, 0);
    assert_finding(self, "not-implemented", "nested composite");
}

static void hidden_geometry_is_left_out(void **state) {
    fixture *self = *state;
    self->division->regions.items->flags = M3_REGION_HIDDEN;
    assert_int_equal(convert(self)->batch_count, 0);
    self->division->regions.items->flags |= M3_REGION_DRAPED;
    assert_int_equal(convert(self)->batch_count, 1);
    SET_LIST(self->root->standard_materials, m3_standard_material, {.flags = 0},
             {.flags = M3_STANDARD_VISIBLE});
    assert_int_equal(convert(self)->batch_count, 0);
    self->root->materials.items->index = 1;
    assert_int_equal(convert(self)->batch_count, 1);
}

/* Converts with `member` changed, and then puts it back. */
#define ASSERT_BAD_INDEX(self, member, value, message)                                             \
    do {                                                                                           \
        const int64_t original = (member);                                                         \
        (member) = (value);                                                                        \
        convert(self);                                                                             \
        assert_finding(self, "bad-index", message);                                                \
        (member) = original;                                                                       \
    } while (0)

static void each_bad_index_is_named(void **state) {
    fixture *self = *state;
    m3_root *root = self->root;
    m3_division *division = self->division;
    ASSERT_BAD_INDEX(self, root->bones.items[0].parent, 1, "bones[0].parent is 1");
    ASSERT_BAD_INDEX(self, root->inverse_bind.count, 1, "only 1 inverse bind");
    ASSERT_BAD_INDEX(self, root->attachments.items->bone, 2, "attachments[0].bone is 2");
    ASSERT_BAD_INDEX(self, root->bone_lookup.items[0], 2, "bones that do not exist");
    ASSERT_BAD_INDEX(self, root->materials.items->index, 1, "materials[0], which leads nowhere");
    ASSERT_BAD_INDEX(self, root->clip_groups.count, 1, "sequences[1] has no clip group");
    ASSERT_BAD_INDEX(self, root->clip_groups.items->clips.items[0], 2, "clips[0] is 2");
    ASSERT_BAD_INDEX(self, self->walk->locators.items[1], M3_LOCATOR(M3_TRACK_VEC3, 1),
                     "locators[1]");
    ASSERT_BAD_INDEX(self, division->indices.items[2], 3, "lack a vertex");
    ASSERT_BAD_INDEX(self, division->regions.items->first_vertex, 1, "past the model's 3 vertices");
    ASSERT_BAD_INDEX(self, division->regions.items->first_index, UINT32_MAX, "3 indices");
    ASSERT_BAD_INDEX(self, division->batches.items->region, 1, "batches[0].region is 1");
    ASSERT_BAD_INDEX(self, division->batches.items->visibility_bone, 2, "visibility_bone is 2");
}

static void numbers_that_are_not_finite_are_replaced(void **state) {
    fixture *self = *state;
    self->vertices[1].position[0] = NAN;
    self->root->bones.items[0].rotation.value.w = INFINITY;
    assert_float_equal(convert(self)->rest[SCENE_BONE_ROTATION].w, 1, 0);
    assert_finding(self, "bad-number", "not finite");
}

static void regions_cannot_multiply_a_small_file(void **state) {
    enum {
        COPIES = 4000
    };
    fixture *self = *state;
    m3_division *division = self->division;
    self->root->vertices.count = COPIES * sizeof(m3_plain_vertex);
    self->root->vertices.items = ARENA_NEW(test_memory(), uint8_t, self->root->vertices.count);
    division->regions.items = ARENA_NEW(test_memory(), m3_region, COPIES);
    division->batches.items = ARENA_NEW(test_memory(), m3_batch, COPIES);
    division->regions.count = division->batches.count = COPIES;
    for (uint32_t i = 0; i < COPIES; i++) {
        division->regions.items[i].vertex_count = COPIES;
        division->batches.items[i].region = (uint16_t)i;
    }
    thaw_error error;
    assert_null(m3_read_scene("many.m3", written_m3(self->model), NULL, &error));
    assert_int_equal(error.code, THAW_ERROR_LIMIT);
}

static void a_model_has_a_greatest_number_of_bones(void **state) {
    fixture *self = *state;
    m3_root *root = self->root;
    m3_bone *bones = ARENA_NEW(test_memory(), m3_bone, LIMIT_MODEL_BONES + 1);
    for (int i = 0; i <= LIMIT_MODEL_BONES; i++) {
        bones[i] = root->bones.items[0];
    }
    root->bones.items = bones;
    root->bones.count = LIMIT_MODEL_BONES;
    assert_int_equal(convert(self)->bone_count, LIMIT_MODEL_BONES);
    root->bones.count++;
    thaw_error error;
    assert_null(m3_read_scene("many.m3", written_m3(self->model), NULL, &error));
    assert_contains(error.message, "4097 bones; the limit is 4096");
}

static void emitters_past_the_limit_are_named_as_left_out(void **state) {
    fixture *self = *state;
    self->root->particles.count = LIMIT_SCENE_EMITTERS + 1;
    self->root->particles.items = ARENA_NEW(test_memory(), m3_particles, LIMIT_SCENE_EMITTERS + 1);
    assert_int_equal(convert(self)->emitter_count, LIMIT_SCENE_EMITTERS);
    assert_contains(thaw_findings_get(self->findings, 0)->message,
                    "past the first 1024 are left out");
}

static size_t regions_not_checked(fixture *self, uint32_t copies) {
    m3_region *regions = ARENA_NEW(test_memory(), m3_region, copies);
    for (uint32_t i = 0; i < copies; i++) {
        regions[i] = self->division->regions.items[0];
    }
    self->division->regions.items = regions;
    self->division->regions.count = copies;
    m3_model *model = read_m3(written_m3(self->model), NULL);
    thaw_findings *findings = thaw_findings_new();
    assert_true(m3_check(model, &(vfs){0}, findings, NULL));
    const size_t count = count_findings(findings, "not-checked");
    thaw_findings_free(findings);
    m3_free(model);
    return count;
}

static void regions_past_the_limit_on_overlap_are_not_checked(void **state) {
    assert_int_equal(regions_not_checked(*state, LIMIT_REGION_OVERLAP), 0);
    /* Once for its vertices, and once for its indices. */
    assert_int_equal(regions_not_checked(*state, LIMIT_REGION_OVERLAP + 1), 2);
}

#define TEST(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(the_sample_keeps_its_meaning),
        TEST(a_region_scales_its_uvs_from_version_five),
        TEST(weights_are_made_to_sum_to_one),
        TEST(empty_bounds_are_measured),
        TEST(tracks_drive_layers_and_visibility),
        TEST(the_clip_of_higher_priority_wins),
        TEST(an_always_on_sequence_is_a_global_loop),
        TEST(a_composite_material_is_a_batch_for_each_part),
        TEST(hidden_geometry_is_left_out),
        TEST(each_bad_index_is_named),
        TEST(numbers_that_are_not_finite_are_replaced),
        TEST(regions_cannot_multiply_a_small_file),
        TEST(a_model_has_a_greatest_number_of_bones),
        TEST(emitters_past_the_limit_are_named_as_left_out),
        TEST(regions_past_the_limit_on_overlap_are_not_checked),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
