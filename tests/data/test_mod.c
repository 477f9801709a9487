/* The built-in mod, as the engine finds it after a build. */
#include <cglm/struct.h>

#include "m3/m3.h"
#include "sc2/catalog/resolve.h"
#include "sc2/catalog/unit_type.h"
#include "scene/pose.h"
#include "support/test.h"

static thaw_error error;

static int open_mod(void **state) {
    static catalog_decoder mod;
    mod = (catalog_decoder){thaw_data_open(&(thaw_data_desc){sizeof(thaw_data_desc)}, &error),
                            test_memory(), thaw_findings_new(), &error};
    assert_ok(mod.data, &error);
    *state = &mod;
    return 0;
}

static int close_mod(void **state) {
    const catalog_decoder *mod = *state;
    thaw_findings_free(mod->findings);
    thaw_data_free((thaw_data *)mod->data);
    return 0;
}

static void expect_no_findings(const catalog_decoder *mod) {
    const thaw_finding *first = thaw_findings_get(mod->findings, 0);
    if (first) {
        fail_msg("%s: %s", first->file, first->message);
    }
}

static void expect_bounds_hold_the_mesh(const scene *model) {
    for (uint32_t i = 0; i < model->vertex_count * 3; i++) {
        const float value = model->vertices[i / 3].position[i % 3];
        assert_true(value >= model->bounds.min.raw[i % 3] && value <= model->bounds.max.raw[i % 3]);
    }
}

static void expect_rest_is_the_bind_pose(const scene *model) {
    pose rest;
    assert_true(pose_init(&rest, model, test_memory()));
    pose_evaluate(model, &(pose_request){.sequence = SCENE_NONE}, &rest);
    for (uint32_t bone = 0; bone < model->bone_count; bone++) {
        const vec3s point = {{1, 2, 3}};
        assert_true(glms_vec3_distance(glms_mat4_mulv3(rest.skin[bone], point, 1), point) < 1e-4F);
    }
}

/* Loads a model and checks what every one of them promises. */
static scene *load_model(const catalog_decoder *mod, const char *path) {
    const vfs *assets = data_assets(mod->data);
    loaded_file file;
    assert_ok(vfs_read(assets, path, test_memory(), &file, &error), &error);
    scene *model = m3_read_scene(file.name, file.contents, mod->findings, &error);
    assert_ok(model, &error);
    expect_no_findings(mod);
    expect_bounds_hold_the_mesh(model);
    expect_rest_is_the_bind_pose(model);
    assert_int_not_equal(scene_find_sequence(model, "Stand", 0), SCENE_NONE);
    for (uint32_t i = 0; i < model->material_count; i++) {
        assert_true(model->materials[i].team_color);
        assert_true(vfs_has(assets, model->materials[i].layers[SCENE_LAYER_DIFFUSE]->texture));
    }
    return model;
}

static void expect_models_load(const catalog_decoder *mod, const appearance *look) {
    if (!look->known || look->guessed) {
        fail_msg("%s has no model of its own", look->id);
    }
    for (uint32_t i = 0; look->path && i < MAX_OF(look->variations.count, 1U); i++) {
        scene_free(load_model(mod, appearance_file(look, i)));
    }
}

static bool moves_a_bone(const scene *model, uint32_t sequence) {
    pose poses[2];
    for (int i = 0; i < 2; i++) {
        assert_true(pose_init(&poses[i], model, test_memory()));
        pose_evaluate(model, &(pose_request){sequence, 70.0F * i}, &poses[i]);
    }
    bool moves = false;
    for (uint32_t bone = 0; bone < model->bone_count; bone++) {
        moves |=
            glms_vec3_distance(glms_mat4_mulv3(poses[0].bones[bone], GLMS_VEC3_ONE, 1),
                               glms_mat4_mulv3(poses[1].bones[bone], GLMS_VEC3_ONE, 1)) > 1e-3F;
    }
    return moves;
}

static void expect_animated_mover(const catalog_decoder *mod, const unit_type *type,
                                  const appearance *look) {
    scene *model = load_model(mod, look->path);
    const uint32_t walk = scene_find_sequence(model, "Walk", 0);
    const uint32_t death = scene_find_sequence(model, "Death", 0);
    assert_true(walk != SCENE_NONE && death != SCENE_NONE);
    assert_true(model->sequences[walk].loops && !model->sequences[death].loops);
    assert_true(moves_a_bone(model, walk));
    assert_true(fabsf(model->sequences[walk].move_speed - (float)type->speed / FIXED_ONE) < 1e-3F);
    assert_true(model->attachment_count > 0);
    scene_free(model);
}

static void every_unit_has_its_model_and_name(void **state) {
    const catalog_decoder *mod = *state;
    const catalog *units = catalog_load(mod->data, "Unit", &error);
    assert_ok(units, &error);
    uint32_t movers = 0;
    for (uint32_t i = 0; i < catalog_count(units); i++) {
        const catalog_record *record = catalog_at(units, i);
        if (record->is_template) {
            continue;
        }
        unit_type type;
        appearance look;
        assert_ok(unit_type_load(mod, record->id, &type), &error);
        assert_ok(resolve_unit(mod, record->id, &look), &error);
        expect_models_load(mod, &look);
        if (type.speed > 0) {
            expect_animated_mover(mod, &type, &look);
            movers++;
        }

        catalog_reader in = {.error = &error};
        const char *key = catalog_member_text(catalog_read(&in, record), "Name");
        const char *name;
        assert_ok(data_find_text(mod->data, key, &name, &error), &error);
        assert_non_null(name);
        assert_ok(catalog_reader_close(&in), &error);
    }
    assert_true(movers >= 8);
}

static void every_doodad_has_its_model(void **state) {
    const catalog_decoder *mod = *state;
    const catalog *actors = catalog_load(mod->data, "Actor", &error);
    assert_ok(actors, &error);
    uint32_t doodads = 0;
    for (uint32_t i = 0; i < catalog_count(actors); i++) {
        const catalog_record *record = catalog_at(actors, i);
        if (!record->is_template && catalog_record_is(record, "CActorDoodad")) {
            appearance look;
            assert_ok(resolve_doodad(mod, record->id, &look), &error);
            expect_models_load(mod, &look);
            doodads++;
        }
    }
    assert_true(doodads >= 20);
}

static void every_visible_role_has_a_stand_in_of_radius_one(void **state) {
    for (type_role role = 0; role < ROLE_INVISIBLE; role++) {
        scene *model =
            load_model(*state, test_format("Assets/Thaw/StandIns/%s.m3", role_name(role)));
        const vec3s size = glms_vec3_sub(model->bounds.max, model->bounds.min);
        assert_true(fabsf(fmaxf(size.x, size.y) / 2 - 1) < 0.35F);
        if (role <= ROLE_FLYER) {
            assert_true(moves_a_bone(model, scene_find_sequence(model, "Walk", 0)));
        }
        scene_free(model);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_unit_has_its_model_and_name),
        cmocka_unit_test(every_doodad_has_its_model),
        cmocka_unit_test(every_visible_role_has_a_stand_in_of_radius_one),
    };
    return cmocka_run_group_tests(tests, open_mod, close_mod);
}
