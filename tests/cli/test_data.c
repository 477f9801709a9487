#include "sc2/catalog/data_fixture.h"

static const char *folder;

static int put_mod(void **unused) {
    (void)unused;
    folder = scratch_folder();
    put_catalog(folder, "Mods/Core.SC2Mod", "UnitData.xml",
                "<CUnit id='Ant' LifeMax='45' Name='Unit/Name/##id##' Note='a&#10;b'>"
                "<Cost index='Minerals' value='50'/></CUnit><CUnit id='Orphan' Speed='1'/>");
    put_catalog(
        folder, "Mods/Core.SC2Mod", "ActorData.xml",
        "<CActorUnit id='A' Model='M'><On Terms='UnitBirth.Ant' Send='Create'/></CActorUnit>");
    put_catalog(folder, "Mods/Core.SC2Mod", "ModelData.xml",
                "<CModel id='M' Model='Art\\m.m3' VariationCount='1'/>");
    put_text(folder, "Mods/Core.SC2Mod/enUS.SC2Data/LocalizedData/GameStrings.txt",
             "Unit/Name/Ant=Worker \"Ant\"");
    put_catalog(folder, "Mods/Tough.SC2Mod", "UnitData.xml", "<CUnit id='Ant' LifeMax='90'/>");
    put_catalog(folder, "Mods/Broken.SC2Mod", "UnitData.xml", "<CUnit");
    return 0;
}

#define run_data(input, ...) run_thaw(input, "data", __VA_ARGS__, "--data", folder)

static void get_prints_the_bare_value(void **state) {
    (void)state;
    const run_result plain = run_data(NULL, "get", "Unit", "Ant", "LifeMax", "--mod", "Tough");
    assert_int_equal(plain.status, 0);
    assert_string_equal(plain.out, "90\n");
    assert_string_equal(plain.err, "");
    const json_t *name = json_line(run_data(NULL, "get", "Unit", "Ant", "Name", "--json").out, 0);
    assert_string_equal(table_cell(name, "value"), "Unit/Name/Ant");
    assert_string_equal(table_cell(name, "text"), "Worker \"Ant\"");
}

static void statuses_tell_misses_from_mistakes(void **state) {
    (void)state;
    const run_result unset = run_data(NULL, "get", "Unit", "Ant", "Speed", "--json");
    assert_int_equal(unset.status, 1);
    assert_true(json_is_null(json_object_get(json_line(unset.out, 0), "value")));
    assert_int_equal(run_data(NULL, "get", "Unit", "Bee", "Speed").status, 1);
    assert_int_equal(run_data(NULL, "get", "Unit").status, 2);
    assert_int_equal(run_data(NULL, "get", "Unit", "Ant", "Cost[").status, 2);
    assert_int_equal(run_data(NULL, "get", "Unit", "Ant", "--mod", "Nope").status, 3);
    const run_result broken = run_data(NULL, "get", "Unit", "Ant", "--mod", "Broken");
    assert_int_equal(broken.status, 3);
    assert_contains(broken.err, "UnitData.xml:2:");
}

static void batch_answers_one_line_for_each_query(void **state) {
    (void)state;
    const run_result batch = run_data("\xEF\xBB\xBFUnit\tAnt\tLifeMax\r\n\r\nUnit\tBee\tLifeMax\n"
                                      "Unit\tAnt\tSpeed\rUnit\tAnt\tNote\nUnit\tAnt\tCost\n"
                                      "unit\t Ant \tCost[Minerals]\textra",
                                      "get", "-");
    assert_int_equal(batch.status, 0);
    assert_string_equal(batch.out, "45\n\n\na b\n{\"Minerals\":\"50\"}\n50\n");
    assert_int_equal(run_data("Unit\tBee\tLifeMax\n", "get", "-").status, 1);
    const run_result spaces = run_data("Unit Ant LifeMax\n", "get", "-", "--json");
    assert_int_equal(spaces.status, 2);
    assert_contains(spaces.err, "stdin:1:");
    assert_true(json_is_null(json_object_get(json_line(spaces.out, 0), "value")));
}

static void resolve_answers_in_order_and_goes_on(void **state) {
    (void)state;
    const run_result result = run_data(NULL, "resolve", "Ant", "Bee", "Orphan", "--json");
    assert_int_equal(result.status, 1);
    assert_contains(result.out, "{\"unit\":\"Ant\",\"actor\":\"A\",\"model\":\"M\",\"path\":"
                                "\"Art\\\\m.m3\",\"variations\":[\"Art\\\\m_00.m3\"],"
                                "\"guessed\":false");
    assert_contains(table_cell(json_line(result.out, 1), "error"), "Bee");
    assert_true(json_is_true(json_object_get(json_line(result.out, 2), "guessed")));
    assert_contains(run_data(NULL, "resolve", "Orphan").out, "Orphan.m3 (guessed)");
}

static void explain_aligns_the_edits_and_marks_the_winner(void **state) {
    (void)state;
    const run_result life = run_data(NULL, "explain", "Unit", "Ant", "LifeMax", "--mod", "Tough");
    assert_int_equal(life.status, 0);
    assert_contains(life.out, "LifeMax = 90\n    45  record Ant  ");
    assert_contains(life.out, "UnitData.xml:2\n  * 90  record Ant  ");
    assert_contains(life.out, "Tough.SC2Mod/Base.SC2Data/GameData/UnitData.xml:2\n");
    const run_result name = run_data(NULL, "explain", "Unit", "Ant", "Name");
    assert_contains(name.out, "##id## is Ant");
    assert_contains(name.out, "gives Unit/Name/Ant\nAs text: Worker");
    assert_contains(run_data(NULL, "explain", "Unit", "Ant", "Cost").out, "append  [Minerals] 50");
    assert_contains(run_data(NULL, "explain", "Unit", "Ant").out, "CUnit  record Ant");
    const json_t *all = json_line(run_data(NULL, "explain", "Unit", "Ant", "--json").out, 0);
    assert_int_equal(json_array_size(json_object_get(all, "entries")), 1);
}

static void dump_prints_a_record_on_each_line(void **state) {
    (void)state;
    const run_result all = run_data(NULL, "dump", "Unit");
    assert_int_equal(all.status, 0);
    assert_string_equal(table_cell(json_line(all.out, 0), "id"), "Ant");
    assert_string_equal(table_cell(json_line(all.out, 1), "id"), "Orphan");
    assert_string_equal(run_data(NULL, "dump", "Unit", "Orphan").out,
                        "{\"id\":\"Orphan\",\"class\":\"CUnit\",\"parent\":null,"
                        "\"template\":false,\"fields\":{\"Speed\":\"1\"}}\n");
}

static void assert_suggests(run_result result, const char *name) {
    assert_int_equal(result.status, 1);
    assert_contains(result.err, test_format("did you mean \"%s\"?", name));
}

static void a_mistyped_name_suggests_near_ones(void **state) {
    (void)state;
    assert_suggests(run_data(NULL, "get", "Units", "Ant"), "Unit");
    assert_suggests(run_data(NULL, "get", "Unit", "Ant", "LifMax"), "LifeMax");
    assert_suggests(run_data(NULL, "explain", "Unit", "Ant", "Cost[Mineral]"), "Minerals");
    assert_suggests(run_data(NULL, "explain", "Unit", "Atn"), "Ant");
    assert_suggests(run_data(NULL, "dump", "Unit", "orphan"), "Orphan");
    assert_suggests(run_data(NULL, "dump", "Actr"), "Actor");
    assert_suggests(run_data(NULL, "resolve", "Orphna"), "Orphan");
}

static void a_mod_given_by_its_path_is_not_its_namesake(void **state) {
    (void)state;
    const char *data = scratch_folder(), *elsewhere = scratch_folder();
    const char *units = "X.SC2Mod/Base.SC2Data/GameData/UnitData.xml";
    put_text(data, units, "<Catalog><CUnit id='U' LifeMax='111'/></Catalog>");
    put_text(elsewhere, units, "<Catalog><CUnit id='U' LifeMax='222'/></Catalog>");
    const run_result result = run_thaw(NULL, "data", "get", "Unit", "U", "LifeMax", "--data", data,
                                       "--mod", test_format("%s/X.SC2Mod", elsewhere));
    assert_string_equal(result.out, "222\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(get_prints_the_bare_value),
        cmocka_unit_test(statuses_tell_misses_from_mistakes),
        cmocka_unit_test(batch_answers_one_line_for_each_query),
        cmocka_unit_test(resolve_answers_in_order_and_goes_on),
        cmocka_unit_test(explain_aligns_the_edits_and_marks_the_winner),
        cmocka_unit_test(dump_prints_a_record_on_each_line),
        cmocka_unit_test(a_mistyped_name_suggests_near_ones),
        cmocka_unit_test(a_mod_given_by_its_path_is_not_its_namesake),
    };
    return cmocka_run_group_tests(tests, put_mod, NULL);
}
