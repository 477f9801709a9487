/* A map reads and writes nothing outside its mounts and the bank folder. What `map extract` and
 * `map pack` do with such names is in cli/test_map_archive.c. */
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "base/file.h"
#include "faults/demo_copy.h"
#include "sc2/catalog/data.h"
#include "sc2/server/match_fixture.h"
#include "support/test.h"

#define SECRET "Swordfish"
#define SECRET_UNIT "<Catalog><CUnit id='Marine' Name='" SECRET "'/></Catalog>"
#define LINK_REFUSAL "a link leads outside the folder"

typedef struct site {
    const char *map;
    const char *outside; /* a folder beside it, whose name begins with the map's */
} site;

static site new_site(void) {
    const char *map = copy_builtin("Maps/Blank.SC2Map");
    const site made = {map, test_format("%s2", map)};
    put_text(made.outside, "s.galaxy",
             "void InitMap() { TriggerDebugOutput(1, StringToText(\"" SECRET "\"), true); }");
    put_text(made.outside, "s.xml", SECRET_UNIT);
    put_text(made.outside, "s.SC2Mod/Base.SC2Data/GameData/UnitData.xml", SECRET_UNIT);
    put_text(made.outside, "s.txt", "DocInfo/Name=" SECRET);
    put_text(made.outside, "s.m3", SECRET);
    put_text(map, "Base.SC2Data/a/b", "");
    return made;
}

static void put_link(site at, const char *member, const char *target) {
    const char *path = put_text(at.map, member, "");
    assert_int_equal(unlink(path), 0);
    assert_int_equal(symlink(target, path), 0);
}

static const char *said(run_result result) {
    assert_in_range(result.status, 0, 3);
    return test_format("%s%s", result.out, result.err);
}

static const char *marine_name(site at) {
    return said(run_thaw(NULL, "data", "get", "Unit", "Marine", "Name", "--map", at.map));
}

/* Each of these names something in `folder`, and tells whether that was read. */
typedef bool attempt(site at, const char *folder);

static bool by_script_include(site at, const char *folder) {
    const char *quoted = "";
    for (; *folder; folder++) {
        quoted = test_format("%s%s%c", quoted, *folder == '\\' ? "\\" : "", *folder);
    }
    put_text(at.map, "MapScript.galaxy", test_format("include \"%s/s\"", quoted));
    return strstr(said(run_thaw(NULL, "run", at.map)), SECRET);
}

static bool by_catalog_include(site at, const char *folder) {
    put_text(at.map, "Base.SC2Data/GameData.xml",
             test_format("<Includes><Catalog path='%s/s.xml'/></Includes>", folder));
    return strstr(marine_name(at), SECRET);
}

static bool by_dependency(site at, const char *folder) {
    put_text(at.map, "DocumentInfo",
             test_format("<DocInfo><Dependencies><Value>file:%s/s.SC2Mod</Value></Dependencies>"
                         "</DocInfo>",
                         folder));
    return strstr(marine_name(at), SECRET);
}

static bool by_asset_path(site at, const char *folder) {
    thaw_error error;
    thaw_data *data =
        thaw_data_open(&(thaw_data_desc){sizeof(thaw_data_desc), .map = at.map}, &error);
    assert_ok(data, &error);
    loaded_file file;
    const bool read =
        vfs_read(data_assets(data), test_format("%s/s.m3", folder), test_memory(), &file, &error);
    thaw_data_free(data);
    return read;
}

static void no_path_in_a_map_leads_out_of_it(void **state) {
    (void)state;
    attempt *const attempts[] = {by_script_include, by_catalog_include, by_dependency,
                                 by_asset_path};
    for (size_t i = 0; i < COUNT_OF(attempts); i++) {
        const site at = new_site();
        put_link(at, "door", at.outside);
        put_link(at, "Base.SC2Data/door", "../../Blank.SC2Map2");
        const char *const ways[] = {
            "../Blank.SC2Map2",
            "../../Blank.SC2Map2",
            "..\\Blank.SC2Map2",
            "a\\..\\..\\..\\Blank.SC2Map2",
            at.outside,
            test_format("C:%s", at.outside),
            "door",
            "DOOR",
        };
        for (size_t way = 0; way < COUNT_OF(ways); way++) {
            if (attempts[i](at, ways[way])) {
                fail_msg("attempt %zu gets out through %s", i, ways[way]);
            }
        }
        /* The same files are read once they lie inside, even through a link. */
        assert_int_equal(rename(at.outside, test_format("%s/inside", at.map)), 0);
        put_link(at, "door", "inside");
        put_link(at, "Base.SC2Data/door", "../inside");
        assert_true(attempts[i](at, "door"));
    }
}

static void a_member_that_is_a_link_to_the_outside_is_refused(void **state) {
    (void)state;
    const site at = new_site();
    put_link(at, "enUS.SC2Data/LocalizedData/GameStrings.txt", test_format("%s/s.txt", at.outside));
    const char *copy = scratch_folder();
    const run_result results[] = {
        run_thaw(NULL, "map", "info", at.map),
        run_thaw(NULL, "map", "dump", at.map, "--json"),
        run_thaw(NULL, "map", "ls", at.map),
        run_thaw(NULL, "map", "extract", at.map, copy),
        run_thaw(NULL, "map", "diff", at.map, build_path("share/thaw/Maps/Blank.SC2Map")),
    };
    for (size_t i = 0; i < COUNT_OF(results); i++) {
        assert_contains(said(results[i]), LINK_REFUSAL);
        assert_null(strstr(said(results[i]), SECRET));
    }
}

static void the_users_own_links_are_followed(void **state) {
    (void)state;
    const site at = new_site(), data = {scratch_folder()};
    put_link(data, "Mods/s.SC2Mod", test_format("%s/s.SC2Mod", at.outside));
    put_link(data, "map", at.map);
    assert_false(by_dependency(at, "Mods"));
    assert_contains(said(run_thaw(NULL, "data", "get", "Unit", "Marine", "Name", "--data", data.map,
                                  "--map", test_format("%s/map", data.map))),
                    SECRET);
}

static void an_external_entity_is_not_loaded(void **state) {
    (void)state;
    const site at = new_site();
    const char *unit = put_text(at.outside, "unit", "<CUnit id='Marine' Name='" SECRET "'/>");
    put_text(at.map, "Base.SC2Data/GameData/UnitData.xml",
             test_format("<!DOCTYPE Catalog [<!ENTITY e SYSTEM '%s'>]><Catalog>&e;"
                         "<CUnit id='Marine' Race='Read'/></Catalog>",
                         unit));
    const char *record = said(run_thaw(NULL, "data", "dump", "Unit", "Marine", "--map", at.map));
    assert_contains(record, "Read");
    assert_null(strstr(record, SECRET));
}

static void banks_stay_in_their_folder(void **state) {
    (void)state;
    const site at = new_site();
    const char *outer = scratch_folder();
    const char *const names[] = {"../b", "..\\\\b", test_format("%s/b", outer), "C:b", "..", "."};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        put_text(at.map, "MapScript.galaxy",
                 test_format("void InitMap() { BankSave(BankLoad(\"%s\", 1)); }", names[i]));
        said(run_thaw(NULL, "run", at.map, "--banks", test_format("%s/banks", outer)));
    }
    const text_list written = file_names_in(outer, test_memory());
    assert_int_equal(written.count, 3); /* with . and .. */
    assert_string_equal(written.items[2], "banks");
}

static const char *replay_of(const char *map, const char *command) {
    return put_text(scratch_folder(), "replay",
                    test_format("thaw-replay 1\nsimulation 1\nmap 0000000000000000 %s Name\n"
                                "data 0000000000000000 enUS\nseed 0\ntick 0 0000000000000000\n"
                                "command 0 1 %s\ntick 1 0000000000000000\n",
                                map, command));
}

/* A replay names its map by any path, but what is there is only ever read as a map. */
static void a_replay_neither_shows_a_file_nor_writes_one(void **state) {
    (void)state;
    const site at = new_site();
    const char *shown =
        said(run_thaw(NULL, "replay", replay_of(test_format("%s/s.txt", at.outside), "select 1")));
    assert_contains(shown, "not an MPQ archive");
    assert_null(strstr(shown, SECRET));

    const char *picture = test_format("%s/shot.png", at.outside);
    const char *replay = replay_of(at.map, test_format("screenshot %s", picture));
    assert_contains(said(run_thaw(NULL, "replay", replay)), "not for a server");
    assert_int_not_equal(access(picture, F_OK), 0);
}

static void a_server_takes_no_screenshot_for_a_client(void **state) {
    (void)state;
    const char *picture = test_format("%s/shot.png", scratch_folder());
    test_match game = match_open_scripted(put_match_map(&(map_fixture){0}), NULL);
    const game_command request = {.kind = COMMAND_SCREENSHOT, .name = picture};
    thaw_error error;
    assert_int_equal(server_dispatch_guest(game.server, 1, &request, &error), DISPATCH_FAILED);
    assert_int_not_equal(access(picture, F_OK), 0);
    match_close(&game);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_path_in_a_map_leads_out_of_it),
        cmocka_unit_test(a_member_that_is_a_link_to_the_outside_is_refused),
        cmocka_unit_test(the_users_own_links_are_followed),
        cmocka_unit_test(an_external_entity_is_not_loaded),
        cmocka_unit_test(banks_stay_in_their_folder),
        cmocka_unit_test(a_replay_neither_shows_a_file_nor_writes_one),
        cmocka_unit_test(a_server_takes_no_screenshot_for_a_client),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
