/* A map or catalog past a limit is refused by name. */
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/limits.h"
#include "faults/demo_copy.h"
#include "faults/refusal.h"
#include "support/storm.h"
#include "support/test.h"

#define UNITS "Base.SC2Data/GameData/UnitData.xml"

static void assert_catalog_refused(const char *limit, const char *text) {
    assert_refused(limit, "data", "get", "Unit", "U0", "Name", "--map", map_with(UNITS, text));
}

static void a_huge_member_is_refused_unread(void **state) {
    (void)state;
    const char *map = map_with("Objects", "");
    assert_int_equal(truncate(test_format("%s/Objects", map), (off_t)4 << 30), 0);
    assert_refused("limit of 512 MiB", "map", "extract", map,
                   test_format("%s/out", scratch_folder()));

    /* Flipping the top bit of each word of an encrypted table, from one word on, changes that
     * word alone: here the first member's size. */
    const char *folder = scratch_folder();
    const mpq_member member = {"MapInfo", test_bytes("small")};
    const bytes mpq = get_bytes(put_mpq_styled(folder, "a", &member, 1, (mpq_style){0}));
    uint32_t header[8];
    memcpy(header, mpq.data, sizeof header);
    for (size_t word = 2; word < (size_t)header[7] * 4; word++) {
        ((uint8_t *)mpq.data)[header[5] + 4 * word + 3] ^= 0x80;
    }
    assert_refused("2147483653 bytes, past the limit of 512 MiB", "map", "extract",
                   put_bytes(folder, "a.SC2Map", mpq), test_format("%s/out", folder));
}

static void a_map_has_a_largest_size(void **state) {
    (void)state;
    const char *map = copy_builtin("Maps/Blank.SC2Map");
    const bytes info = get_bytes(test_format("%s/MapInfo", map));
    const uint32_t sides[] = {60000, 60000};
    memcpy((uint8_t *)info.data + 16, sides, sizeof sides);
    put_bytes(map, "MapInfo", info);
    assert_refused("limit of 512 on a side", "run", map);

    static const char *const members[] = {"t3HeightMap", "t3Water", "t3TextureMasks"};
    for (size_t i = 0; i < COUNT_OF(members); i++) {
        assert_int_equal(truncate(test_format("%s/%s", map, members[i]), 100 << 20), 0);
    }
    assert_refused("t3TextureMasks, of 104857600 bytes, takes the map past the limit of 256 MiB",
                   "map", "info", map);
}

static void counts_of_things_have_limits(void **state) {
    (void)state;
    assert_refused("more than 256 dependencies", "run",
                   map_with("DocumentInfo",
                            repeated("<DocInfo><Dependencies>", "<Value>file:M@.SC2Mod</Value>",
                                     LIMIT_DEPENDENCIES + 1, "</Dependencies></DocInfo>")));
    assert_refused(
        "more than 4096 included files", "data", "dump", "Unit", "--map",
        map_with("Base.SC2Data/GameData.xml", repeated("<Includes>", "<Catalog path='@.xml'/>",
                                                       2 * LIMIT_INCLUDES, "</Includes>")));
    assert_refused("more than 65536 elements", "data", "get", "Unit", "U", "X[0]", "--map",
                   map_with(UNITS, "<Catalog><CUnit id='U'><X index='2000000000' value='1'/>"
                                   "</CUnit></Catalog>"));
    require_refusal("spawn Marine 1 9 9 65536\n", "at most 65536 units",
                    (const char *const[]){"run", "--no-script", "--exec", "-", NULL});
    require_refusal(repeated("chat ", "a", LIMIT_CONSOLE_LINE_BYTES, "\n"), "than 1048576 bytes",
                    (const char *const[]){"run", "--no-script", "--exec", "-", NULL});
}

static void millions_of_elements_are_refused(void **state) {
    (void)state;
    only_when_capped();
    assert_refused(
        "more than 262144 placed objects", "map", "info",
        map_with("Objects", repeated("<PlacedObjects>", "<ObjectPoint Position='1,1,0'/>",
                                     LIMIT_MAP_OBJECTS + 1, "</PlacedObjects>")));
    const char *many = repeated("<Catalog><CUnit id='U0'>", "<a/>", 1 << 24, "</CUnit></Catalog>");
    assert_refused("more elements than the limit of 4194304", "data", "dump", "Unit", "--map",
                   map_with("Base.SC2Data/GameData.xml", many));
    assert_catalog_refused("more elements than the limit of 4194304", many);

    const char *map = map_with("Base.SC2Data/GameData.xml",
                               repeated("<Includes>", "<Catalog path='@.xml'/>", 8, "</Includes>"));
    const char *some = repeated("<Catalog>", "<CUnit id='U'><a/></CUnit>", 1 << 20, "</Catalog>");
    for (int i = 0; i < 8; i++) {
        put_text(map, test_format("Base.SC2Data/%d.xml", i), some);
    }
    assert_refused("catalogs take more than the limit of 512 MiB", "data", "dump", "Unit", "--map",
                   map);
}

static void xml_neither_nests_nor_expands_without_end(void **state) {
    (void)state;
    assert_catalog_refused("deeper than the limit of 64", repeated("<Catalog>", "<a>", 99999, ""));

    const char *use = "]><Catalog><CUnit id='U0' Name='&e0;'/></Catalog>";
    const char *laughs =
        repeated("<!DOCTYPE Catalog [<!ENTITY e9 'ha'>",
                 "<!ENTITY e@ '&e$;&e$;&e$;&e$;&e$;&e$;&e$;&e$;&e$;&e$;'>", 9, use);
    assert_catalog_refused("limit of 4 times its size", laughs);
    const char *one_long = repeated("<!DOCTYPE Catalog [<!ENTITY e1 '", "long", 1 << 18, "'>");
    assert_catalog_refused(
        "limit of 4 times its size",
        repeated(test_format("%s<!ENTITY e0 '", one_long), "&e1;", 50, test_format("'>%s", use)));
    assert_catalog_refused(
        "more entities than the limit of 256",
        repeated("<!DOCTYPE Catalog [<!ENTITY e99999 'x'>", "<!ENTITY e@ '&e$;'>", 99999, use));
    assert_catalog_refused("<!ATTLIST CUnit> is not supported",
                           "<!DOCTYPE Catalog [<!ATTLIST CUnit Name CDATA 'x'>]><Catalog/>");
}

static void chains_have_a_greatest_depth(void **state) {
    (void)state;
    assert_catalog_refused(
        "more than 64 parents",
        repeated("<Catalog>", "<CUnit id='U@' parent='U$'/>", 9999, "</Catalog>"));
    assert_catalog_refused("deeper than 16", repeated("<Catalog><CUnit id='U0' Name='##t0##'",
                                                      " t@='##t$####t$##'", 99, "/></Catalog>"));
    assert_refused("deeper than the limit of 32", "map", "ls",
                   map_with(repeated("", "a/", LIMIT_FOLDER_DEPTH + 1, "file"), ""));
}

static void links_do_not_multiply_a_folder(void **state) {
    (void)state;
    const char *map = copy_builtin("Maps/Blank.SC2Map");
    for (int i = 0; i < 30; i++) {
        put_text(map, test_format("d%d/.keep", i), "");
        const char *next = test_format("../d%d", i + 1);
        assert_int_equal(symlink(next, test_format("%s/d%d/a", map, i)), 0);
        assert_int_equal(symlink(next, test_format("%s/d%d/b", map, i)), 0);
    }
    assert_refused("more links to folders than the limit of 1024", "map", "ls", map);

    assert_int_equal(symlink(".", test_format("%s/x", map)), 0);
    assert_int_equal(symlink(".", test_format("%s/X", map)), 0);
    const char *far = repeated("include \"", "x/", 36, "absent\"");
    assert_refused("absent", "script", "run", put_text(map, "a.galaxy", far));
}

static void a_small_catalog_does_not_grow_without_end(void **state) {
    (void)state;
    assert_catalog_refused(
        "more attributes than the limit of 4096",
        repeated("<Catalog><CUnit id='U0'", " a@='1'", LIMIT_STRUCT_FIELDS, "/></Catalog>"));
    const char *chain =
        repeated("<Catalog><CActorSite id='A'><On Terms='UnitBirth.Marine' "
                 "Send='Create'/><HostSiteOps Ops='S0'/></CActorSite>",
                 "<CActorSiteOpShadow id='S@'><HostSiteOps Ops='S$'/></CActorSiteOpShadow>", 20000,
                 "</Catalog>");
    const run_result result = run_thaw("spawn Marine 1 9 9\n", "run", map_with(UNITS, chain),
                                       "--trace", "actors", "--exec", "-");
    assert_int_equal(result.status, 0);
    assert_contains(result.err, "64 records that name one another");
    only_when_capped();
    assert_refused(
        "record takes more than the limit of 512 MiB", "data", "dump", "Unit", "--map",
        map_with(UNITS, repeated("<Catalog><CUnit id='U'>", "<X@ index='65535' value='1'/>", 400,
                                 "</CUnit></Catalog>")));
}

/* The file is too small for its tags to be counted beforehand. */
static void elements_from_entities_count_too(void **state) {
    (void)state;
    only_when_capped();
    const char *start =
        repeated("<!DOCTYPE Includes [<!ENTITY e '", "<a/>", 1024, "'>]><Includes>");
    const char *padded = repeated(start, " ", 8 << 20, "");
    assert_refused("more elements than the limit of 4194304", "data", "dump", "Unit", "--map",
                   map_with("Base.SC2Data/GameData.xml",
                            repeated(padded, "&e;", LIMIT_XML_ELEMENTS / 1024, "</Includes>")));
}

static void a_folder_has_a_greatest_number_of_files(void **state) {
    (void)state;
    only_when_capped();
    const char *map = copy_builtin("Maps/Blank.SC2Map");
    for (int i = 0; i < LIMIT_ARCHIVE_MEMBERS / LIMIT_FOLDER_LINKS; i++) {
        put_text(map, test_format("real/%d", i), "");
    }
    for (int i = 0; i < LIMIT_FOLDER_LINKS; i++) {
        assert_int_equal(symlink("real", test_format("%s/link%d", map, i)), 0);
    }
    assert_refused("more files than the limit of 1048576", "map", "ls", map);
}

/* Each small element's field repeats its parent's long name. */
static void a_comparison_does_not_grow_without_end(void **state) {
    (void)state;
    only_when_capped();
    const char *parent = repeated("", "x", LIMIT_PATH_BYTES - 24, "");
    const char *text = repeated(test_format("<Catalog><CUnit id='U'><%s>", parent), "<a/>", 1 << 19,
                                test_format("</%s></CUnit></Catalog>", parent));
    assert_refused("comparing it takes more than the limit of 512 MiB", "map", "diff",
                   map_with(UNITS, "<Catalog/>"), map_with(UNITS, text));
}

static void a_record_has_only_so_many_fields_and_named_elements(void **state UNUSED) {
    const char *map = map_with(UNITS, repeated("<Catalog><CUnit id='U'>", "<F@ value='1'/>",
                                               LIMIT_STRUCT_FIELDS + 1, "</CUnit></Catalog>"));
    assert_refused("U has more than 4096 fields", "data", "dump", "Unit", "--map", map);
    assert_refused("U has more than 4096 fields", "data", "check", "--map", map);

    put_text(map, UNITS,
             repeated("<Catalog><CUnit id='U'>", "<X index='N@' value='1'/>",
                      LIMIT_NAMED_ELEMENTS + 1, "</CUnit></Catalog>"));
    assert_refused("more than 4096 named elements", "data", "get", "Unit", "U", "X", "--map", map);

    put_text(map, UNITS,
             repeated("<Catalog><CUnit id='U'>", "<X index='0' value='@'/>", LIMIT_ARRAY_EVENTS + 1,
                      "</CUnit></Catalog>"));
    assert_refused("more than 131072 changes", "data", "explain", "Unit", "U", "X[0]", "--map",
                   map);
}

static void terrain_has_limits(void **state UNUSED) {
    assert_refused(
        "more than 4096 ramps", "run",
        map_with("t3Terrain.xml",
                 repeated("<terrain version='114'><heightMap><rampList>",
                          "<ramp dir='0' lo='1' hi='2' mid='u(0, 1) r(1, 0) c=(9, 9) w=2 h=2'/>",
                          LIMIT_MAP_RAMPS + 1, "</rampList></heightMap></terrain>")));
    assert_refused("between -65536 and 65536", "run",
                   map_with("t3Terrain.xml",
                            "<terrain version='114'><heightMap><vertData quantizeBias='65536' "
                            "quantizeScale='1'/></heightMap></terrain>"));
}

static void only_the_first_missing_ids_get_a_suggestion(void **state UNUSED) {
    const char *map = map_with(UNITS, repeated("<Catalog><CUnit id='Ancestor'/>",
                                               "<CUnit id='U@' parent='Ancestor@'/>",
                                               LIMIT_SUGGESTIONS + 9, "</Catalog>"));
    const run_result result = run_thaw(NULL, "data", "check", "--map", map);
    assert_contains(result.out, "Ancestor1008");
    assert_int_equal(count_parts(result.out, "did you mean"), LIMIT_SUGGESTIONS);
}

int main(int count, char **arguments) {
    cap_thaw(count > 1 ? arguments[1] : NULL);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_huge_member_is_refused_unread),
        cmocka_unit_test(a_map_has_a_largest_size),
        cmocka_unit_test(counts_of_things_have_limits),
        cmocka_unit_test(millions_of_elements_are_refused),
        cmocka_unit_test(xml_neither_nests_nor_expands_without_end),
        cmocka_unit_test(chains_have_a_greatest_depth),
        cmocka_unit_test(links_do_not_multiply_a_folder),
        cmocka_unit_test(a_small_catalog_does_not_grow_without_end),
        cmocka_unit_test(elements_from_entities_count_too),
        cmocka_unit_test(a_folder_has_a_greatest_number_of_files),
        cmocka_unit_test(a_comparison_does_not_grow_without_end),
        cmocka_unit_test(a_record_has_only_so_many_fields_and_named_elements),
        cmocka_unit_test(terrain_has_limits),
        cmocka_unit_test(only_the_first_missing_ids_get_a_suggestion),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
