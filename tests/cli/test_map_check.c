/* thaw map check, on maps with one fault planted in each. */
#include <string.h>

#include "sc2/catalog/data_fixture.h"
#include "sc2/map/map_fixture.h"
#include "sc2/map/texture_masks.h"
#include "support/storm.h"

#define CORE "Mods/Core.SC2Mod"
#define STARTS                                                                                     \
    "<ObjectPoint Type='StartLoc' Position='3,1,0'/>\n<ObjectPoint Type='StartLoc' "               \
    "Position='19,1,0'/>"

static const char *folder;

static int put_base(void **unused) {
    (void)unused;
    folder = scratch_folder();
    put_catalog(
        folder, CORE, "UnitData.xml",
        "<CUnit id='Ant'/><CUnit id='Ghost'/><CUnit id='Rock' Footprint='Wide'/>"
        "<CUnit id='Wall' parent='Rock'><FlagArray index='Invulnerable' value='1'/></CUnit>");
    put_catalog(folder, CORE, "FootprintData.xml",
                "<CFootprint id='Wide'><Layers index='Pathing' Area='0,-1,1,1'>"
                "<Sets Character='x'><Positive index='GroundNoSpawn' value='1'/></Sets>"
                "<Rows value='x'/><Rows value='x'/></Layers></CFootprint>");
    put_catalog(folder, CORE, "ActorData.xml",
                "<CActorUnit default='1' Model='Ant'><?token id='unitName'?>"
                "<On Terms='UnitBirth.##unitName##' Send='Create'/></CActorUnit>"
                "<CActorUnit id='Ant' unitName='Ant'/><CActorUnit id='Rock' unitName='Rock'/>"
                "<CActorUnit id='Wall' unitName='Wall'/><CActorDoodad id='Tree' Model='Ant'/>");
    put_catalog(folder, CORE, "ModelData.xml", "<CModel id='Ant' Model='Assets\\Ant.m3'/>");
    put_text(folder, CORE "/Base.SC2Assets/Assets/Ant.m3", "");
    put_text(folder, CORE "/enUS.SC2Data/LocalizedData/GameStrings.txt", "A/B=c");
    return 0;
}

static void put_texture(const char *map, const char *id) {
    put_text(
        map, "t3Terrain.xml",
        test_format("<terrain version='114'><heightMap><textureList>\n<texture i='0' name='%s'/>"
                    "</textureList></heightMap></terrain>",
                    id));
}

/* The objects start on line 2. */
static const char *map_of(const char *row, const char *objects) {
    const char *map = put_map(&(map_fixture){.rows = {row}, .dependency = "file:" CORE});
    put_text(map, "Objects", test_format("<PlacedObjects>\n%s</PlacedObjects>", objects));
    put_texture(map, "");
    const uint32_t width = 2 * MASK_TEXELS_PER_CELL * (uint32_t)strlen(row);
    const uint32_t height = 2 * MASK_TEXELS_PER_CELL;
    writer masks = {0};
    texture_masks_write(&masks, width, height,
                        arena_alloc(test_memory(), (size_t)width * height, MASK_LAYERS));
    put_bytes(map, TEXTURE_MASKS_MEMBER, writer_bytes(&masks));
    writer_free(&masks);
    return map;
}

static const char *map_with(const char *objects) {
    return map_of("...........", objects);
}

static run_result check(const char *map) {
    return run_thaw(NULL, "map", "check", "--data", folder, map);
}

/* The status, and each finding as " code@line". */
static const char *verdict(const char *map) {
    const run_result result = run_thaw(NULL, "map", "check", "--json", "--data", folder, map);
    const json_t *findings = json_object_get(json_line(result.out, 0), "findings");
    const char *text = test_format("%d", result.status);
    for (size_t i = 0; i < json_array_size(findings); i++) {
        const json_t *finding = json_array_get(findings, i);
        text = test_format("%s %s@%d", text, table_cell(finding, "code"),
                           (int)json_integer_value(json_object_get(finding, "line")));
    }
    return text;
}

static void sound_maps_and_the_demo_are_clean(void **state) {
    (void)state;
    assert_string_equal(
        verdict(map_with(
            STARTS "<ObjectUnit UnitType='Ant'/><ObjectDoodad Type='Tree' Position='-1,0,0'/>")),
        "0");
    const char *demo = build_path("share/thaw/Maps/Demo.SC2Map");
    assert_string_equal(verdict(demo), "0");
    assert_string_equal(run_thaw(NULL, "map", "check", demo).out, "");
}

static void faults_of_objects_have_their_lines(void **state) {
    (void)state;
    const char *map = map_with("<ObjectUnit UnitType='Ant' Position='99,1,0'/>\n"
                               "<ObjectUnit UnitType='ant'/>\n<ObjectUnit UnitType='ant'/>\n"
                               "<ObjectUnit UnitType='Ghost'/>\n<ObjectDoodad Type='Tre'/>");
    assert_string_equal(
        verdict(map),
        "1 object-out-of-bounds@2 unknown-unit-type@3 unresolved-model@5 unknown-doodad-type@6");
    assert_contains(check(map).out, "did you mean \"Ant\"? (and 1 more like it)");
}

static void absent_data_gives_one_note(void **state) {
    (void)state;
    const char *map = map_with("<ObjectUnit UnitType='Ant'/><ObjectDoodad Type='Nowhere'/>");
    const run_result bare = run_thaw(NULL, "map", "check", map);
    assert_int_equal(bare.status, 0);
    assert_string_equal(bare.out,
                        test_format("%s: note: the base data is absent, so some things could not "
                                    "be checked: placed types (2) [not-checked]\n",
                                    map));
    map = put_map(&(map_fixture){.objects = "<ObjectUnit UnitType='Bee'/>",
                                 .dependency = "file:Mods/Bees.SC2Mod"});
    assert_contains(verdict(map), "1 missing-dependency@");
    assert_null(strstr(verdict(map), "unknown"));
}

static void only_lasting_obstacles_cut_a_route(void **state) {
    (void)state;
    assert_string_equal(verdict(map_with(STARTS "<ObjectUnit UnitType='Rock' Position='10,1,0'/>")),
                        "0");
    assert_string_equal(verdict(map_with(STARTS "<ObjectUnit UnitType='Wall' Position='10,1,0'/>")),
                        "1 no-ground-route@3");
    const char *islands = map_of(".....#.....", STARTS);
    assert_string_equal(verdict(islands), "1 no-ground-route@3");
    assert_int_equal(run_thaw(NULL, "map", "check", "--allow", "x,no-ground-route", islands).status,
                     0);
    put_text(islands, "MapScript.galaxy", "void InitMap() {}");
    assert_string_equal(verdict(islands), "0 no-ground-route@3");
}

static void missing_files_and_strings_are_found(void **state) {
    (void)state;
    const char *map = map_with("");
    put_texture(map, "Lawn");
    assert_string_equal(verdict(map), "1 missing-texture@2");
    put_catalog(map, ".", "TerrainTexData.xml",
                "<CTerrainTex id='Lawn' Texture='Assets\\Lawn.dds'/>");
    assert_contains(check(map).out, "Lawn needs the file Assets\\Lawn.dds");
    put_text(map, "assets/lawn.DDS", "");
    assert_string_equal(verdict(map), "0");
    put_catalog(
        map, ".", "ButtonData.xml",
        "<CButton id='B' Tooltip='A/B'>\n<Icon value='b.dds'/>\n<Name value='A/C'/></CButton>");
    put_text(map, "MapScript.galaxy",
             "// StringExternal(\"Old\")\r\ntext t = StringExternal(\"A/B\") + "
             "StringExternal(\"Param/Value/1\");");
    assert_string_equal(verdict(map), "1 missing-string@2 missing-texture@3 missing-string@4");
}

static void a_damaged_member_hides_no_other_finding(void **state) {
    (void)state;
    const char *map = map_with("<ObjectUnit UnitType='Bee'/>");
    put_text(map, "t3HeightMap", "no");
    put_text(map, "t3CellFlags", "no");
    put_text(map, "Tree.m3", "no");
    put_catalog(map, ".", "SoundData.xml", "<CSound id=>");
    put_catalog(map, ".", "WeaponData.xml", "<CWeapon id='A' parent='No'/>");
    assert_string_equal(verdict(map), "1 damaged-member@0 damaged-member@0 damaged-member@0 "
                                      "unknown-unit-type@2 damaged-member@2 unknown-parent@2");
    put_text(map, "MapInfo", "no");
    assert_contains(verdict(map), "unknown-unit-type@2");
    assert_int_equal(check(scratch_folder()).status, 3);
}

static void a_map_with_no_list_file_has_its_script_checked(void **state) {
    (void)state;
    const char *map = map_with("");
    const mpq_member members[] = {{"MapInfo", get_bytes(test_format("%s/MapInfo", map))},
                                  {"MapScript.galaxy", test_bytes("void InitMap( {")}};
    const char *packed = put_mpq_styled(scratch_folder(), "a.SC2Map", members, COUNT_OF(members),
                                        (mpq_style){.no_list_file = true});
    assert_contains(verdict(packed), " syntax@1");
}

static void regions_roads_foliage_and_includes_are_read_too(void **state) {
    (void)state;
    static const char *const members[] = {"Regions", "t3HardTile", "t3FluffDoodad"};
    for (size_t i = 0; i < COUNT_OF(members); i++) {
        const char *map = map_with(STARTS);
        put_text(map, members[i], "damaged");
        assert_contains(verdict(map), "1 damaged-member");
    }
    const char *map = map_with(STARTS);
    put_text(map, "Base.SC2Data/GameData.xml",
             "<Includes>\n<Catalog path='GameData/Typo.xml'/></Includes>");
    put_text(map, "Base.SC2Data/GameData/SoundData.xml", "<Catalog><Sound id='Boom'/></Catalog>");
    assert_string_equal(verdict(map), "0 missing-include@2 unknown-class@1");
}

static void a_comment_is_told_from_a_string(void **state) {
    (void)state;
    const char *map = map_with("");
    put_text(map, "MapScript.galaxy",
             "void InitMap() { string s = \"a\\\"//b\"; StringExternal(\"Param/Value/A\");\n"
             "} // MeleeInitUnits(); StringExternal(\"Param/Value/B\");\n");
    assert_string_equal(verdict(map), "1 missing-string@1");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sound_maps_and_the_demo_are_clean),
        cmocka_unit_test(faults_of_objects_have_their_lines),
        cmocka_unit_test(absent_data_gives_one_note),
        cmocka_unit_test(only_lasting_obstacles_cut_a_route),
        cmocka_unit_test(missing_files_and_strings_are_found),
        cmocka_unit_test(a_damaged_member_hides_no_other_finding),
        cmocka_unit_test(a_map_with_no_list_file_has_its_script_checked),
        cmocka_unit_test(regions_roads_foliage_and_includes_are_read_too),
        cmocka_unit_test(a_comment_is_told_from_a_string),
    };
    return cmocka_run_group_tests(tests, put_base, NULL);
}
