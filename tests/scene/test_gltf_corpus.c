#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "model/model.h"
#include "scene/glb.h"
#include "thaw/convert.h"

static const json_t *models, *poses;
static const char **exports;

static thaw_model *open_model(size_t number) {
    const char *file = table_cell(json_array_get(models, number), "file");
    const thaw_model_desc desc = {sizeof desc, corpus_path(test_format("m3/%s", file))};
    thaw_error error;
    thaw_model *model = thaw_model_open(&desc, &error);
    assert_ok(model, &error);
    return model;
}

static int export_all(void **state) {
    (void)state;
    models = read_table(corpus_path("m3/expected.tsv"));
    poses = read_table(corpus_path("m3/poses.tsv"));
    exports = ARENA_NEW(test_memory(), const char *, json_array_size(models));
    const char *folder = scratch_folder();
    for (size_t i = 0; i < json_array_size(models); i++) {
        thaw_model *model = open_model(i);
        exports[i] = test_format("%s/%zu-%s.glb", folder, i, strrchr(model->path, '/') + 1);
        const thaw_convert_desc desc = {sizeof desc, model, exports[i], .texture_size = 32};
        thaw_error error;
        char *report = thaw_model_convert(&desc, &error);
        assert_ok(report, &error);
        thaw_text_free(report);
        thaw_model_free(model);
    }
    return 0;
}

static void the_validator_finds_nothing(void **state) {
    (void)state;
    assert_valid_gltf(exports, json_array_size(models));
}

/* Returns how many of the table's rows are about this model. */
static size_t check_published_poses(const glb *file, const scene *model, const char *name) {
    arena memory = {0};
    const mat4s *nodes = NULL;
    size_t checked = 0;
    for (size_t i = 0; i < json_array_size(poses); i++) {
        const json_t *row = json_array_get(poses, i);
        if (strcmp(table_cell(row, "file"), name) != 0) {
            continue;
        }
        const long bone = strtol(table_cell(row, "bone"), NULL, 10);
        if (bone == 0 || !nodes) {
            nodes = glb_pose(file, scene_find_sequence(model, table_cell(row, "sequence"), 0),
                             strtof(table_cell(row, "time_ms"), NULL), &memory);
        }
        const vec4s found = nodes[bone].col[3];
        assert_float_equal(found.x, strtof(table_cell(row, "x"), NULL), 0.001);
        assert_float_equal(-found.z, strtof(table_cell(row, "y"), NULL), 0.001);
        assert_float_equal(found.y, strtof(table_cell(row, "z"), NULL), 0.001);
        checked++;
    }
    arena_free(&memory);
    return checked;
}

static void exports_strike_the_poses_of_their_models(void **state) {
    (void)state;
    uint64_t seed = 5;
    size_t published = 0;
    for (size_t i = 0; i < json_array_size(models); i++) {
        thaw_model *opened = open_model(i);
        scene *model = model_make_scene(opened, NULL, NULL);
        const glb file = glb_open(exports[i]);
        assert_same_pose(&file, model, SCENE_NONE, 0);
        assert_int_equal(json_array_size(glb_at(&file, "animations")), model->sequence_count);
        for (uint32_t j = 0; j < model->sequence_count; j++) {
            const uint32_t duration = MAX_OF(model->sequences[j].duration, 1);
            assert_same_pose(&file, model, j, 0);
            assert_same_pose(&file, model, j, (float)(test_random(&seed) % duration));
            assert_same_pose(&file, model, j, (float)(duration - 1));
        }
        published +=
            check_published_poses(&file, model, table_cell(json_array_get(models, i), "file"));
        json_decref(file.document);
        scene_free(model);
        thaw_model_free(opened);
    }
    assert_int_equal(published, json_array_size(poses));
}

int main(void) {
    if (!corpus_path("m3")) {
        return TEST_SKIPPED;
    }
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_validator_finds_nothing),
        cmocka_unit_test(exports_strike_the_poses_of_their_models),
    };
    return cmocka_run_group_tests(tests, export_all, NULL);
}
