#include "base/limits.h"
#include "sc2/map/map_fixture.h"

#define UNITS "Base.SC2Data/GameData/UnitData.xml"
#define STRINGS "deDE.SC2Data/LocalizedData/GameStrings.txt"

static void each_kind_of_change_is_named(void **state) {
    (void)state;
    const char *before = put_map(&(map_fixture){
        .rows = {"....", "....", "....", "...."},
        .objects = "<ObjectUnit Id='1' UnitType='A' Position='1,1,0'/><ObjectPoint Id='2'/>"
                   "<ObjectUnit Id='3' UnitType='A' Player='1'/>"});
    const char *after = put_map(&(map_fixture){
        .rows = {"....", "..#.", "....", "2..."},
        .dependency = "file:Mods/Core.SC2Mod",
        .objects =
            "<ObjectUnit Id='1' UnitType='A' Position='2,1,0'/><ObjectDoodad Id='4' Type='T'/>"
            "<ObjectUnit Id='3' UnitType='A' Player='2'/>"});
    put_text(before, UNITS, "<Catalog><CUnit id='A'><Cost index='M' value='5'/></CUnit></Catalog>");
    put_text(after, UNITS, "<Catalog><CUnit id='A'><Cost index='M' value='6'/></CUnit></Catalog>");
    put_text(before, STRINGS, "Key=alt\n");
    put_text(after, STRINGS, "Key=neu\n");
    put_text(before, "a.galaxy", "a\nb\n");
    put_text(after, "a.galaxy", "a\nc\n");
    const run_result result = run_thaw(NULL, "map", "diff", before, after);
    assert_int_equal(result.status, 1);
    const char *const expected[] = {
        "file:Mods/Core.SC2Mod",
        "moved Unit 1 (A)\n      Position: 1,1,0 -> 2,1,0\n",
        "removed Point 2\n",
        "changed Unit 3 (A)\n      Player: 1 -> 2\n",
        "added Doodad 4 (T)\n",
        "catalogs\n  changed Unit A\n      Cost[M]: 5 -> 6\n",
        "changed height in t3HeightMap",
        "CellAttribute_Pnp",
        "changed Key in deDE.SC2Data/LocalizedData/GameStrings.txt\n      text: alt -> neu\n",
        "changed a.galaxy, first at line 2\n",
    };
    for (size_t i = 0; i < COUNT_OF(expected); i++) {
        assert_contains(result.out, expected[i]);
    }
}

static void terrain_changes_are_counted_and_placed(void **state) {
    (void)state;
    const char *before = put_map(&(map_fixture){.rows = {"....", "....", "....", "#..."}});
    const char *after = put_map(&(map_fixture){.rows = {"....", "..#.", "....", "#..."}});
    const json_t *result = json_line(run_thaw(NULL, "map", "diff", "--json", before, after).out, 0);
    int cells, area[4];
    assert_int_equal(json_unpack((json_t *)result, "{s[{si s[iiii]}!]}", "changes", "cells", &cells,
                                 "area", area, area + 1, area + 2, area + 3),
                     0);
    assert_int_equal(cells, 4);
    assert_memory_equal(area, ((int[]){4, 4, 6, 6}), sizeof area);
}

static void a_resave_is_no_difference(void **state) {
    (void)state;
    const char *before = scratch_folder(), *after = scratch_folder();
    put_text(before, "Objects",
             "<PlacedObjects Version='1'><Unit id='1' position='1.0, 2' scale='1,1,1'/>"
             "<Point id='2'/></PlacedObjects>");
    put_text(after, "objects",
             "<PlacedObjects Version='2'>\r\n<ObjectPoint Id='2'/>\r\n"
             "<ObjectUnit Position='1,2' Id='1'/></PlacedObjects>");
    put_text(before, UNITS,
             "<Catalog><CUnit id='A' Speed='2'><F index='x' value='1'/><F index='y' value='0'/>"
             "</CUnit><CUnit id='B'/></Catalog>");
    put_text(after, "base.sc2data/gamedata/unitdata.xml",
             "<Catalog><!-- c --><CUnit id='A'> <F value='0' index='y'/><Speed value='2.0'/>"
             "<F index='x' value='1'/></CUnit></Catalog>");
    put_text(after, "base.sc2data/gamedata/more.xml", "<Catalog><CUnit id='B'/></Catalog>");
    put_text(before, STRINGS, "A=1\nB=2\n");
    put_text(after, STRINGS, "\357\273\277B=2\r\n\r\nA=1");
    put_text(before, "a.galaxy", "a\nb\n");
    put_text(after, "A.galaxy", "a \r\n\r\n\tb");
    put_text(after, "Objects.version", "now");
    const run_result result = run_thaw(NULL, "map", "diff", before, after);
    assert_string_equal(result.out, "");
    assert_int_equal(result.status, 0);

    put_text(after, "objects", "<PlacedObjects>\n<");
    const run_result damaged = run_thaw(NULL, "map", "diff", before, after);
    assert_int_equal(damaged.status, 3);
    assert_contains(damaged.err, "objects:2");
}

static void git_runs_it_as_a_diff_driver(void **state) {
    (void)state;
    static const char script[] =
        "cd \"$1\"; export GIT_CONFIG_GLOBAL=/dev/null GIT_CONFIG_NOSYSTEM=1; git init -q\n"
        "git config user.name test; git config user.email test@example.com\n"
        "echo '*.SC2Map diff=thaw' >.gitattributes\n"
        "git config diff.thaw.command \"'$0' map diff --\"\n"
        "\"$0\" map pack \"$2\" a.SC2Map; echo damaged >./-bad.SC2Map; git add .\n"
        "git diff --cached; git commit -qm first\n"
        "echo Key=neu >\"$2/" STRINGS "\"; \"$0\" map pack \"$2\" a.SC2Map; git diff\n"
        "git mv a.SC2Map b.SC2Map; git diff --cached -M\n"
        "git commit -qam second; rm b.SC2Map; git diff\n";
    const char *map = put_map(&(map_fixture){0});
    put_text(map, STRINGS, "Key=alt\n");
    const run_result result =
        run_program(NULL, (const char *[]){"sh", "-ec", script, build_path("thaw"),
                                           scratch_folder(), map, NULL});
    assert_int_equal(result.status, 0);
    assert_contains(result.err, "not an MPQ");
    assert_contains(result.out, "+ text: alt\n");
    assert_contains(result.out, "text: alt -> neu\n");
    assert_contains(result.out, "diff --thaw a/a.SC2Map b/b.SC2Map\n");
    assert_contains(result.out, "- text: neu\n");
}

static void text_before_a_child_element_counts(void **state) {
    (void)state;
    const char *before = put_map(&(map_fixture){0}), *after = put_map(&(map_fixture){0});
    put_text(before, "a.xml", "<a><p>Attack <b>now</b></p></a>");
    put_text(after, "a.xml", "<a><p>Retreat <b>now</b></p></a>");
    assert_contains(run_thaw(NULL, "map", "diff", before, after).out, "Attack -> Retreat");
}

static void a_field_has_a_longest_name(void **state) {
    (void)state;
    const char *before = put_map(&(map_fixture){0}), *after = put_map(&(map_fixture){0});
    put_text(before, UNITS, "<Catalog/>");
    for (int length = LIMIT_PATH_BYTES; length <= LIMIT_PATH_BYTES + 1; length++) {
        put_text(after, UNITS,
                 test_format("<Catalog><CUnit id='A'><X%0*d/></CUnit></Catalog>", length - 1, 0));
        const run_result result = run_thaw(NULL, "map", "diff", before, after);
        assert_contains(test_format("%s%s", result.err, result.out),
                        length > LIMIT_PATH_BYTES ? "name is longer than the limit of 1024 bytes"
                                                  : "added Unit A");
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_kind_of_change_is_named),
        cmocka_unit_test(terrain_changes_are_counted_and_placed),
        cmocka_unit_test(a_resave_is_no_difference),
        cmocka_unit_test(git_runs_it_as_a_diff_driver),
        cmocka_unit_test(text_before_a_child_element_counts),
        cmocka_unit_test(a_field_has_a_longest_name),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
