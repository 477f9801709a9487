#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "support/test.h"

static const char *in_corpus(const char *file) {
    return corpus_path(test_format("m3/%s", file));
}

static const json_t *pose_of(const json_t *row) {
    const bool layered = json_object_get(row, "anims");
    const run_result result =
        run_thaw(NULL, "model", "pose", "--json", in_corpus(table_cell(row, "file")), "--sequence",
                 table_cell(row, "sequence"), "--time", table_cell(row, "time_ms"),
                 layered ? "--anims" : NULL, layered ? in_corpus(table_cell(row, "anims")) : NULL);
    assert_int_equal(result.status, 0);
    assert_null(strstr(result.err, "nearest"));
    return json_object_get(json_line(result.out, 0), "bones");
}

static void assert_poses(const char *table) {
    const json_t *rows = read_table(in_corpus(table)), *bones = NULL;
    assert_true(json_array_size(rows) > 0);
    const char *shown = "";
    for (size_t i = 0; i < json_array_size(rows); i++) {
        const json_t *row = json_array_get(rows, i);
        const char *moment = test_format("%s, %s at %s ms", table_cell(row, "file"),
                                         table_cell(row, "sequence"), table_cell(row, "time_ms"));
        bones = strcmp(moment, shown) == 0 ? bones : pose_of(row);
        shown = moment;
        const json_t *bone = json_array_get(bones, strtoul(table_cell(row, "bone"), NULL, 10));
        assert_non_null(bone);
        const char *name = json_string_value(json_object_get(bone, "name"));
        assert_true(span_equal(span_trim(span_of(name)), table_cell(row, "bone_name")));
        for (size_t axis = 0; axis < 3; axis++) {
            const char *expected = table_cell(row, (const char *[]){"x", "y", "z"}[axis]);
            const double found =
                json_number_value(json_array_get(json_object_get(bone, "position"), axis));
            if (!(fabs(found - strtod(expected, NULL)) <= 0.001)) {
                fail_msg("%s: %s has %f on axis %zu, not %s", moment, name, found, axis, expected);
            }
        }
    }
}

static void poses_agree_with_another_evaluator(void **state) {
    (void)state;
    assert_poses("poses.tsv");
}

static void layered_poses_agree_with_another_evaluator(void **state) {
    (void)state;
    assert_poses("poses-m3a.tsv");
}

static void real_models_have_no_errors_and_miss_the_known_textures(void **state) {
    (void)state;
    const json_t *rows = read_table(in_corpus("features.tsv"));
    assert_true(json_array_size(rows) > 0);
    for (size_t i = 0; i < json_array_size(rows); i++) {
        const json_t *row = json_array_get(rows, i);
        const run_result result =
            run_thaw(NULL, "model", "check", in_corpus(table_cell(row, "file")));
        const bool complete =
            strcmp(table_cell(row, "textures_named"), table_cell(row, "textures_present")) == 0;
        if (result.status != 0 || strstr(result.out, "[bad-") ||
            complete == (strstr(result.out, "[missing-texture]") != NULL)) {
            fail_msg("%s:\n%s", table_cell(row, "file"), result.out);
        }
    }
}

int main(void) {
    if (!corpus_path("m3")) {
        return TEST_SKIPPED;
    }
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(poses_agree_with_another_evaluator),
        cmocka_unit_test(layered_poses_agree_with_another_evaluator),
        cmocka_unit_test(real_models_have_no_errors_and_miss_the_known_textures),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
