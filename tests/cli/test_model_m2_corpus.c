#include <string.h>

#include "support/test.h"

static const char *in_corpus(const char *file) {
    return corpus_path(test_format("m2/%s", file));
}

/* One run of the command on every row's plain path. */
static run_result run_on_all(const json_t *rows, const char *verb) {
    const char **arguments = ARENA_NEW(test_memory(), const char *, json_array_size(rows) + 5);
    const char *start[] = {build_path("thaw"), "model", verb, "--json"};
    memcpy(arguments, start, sizeof start);
    assert_true(json_array_size(rows) > 0);
    for (size_t i = 0; i < json_array_size(rows); i++) {
        arguments[COUNT_OF(start) + i] = in_corpus(table_cell(json_array_get(rows, i), "file"));
    }
    return run_program(NULL, arguments);
}

static bool is_complete(const json_t *row) {
    return strcmp(table_cell(row, "complete"), "yes") == 0;
}

static void info_agrees_with_every_expected_row(void **state) {
    (void)state;
    const char *const keys[] = {"version",  "vertices",    "triangles", "bones",   "sequences",
                                "textures", "attachments", "particles", "ribbons", "skins"};
    const json_t *rows = read_table(in_corpus("expected.tsv"));
    const run_result result = run_on_all(rows, "info");
    assert_int_equal(result.status, 0);
    for (size_t i = 0; i < json_array_size(rows); i++) {
        const json_t *row = json_array_get(rows, i), *info = json_line(result.out, i);
        for (size_t k = 0; k < COUNT_OF(keys); k++) {
            const json_t *value = json_object_get(info, keys[k]);
            const long long count = json_is_array(value) ? (long long)json_array_size(value)
                                                         : json_integer_value(value);
            const char *found = json_is_null(value) ? "" : test_format("%lld", count);
            if (!value || strcmp(found, table_cell(row, keys[k])) != 0) {
                fail_msg("%s has \"%s\" %s", table_cell(row, "file"), found, keys[k]);
            }
        }
        assert_int_equal(json_array_size(json_object_get(info, "missing")) == 0, is_complete(row));
    }
}

static void only_incomplete_models_fail_the_check(void **state) {
    (void)state;
    const json_t *rows = read_table(in_corpus("expected.tsv"));
    const run_result result = run_on_all(rows, "check");
    for (size_t i = 0; i < json_array_size(rows); i++) {
        const json_t *row = json_array_get(rows, i);
        const json_t *findings = json_object_get(json_line(result.out, i), "findings");
        bool has_error = false;
        assert_non_null(findings);
        for (size_t k = 0; k < json_array_size(findings); k++) {
            has_error |= strcmp(table_cell(json_array_get(findings, k), "severity"), "error") == 0;
        }
        if (has_error == is_complete(row)) {
            fail_msg("%s has the wrong verdict", table_cell(row, "file"));
        }
    }
}

static void textures_are_found_with_no_options(void **state) {
    (void)state;
    const char *const files[] = {"vanilla/creature/murloc2/murloc2.m2",
                                 "tbc/interface/glues/models/ui_rs_orc/ui_rs_orc.m2",
                                 "legion/m2/7152354.m2"};
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        const run_result result = run_thaw(NULL, "model", "check", in_corpus(files[i]));
        assert_in_range(result.status, 0, 1);
        assert_null(strstr(result.out, "missing-texture"));
    }
    assert_contains(run_thaw(NULL, "model", "info", "5408474", "--data", in_corpus("legion")).out,
                    "m2/5408474_5408779.blp");
}

static void a_model_in_the_games_folder_finds_the_skin_beside_it(void **state) {
    (void)state;
    const run_result result = run_thaw(NULL, "model", "convert", "creature\\murloc2\\murloc2.m2",
                                       test_format("%s/a.glb", scratch_folder()), "--data",
                                       in_corpus("vanilla"), "--json");
    assert_contains(test_format("%s%s", result.out, result.err), "murloc2_blue.blp stands in");
    assert_true(json_integer_at(json_line(result.out, 0), "images") > 0);
}

static void a_vanilla_model_is_asked_for_no_combiners(void **state) {
    (void)state;
    assert_null(strstr(
        run_thaw(NULL, "model", "check", in_corpus("vanilla/spells/cycloneearth_state.m2")).out,
        "combiners"));
}

int main(void) {
    if (!corpus_path("m2")) {
        return TEST_SKIPPED;
    }
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(info_agrees_with_every_expected_row),
        cmocka_unit_test(only_incomplete_models_fail_the_check),
        cmocka_unit_test(textures_are_found_with_no_options),
        cmocka_unit_test(a_model_in_the_games_folder_finds_the_skin_beside_it),
        cmocka_unit_test(a_vanilla_model_is_asked_for_no_combiners),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
