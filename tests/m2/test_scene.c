#include <cglm/struct.h>
#include <string.h>

#include "base/limits.h"
#include "m2/generate.h"
#include "m2/pose_oracle.h"
#include "scene/billboard.h"
#include "scene/effects.h"
#include "scene/glb.h"
#include "scene/gltf/gltf.h"
#include "scene/soundness.h"

#define ITEMS(list, type, ...)                                                                     \
    ((list).count = COUNT_OF(((type[]){__VA_ARGS__})),                                             \
     (list).items = arena_copy(test_memory(), (type[]){__VA_ARGS__}, (list).count * sizeof(type)))

static void keys(m2_track *track, uint32_t last_time, const void *two_values, size_t size) {
    m2_times times = {0};
    ITEMS(times, uint32_t, 0, last_time);
    *track = (m2_track){M2_LINEAR, -1};
    ITEMS(track->time_lists, m2_times, times);
    ITEMS(track->value_lists, record_list, {arena_copy(test_memory(), two_values, 2 * size), 2});
}

/* A triangle on a child bone, whose parent moves, grows and makes a quarter turn in a second. */
static m2_model triangle(uint32_t version) {
    m2_model model = {.version = version};
    m2_root *root = &model.root;
    ITEMS(root->sequences, m2_sequence, {.id = 4, .duration = 1000, .flags = 1},
          {.variation = 1, .flags = M2_SEQUENCE_ALIAS}, {.duration = 500}, {.id = 900});
    ITEMS(root->bones, m2_bone, {6, 0, -1, .pivot = {0, 0, 1}}, {-1, 0, 0, .pivot = {1, 0, 1}});
    m2_bone *parent = root->bones.items;
    keys(&parent->translation, 1000, (m2_vec3[]){{0}, {0, 0, 5}}, sizeof(m2_vec3));
    keys(&parent->scale, 1000, (m2_vec3[]){{1, 1, 1}, {2, 2, 2}}, sizeof(m2_vec3));
    keys(&parent->rotation, 1000,
         (m2_packed_quat[]){{32767, 32767, 32767, -1}, {32767, 32767, -9598, -9598}},
         sizeof(m2_packed_quat));
    ITEMS(root->vertices, m2_vertex, {{2, 0, 1}, {255}, {1}}, {{2, 1, 1}, {255}, {1}},
          {{2, 0, 2}, {255}, {1}});
    ITEMS(root->materials, m2_material, {0});
    ITEMS(root->textures, m2_texture, {.path = {"a.blp", 6}}, {.path = {"b.blp", 6}});
    ITEMS(root->texture_lookup, uint16_t, 0, 1);
    m2_skin skin = {0};
    ITEMS(skin.vertices, uint16_t, 0, 1, 2);
    ITEMS(skin.indices, uint16_t, 0, 1, 2);
    ITEMS(skin.submeshes, m2_submesh, {.index_count = 3});
    ITEMS(skin.batches, m2_batch, {.color = -1, .texture_count = 1});
    ITEMS(root->skins, m2_skin, skin);
    return model;
}

static scene *latest;

/* It lasts until the next call. */
static const scene *show(const m2_model *model, const m2_scene_options *options) {
    thaw_error error;
    scene_free(latest);
    latest = m2_to_scene(model, options, NULL, &error);
    assert_ok(latest, &error);
    assert_sound_scene(latest);
    return latest;
}

static pose pose_at(const scene *shown, float time) {
    pose out;
    assert_true(pose_init(&out, shown, test_memory()));
    pose_evaluate(shown, &(pose_request){0, time}, &out);
    return out;
}

static void assert_near(vec3s found, vec3s expected) {
    for (int i = 0; i < 3; i++) {
        assert_float_equal(found.raw[i], expected.raw[i], 0.001);
    }
}

static void bones_ignore_what_their_flags_say_in_poses_and_exports(void **state) {
    (void)state;
    static const vec3s corners[] = {
        [0] = {{0, 4, 6}}, [2] = {{0, 3, 6}}, [4] = {{2, 2, 6}}, [6] = {{1, 2, 6}},
        [1] = {{0, 4, 2}}, [3] = {{0, 2, 1}}, [5] = {{4, 0, 2}}, [7] = {{2, 0, 1}},
    };
    const char *path = test_format("%s/a.glb", scratch_folder());
    for (uint32_t flags = 0; flags < COUNT_OF(corners); flags++) {
        const m2_model model = triangle(M2_WRATH);
        model.root.bones.items[1].flags = flags;
        const scene *shown = show(&model, NULL);
        assert_near(glms_mat4_mulv3(pose_at(shown, 1000).skin[1], (vec3s){{2, 0, 1}}, 1),
                    corners[flags]);
        json_decref(gltf_save(&(gltf_desc){shown, "a", &(vfs){0}, .binary = true}, path, NULL));
        const glb file = glb_open(path);
        for (int time = 0; time <= 1000; time += 111) {
            assert_same_pose(&file, shown, 0, (float)time);
        }
        json_decref(file.document);
    }
}

static void a_billboard_turns_its_x_to_the_viewer(void **state) {
    (void)state;
    const mat4s view = glms_lookat((vec3s){{0, -9, 0}}, GLMS_VEC3_ZERO, (vec3s){{0, 0, 1}});
    for (uint32_t flags = 0x8; flags <= 0x40; flags *= 8) {
        const m2_model model = triangle(M2_WRATH);
        model.root.bones.items[1].flags = flags;
        const scene *shown = show(&model, NULL);
        const pose posed = pose_at(shown, 0);
        billboards_turn(shown, &view, &GLMS_MAT4_IDENTITY, &posed);
        assert_near(glms_vec3(posed.bones[1].col[0]), (vec3s){{0, -1, 0}});
        assert_near(glms_vec3(posed.bones[1].col[2]), (vec3s){{0, 0, 1}});
    }
}

static void sequences_answer_to_numbers_and_to_words(void **state) {
    (void)state;
    const m2_model model = triangle(M2_WRATH);
    const scene *shown = show(&model, NULL);
    const char *const names[][2] = {
        {"4", "walk"}, {"0.1", "Stand 1"}, {"0.0", "Stand"}, {"900", "900"}};
    for (uint32_t i = 0; i < 2 * COUNT_OF(names); i++) {
        assert_int_equal(scene_find_sequence(shown, names[i / 2][i % 2], 0), i / 2);
    }
    assert_int_equal(scene_find_sequence(shown, "5", 0), SCENE_NONE);
    assert_int_equal(shown->sequences[1].duration, 1000);
    assert_string_equal(shown->bones[0].name, "Head");
}

static void a_character_shows_one_geoset_of_each_group_unless_told(void **state) {
    (void)state;
    const m2_model model = triangle(M2_WRATH);
    model.root.textures.items[1].type = 1;
    static const uint16_t geosets[] = {0, 1, 2, 3, 402, 401, 701, 702, 1202};
    m2_skin *skin = model.root.skins.items;
    const m2_batch batch = *skin->batches.items;
    skin->submeshes.count = skin->batches.count = COUNT_OF(geosets);
    skin->submeshes.items = ARENA_NEW(test_memory(), m2_submesh, COUNT_OF(geosets));
    skin->batches.items = ARENA_NEW(test_memory(), m2_batch, COUNT_OF(geosets));
    for (size_t i = 0; i < COUNT_OF(geosets); i++) {
        skin->submeshes.items[i] = (m2_submesh){geosets[i], .index_count = 3};
        skin->batches.items[i] = batch;
        skin->batches.items[i].submesh = (uint16_t)i;
    }
    const m2_scene_options choices[] = {{0}, {.geosets = (uint16_t[]){1202, 3}, 2}};
    const char *const expected[] = {"Batch0 Batch2 Batch5 Batch7 ", "Batch3 Batch8 "};
    for (size_t i = 0; i < COUNT_OF(choices); i++) {
        const scene *shown = show(&model, &choices[i]);
        const char *names = "";
        for (uint32_t j = 0; j < shown->material_count; j++) {
            names = test_format("%s%s ", names, shown->materials[j].name);
        }
        assert_string_equal(names, expected[i]);
    }
}

static const char *first_texture(const m2_model *model, const m2_scene_options *options) {
    return show(model, options)->materials->layers[SCENE_LAYER_DIFFUSE]->texture;
}

static void a_texture_with_no_path_is_chosen_guessed_or_stood_in_for(void **state) {
    (void)state;
    m2_model model = triangle(M2_LEGION);
    m2_texture *texture = model.root.textures.items;
    const char *folder = scratch_folder();
    model.file = put_text(folder, "wolf.m2", "");
    *texture = (m2_texture){.type = 11};
    put_text(folder, "other_77.blp", "");
    assert_string_equal(first_texture(&model, NULL), "");
    put_text(folder, "Wolf1Grey.BLP", "");
    put_text(folder, "wolf2grey.blp", "");
    assert_string_equal(first_texture(&model, NULL), "Wolf1Grey.BLP");
    assert_string_equal(first_texture(&model, &(m2_scene_options){.textures[11] = "x.png"}),
                        "x.png");
    texture->type = 12;
    assert_string_equal(first_texture(&model, NULL), "wolf2grey.blp");
    texture->type = 0;
    ITEMS(model.texture_ids, uint32_t, 77);
    assert_string_equal(first_texture(&model, NULL), "other_77.blp");
    ITEMS(model.texture_ids, uint32_t, 7);
    assert_string_equal(first_texture(&model, NULL), "");
}

static void a_reflection_is_found_by_combiner_or_by_shader(void **state) {
    (void)state;
    static const uint32_t cases[][2] = {{M2_WRATH, 0}, {M2_LEGION, 0xE}, {M2_LEGION, 0x8000}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        m2_model model = triangle(cases[i][0]);
        if (model.version == M2_WRATH) {
            model.root.flags = M2_FLAG_COMBINERS;
            ITEMS(model.root.combiners, uint16_t, 0, 6);
            ITEMS(model.root.uv_lookup, int16_t, 0, -1);
        }
        m2_batch *batch = model.root.skins.items->batches.items;
        batch->texture_count = 2;
        batch->shader = (uint16_t)cases[i][1];
        const scene_layer *const *layers = show(&model, NULL)->materials->layers;
        assert_string_equal(layers[SCENE_LAYER_ENVIRONMENT]->texture, "b.blp");
        assert_int_equal(layers[SCENE_LAYER_ENVIRONMENT]->mapping, SCENE_MAPPING_SPHERE);
        assert_int_equal(layers[SCENE_LAYER_ENVIRONMENT]->combine, SCENE_COMBINE_MULTIPLY_2X);
        assert_int_equal(layers[SCENE_LAYER_ENVIRONMENT_MASK] != NULL, batch->shader == 0x8000);
    }
}

static void weights_and_uv_transforms_play(void **state) {
    (void)state;
    m2_model model = triangle(M2_WRATH);
    m2_root *root = &model.root;
    root->materials.items->blend = 2;
    ITEMS(root->weights, m2_weight, {{0}});
    ITEMS(root->weight_lookup, uint16_t, 0);
    ITEMS(root->uv_transforms, m2_uv_transform, {{0}});
    ITEMS(root->uv_transform_lookup, int16_t, 0);
    keys(&root->weights.items->weight, 1000, (int16_t[]){INT16_MAX, 0}, sizeof(int16_t));
    keys(&root->uv_transforms.items->translation, 1000, (m2_vec3[]){{0}, {1}}, sizeof(m2_vec3));
    const scene *shown = show(&model, NULL);
    const scene_layer *const *layers = shown->materials->layers;
    const pose posed = pose_at(shown, 250);
    assert_float_equal(pose_value(&posed, &layers[SCENE_LAYER_ALPHA]->multiply).x, 0.75, 0.001);
    assert_float_equal(pose_uv_transform(&posed, layers[SCENE_LAYER_DIFFUSE]).rows[0][2], 0.25,
                       0.001);
}

static void a_ribbon_trails_behind_its_bone(void **state) {
    (void)state;
    m2_model model = triangle(M2_WRATH);
    m2_ribbon ribbon = {.position = {0, 0, 1}, .edge_lifetime = 0.4f};
    ITEMS(ribbon.textures, uint16_t, 1);
    ITEMS(ribbon.materials, uint16_t, 0);
    keys(&ribbon.height_above, 1000, (float[]){0.1f, 0.1f}, sizeof(float));
    ITEMS(model.root.ribbons, m2_ribbon, ribbon);
    scene_bounds box;
    assert_true(effects_measure(show(&model, NULL), &(pose_request){0, 800}, &box));
    assert_float_equal(box.min.z, 3, 0.1);
    assert_float_equal(box.max.z, 5, 0.1);
}

static void generated_models_pose_as_the_format_says(void **state) {
    (void)state;
    for (uint64_t seed = 0; seed < 42; seed++) {
        m2_model *model = generate_m2((thaw_m2_era)(THAW_M2_VANILLA + seed % 7), seed);
        const scene *shown = show(model, NULL);
        for (uint32_t i = 0; i < shown->sequence_count; i++) {
            assert_m2_pose(model, shown, i, shown->sequences[i].duration / 3);
        }
        m2_free(model);
    }
}

static void any_index_or_number_still_gives_a_sound_scene(void **state) {
    (void)state;
    uint64_t random = 1;
    for (uint64_t seed = 0; seed < 280; seed++) {
        m2_model *model = generate_m2((thaw_m2_era)(THAW_M2_VANILLA + seed % 7), seed);
        const m2_root *root = &model->root;
        const m2_skin *skin = root->skins.items;
#define WHOLE(list)                                                                                \
    { (uint8_t *)(list).items, (list).count * sizeof *(list).items }
        const struct {
            uint8_t *data;
            size_t size;
        } parts[] = {
            WHOLE(root->sequences), WHOLE(root->vertices),       WHOLE(root->materials),
            WHOLE(skin->vertices),  WHOLE(root->texture_lookup), WHOLE(root->weight_lookup),
            WHOLE(skin->indices),   WHOLE(skin->submeshes),      WHOLE(root->uv_transform_lookup),
            WHOLE(skin->batches),
        };
        for (size_t i = 0; i < COUNT_OF(parts); i++) {
            if (parts[i].size) {
                parts[i].data[test_random(&random) % parts[i].size] = (uint8_t)test_random(&random);
            }
        }
        root->bones.items[seed % root->bones.count].parent = (int16_t)(seed % 9);
        root->bones.items->pivot.x = NAN;
        root->attachments.items->bone = root->particles.items->texture = (uint16_t)seed;
        root->ribbons.items->bone = (uint32_t)seed;
        show(model, NULL);
        m2_free(model);
    }
}

static const scene_emitter *show_particle(uint32_t version, m2_particle particle) {
    m2_model model = triangle(version);
    particle.tail_length = 2;
    ITEMS(model.root.particles, m2_particle, particle);
    const scene *shown = show(&model, NULL);
    assert_int_equal(shown->emitter_count, 1);
    return shown->emitters;
}

static bool has_tail(uint32_t version, m2_particle particle) {
    const scene_emitter *emitter = show_particle(version, particle);
    assert_int_equal(emitter->kind == SCENE_PARTICLES_STRETCHED, emitter->stretch.by_speed > 0);
    return emitter->kind == SCENE_PARTICLES_STRETCHED;
}

static void a_tail_is_a_style_before_wrath_and_a_flag_from_then_on(void **state) {
    (void)state;
    for (uint32_t version = M2_VANILLA; version < M2_WRATH; version++) {
        assert_false(has_tail(version, (m2_particle){0}));
        assert_true(has_tail(version, (m2_particle){.kind = 1}));
        assert_true(has_tail(version, (m2_particle){.head_or_tail = 1}));
        assert_false(has_tail(version, (m2_particle){.kind = 2})); /* both: the head is drawn */
        assert_false(has_tail(version, (m2_particle){.flags = M2_PARTICLE_HAS_TAIL}));
    }
    assert_false(has_tail(M2_WRATH, (m2_particle){.kind = 1}));
    assert_true(has_tail(M2_WRATH, (m2_particle){.flags = M2_PARTICLE_HAS_TAIL}));
}

static void emitters_past_the_limit_are_named_as_left_out(void **state) {
    (void)state;
    m2_model model = triangle(M2_WRATH);
    model.root.particles.count = LIMIT_SCENE_EMITTERS + 1;
    model.root.particles.items = ARENA_NEW(test_memory(), m2_particle, LIMIT_SCENE_EMITTERS + 1);
    thaw_findings *findings = thaw_findings_new();
    thaw_error error;
    scene *shown = m2_to_scene(&model, NULL, findings, &error);
    assert_ok(shown, &error);
    assert_int_equal(shown->emitter_count, LIMIT_SCENE_EMITTERS);
    assert_contains(thaw_findings_get(findings, 0)->message, "past the first 1024 are left out");
    scene_free(shown);
    thaw_findings_free(findings);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(bones_ignore_what_their_flags_say_in_poses_and_exports),
        cmocka_unit_test(a_billboard_turns_its_x_to_the_viewer),
        cmocka_unit_test(sequences_answer_to_numbers_and_to_words),
        cmocka_unit_test(a_character_shows_one_geoset_of_each_group_unless_told),
        cmocka_unit_test(a_texture_with_no_path_is_chosen_guessed_or_stood_in_for),
        cmocka_unit_test(a_reflection_is_found_by_combiner_or_by_shader),
        cmocka_unit_test(weights_and_uv_transforms_play),
        cmocka_unit_test(a_ribbon_trails_behind_its_bone),
        cmocka_unit_test(generated_models_pose_as_the_format_says),
        cmocka_unit_test(any_index_or_number_still_gives_a_sound_scene),
        cmocka_unit_test(a_tail_is_a_style_before_wrath_and_a_flag_from_then_on),
        cmocka_unit_test(emitters_past_the_limit_are_named_as_left_out),
    };
    const int failures = cmocka_run_group_tests(tests, NULL, NULL);
    scene_free(latest);
    return failures;
}
