/* thaw map info and thaw map dump. */
#include <stb_image_write.h>
#include <stdio.h>
#include <string.h>

#include "image/image.h"
#include "sc2/map/map.h"
#include "sc2/map/map_fixture.h"
#include "sc2/map/published.h"

static const map_fixture valley = {
    .rows = {"2222", ".^^.", ".^^."},
    .name = "Vall\xC3\xA9\x65 \"<1>\"",
    .objects = "<ObjectUnit Position='1,1,0' UnitType='Golem'/><ObjectUnit UnitType='Golem'/>"
               "<ObjectUnit UnitType='Nobody'/><ObjectPoint Type='StartLoc'/>",
    .dependency = "file:Mods/Core.SC2Mod",
};

static const char *text_at(const json_t *object, const char *key) {
    return json_string_value(json_object_get(object, key));
}

static void info_gives_the_identity_and_counts(void **state) {
    (void)state;
    const char *folder = put_map(&valley);
    const run_result result = run_thaw(NULL, "map", "info", "--json", folder);
    assert_int_equal(result.status, 0);
    assert_string_equal(result.err, "");
    json_t *info = json_line(result.out, 0);
    assert_string_equal(text_at(info, "file"), folder);
    assert_string_equal(text_at(info, "name"), valley.name);
    json_object_del(info, "file");
    json_object_del(info, "name");
    assert_true(json_equal(
        info, json_line("{\"version\":39,\"width\":8,\"height\":6,\"playable\":[0,0,8,6],"
                        "\"theme\":\"Dark\",\"planet\":\"Meadow\",\"players\":["
                        "{\"id\":0,\"control\":3,\"race\":\"\"},"
                        "{\"id\":1,\"control\":1,\"race\":\"Terr\"},"
                        "{\"id\":2,\"control\":2,\"race\":\"Zerg\"},"
                        "{\"id\":15,\"control\":4,\"race\":\"\"}],"
                        "\"dependencies\":[\"file:Mods/Core.SC2Mod\"],"
                        "\"objects\":{\"units\":3,\"doodads\":0,\"points\":1,\"cameras\":0}}\n",
                        0)));
    assert_contains(run_thaw(NULL, "map", "info", folder).out, "0 neutral, 1 user Terr,");
}

static void info_does_not_read_the_terrain(void **state) {
    (void)state;
    const char *folder = put_map(&valley);
    put_text(folder, "t3HeightMap", "not heights");
    assert_int_equal(run_thaw(NULL, "map", "info", folder).status, 0);
    const run_result dump = run_thaw(NULL, "map", "dump", folder);
    assert_int_equal(dump.status, 3);
    assert_contains(dump.err, "t3HeightMap: at offset 0");
}

static const char *name_in(const char *folder, const char *locale) {
    return text_at(
        json_line(run_thaw(NULL, "map", "info", "--json", "--locale", locale, folder).out, 0),
        "name");
}

static void the_name_follows_the_locale_and_then_the_file(void **state) {
    (void)state;
    const char *folder = put_map(&(map_fixture){.name = "Valley"});
    const char *german =
        put_text(folder, "deDE.SC2Data/LocalizedData/GameStrings.txt", "DocInfo/Name=Tal\r\n");
    assert_string_equal(name_in(folder, "deDE"), "Tal");
    assert_string_equal(name_in(folder, "frFR"), "Valley");
    remove(test_format("%s/enUS.SC2Data/LocalizedData/GameStrings.txt", folder));
    assert_string_equal(name_in(folder, "enUS"), "Tal");
    remove(german);
    assert_string_equal(name_in(test_format("%s/", folder), "enUS"), "Fixture");
}

static void what_is_no_map_is_an_error_and_the_rest_go_on(void **state) {
    (void)state;
    const run_result result =
        run_thaw(NULL, "map", "info", "--json", scratch_folder(), put_map(&valley));
    assert_int_equal(result.status, 3);
    assert_non_null(json_object_get(json_line(result.out, 0), "error"));
    assert_contains(result.err, "not a map");
    assert_string_equal(text_at(json_line(result.out, 1), "planet"), "Meadow");
}

static void dump_prints_a_line_for_each_member(void **state) {
    (void)state;
    const char *folder = put_map(&valley);
    uint8_t flags[32 + 8 * 6] = {'L', 'F', 'C', 'T', 102, [12] = 9, [24] = 8, [28] = 6, [40] = 5};
    put_bytes(folder, "t3CellFlags", (bytes){flags, sizeof flags});
    put_text(folder, "Base.SC2Data/GameData/UnitData.xml",
             "<Catalog><CUnit id='Golem'/></Catalog>");
    put_text(
        folder, "Base.SC2Data/GameData/ActorData.xml",
        "<Catalog><CActorUnit id='Golem' unitName='Golem'>"
        "<On Terms='UnitBirth.Golem' Send='Create'/><Model value='Clay'/></CActorUnit></Catalog>");
    put_text(folder, "Base.SC2Data/GameData/ModelData.xml",
             "<Catalog><CModel id='Clay'><Model value='Clay.m3'/></CModel></Catalog>");
    const run_result result = run_thaw(NULL, "map", "dump", folder);
    assert_int_equal(result.status, 0);
    assert_contains(result.out, test_format("sc2map: file=%s\nsc2map: archive files=14\n", folder));
    assert_contains(result.out, "\nMapInfo: version=39 size=8x6 bounds=0,0,8,6 theme=Dark "
                                "planet=Meadow\nMapInfo: players=4\nMapInfo: startPoints= "
                                "teams=0\nMapInfo: unknown @12=0 ");
    assert_contains(result.out, "\nt3CellFlags: version=102 size=8x6 counts[00]=47 counts[01]=0 "
                                "counts[02]=0 counts[03]=0 counts[04]=0 counts[05]=1\n"
                                "t3CellFlags: unknown @12=9\n");
    assert_contains(result.out, "\nt3HeightMap: version=101 size=9x7 min=8.000 max=10.000 "
                                "masks[0..3]=0,27,36,0\n");
    assert_contains(result.out, "\nObjects: units=3 doodads=0 points=1 cameras=0\nCatalog: units=");
    assert_contains(result.out, " unresolvedModels=1\n");
    assert_null(strstr(result.out, "t3TextureMasks"));
    assert_contains(result.err, "t3TextureMasks");
}

static void name_loading_picture(const char *folder, const char *path) {
    const char *member = test_format("%s/" MAP_INFO_MEMBER, folder);
    map_info info;
    assert_true(
        map_info_read(&(loaded_file){member, get_bytes(member)}, test_memory(), &info, NULL, NULL));
    info.loading_image = path;
    writer out = {0};
    map_info_write(&out, &info);
    put_bytes(folder, MAP_INFO_MEMBER, writer_bytes(&out));
    writer_free(&out);
}

static void dump_decodes_each_kind_of_picture(void **state) {
    (void)state;
    const char *folder = put_map(&valley);
    static rgba pixels[8 * 8];
    assert_true(stbi_write_tga(test_format("%s/Minimap.tga", folder), 4, 2, 4, pixels));
    assert_true(stbi_write_jpg(test_format("%s/icon.JPG", folder), 8, 3, 4, pixels, 90));
    put_text(folder, "DocumentInfo", "<DocInfo><Icon><Value>Icon.jpg</Value></Icon></DocInfo>");
    name_loading_picture(folder, "Assets\\Wait.dds");
    assert_contains(run_thaw(NULL, "map", "dump", folder).out,
                    "\nPicture: role=minimap state=decoded size=4x2 path=Minimap.tga\n"
                    "Picture: role=loading state=absent size=0x0 path=Assets\\Wait.dds\n"
                    "Picture: role=icon state=decoded size=8x3 path=Icon.jpg\n");

    writer dds = {0};
    assert_true(image_write_dds(&(image){8, 4, pixels}, IMAGE_BC1, &dds, NULL));
    put_bytes(folder, "Base.SC2Assets/Assets/Wait.dds", writer_bytes(&dds));
    writer_free(&dds);
    put_text(folder, "icon.JPG", "\xFF\xD8\xFF and no more");
    const run_result result = run_thaw(NULL, "map", "dump", folder);
    assert_int_equal(result.status, 0);
    assert_contains(result.out, "role=loading state=decoded size=8x4");
    assert_contains(result.out, "role=icon state=unreadable");
    assert_contains(result.err, "a damaged JPEG");
}

static void dump_gives_every_name_and_reports_stored_pathing(void **state) {
    (void)state;
    const char *folder = put_map(&(map_fixture){.name = "Valley"});
    put_text(folder, "deDE.SC2Data/LocalizedData/GameStrings.txt", "DocInfo/Name=Tal\r\n");
    put_text(folder, SYNC_PATHING_MEMBER, "12345");
    const run_result result = run_thaw(NULL, "map", "dump", "--json", "--locale", "frFR", folder);
    assert_true(json_equal(json_object_get(json_line(result.out, 0), "names"),
                           json_line("{\"enUS\":\"Valley\",\"deDE\":\"Tal\"}\n", 0)));
    assert_contains(result.err, "no strings in frFR");
    assert_contains(result.err, "[unsupported-member]");
    assert_contains(run_thaw(NULL, "map", "dump", folder).out, "\nt3SyncPathingInfo: bytes=5 ");
    expect_published_map_to_load(folder);
}

static json_t *dump_less_its_path(const char *path) {
    json_t *dump = json_line(run_thaw(NULL, "map", "dump", "--json", path).out, 0);
    assert_int_equal(json_object_del(dump, "file"), 0);
    return dump;
}

static void a_folder_and_its_archive_give_the_same_dump(void **state) {
    (void)state;
    const char *folder = put_map(&valley);
    archive *source = archive_open(folder, NULL);
    text_list names = {0};
    assert_true(archive_list(source, "", test_memory(), &names, NULL));
    archive_free(source);
    mpq_member *members = ARENA_NEW(test_memory(), mpq_member, names.count);
    for (uint32_t i = 0; i < names.count; i++) {
        members[i] =
            (mpq_member){names.items[i], get_bytes(test_format("%s/%s", folder, names.items[i]))};
    }
    const json_t *dump = dump_less_its_path(folder);
    assert_true(json_equal(
        dump, dump_less_its_path(put_mpq(scratch_folder(), "0a1b.s2ma", members, names.count))));
    const json_t *units = json_object_get(json_object_get(dump, "placedObjects"), "units");
    assert_string_equal(text_at(json_array_get(units, 2), "type"), "Nobody");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(info_gives_the_identity_and_counts),
        cmocka_unit_test(info_does_not_read_the_terrain),
        cmocka_unit_test(the_name_follows_the_locale_and_then_the_file),
        cmocka_unit_test(what_is_no_map_is_an_error_and_the_rest_go_on),
        cmocka_unit_test(dump_prints_a_line_for_each_member),
        cmocka_unit_test(dump_decodes_each_kind_of_picture),
        cmocka_unit_test(dump_gives_every_name_and_reports_stored_pathing),
        cmocka_unit_test(a_folder_and_its_archive_give_the_same_dump),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
