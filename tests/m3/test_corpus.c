#include <stdlib.h>

#include "m3/sample.h"
#include "scene/soundness.h"

static json_t *corpus_table(const char *name) {
    json_t *table = read_table(corpus_path(test_format("m3/%s", name)));
    assert_true(json_array_size(table) > 0);
    return table;
}

static m3_model *open_row(const json_t *row, thaw_findings *findings) {
    const char *file = table_cell(row, "file");
    thaw_error error;
    m3_model *model =
        m3_read(file, get_bytes(corpus_path(test_format("m3/%s", file))), findings, &error);
    assert_ok(model, &error);
    return model;
}

static scene *scene_of_row(const json_t *row, thaw_findings *findings) {
    thaw_error error;
    m3_model *model = open_row(row, findings);
    scene *converted = m3_to_scene(model, findings, &error);
    m3_free(model);
    assert_ok(converted, &error);
    return converted;
}

static double number_cell(const json_t *row, const char *column) {
    return strtod(table_cell(row, column), NULL);
}

static void assert_count(const json_t *row, const char *column, const json_t *value) {
    assert_non_null(value);
    const double count =
        json_is_array(value) ? (double)json_array_size(value) : json_number_value(value);
    if (count != number_cell(row, column)) {
        fail_msg("%s has %g %s, not %s", table_cell(row, "file"), count, column,
                 table_cell(row, column));
    }
}

static void counts_agree_with_another_reader(void **state) {
    (void)state;
    static const char *const keys[] = {"vertices",  "triangles",   "bones",     "sequences",
                                       "materials", "attachments", "particles", "ribbons"};
    const json_t *expected = corpus_table("expected.tsv"), *features = corpus_table("features.tsv");
    for (size_t i = 0; i < json_array_size(expected); i++) {
        const json_t *row = json_array_get(expected, i);
        m3_model *model = open_row(row, NULL);
        json_t *info = m3_info(model);
        assert_count(row, "modl_version", json_object_get(info, "version"));
        for (size_t key = 0; key < COUNT_OF(keys); key++) {
            assert_count(row, keys[key], json_object_get(info, keys[key]));
        }
        assert_string_equal(table_cell(json_array_get(features, i), "file"), model->file);
        assert_count(json_array_get(features, i), "textures_named",
                     json_object_get(info, "textures"));
        json_decref(info);
        m3_free(model);
    }
}

static void writing_loses_nothing(void **state) {
    (void)state;
    const json_t *expected = corpus_table("expected.tsv");
    for (size_t i = 0; i < json_array_size(expected); i++) {
        m3_model *model = open_row(json_array_get(expected, i), NULL);
        m3_model *again = read_m3(written_m3(model), NULL);
        assert_same_m3(model, again);
        m3_free(model);
        m3_free(again);
    }
}

static void scenes_are_sound_and_only_one_file_has_a_fault(void **state) {
    (void)state;
    const json_t *expected = corpus_table("expected.tsv");
    thaw_findings *findings = thaw_findings_new();
    for (size_t i = 0; i < json_array_size(expected); i++) {
        scene *model = scene_of_row(json_array_get(expected, i), findings);
        assert_sound_scene(model);
        scene_free(model);
    }
    int faults = 0;
    for (size_t i = 0; i < thaw_findings_count(findings); i++) {
        const thaw_finding *finding = thaw_findings_get(findings, i);
        if (finding->severity != THAW_SEVERITY_NOTE) {
            assert_contains(test_format("%s: %s", finding->file, finding->message),
                            "Hybrid_Zerg_Advanced_TeamcolorPlus.m3: a PROJ chunk");
            faults++;
        }
    }
    assert_int_equal(faults, 1);
    thaw_findings_free(findings);
}

static scene *scene_of_file(const char *file) {
    json_t *row = json_pack("{ss}", "file", file);
    scene *model = scene_of_row(row, NULL);
    json_decref(row);
    return model;
}

static void what_an_old_converter_left_at_zero_hides_nothing(void **state) {
    (void)state;
    scene *model = scene_of_file("probes/Assets/Models/raptorred.m3");
    assert_true(model->bounds.radius > 0 && model->sequences->bounds.radius > 0);
    assert_float_equal(model->materials->layers[SCENE_LAYER_ALPHA]->color.rest.w, 1, 0);
    scene_free(model);
}

int main(void) {
    if (!corpus_path("m3")) {
        return TEST_SKIPPED;
    }
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(counts_agree_with_another_reader),
        cmocka_unit_test(writing_loses_nothing),
        cmocka_unit_test(scenes_are_sound_and_only_one_file_has_a_fault),
        cmocka_unit_test(what_an_old_converter_left_at_zero_hides_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
