#include "support/test.h"

static void shell(const char *script, const char *first, const char *second) {
    const run_result result =
        run_program(NULL, (const char *[]){"sh", "-ec", script, "sh", first, second, NULL});
    assert_string_equal(result.out, "");
    assert_int_equal(result.status, 0);
}

static json_t *dump_without_path(const char *path) {
    json_t *dump = json_line(run_thaw(NULL, "map", "dump", "--json", path).out, 0);
    assert_int_equal(json_object_del(dump, "file"), 0);
    assert_non_null(json_object_get(dump, "MapInfo"));
    return dump;
}

static void real_maps_survive_extract_and_pack(void **state) {
    (void)state;
    const char *const names[] = {"Uberlisk", "Empty", "FirstPersonCamera"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        const char *original = corpus_path(test_format("maps/archives/%s.SC2Map", names[i]));
        const char *first = scratch_folder(), *second = scratch_folder();
        const char *packed = test_format("%s/a.SC2Map", scratch_folder());
        assert_int_equal(run_thaw(NULL, "map", "extract", original, first).status, 0);
        assert_int_equal(run_thaw(NULL, "map", "pack", first, packed).status, 0);
        assert_int_equal(run_thaw(NULL, "map", "extract", packed, second).status, 0);
        shell("diff -r \"$1\" \"$2\"", first, second);
        shell("mkdir \"$1.x\"; cd \"$1.x\"; smpq -x \"$1\"; diff -r . \"$2\"", packed, first);
        assert_true(json_equal(dump_without_path(first), dump_without_path(packed)));
        assert_int_equal(run_thaw(NULL, "map", "diff", original, packed).status, 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(real_maps_survive_extract_and_pack),
    };
    return corpus_path("") ? cmocka_run_group_tests(tests, NULL, NULL) : TEST_SKIPPED;
}
