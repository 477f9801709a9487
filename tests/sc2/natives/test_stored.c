/* Catalogs, localised text, data tables and banks. */
#include <string.h>
#include <unistd.h>

#include "sc2/natives/script_fixture.h"

static void a_changed_catalog_number_holds_for_that_player_alone(void **state) {
    (void)state;
    test_match game = script_match(
        "string mine; string theirs; int whole; bool unknown = true;"
        "void InitMap() { CatalogFieldValueSet(c_gameCatalogUnit, \"Walker\", \"LifeMax\", 1, "
        "\"70\");"
        "  CatalogReferenceModify(\"Unit,Walker,LifeMax\", 1, \"1.5\", c_upgradeOperationMultiply);"
        "  mine = CatalogFieldValueGet(c_gameCatalogUnit, \"Walker\", \"LifeMax\", 1);"
        "  theirs = CatalogFieldValueGet(c_gameCatalogUnit, \"Walker\", \"Radius\", 2);"
        "  whole = CatalogFieldValueGetAsInt(c_gameCatalogUnit, \"Flyer\", \"Speed\", c_playerAny);"
        "  unknown = CatalogFieldValueSet(c_gameCatalogUnit, \"Nobody\", \"LifeMax\", 1, \"1\"); "
        "}");
    assert_string_equal(script_global(&game, "mine"), "105");
    assert_string_equal(script_global(&game, "theirs"), "0.375");
    assert_string_equal(script_global(&game, "whole"), "4");
    assert_string_equal(script_global(&game, "unknown"), "false");
    match_do(&game, "spawn Walker 1 10 10\nspawn Walker 2 12 10\nwait 1");
    assert_int_equal(match_unit(&game, 1).life_max, fixed_from_int(105));
    assert_int_not_equal(match_unit(&game, 2).life_max, fixed_from_int(105));
    match_close(&game);
}

static void an_expression_takes_its_tokens(void **state) {
    (void)state;
    const char *map = put_match_map(&(map_fixture){0});
    put_text(map, "enUS.SC2Data/LocalizedData/GameStrings.txt", "Score=~A~ of ~B~, ~C~ ~\n");
    test_match game = script_match_on(
        map, NULL,
        "text line; void InitMap() { TextExpressionSetToken(\"Score\", \"A\", IntToText(3));"
        "  TextExpressionSetToken(\"Score\", \"B\", StringExternal(\"No/Such\"));"
        "  line = TextExpressionAssemble(\"Score\"); }");
    assert_string_equal(script_global(&game, "line"), "3 of No/Such, ~C~ ~");
    match_close(&game);
}

/* Against an array of what should be there, after each of many changes at random. */
static void a_data_table_lists_its_names_in_order(void **state) {
    (void)state;
    test_match game = script_match(
        "int[64] held; int wrong; int seen;"
        "void Compare() { int key; int listed = 0; string name; for (key = 0; key < 64; key += 1) {"
        "  name = IntToString(10 + key);"
        "  if (DataTableGetInt(true, name) != held[key]) { wrong += 1; }"
        "  if (held[key] != 0) { listed += 1; seen += 1;"
        "    if (DataTableValueName(true, listed) != name) { wrong += 1; } } }"
        "  if (DataTableValueCount(true) != listed) { wrong += 1; } }"
        "void InitMap() { int i; int key; for (i = 1; i <= 2000; i += 1) { key = RandomInt(0, 63);"
        "  if (RandomInt(0, 999) < i % 1000) { held[key] = 0;"
        "    DataTableValueRemove(true, IntToString(10 + key)); }"
        "  else { held[key] = i; DataTableSetInt(true, IntToString(10 + key), i); }"
        "  Compare(); } seen /= 50000; }");
    assert_string_equal(script_global(&game, "wrong"), "0");
    assert_string_equal(script_global(&game, "seen"), "1");
    match_close(&game);
}

static void a_large_data_table_is_filled_and_emptied_within_the_step_limit(void **state) {
    (void)state;
    test_match game = script_match(
        "int most; int left = -1; void InitMap() { int i;"
        "  for (i = 0; i < 70000; i += 1) { DataTableSetInt(true, IntToString(199999 - i), i); }"
        "  most = DataTableValueCount(true);"
        "  for (i = 0; i < 69999; i += 1) { DataTableValueRemove(true, DataTableValueName(true, "
        "1)); }"
        "  left = DataTableValueCount(true); }");
    assert_string_equal(script_global(&game, "most"), "70000");
    assert_string_equal(script_global(&game, "left"), "1");
    match_close(&game);
}

static void a_data_table_is_typed_and_a_local_one_is_its_threads(void **state) {
    (void)state;
    test_match game = script_match(
        "int kept; int count; bool leaked = true; string mistyped = \"x\"; fixed x;"
        "bool Other(bool a, bool b) { leaked = DataTableValueExists(false, \"mine\"); return true; "
        "}"
        "void InitMap() { int i; DataTableSetInt(false, \"mine\", 1);"
        "  DataTableSetPoint(true, \"p\", Point(3, 4));"
        "  for (; i < 500; i += 1) { DataTableSetInt(true, IntToString(i * 7 % 500), i); }"
        "  DataTableValueRemove(true, \"14\"); TriggerExecute(TriggerCreate(\"Other\"), true, "
        "true);"
        "  kept = DataTableGetInt(true, \"21\"); count = DataTableValueCount(true);"
        "  mistyped = DataTableGetString(true, \"21\"); }");
    assert_string_equal(script_global(&game, "kept"), "3");
    assert_string_equal(script_global(&game, "count"), "500");
    assert_string_equal(script_global(&game, "leaked"), "false");
    assert_string_not_equal(script_global(&game, "mistyped"), "x");
    match_close(&game);
}

static run_result run_with_banks(const char *banks, const char *body) {
    const char *map = put_match_map(&(map_fixture){0});
    put_text(map, "MapScript.galaxy", test_format("void InitMap() { bank b; %s }", body));
    return run_thaw(NULL, "run", map, "--banks", banks);
}

static void a_bank_lasts_from_one_game_to_the_next_with_its_text_intact(void **state) {
    (void)state;
    const char *banks = scratch_folder();
    const char *count_runs =
        "b = BankLoad(\"Save\", 1);"
        "TriggerDebugOutput(1, IntToText(BankValueGetAsInt(b, \"s<\", \"runs\")) + StringToText(\" "
        "\" +"
        "  BankValueGetAsString(b, \"s\", \"name\") + \" \") + FixedToText(BankValueGetAsFixed(b, "
        "\"s\", \"f\"), 2), true);"
        "BankValueSetFromInt(b, \"s<\", \"runs\", BankValueGetAsInt(b, \"s<\", \"runs\") + 1);"
        "BankValueSetFromString(b, \"s\", \"name\", \"\\\"/><&\xC3\xA9\");"
        "BankValueSetFromFixed(b, \"s\", \"f\", -2.25); BankSave(b);";
    assert_int_equal(run_with_banks(banks, count_runs).status, 0);
    const run_result second = run_with_banks(banks, count_runs);
    assert_contains(test_format("%s%s", second.out, second.err), "1 \"/><&\xC3\xA9 -2.25");
}

static void a_damaged_bank_is_an_error_and_is_not_saved_over(void **state) {
    (void)state;
    const char *banks = scratch_folder();
    const char *path = put_text(banks, "Save.SC2Bank", "<Bank>\n<Section");
    const run_result result = run_with_banks(banks, "BankSave(BankLoad(\"Save\", 1));");
    assert_int_equal(result.status, 1);
    assert_contains(result.err, "Save.SC2Bank:2");
    assert_int_equal(get_bytes(path).size, strlen("<Bank>\n<Section"));
}

static void a_banks_name_cannot_lead_out_of_its_folder(void **state) {
    (void)state;
    const char *outer = scratch_folder();
    const run_result result =
        run_with_banks(test_format("%s/banks", outer), "BankSave(BankLoad(\"../out\", 1));");
    assert_contains(result.err, "cannot be the name of a bank");
    assert_int_not_equal(access(test_format("%s/out.SC2Bank", outer), F_OK), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_changed_catalog_number_holds_for_that_player_alone),
        cmocka_unit_test(an_expression_takes_its_tokens),
        cmocka_unit_test(a_data_table_lists_its_names_in_order),
        cmocka_unit_test(a_large_data_table_is_filled_and_emptied_within_the_step_limit),
        cmocka_unit_test(a_data_table_is_typed_and_a_local_one_is_its_threads),
        cmocka_unit_test(a_bank_lasts_from_one_game_to_the_next_with_its_text_intact),
        cmocka_unit_test(a_damaged_bank_is_an_error_and_is_not_saved_over),
        cmocka_unit_test(a_banks_name_cannot_lead_out_of_its_folder),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
