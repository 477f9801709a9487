#include <math.h>
#include <string.h>
#include <sys/mman.h>

#include "base/limits.h"
#include "scene/glb.h"
#include "scene/gltf/gltf.h"

/* A triangle on two root bones, with every fault that a scene may have and glTF may not. */
typedef struct fixture {
    scene model;
    scene_material material;
    scene_batch batches[2];
    scene_layer layers[3];
    scene_sequence sequences[2];
    mat4s inverse_bind[2];
    const char *folder;
    glb file;
} fixture;

static const scene_vertex vertices[] = {
    {{0, 0, 0}, .bones = {1, 1, 0, 1}, .weights = {100, 155}},
    {{1, 0, 0}, {0, 0, 9}, {3, 0, 0, 1}, .bones = {1, 0}, .weights = {0, 255}},
    {{0, 1, 0}, .bones = {0, 1}, .weights = {55, 200}},
};
static const scene_bone bones[] = {{"Caf\xE9", SCENE_NONE}, {"Arm", SCENE_NONE}};
static const vec4s rest[] = {{{0}}, {.w = 1}, {{1, 2, 3}}, {{0, 0, 1}}, {.w = 1}, {{1, 1, 1}}};
static const float times[] = {0, 400, 400, 400, 2000};
static const vec4s moves[] = {{{0}}, {{4}}, {{9}}, {{0, 4}}, {{0, 20}}};
static const vec4s turns[] = {{.w = 1}, {{0, 0, -0.6f, -0.8f}}};
static const scene_track tracks[] = {
    {times, moves + 2, 1, 3, SCENE_STEP},
    {times, moves, 5, 3, SCENE_LINEAR},
    {times, turns, 2, 4, SCENE_SPHERICAL},
    {times, moves, 2, 0, SCENE_LINEAR},
};
static const scene_clip clips[] = {
    {"low", tracks, 1}, {"high", tracks + 1, 2}, {"", tracks + 3, 1}};
static const scene_sequence loop = {"Sway", clips + 2, 1, .duration = 400, .loops = true};
static const scene_attachment hand = {"Hand", 1, {{1, 2, 3}}};
static const uint32_t indices[] = {0, 1, 2};

static int set_up(void **state) {
    fixture *self = *state = ARENA_NEW(test_memory(), fixture, 1);
    *self = (fixture){
        .model = {.forward = (float)-M_PI_2,
                  vertices,
                  indices,
                  self->batches,
                  &self->material,
                  3,
                  3,
                  2,
                  1,
                  .bones = bones,
                  self->inverse_bind,
                  .attachments = &hand,
                  .bone_count = 2,
                  .attachment_count = 1,
                  .rest = rest,
                  self->sequences,
                  &loop,
                  6,
                  2,
                  1},
        .material = {"Skin", {self->layers}, .emissive_scale = 1},
        .batches = {{0, 3, .visible.rest.x = 1, .opacity.rest.x = 1}},
        .sequences = {{"Stand"}, {"Walk", clips, 2, .start = 100, .duration = 900, .loops = true}},
        .inverse_bind = {{{{1}, {0, 0, 1}, {0, -1}, {1, 2, 3, 1}}},
                         {{{0}, {0}, {0}, {0, 0, 0, 1}}}},
        .folder = scratch_folder(),
    };
    for (size_t i = 0; i < COUNT_OF(self->layers); i++) {
        self->layers[i] =
            (scene_layer){"Skin.png", .channels = SCENE_CHANNELS_RGBA, .color.rest = {{1, 1, 1, 1}},
                          .multiply.rest.x = 1, .uv_scale.rest = {{1, 1}}};
    }
    const image skin = {2, 1, (rgba[]){{100, 50, 0, 255}, {10, 128, 30, 0}}};
    assert_true(image_save_png(&skin, test_format("%s/skin.png", self->folder), NULL));
    return 0;
}

static int tear_down(void **state) {
    json_decref(((fixture *)*state)->file.document);
    return 0;
}

static const glb *export(fixture *self) {
    archive *folder = archive_open(self->folder, NULL);
    const vfs files = {&(vfs_mount_point){folder, ""}, 1};
    const gltf_desc desc = {&self->model, "\xFF", &files, .team_color = {200, 0, 0},
                            .binary = true};
    const char *path = test_format("%s/out.glb", self->folder);
    thaw_error error;
    json_t *summary = gltf_save(&desc, path, &error);
    archive_free(folder);
    assert_ok(summary, &error);
    json_decref(summary);
    json_decref(self->file.document);
    self->file = glb_open(path);
    return &self->file;
}

static void assert_pixels(const glb *file, const char *slot, rgba first, rgba second) {
    const image picture = glb_picture(file, glb_at(file, "materials/0/%s", slot));
    assert_memory_equal(picture.pixels, ((rgba[]){first, second}), sizeof(rgba[2]));
}

static void what_gltf_forbids_is_repaired(void **state) {
    fixture *self = *state;
    self->inverse_bind[0].m03 = 7;
    const glb *file = export(self);
    assert_string_equal(json_string_value(glb_at(file, "nodes/0/name")), "Caf\xEF\xBF\xBD");
    assert_int_equal(json_array_size(glb_at(file, "meshes")), 1);
    assert_valid_gltf(&file->path, 1);
    self->model.batch_count = self->model.sequence_count = self->model.global_loop_count = 0;
    assert_valid_gltf(&export(self)->path, 1);
}

static void poses_survive_jumps_priorities_and_clipping(void **state) {
    fixture *self = *state;
    const glb *file = export(self);
    for (int time = 0; time < 900; time++) {
        assert_same_pose(file, &self->model, 1, (float)time);
    }
    assert_same_pose(file, &self->model, 0, 0);
    const json_int_t input = json_integer_value(glb_at(file, "animations/1/samplers/0/input"));
    assert_float_equal(json_number_value(glb_at(file, "accessors/%lld/max/0", input)), 0.9, 1e-6);
}

static void a_sequence_resets_what_others_move_and_a_global_loop_does_not(void **state) {
    const glb *file = export(*state);
    assert_int_equal(json_array_size(glb_at(file, "animations/0/channels")), 2);
    assert_string_equal(json_string_value(glb_at(file, "animations/2/name")), "Sway");
    assert_int_equal(json_array_size(glb_at(file, "animations/2/channels")), 1);
    assert_float_equal(glb_pose(file, 2, 100, test_memory())[0].m30, 1, 1e-5);
}

static void a_model_faces_z_whatever_it_faced(void **state) {
    fixture *self = *state;
    self->model.forward = 0;
    const glb *file = export(self);
    const mat4s *nodes = glb_pose(file, SCENE_NONE, 0, test_memory());
    assert_string_equal(json_string_value(glb_at(file, "nodes/3/name")), "Hand");
    assert_true(nodes[3].m30 == 2 && nodes[3].m31 == 4 && nodes[3].m32 == 1);
    assert_true(nodes[0].m00 == 2 && nodes[0].m11 == 3 && nodes[0].m22 == 1);
}

static void team_colour_normals_and_glow_are_baked(void **state) {
    fixture *self = *state;
    self->material.team_color = true;
    self->material.layers[SCENE_LAYER_NORMAL] = &self->layers[1];
    self->material.layers[SCENE_LAYER_EMISSIVE] = &self->layers[2];
    self->layers[1].channels = SCENE_CHANNELS_NORMAL_AG;
    self->layers[2].combine = SCENE_COMBINE_ADD;
    const glb *file = export(self);
    assert_pixels(file, "pbrMetallicRoughness/baseColorTexture", (rgba){100, 50, 0, 255},
                  (rgba){200, 0, 0, 255});
    assert_pixels(file, "normalTexture", (rgba){255, 205, 128, 255}, (rgba){0, 127, 128, 255});
    assert_pixels(file, "emissiveTexture", (rgba){100, 50, 0, 255}, (rgba){0, 0, 0, 255});
    assert_null(glb_at(file, "materials/0/alphaMode"));
}

static void added_light_is_bright_and_partly_clear(void **state) {
    fixture *self = *state;
    self->material.blend = SCENE_BLEND_ALPHA_ADD;
    const glb *file = export(self);
    assert_pixels(file, "pbrMetallicRoughness/baseColorTexture", (rgba){255, 128, 0, 100},
                  (rgba){20, 255, 60, 0});
    assert_string_equal(json_string_value(glb_at(file, "materials/0/alphaMode")), "BLEND");
    assert_non_null(glb_at(file, "materials/0/extensions/KHR_materials_unlit"));
}

static void a_uv_transform_lands_where_the_renderer_samples(void **state) {
    fixture *self = *state;
    self->layers->uv_offset.rest = (vec4s){{0.25f, 0.1f}};
    self->layers->uv_scale.rest = (vec4s){{2, -2}};
    self->layers->uv_angle.rest.x = 0.5f;
    const glb *file = export(self);
    double offset[2], scale[2], angle;
    assert_false(json_unpack(glb_at(file, "materials/0/pbrMetallicRoughness/baseColorTexture/"
                                          "extensions/KHR_texture_transform"),
                             "{s[FF] s[FF] sF}", "offset", &offset[0], &offset[1], "scale",
                             &scale[0], &scale[1], "rotation", &angle));
    const double rows[2][3] = {{cos(angle) * scale[0], sin(angle) * scale[1], offset[0]},
                               {-sin(angle) * scale[0], cos(angle) * scale[1], offset[1]}};
    const uv_transform expected = pose_uv_transform(&(pose){0}, self->layers);
    for (int i = 0; i < 6; i++) {
        assert_float_equal(rows[i / 3][i % 3], expected.rows[i / 3][i % 3], 1e-5);
    }
}

static void a_hidden_mesh_is_kept_but_clear(void **state) {
    fixture *self = *state;
    self->batches->visible.rest.x = 0;
    const glb *file = export(self);
    assert_string_equal(json_string_value(glb_at(file, "materials/0/alphaMode")), "MASK");
    const json_t *alpha = glb_at(file, "materials/0/pbrMetallicRoughness/baseColorFactor/3");
    assert_true(alpha && json_number_value(alpha) == 0);
}

static void more_keys_than_a_file_may_hold_are_refused_unread(void **state) {
    fixture *self = *state;
    const uint32_t count = LIMIT_FILE_BYTES / sizeof(float) + 1;
    const size_t size = count * sizeof(vec4s);
    void *zeros = mmap(NULL, size, PROT_READ, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    assert_ptr_not_equal(zeros, MAP_FAILED);
    const scene_track track = {zeros, zeros, count, 3, SCENE_LINEAR};
    const scene_clip clip = {"long", &track, 1};
    self->sequences[1] = (scene_sequence){"Walk", &clip, 1, .duration = 900};
    const gltf_desc desc = {&self->model, "a", &(vfs){0}, .binary = true};
    thaw_error error;
    assert_null(gltf_save(&desc, test_format("%s/out.glb", self->folder), &error));
    assert_contains(error.message, "more than 536870912 bytes as glTF");
    munmap(zeros, size);
}

#define WITH_FIXTURE(test) cmocka_unit_test_setup_teardown(test, set_up, tear_down)

int main(void) {
    const struct CMUnitTest tests[] = {
        WITH_FIXTURE(what_gltf_forbids_is_repaired),
        WITH_FIXTURE(poses_survive_jumps_priorities_and_clipping),
        WITH_FIXTURE(a_sequence_resets_what_others_move_and_a_global_loop_does_not),
        WITH_FIXTURE(a_model_faces_z_whatever_it_faced),
        WITH_FIXTURE(team_colour_normals_and_glow_are_baked),
        WITH_FIXTURE(added_light_is_bright_and_partly_clear),
        WITH_FIXTURE(a_uv_transform_lands_where_the_renderer_samples),
        WITH_FIXTURE(a_hidden_mesh_is_kept_but_clear),
        WITH_FIXTURE(more_keys_than_a_file_may_hold_are_refused_unread),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
