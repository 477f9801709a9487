#include <pthread.h>

#include "sc2/catalog/classes.h"
#include "sc2/catalog/data_fixture.h"

static const char *layer_names(const thaw_data *data) {
    const char *names = "";
    for (size_t i = 0; i < data_layer_count(data); i++) {
        names = test_format("%s%s ", names, path_name(data_layer_at(data, i)->name));
    }
    return names;
}

/* Spelled as dumps spell them, and with no DocumentInfo. */
static const char *base_folder(void) {
    static const char *const names[] = {"core", "liberty",   "libertymulti", "swarm",
                                        "void", "voidmulti", "balancemulti"};
    const char *folder = scratch_folder();
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        put_text(folder, test_format("mods/%s.sc2mod/base.sc2data/gamedata/unitdata.xml", names[i]),
                 test_format("<Catalog><CUnit id='Marine' From='%s'/></Catalog>", names[i]));
    }
    return folder;
}

static const char *put_map(const char *dependencies) {
    const char *folder = scratch_folder();
    put_dependencies(folder, "M.SC2Map", dependencies);
    return test_format("%s/M.SC2Map", folder);
}

static void base_mods_load_in_their_known_order(void **state) {
    (void)state;
    const char *folder = base_folder();
    thaw_data_desc desc = {.folders = &folder, .folder_count = 1};
    assert_string_equal(layer_names(open_data(desc)), "Core.SC2Mod Liberty.SC2Mod Swarm.SC2Mod "
                                                      "Void.SC2Mod VoidMulti.SC2Mod ");
    desc.mods = (const char *[]){"balancemulti"};
    desc.mod_count = 1;
    desc.map = put_map("Mods\\Swarm.SC2Mod;MODS/liberty.SC2Mod");
    const thaw_data *data = open_data(desc);
    assert_string_equal(layer_names(data), "Core.SC2Mod Liberty.SC2Mod Swarm.SC2Mod Void.SC2Mod "
                                           "balancemulti.SC2Mod M.SC2Map ");
    assert_string_equal(get_value(data, "Unit", "Marine", "From"), "balancemulti");
    assert_false(data_lacks_base(data));
}

static void cycles_and_missing_mods_are_findings(void **state) {
    (void)state;
    const char *folder = base_folder();
    put_dependencies(folder, "Mods/A.SC2Mod", "Mods/B.SC2Mod;Mods/Gone.SC2Mod");
    put_dependencies(folder, "Mods/B.SC2Mod", "Mods/A.SC2Mod;Mods/Gone.SC2Mod");
    put_text(folder, "Mods/Bad.SC2Mod", "not an archive");
    thaw_findings *findings = test_decoder(NULL).findings;
    const thaw_data *data =
        open_data((thaw_data_desc){.folders = &folder,
                                   .folder_count = 1,
                                   .map = put_map("Mods/A.SC2Mod;Mods/B.SC2Mod;Mods/Bad.SC2Mod"),
                                   .findings = findings});
    assert_string_equal(layer_names(data), "Core.SC2Mod B.SC2Mod A.SC2Mod M.SC2Map ");
    assert_string_equal(finding_codes(findings), "circular-dependency missing-dependency "
                                                 "unreadable-dependency missing-dependency ");
    assert_contains(thaw_findings_get(findings, 1)->message, "Mods/Gone.SC2Mod");
}

static void what_the_caller_names_must_exist(void **state) {
    (void)state;
    const char *missing = "NoSuchThing";
    const thaw_data_desc descs[] = {
        {.size = sizeof(thaw_data_desc), .folders = &missing, .folder_count = 1},
        {.size = sizeof(thaw_data_desc), .mods = &missing, .mod_count = 1},
        {.size = sizeof(thaw_data_desc), .map = missing}};
    for (size_t i = 0; i < COUNT_OF(descs); i++) {
        thaw_error error;
        assert_null(thaw_data_open(&descs[i], &error));
        assert_int_equal(error.code, THAW_ERROR_NOT_FOUND);
        assert_contains(error.file, missing);
    }
}

static void builtin_mod_stands_in_with_one_note(void **state) {
    (void)state;
    thaw_findings *findings = test_decoder(NULL).findings;
    const thaw_data *data = open_data(
        (thaw_data_desc){.map = put_map("Mods/VoidMulti.SC2Mod;Campaigns/VoidStory.SC2Campaign"),
                         .findings = findings});
    assert_string_equal(layer_names(data), "Thaw.SC2Mod M.SC2Map ");
    assert_string_equal(finding_codes(findings), "no-base-data ");
    assert_true(data_lacks_base(data));
}

static void document_on_the_builtin_mod_ignores_base_data(void **state) {
    (void)state;
    const char *folder = base_folder();
    for (size_t count = 0; count < 2; count++) {
        thaw_findings *findings = test_decoder(NULL).findings;
        const thaw_data *data = open_data((thaw_data_desc){.folders = &folder,
                                                           .folder_count = count,
                                                           .map = put_map("Mods\\thaw.SC2Mod"),
                                                           .findings = findings});
        assert_string_equal(layer_names(data), "thaw.SC2Mod M.SC2Map ");
        assert_string_equal(finding_codes(findings), "");
        assert_string_equal(get_value(data, "Unit", "Marine", "From"), "(unset)");
    }
}

static void packed_mod_inside_a_packed_map_is_found(void **state) {
    (void)state;
    const char *folder = scratch_folder();
    const mpq_member mod = {"Base.SC2Data\\GameData\\UnitData.xml",
                            test_bytes("<Catalog><CUnit id='A' X='inner'/></Catalog>")};
    const mpq_member map[] = {
        {"Mods\\Inner.SC2Mod", get_bytes(put_mpq(folder, "Inner.SC2Mod", &mod, 1))},
        {"DocumentInfo", test_bytes("\xEF\xBB\xBF<DocInfo><Flags><Value>F</Value></Flags>"
                                    "<Dependencies><Value>\r\n file:Mods/Inner.SC2Mod\r\n</Value>"
                                    "</Dependencies></DocInfo>")}};
    const thaw_data *data = open_data((thaw_data_desc){.map = put_mpq(folder, "M.s2ma", map, 2)});
    assert_string_equal(layer_names(data), "Thaw.SC2Mod Inner.SC2Mod M.s2ma ");
    assert_string_equal(get_value(data, "Unit", "A", "X"), "inner");
}

static void includes_add_files_and_each_loads_once(void **state) {
    (void)state;
    const char *folder = scratch_folder();
    const char *core = "Mods/Core.SC2Mod";
    put_text(folder, "Mods/Core.SC2Mod/Base.SC2Data/GameData.xml",
             "<Includes><Catalog path='gamedata\\More.xml'/><Catalog path='GameData/Gone.xml'/>"
             "<Catalog path='GameData/SC2Data.xml'/><Catalog path='GameData/UnitData.xml'/>"
             "</Includes>");
    put_catalog(folder, core, "UnitData.xml", "<CUnit id='A'><LArray value='own'/></CUnit>");
    put_catalog(folder, core, "SC2Data.xml", "<CUnit id='A'><LArray value='sc2'/></CUnit>");
    put_catalog(folder, core, "More.xml", "<CModel id='A'/><CUnit id='A' LArray='more'/>");
    put_catalog(folder, core, "Unlisted.xml", "<CUnit id='A' LArray='unlisted'/>");
    put_catalog(folder, "M.SC2Map", "ActorData.xml", "<CUnit id='A' LArray='stray'/>");
    /* Neither can hold a unit, so neither is parsed. */
    put_catalog(folder, core, "SoundData.xml", "<broken");
    put_catalog(folder, "M.SC2Map", "EffectData.xml", "<CEffect broken");
    const thaw_data *data = open_data((thaw_data_desc){
        .folders = &folder, .folder_count = 1, .map = test_format("%s/M.SC2Map", folder)});
    assert_string_equal(get_value(data, "Unit", "A", "LArray"), "['own','sc2','more','stray']");
    assert_string_equal(get_value(data, "Model", "A", NULL), "{}");
    assert_null(catalog_load(data, "Sound", NULL));
    assert_null(catalog_load(data, "Effect", NULL));
}

static void one_catalog_parses_only_the_files_that_can_hold_it(void **state) {
    (void)state;
    const char *folder = scratch_folder();
    const char *core = "Mods/Core.SC2Mod";
    put_catalog(folder, core, "UnitData.xml", "<CUnit id='Own' X='1'/>");
    put_catalog(folder, core, "SoundData.xml", "<CSound broken");
    put_dependencies(folder, "Mods/Liberty.SC2Mod", "Mods/Core.SC2Mod");
    put_catalog(folder, "Mods/Liberty.SC2Mod", "ActorData.xml",
                "<const id='A' value='1'/><CActor <Cost broken");
    /* The search goes by blocks, so the stray takes every place in one. */
    for (int padding = 0; padding < 70; padding++) {
        put_catalog(folder, core, "ActorData.xml",
                    test_format("<CActor id='A'/>%*s<cunit id='Stray' X='2'/>", padding, ""));
        const thaw_data *data = open_data((thaw_data_desc){.folders = &folder, .folder_count = 1});
        assert_string_equal(get_value(data, "Unit", "Stray", "X"), "2");
    }
    assert_string_equal(run_thaw(NULL, "data", "get", "Unit", "Own", "X", "--data", folder).out,
                        "1\n");
    const run_result sound = run_thaw(NULL, "data", "get", "Sound", "A", "--data", folder);
    assert_int_not_equal(sound.status, 0);
    assert_contains(sound.err, "SoundData.xml:2: ");
}

static void every_kind_takes_its_own_classes(void **state) {
    (void)state;
    for (int kind = 0; kind < CATALOG_KIND_COUNT; kind++) {
        const char *name = test_format("C%s", catalog_kind_name(kind));
        assert_int_equal(catalog_kind_of_class(span_of(name)), kind);
    }
}

static void elements_that_no_catalog_takes_are_reported(void **state) {
    (void)state;
    const thaw_data *data =
        two_layers("UnitData.xml", "<CNew id='A'/>",
                   "<CUnit id='A'/><CUnit default='1'/><SCost/><const id='B' value='1'/>\n"
                   "<CUint id='B'/><CUnit/><const id='C'/>");
    thaw_findings *findings = test_decoder(NULL).findings;
    assert_true(data_report_ignored(data, LAYER_MAP, findings, NULL));
    assert_string_equal(finding_codes(findings),
                        "unknown-class incomplete-record incomplete-record ");
    assert_contains(thaw_findings_get(findings, 0)->message, "<CUint>");
    assert_int_equal(thaw_findings_get(findings, 0)->line, 3);
    assert_int_equal(catalog_count(catalog_load(data, "Unit", NULL)), 1);
}

static const char *asset(const thaw_data *data, const char *path) {
    loaded_file file;
    thaw_error error;
    assert_ok(vfs_read(data_assets(data), path, test_memory(), &file, &error), &error);
    return (const char *)file.contents.data;
}

static void assets_and_text_come_from_the_topmost_layer(void **state) {
    (void)state;
    const char *folder = base_folder();
    const char *map = put_map("Mods/Liberty.SC2Mod");
    put_text(folder, "Assets/a.m3", "folder");
    put_text(folder, "Assets/b.m3", "folder");
    put_text(folder, "mods/core.sc2mod/base.sc2assets/assets/b.m3", "core");
    put_text(folder, "mods/core.sc2mod/base.sc2assets/assets/c.m3", "core");
    put_text(map, "Assets/c.m3", "map");
    put_text(map, "deDE.SC2Assets/Assets/d.ogg", "german");
    put_text(folder, "mods/core.sc2mod/enus.sc2data/LocalizedData/GameStrings.txt",
             "a=core\nb=core");
    put_text(map, "deDE.SC2Data/LocalizedData/GameStrings.txt", "b=Karte");
    const thaw_data *data = open_data(
        (thaw_data_desc){.folders = &folder, .folder_count = 1, .map = map, .locale = "deDE"});
    assert_string_equal(asset(data, "Assets\\A.m3"), "folder");
    assert_string_equal(asset(data, "Assets\\B.m3"), "core");
    assert_string_equal(asset(data, "Assets\\C.m3"), "map");
    assert_string_equal(asset(data, "Assets\\D.ogg"), "german");
    assert_true(vfs_has(data_assets(data), "GameData/MoverData.xml")); /* the built-in mod's */
    const char *text;
    assert_true(data_find_text(data, "a", &text, NULL));
    assert_string_equal(text, "core");
    assert_true(data_find_text(data, "b", &text, NULL));
    assert_string_equal(text, "Karte");
    assert_true(data_find_text(data, "c", &text, NULL));
    assert_null(text);
}

static void *resolve_marine(void *data) {
    return thaw_data_resolve_json(data, "Marine", NULL, NULL);
}

static void threads_share_one_handle(void **state) {
    (void)state;
    thaw_data *data = thaw_data_open(&(thaw_data_desc){.size = sizeof(thaw_data_desc)}, NULL);
    pthread_t threads[8];
    for (size_t i = 0; i < COUNT_OF(threads); i++) {
        assert_int_equal(pthread_create(&threads[i], NULL, resolve_marine, data), 0);
    }
    for (size_t i = 0; i < COUNT_OF(threads); i++) {
        void *answer;
        pthread_join(threads[i], &answer);
        assert_contains(answer, "\"actor\":\"Marine\"");
        thaw_text_free(answer);
    }
    thaw_data_free(data);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(base_mods_load_in_their_known_order),
        cmocka_unit_test(cycles_and_missing_mods_are_findings),
        cmocka_unit_test(what_the_caller_names_must_exist),
        cmocka_unit_test(builtin_mod_stands_in_with_one_note),
        cmocka_unit_test(document_on_the_builtin_mod_ignores_base_data),
        cmocka_unit_test(packed_mod_inside_a_packed_map_is_found),
        cmocka_unit_test(includes_add_files_and_each_loads_once),
        cmocka_unit_test(one_catalog_parses_only_the_files_that_can_hold_it),
        cmocka_unit_test(every_kind_takes_its_own_classes),
        cmocka_unit_test(elements_that_no_catalog_takes_are_reported),
        cmocka_unit_test(assets_and_text_come_from_the_topmost_layer),
        cmocka_unit_test(threads_share_one_handle),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
