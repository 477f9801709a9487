/* A full disk, a kill in the middle of a write, and a closed pipe. */
#include <string.h>

#include "base/file.h"
#include "support/test.h"

#define EARLIER "what was there before"

/* No file may grow at all. Unless its signal is ignored, the first write kills the program. */
static run_result run_without_room(bool is_killed, const char *arguments) {
    const char *line = test_format("set -o pipefail; (%s ulimit -f 0; exec \"$0\" %s) 2>&1 | cat",
                                   is_killed ? "" : "trap '' XFSZ;", arguments);
    return run_program(NULL, (const char *[]){"bash", "-c", line, build_path("thaw"), NULL});
}

static void keeps_the_earlier_file(const char *folder, const char *name, const char *contents,
                                   const char *arguments) {
    const char *path = put_text(folder, name, contents);
    const uint32_t files = file_names_in(folder, test_memory()).count;
    for (int is_killed = 0; is_killed < 2; is_killed++) {
        const run_result result = run_without_room(is_killed, arguments);
        assert_int_not_equal(result.status, 0);
        assert_string_equal((const char *)get_bytes(path).data, contents);
        if (!is_killed) {
            assert_contains(result.out, "File too large");
            assert_int_equal(file_names_in(folder, test_memory()).count, files);
        }
    }
}

static const char *demo(void) {
    return build_path("share/thaw/Maps/Demo.SC2Map");
}

static void pack_and_extract_keep_earlier_files(void **state) {
    (void)state;
    const char *folder = scratch_folder();
    keeps_the_earlier_file(folder, "a.SC2Map", EARLIER,
                           test_format("map pack '%s' '%s/a.SC2Map'", demo(), folder));
    const char *archive =
        put_mpq(scratch_folder(), "b.SC2Map", &(mpq_member){"Objects", test_bytes("new")}, 1);
    folder = scratch_folder();
    keeps_the_earlier_file(folder, "Objects", EARLIER,
                           test_format("map extract '%s' '%s'", archive, folder));
}

static void convert_keeps_an_earlier_file(void **state) {
    (void)state;
    const char *model =
        build_path("share/thaw/Mods/Thaw.SC2Mod/Base.SC2Assets/Assets/Thaw/Units/Marine.m3");
    static const char *const names[] = {"a.glb", "a.m3"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        const char *folder = scratch_folder();
        keeps_the_earlier_file(folder, names[i], EARLIER,
                               test_format("model convert '%s' '%s/%s'", model, folder, names[i]));
    }
}

static void a_recording_keeps_an_earlier_file(void **state) {
    (void)state;
    const char *folder = scratch_folder();
    keeps_the_earlier_file(folder, "a.replay", EARLIER,
                           test_format("run --ticks 4 --record '%s/a.replay'", folder));
}

static void a_bank_keeps_its_earlier_file(void **state) {
    (void)state;
    const char *map = scratch_folder(), *banks = scratch_folder();
    const char *copy[] = {
        "cp", "-r", test_format("%s/.", build_path("share/thaw/Maps/Blank.SC2Map")), map, NULL};
    assert_int_equal(run_program(NULL, copy).status, 0);
    put_text(map, "MapScript.galaxy", "void InitMap() { BankSave(BankLoad(\"a\", 1)); }");
    keeps_the_earlier_file(banks, "a.SC2Bank", "<Bank/>",
                           test_format("run '%s' --banks '%s'", map, banks));
}

static void a_closed_pipe_ends_quietly(void **state) {
    (void)state;
    static const char *const starts[] = {"", "trap '' PIPE;"};
    for (size_t i = 0; i < COUNT_OF(starts); i++) {
        const char *line =
            test_format("%s exec 3> >(:); wait $!; \"$0\" map ls '%s' >&3", starts[i], demo());
        const run_result result =
            run_program(NULL, (const char *[]){"bash", "-c", line, build_path("thaw"), NULL});
        assert_string_equal(result.err, "");
        assert_int_not_equal(result.status, 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(pack_and_extract_keep_earlier_files),
        cmocka_unit_test(convert_keeps_an_earlier_file),
        cmocka_unit_test(a_recording_keeps_an_earlier_file),
        cmocka_unit_test(a_bank_keeps_its_earlier_file),
        cmocka_unit_test(a_closed_pipe_ends_quietly),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
