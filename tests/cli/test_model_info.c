#include "m3/sample.h"

static const char *error_of(const run_result *result, size_t line) {
    return json_string_value(json_object_get(json_line(result->out, line), "error"));
}

static void json_has_the_promised_keys(void **state) {
    (void)state;
    const char *path = put_bytes(scratch_folder(), "unit.bin", written_m3(sample_m3()));
    const run_result result = run_thaw(NULL, "model", "info", "--json", path);
    assert_int_equal(result.status, 0);
    json_t *expected = json_pack(
        "{ss ss si si si si s[{ss si}{ss si}] si s[s] si si si}", "file", path, "format", "m3",
        "version", 29, "vertices", 3, "triangles", 1, "bones", 2, "sequences", "name", "Stand",
        "duration", 500, "name", "Walk", "duration", 1000, "materials", 1, "textures",
        "Assets\\Skin.dds", "attachments", 1, "particles", 0, "ribbons", 0);
    assert_true(json_equal(json_line(result.out, 0), expected));
    json_decref(expected);
}

static void odd_names_stay_text(void **state) {
    (void)state;
    m3_model *model = sample_m3();
    model->root.sequences.items->name = m3_text_of("\x1B[2J\"\xFF");
    const char *path = put_bytes(scratch_folder(), "odd.m3", written_m3(model));
    const char *plain = run_thaw(NULL, "model", "info", path).out;
    assert_contains(plain, "    ?[2J\"\xEF\xBF\xBD (500 ms)\n");
    assert_contains(plain, "  bones        2\n");
    assert_non_null(json_line(run_thaw(NULL, "model", "info", "--json", path).out, 0));
}

static void a_path_may_lead_into_an_archive(void **state) {
    (void)state;
    const mpq_member member = {"Assets\\Units\\Sample.m3", written_m3(sample_m3())};
    const char *pack = put_mpq(scratch_folder(), "pack.mpq", &member, 1);
    const run_result result =
        run_thaw(NULL, "model", "info", "--json", test_format("%s/assets\\units/SAMPLE.m3", pack),
                 test_format("%s/Assets/Other/Sample.m3", pack));
    assert_int_equal(json_integer_value(json_object_get(json_line(result.out, 0), "bones")), 2);
    assert_contains(error_of(&result, 1), "Assets/Other/Sample.m3: no such file");
}

static void a_bad_file_is_named_and_the_rest_go_on(void **state) {
    (void)state;
    const char *folder = scratch_folder();
    const run_result result =
        run_thaw(NULL, "model", "info", "--json", "--jobs", "2",
                 put_text(folder, "wolf.m2", "MD20...."), put_text(folder, "empty.m3", ""),
                 "absent.m3", folder, put_bytes(folder, "good.m3", written_m3(sample_m3())));
    assert_int_equal(result.status, 3);
    assert_contains(error_of(&result, 0), "wolf.m2");
    assert_contains(error_of(&result, 1), "empty.m3: at offset 0");
    assert_contains(error_of(&result, 2), "absent.m3: no such file");
    assert_contains(error_of(&result, 3), folder);
    assert_non_null(json_object_get(json_line(result.out, 4), "bones"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(json_has_the_promised_keys),
        cmocka_unit_test(odd_names_stay_text),
        cmocka_unit_test(a_path_may_lead_into_an_archive),
        cmocka_unit_test(a_bad_file_is_named_and_the_rest_go_on),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
