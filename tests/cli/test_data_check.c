#include <string.h>

#include "sc2/catalog/data_fixture.h"

static const char *folder;

static int put_base(void **unused) {
    (void)unused;
    folder = scratch_folder();
    put_catalog(folder, "Mods/Core.SC2Mod", "UnitData.xml",
                "<CUnit id='Ant'><WeaponArray Link='Bite'/></CUnit>\n"
                "<CUnit id='Ball' Mover='Gone'/><CUnit default='1' LeaderAlias='##id##'/>");
    put_catalog(folder, "Mods/Core.SC2Mod", "WeaponData.xml",
                "<CWeapon default='1' Effect='##id##'/><CWeapon id='Bite'/>");
    put_catalog(folder, "Mods/Core.SC2Mod", "ActorData.xml",
                "<CActorUnit default='1'><?token id='unitName'?>"
                "<On Terms='UnitBirth.##unitName##' Send='Create'/></CActorUnit>\n"
                "<CActorUnit id='Ant' unitName='Ant'/>");
    return 0;
}

static const char *map_with(const char *records) {
    const char *home = scratch_folder();
    put_catalog(home, "My.SC2Map", "UnitData.xml", records);
    return test_format("%s/My.SC2Map", home);
}

static run_result check(const char *map) {
    return run_thaw(NULL, "data", "check", "--data", folder, "--map", map, "--json");
}

/* Each finding as "code@line ". */
static const char *summary(run_result result) {
    const json_t *findings = json_object_get(json_line(result.out, 0), "findings");
    assert_true(json_is_array(findings));
    const char *text = "";
    for (size_t i = 0; i < json_array_size(findings); i++) {
        const json_t *finding = json_array_get(findings, i);
        text = test_format("%s%s@%d ", text, table_cell(finding, "code"),
                           (int)json_integer_value(json_object_get(finding, "line")));
    }
    return text;
}

#define assert_findings(records, expected)                                                         \
    assert_string_equal(summary(check(map_with(records))), expected)

static void a_dangling_link_is_an_error_with_its_place_and_a_hint(void **state) {
    (void)state;
    const char *map = map_with("<CUnit id='Ant'>\n<WeaponArray Link='Bitte'/></CUnit>");
    const run_result plain = run_thaw(NULL, "data", "check", "--data", folder, "--map", map);
    assert_int_equal(plain.status, 1);
    assert_contains(plain.out,
                    "UnitData.xml:3: error: CUnit Ant, WeaponArray[1].Link: the Weapon "
                    "catalog has no \"Bitte\"; did you mean \"Bite\"? [dangling-link]\n");
    assert_string_equal(table_cell(json_line(check(map).out, 0), "file"), map);
}

static void links_are_found_in_every_form(void **state) {
    (void)state;
    assert_findings("<CUnit id='Ant'><CardLayouts><LayoutButtons AbilCmd='No,Execute'/>"
                    "<LayoutButtons AbilCmd='255,0'/></CardLayouts></CUnit>",
                    "dangling-link@2 ");
    assert_findings("<CUpgrade id='U'><EffectArray Reference='Unit,Ant,LifeMax'/>\n"
                    "<EffectArray Reference='Weapon,Ant,Range'/></CUpgrade>",
                    "dangling-link@3 ");
    assert_findings(
        "<CActorModel id='M'><On Terms='Abil.*.Start; MorphTo Ant' Send='Create Ant'/>\n"
        "<On Terms='Effect.No.Start'/>\n<On Terms='Signal; !ValidateUnit No'/>\n"
        "<On Terms='Signal' Send='Create No'/></CActorModel>",
        "dangling-link@3 dangling-link@4 dangling-link@5 ");
    assert_findings("<CValidatorUnitType id='V' Value='No'><WhichUnit Value='Caster'/>"
                    "</CValidatorUnitType>\n<CValidatorUnitCompareVital id='W' Value='5'/>",
                    "dangling-link@2 ");
}

static void what_the_game_never_looks_up_is_no_fault(void **state) {
    (void)state;
    const run_result result = check(map_with(
        "<CUnit id='Ball' LifeMax='2'/><CUnit default='1' id='Base' Mover='No'/>"
        "<CUnit id='Ant' Mover='No'><WeaponArray Link='No'/></CUnit>"
        "<CUnit id='Ant' Mover=''><WeaponArray index='1' removed='1'/></CUnit><CWeapon id='Sting'/>"
        "<CActorAction id='Hit'><ImpactMap index='Flesh' Sound='HitImpact'/></CActorAction>"
        "<CUnit id='Dart'/><CActorMissile id='Dart' unitName='Dart'/>"
        "<CActorModel id='M' AutoScaleFactor='1'><Host Actor='Find'/>"
        "<On Terms='Effect.No' Send='Create'/></CActorModel>"
        "<CActorModel id='M'><Remove Terms='Effect.No'/></CActorModel>"));
    assert_string_equal(summary(result), "");
    assert_int_equal(result.status, 0);
}

static void heirs_share_one_finding(void **state) {
    (void)state;
    assert_findings("<CWeapon default='1' id='T' DisplayEffect='No'/>\n"
                    "<CWeapon id='A' parent='T'/><CWeapon id='B' parent='T'/>",
                    "dangling-link@2 ");
}

static void repeats_of_one_cause_are_counted(void **state) {
    (void)state;
    const run_result result = check(map_with("<CWeapon id='A' DisplayEffect='No'/>\n"
                                             "<CWeapon id='B' DisplayEffect='No'/><CUnit "
                                             "id='Bee1'/><CUnit id='Bee2'/><CUnit id='Bee3'/>"));
    assert_string_equal(summary(result), "dangling-link@2 unit-without-actor@3 ");
    assert_contains(result.out, "CActorMissile (and 2 more like it)");
}

static void what_no_catalog_takes_is_reported(void **state) {
    (void)state;
    assert_findings("<CNonsense id='A'/>", "unknown-class@2 ");
}

static void a_melee_map_gets_the_multiplayer_mod(void **state) {
    (void)state;
    put_catalog(folder, "Mods/Liberty.SC2Mod", "WeaponData.xml", "");
    put_catalog(folder, "Mods/LibertyMulti.SC2Mod", "WeaponData.xml", "<CWeapon id='Sting'/>");
    const char *map = map_with("<CUnit id='Ant'><WeaponArray Link='Sting'/></CUnit>");
    put_dependencies(map, ".", "Mods/Liberty.SC2Mod");
    assert_string_equal(summary(check(map)), "dangling-link@2 ");
    put_text(map, "MapScript.galaxy", "MeleeInitUnits();");
    assert_string_equal(summary(check(map)), "");
}

static void parents_must_exist_and_end(void **state) {
    (void)state;
    assert_findings("<CWeapon id='A' parent='No'/>\n<CWeapon id='B' parent='C'/>\n"
                    "<CWeapon id='C' parent='B'/>\n<CWeapon id='D' parent='C'/>",
                    "unknown-parent@2 circular-parent@3 circular-parent@4 ");
}

static void a_unit_has_one_actor(void **state) {
    (void)state;
    assert_findings("<CUnit id='Bee'/>\n<CActorUnit id='Twin' unitName='Ant'/>",
                    "unit-with-many-actors@3 unit-without-actor@2 ");
    assert_findings("<CActorUnit id='Twin' unitName='Ant'/><CActorUnit id='Ant' removed='1'/>", "");
}

static void base_data_alone_is_checked_in_full(void **state) {
    (void)state;
    assert_string_equal(summary(run_thaw(NULL, "data", "check", "--data", folder, "--json")),
                        "dangling-link@3 unit-without-actor@3 ");
}

static void absent_data_gives_one_note(void **state) {
    (void)state;
    const char *map = map_with("<CUnit id='Bee' parent='Wasp' Mover='Buzz'/>");
    const run_result bare = run_thaw(NULL, "data", "check", "--map", map, "--json");
    assert_string_equal(summary(bare), "no-base-data@0 not-checked@0 ");
    assert_int_equal(bare.status, 0);
    assert_int_equal(check(map).status, 1);
    put_dependencies(map, ".", "Mods/Absent.SC2Mod");
    assert_string_equal(summary(check(map)), "missing-dependency@0 not-checked@0 ");
}

static void the_built_in_mod_and_the_demo_are_clean(void **state) {
    (void)state;
    assert_string_equal(summary(run_thaw(NULL, "data", "check", "--json")), "no-base-data@0 ");
    assert_string_equal(summary(check(source_path("data/Maps/Demo.SC2Map"))), "");
}

static void a_damaged_catalog_is_unreadable(void **state) {
    (void)state;
    assert_int_equal(check(map_with("<CUnit")).status, 3);
}

static void refs_lists_each_use_once(void **state) {
    (void)state;
    const char *map =
        map_with("<CUnit id='Queen' parent='Ant'/>\n"
                 "<CActorModel id='M'><On Terms='Signal' Send='Create Ant'/></CActorModel>");
    const run_result units =
        run_thaw(NULL, "data", "refs", "unit", "Ant", "--data", folder, "--map", map);
    assert_int_equal(units.status, 0);
    assert_contains(units.out, "ActorData.xml:3: Actor Ant unitName -> Unit Ant\n");
    assert_contains(units.out, "ActorData.xml:2: Actor Ant On[0].Terms -> Unit Ant (inherited)\n");
    assert_contains(units.out, "UnitData.xml:2: Unit Queen parent -> Unit Ant\n");
    assert_null(strstr(units.out, "Send"));
    assert_contains(run_thaw(NULL, "data", "refs", "Ant", "--data", folder, "--map", map).out,
                    "UnitData.xml:3: Actor M On[0].Send -> Actor Ant\n");
    const json_t *refs =
        json_object_get(json_line(run_thaw(NULL, "data", "refs", "Weapon", "Bite", "--data", folder,
                                           "--map", map, "--json")
                                      .out,
                                  0),
                        "refs");
    assert_int_equal(json_array_size(refs), 1);
    assert_string_equal(table_cell(json_array_get(refs, 0), "field"), "WeaponArray[0].Link");
    assert_int_equal(run_thaw(NULL, "data", "refs", "Effect", "Bite", "--data", folder).status, 1);
    assert_int_equal(run_thaw(NULL, "data", "refs", "Unit", "Ball", "--data", folder).status, 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_dangling_link_is_an_error_with_its_place_and_a_hint),
        cmocka_unit_test(links_are_found_in_every_form),
        cmocka_unit_test(what_the_game_never_looks_up_is_no_fault),
        cmocka_unit_test(heirs_share_one_finding),
        cmocka_unit_test(parents_must_exist_and_end),
        cmocka_unit_test(repeats_of_one_cause_are_counted),
        cmocka_unit_test(what_no_catalog_takes_is_reported),
        cmocka_unit_test(a_unit_has_one_actor),
        cmocka_unit_test(base_data_alone_is_checked_in_full),
        cmocka_unit_test(absent_data_gives_one_note),
        cmocka_unit_test(the_built_in_mod_and_the_demo_are_clean),
        cmocka_unit_test(a_damaged_catalog_is_unreadable),
        cmocka_unit_test(refs_lists_each_use_once),
        cmocka_unit_test(a_melee_map_gets_the_multiplayer_mod),
    };
    return cmocka_run_group_tests(tests, put_base, NULL);
}
