#include <string.h>

#include "base/text.h"
#include "m2/pose_oracle.h"
#include "m2/round_trip.h"
#include "scene/glb.h"
#include "scene/gltf/gltf.h"
#include "scene/soundness.h"

static const json_t *rows;

/* With its era's folder as the game's. */
static m2_model *read_row(const char *file) {
    const char *slash = strchr(file, '/');
    return read_m2_in(corpus_path(test_format("m2/%.*s", (int)(slash - file), file)), slash + 1,
                      true);
}

static scene *scene_of(const m2_model *model, thaw_findings *findings) {
    thaw_error error;
    scene *out = m2_to_scene(model, NULL, findings, &error);
    assert_ok(out, &error);
    return out;
}

static void every_model_poses_as_the_format_says(void **state) {
    (void)state;
    for (size_t i = 0; i < json_array_size(rows); i++) {
        m2_model *model = read_row(table_cell(json_array_get(rows, i), "file"));
        thaw_findings *findings = thaw_findings_new();
        scene *shown = scene_of(model, findings);
        assert_sound_scene(shown);
        for (size_t j = 0; j < thaw_findings_count(findings); j++) {
            const thaw_finding *found = thaw_findings_get(findings, j);
            if (found->severity == THAW_SEVERITY_ERROR) {
                fail_msg("%s: %s", found->file, found->message);
            }
        }
        assert_int_equal(shown->sequence_count, model->root.sequences.count);
        assert_int_equal(shown->emitter_count, model->root.particles.count);
        for (uint32_t j = 0; j < shown->sequence_count; j++) {
            assert_m2_pose(model, shown, j, shown->sequences[j].duration * 3 / 7);
        }
        thaw_findings_free(findings);
        scene_free(shown);
        m2_free(model);
    }
}

static void exports_are_valid_and_strike_their_models_poses(void **state) {
    (void)state;
    enum {
        MOST_SEQUENCES = 12
    };
    const char **exports = ARENA_NEW(test_memory(), const char *, json_array_size(rows));
    const char *folder = scratch_folder();
    uint64_t seed = 2;
    for (size_t i = 0; i < json_array_size(rows); i++) {
        const char *name = table_cell(json_array_get(rows, i), "file");
        m2_model *model = read_row(name);
        scene *shown = scene_of(model, NULL);
        shown->sequence_count = MIN_OF(shown->sequence_count, MOST_SEQUENCES);
        thaw_error error;
        archive *beside =
            archive_open(corpus_path(test_format("m2/%.*s", SPAN_ARGS(path_folder(name)))), &error);
        assert_ok(beside, &error);
        const vfs files = {&(vfs_mount_point){beside, "", .by_name = true}, 1};
        exports[i] = test_format("%s/%zu-%s.glb", folder, i, path_name(name));
        json_t *summary =
            gltf_save(&(gltf_desc){shown, name, &files, .texture_size = 16, .binary = true},
                      exports[i], &error);
        assert_ok(summary, &error);
        const glb file = glb_open(exports[i]);
        assert_same_pose(&file, shown, SCENE_NONE, 0);
        for (uint32_t j = 0; j < shown->sequence_count; j++) {
            const uint32_t duration = MAX_OF(shown->sequences[j].duration, 1);
            assert_same_pose(&file, shown, j, (float)(test_random(&seed) % duration));
        }
        json_decref(file.document);
        json_decref(summary);
        archive_free(beside);
        scene_free(shown);
        m2_free(model);
    }
    assert_valid_gltf(exports, json_array_size(rows));
}

static void every_texture_decodes_with_all_its_levels(void **state) {
    (void)state;
    thaw_error error;
    archive *corpus = archive_open(corpus_path("m2"), &error);
    text_list names = {0};
    assert_ok(corpus && archive_list(corpus, "", test_memory(), &names, &error), &error);
    size_t count = 0;
    for (uint32_t i = 0; i < names.count; i++) {
        if (text_ends_nocase(names.items[i], ".blp")) {
            arena memory = {0};
            loaded_file file;
            image_levels stored;
            image smallest;
            assert_ok(archive_read(corpus, names.items[i], &memory, &file, &error) &&
                          image_read_levels(file.name, file.contents, &memory, &stored, &error) &&
                          image_decode_level(&stored, stored.count - 1, &memory, &smallest, &error),
                      &error);
            assert_int_equal(MIN_OF(smallest.width, smallest.height), 1);
            arena_free(&memory);
            count++;
        }
    }
    assert_true(count > 0);
    archive_free(corpus);
}

int main(void) {
    if (!corpus_path("m2")) {
        return TEST_SKIPPED;
    }
    rows = read_table(corpus_path("m2/expected.tsv"));
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_model_poses_as_the_format_says),
        cmocka_unit_test(exports_are_valid_and_strike_their_models_poses),
        cmocka_unit_test(every_texture_decodes_with_all_its_levels),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
