/* map ls, extract and pack. */
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include "support/storm.h"

static const char *in(const char *folder, const char *name) {
    return test_format("%s/%s", folder, name);
}

static bool exists(const char *folder, const char *name) {
    return access(in(folder, name), F_OK) == 0;
}

static const char *text_at(const char *folder, const char *name) {
    return (const char *)get_bytes(in(folder, name)).data;
}

static void assert_same_file(const char *first, const char *second) {
    assert_int_equal(run_program(NULL, (const char *[]){"cmp", first, second, NULL}).status, 0);
}

static void members_are_found_with_no_list_file(void **state) {
    (void)state;
    const mpq_member members[] = {
        {"ComponentList.SC2Components", test_bytes("<Components><C>Odd.xml</C></Components>")},
        {"Odd.xml", test_bytes("<a/>")},
        {"Base.SC2Data\\GameData.xml",
         test_bytes("<Includes><Catalog path='My/U.xml'/></Includes>")},
        {"Base.SC2Data\\My\\U.xml", test_bytes("<Catalog/>")},
        {"MapScript.galaxy", test_bytes("include \"lib/a\"\r\n")},
        {"lib\\a.galaxy", test_bytes("12345")},
        {"koKR.SC2Data\\LocalizedData\\ObjectStrings.txt", test_bytes("a=b")},
        {"secret", test_bytes("x")},
    };
    const char *path = put_mpq_styled(scratch_folder(), "a.SC2Mod", members, COUNT_OF(members),
                                      (mpq_style){.no_list_file = true});
    const run_result text = run_thaw(NULL, "map", "ls", path);
    assert_contains(text.out, "         5  lib/a.galaxy\n");
    assert_contains(text.err, "1 of 8 members");
    const json_t *listing = json_line(run_thaw(NULL, "map", "ls", "--json", path).out, 0);
    assert_int_equal(json_array_size(json_object_get(listing, "members")), 7);
    assert_int_equal(json_integer_value(json_object_get(listing, "unnamed")), 1);
}

static void extract_stays_inside_its_destination(void **state) {
    (void)state;
    const char *root = scratch_folder(), *out = in(root, "out");
    const char *victim = put_text(root, "outside/victim", "mine");
    put_text(out, "good", "old");
    assert_int_equal(symlink(in(root, "outside"), in(out, "door")), 0);
    assert_int_equal(symlink(victim, in(out, "link")), 0);
    assert_int_equal(link(victim, in(out, "hard")), 0);
    const bytes x = test_bytes("x");
    const mpq_member members[] = {
        {"..\\up", x}, {"a\\..\\..\\up", x}, {"\\rooted", x}, {"C:\\drive", x}, {"door\\victim", x},
        {"link", x},   {".git\\x", x},       {"hard", x},     {"good", x},
    };
    const char *path = put_mpq(root, "a.SC2Map", members, COUNT_OF(members));
    const run_result result = run_thaw(NULL, "map", "extract", path, out, "--json");
    assert_int_equal(result.status, 1);
    assert_int_equal(json_array_size(json_object_get(json_line(result.out, 0), "findings")), 7);
    assert_contains(result.err, "..\\up is skipped");
    assert_string_equal(text_at(root, "outside/victim"), "mine");
    assert_string_equal(text_at(out, "good"), "x");
    assert_false(exists(root, "up") || exists(out, "C:") || exists(out, ".git"));
}

static void a_damaged_member_leaves_the_earlier_file(void **state) {
    (void)state;
    const char *root = scratch_folder();
    const mpq_member members[] = {{"a", test_bytes(test_format("%2000s", ""))},
                                  {"b", test_bytes("b")}};
    const bytes whole = get_bytes(
        put_mpq_styled(root, "a.mpq", members, 2, (mpq_style){.flags = 0x200, .methods = 2}));
    uint8_t *stream = (uint8_t *)whole.data + 40; /* after the header and the sector table */
    assert_int_equal(stream[0], 2);
    stream[1] = 0;
    put_text(root, "out/a", "old");
    const run_result result =
        run_thaw(NULL, "map", "extract", put_bytes(root, "b.mpq", whole), in(root, "out"));
    assert_int_equal(result.status, 3);
    assert_string_equal(text_at(root, "out/a"), "old");
    assert_string_equal(text_at(root, "out/b"), "b");
}

static void pack_ignores_times_order_and_its_own_result(void **state) {
    (void)state;
    const char *const names[] = {"b", "A/empty", "a/z", "c"};
    const char *first = scratch_folder(), *second = scratch_folder();
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        const char *other = names[COUNT_OF(names) - 1 - i];
        put_text(first, names[i], names[i][0] == 'A' ? "" : names[i]);
        const char *path = put_text(second, other, other[0] == 'A' ? "" : other);
        assert_int_equal(utimensat(AT_FDCWD, path, (struct timespec[2]){{1}, {1}}, 0), 0);
    }
    put_text(second, "(listfile)", "stale");
    const char *outside = in(scratch_folder(), "new/a.SC2Mod"), *inside = in(second, "a.SC2Mod");
    assert_int_equal(run_thaw(NULL, "map", "pack", first, outside).status, 0);
    for (int round = 0; round < 2; round++) {
        assert_int_equal(run_thaw(NULL, "map", "pack", second, inside).status, 0);
        assert_same_file(outside, inside);
    }
    assert_int_equal(run_thaw(NULL, "map", "pack", second, in(second, "b")).status, 2);
    assert_string_equal(text_at(second, "b"), "b");
}

static void pack_refuses_what_it_would_lose_or_leak(void **state) {
    (void)state;
    const char *root = scratch_folder(), *folder = in(root, "map"), *path = in(root, "a.SC2Map");
    put_text(folder, "Objects", "same");
    put_text(folder, "objects", "same");
    assert_int_equal(symlink("Objects", in(folder, "near")), 0);
    assert_contains(run_thaw(NULL, "map", "pack", folder, path).out, "2 members");
    const char *earlier = put_bytes(root, "earlier", get_bytes(path));

    put_text(folder, "objects", "other");
    assert_contains(run_thaw(NULL, "map", "pack", folder, path).err, "same name as Objects");
    put_text(folder, "objects", "same");
    assert_int_equal(symlink(put_text(root, "map2/private", "x"), in(folder, "far")), 0);
    const run_result result = run_thaw(NULL, "map", "pack", folder, path);
    assert_int_equal(result.status, 3);
    assert_contains(result.err, "leads outside");
    assert_same_file(path, earlier);
}

static void pack_refuses_a_name_too_long_for_the_game(void **state) {
    (void)state;
    const char *folder = scratch_folder(), *path = in(scratch_folder(), "a.SC2Map");
    put_text(folder, test_format("%0200d/%058d", 0, 0), "259 bytes");
    assert_int_equal(run_thaw(NULL, "map", "pack", folder, path).status, 0);
    put_text(folder, test_format("%0200d/%059d", 0, 0), "260 bytes");
    const run_result result = run_thaw(NULL, "map", "pack", folder, path);
    assert_contains(result.err, "longer than the limit of 259 bytes");
    assert_int_equal(result.status, 3);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(members_are_found_with_no_list_file),
        cmocka_unit_test(extract_stays_inside_its_destination),
        cmocka_unit_test(a_damaged_member_leaves_the_earlier_file),
        cmocka_unit_test(pack_ignores_times_order_and_its_own_result),
        cmocka_unit_test(pack_refuses_what_it_would_lose_or_leak),
        cmocka_unit_test(pack_refuses_a_name_too_long_for_the_game),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
