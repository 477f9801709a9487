/* What units do in the simulation reaches triggers, with its values. */
#include "sc2/natives/script_fixture.h"

/* The Giant of this map can cast Rush on itself. */
static const char *put_spell_map(void) {
    const char *map = put_match_map(&(map_fixture){.width = 64, .height = 64});
    put_text(map, "Base.SC2Data/GameData.xml",
             "<Includes><Catalog path='GameData/Rush.xml'/></Includes>");
    put_text(map, "Base.SC2Data/GameData/Rush.xml",
             "<Catalog><CUnit id='Giant'><AbilArray Link='Rush'/><CardLayouts index='0'>"
             "<LayoutButtons Type='AbilCmd' AbilCmd='Rush,Execute' Row='2'/></CardLayouts></CUnit>"
             "<CAbilEffectInstant id='Rush'><Effect index='0' value='Rush'/></CAbilEffectInstant>"
             "<CEffectApplyBehavior id='Rush'><Behavior value='Rush'/></CEffectApplyBehavior>"
             "<CUpgrade id='Rush'><MaxLevel value='2'/></CUpgrade><CBehaviorBuff "
             "id='Rush'><Duration value='1'/></CBehaviorBuff></Catalog>");
    return map;
}

/* A trigger `t` that logs `text`, made before `set_up` runs. */
static test_match listen(const char *text, const char *set_up) {
    return script_match_on(
        put_spell_map(), NULL,
        test_format(
            "string log = \"\"; trigger t; unit one; unit two;\n"
            "string who(unit u) { if (u == null) { return \"nobody\"; } return UnitGetType(u); }\n"
            "unit make(string type, int player, fixed x) {"
            "  UnitCreate(1, type, 0, player, Point(x, 20), 0); return UnitLastCreated(); }\n"
            "bool heard(bool tests, bool acts) { log = log + %s + \";\"; return true; }\n"
            "void InitMap() { t = TriggerCreate(\"heard\"); %s }",
            text, set_up));
}

static void assert_heard(test_match game, const char *commands, const char *expected) {
    match_do(&game, "%s", commands);
    assert_null(script_error(&game));
    assert_string_equal(script_global(&game, "log"), expected);
    match_close(&game);
}

#define DUEL "one = make(\"Marine\", 1, 10); two = make(\"Walker\", 2, 13);"
#define ATTACK "select 1\norder attack 2\nwait 160"

static void a_death_names_its_killer(void **state) {
    (void)state;
    assert_heard(listen("who(EventUnit()) + who(EventUnitDamageSourceUnit()) +"
                        "IntToString(EventUnitDamageSourcePlayer()) + IntToString(EventPlayer())",
                        DUEL "TriggerAddEventUnitDied(t, null);"),
                 ATTACK, "WalkerMarine12;");
}

static void damage_is_fatal_or_not(void **state) {
    (void)state;
    const char *amount = "FixedToString(EventUnitDamageAmount(), 0)";
    const char *set_up = DUEL "TriggerAddEventUnitDamaged(t, UnitRefFromUnit(%s), -1, %s, null);";
    const struct {
        const char *unit, *fatality, *heard;
    } cases[] = {{"two", "c_unitDamageNonFatal", "6;6;6;6;"},
                 {"two", "c_unitDamageFatal", "6;"},
                 {"one", "c_unitDamageEither", ""}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_heard(listen(amount, test_format(set_up, cases[i].unit, cases[i].fatality)), ATTACK,
                     cases[i].heard);
    }
}

static void an_attack_is_heard_from_both_sides(void **state) {
    (void)state;
    assert_heard(listen("who(EventUnit()) + who(EventUnitTarget())",
                        DUEL "TriggerAddEventUnitStartedAttack(t, null);"
                             "TriggerAddEventUnitAttacked(t, null);"),
                 "select 1\norder attack 2\nwait 8", "MarineWalker;WalkerMarine;");
    assert_heard(
        listen("who(EventUnitTarget())", DUEL "TriggerAddEventUnitAcquiredTarget(t, null);"),
        ATTACK, "Walker;");
}

static void a_removal_is_no_death(void **state) {
    (void)state;
    const char *acts = DUEL "UnitKill(one); UnitRemove(two);";
    assert_heard(
        listen("who(EventUnit())", test_format("TriggerAddEventUnitDied(t, null);%s", acts)),
        "wait 2", "Marine;");
    assert_heard(
        listen("who(EventUnit())", test_format("TriggerAddEventUnitRemoved(t, null);%s", acts)),
        "wait 2", "Walker;");
}

static void a_trigger_that_turns_itself_off_hears_one_of_many(void **state) {
    (void)state;
    test_match game =
        script_match("int runs; bool once(bool tests, bool acts) {"
                     "  runs += 1; TriggerEnable(TriggerGetCurrent(), false); return true; }"
                     "void InitMap() { TriggerAddEventUnitCreated(TriggerCreate(\"once\"), null, "
                     "null, null); }");
    match_do(&game, "spawn Walker 1 10 10 5");
    assert_string_equal(script_global(&game, "runs"), "1");
    match_close(&game);
}

static void regions_and_ranges_fire_on_crossing_alone(void **state) {
    (void)state;
    const char *x = "IntToString(FixedToInt(PointGetX(UnitGetPosition(EventUnit())) + 0.5))";
    const char *walk = "select 1\nsmartpoint 30 20\nwait 200";
    assert_heard(listen(x, "one = make(\"Walker\", 1, 10);"
                           "TriggerAddEventUnitRegion(t, null, RegionRect(5, 5, 12, 25), true);"
                           "TriggerAddEventUnitRegion(t, null, RegionRect(5, 5, 14, 25), false);"
                           "TriggerAddEventUnitRegion(t, null, RegionRect(16, 5, 18, 25), true);"
                           "TriggerAddEventUnitRangePoint(t, null, Point(24, 20), 2, true);"),
                 walk, "14;16;22;");
    assert_heard(listen(x, "one = make(\"Walker\", 1, 10); two = make(\"Flyer\", 1, 20);"
                           "TriggerAddEventUnitRange(t, null, two, 3, false);"),
                 walk, "23;");
    assert_heard(listen(x, "one = make(\"Walker\", 1, 10); TriggerEnable(t, false);"
                           "TriggerAddEventUnitRegion(t, null, RegionRect(12, 5, 40, 25), true);"
                           "Wait(5, c_timeGame); TriggerEnable(t, true);"),
                 walk, "");
}

static void orders_and_idleness_are_heard(void **state) {
    (void)state;
    const char *commands = "select 1\norder patrol 12 20\nsmartpoint 14 20\nwait 64";
    assert_heard(listen("AbilityCommandGetAbility(OrderGetAbilityCommand(EventUnitOrder())) +"
                        "FixedToString(PointGetX(EventUnitTargetPoint()), 0)",
                        "make(\"Walker\", 1, 10);"
                        "TriggerAddEventUnitOrder(t, null, AbilityCommand(\"move\", 1));"),
                 commands, "move12;");
    assert_heard(listen("FixedToString(GameGetMissionTime(), 0)",
                        "make(\"Walker\", 1, 10); TriggerAddEventUnitBecomesIdle(t, null, true);"),
                 commands, "2;");
}

static void selection_life_and_owner_are_watched(void **state) {
    (void)state;
    assert_heard(listen("who(EventUnit()) + IntToString(EventPlayer())",
                        "make(\"Walker\", 1, 10); make(\"Giant\", 1, 14);"
                        "TriggerAddEventUnitSelected(t, null, c_playerAny, true);"),
                 "select 1\nwait 1\nselect 1 2\nwait 1", "Walker1;Giant1;");
    assert_heard(listen("IntToString(EventUnitPropertyChangeInt())",
                        "one = make(\"Walker\", 1, 10);"
                        "TriggerAddEventUnitProperty(t, null, c_unitPropLife);"
                        "UnitSetPropertyFixed(one, c_unitPropLife, 23);"),
                 "wait 2", "-7;");
    assert_heard(listen("IntToString(EventUnitOwnerOld()) + IntToString(EventUnitOwnerNew())",
                        "one = make(\"Walker\", 1, 10); TriggerAddEventUnitChangeOwner(t, null);"
                        "UnitSetOwner(one, 2, true);"),
                 "wait 2", "12;");
}

static void spells_effects_behaviors_and_cargo_are_heard(void **state) {
    (void)state;
    assert_heard(listen("who(EventUnit()) + who(EventUnitCargo())",
                        "make(\"Marine\", 1, 10); make(\"Stork\", 1, 12);"
                        "TriggerAddEventUnitCargo(t, null, true);"),
                 "select 1\nsmart 2\nwait 32", "StorkMarine;");
    const char *cast = "select 1\norder Rush\nwait 32";
    assert_heard(
        listen("IntToString(EventUnitAbilityStage())",
               "make(\"Giant\", 1, 10); TriggerAddEventUnitAbility(t, null,"
               "  AbilityCommand(\"Rush\", 0), c_unitAbilStageAll, false);"
               "TriggerAddEventUnitAbility(t, null, null, c_unitAbilStageComplete, false);"),
        cast, "-3;3;-6;-6;");
    assert_heard(
        listen("EventUnitBehavior() + IntToString(EventUnitBehaviorChange())",
               "make(\"Giant\", 1, 10); TriggerAddEventUnitBehaviorChange(t, null, null, -1);"),
        cast, "Rush0;Rush1;");
    assert_heard(listen("who(EventPlayerEffectUsedUnit(c_effectUnitCaster))",
                        "make(\"Giant\", 1, 10); TriggerAddEventPlayerEffectUsed(t, 1, \"Rush\");"),
                 cast, "Giant;");
}

static void changes_to_players_are_heard(void **state) {
    (void)state;
    assert_heard(
        listen("EventUpgradeName() + IntToString(EventUpgradeLevelDelta())",
               "TriggerAddEventUpgradeLevelChanged(t, 1); TechTreeUpgradeAddLevel(1, \"Rush\", 5);"
               "TechTreeUpgradeAddLevel(1, \"Rush\", 1); TechTreeUpgradeAddLevel(2, \"Rush\", 1);"),
        "wait 1", "Rush2;");
    assert_heard(listen("IntToString(EventPlayer())",
                        "TriggerAddEventPlayerAllianceChange(t, c_playerAny);"
                        "PlayerSetAlliance(2, c_allianceIdVision, 1, true); PlayerSetAlliance(2, "
                        "c_allianceIdVision, 1, true);"),
                 "wait 1", "2;");
}

static void a_unit_loop_lets_its_body_remove_units(void **state) {
    (void)state;
    test_match game = script_match(
        "int seen; void InitMap() { unitgroup all = UnitCreate(4, \"Walker\", 0, 1, Point(9, 9), "
        "0);"
        "  for (UnitGroupLoopBegin(all); !UnitGroupLoopDone(); UnitGroupLoopStep()) {"
        "    UnitGroupRemove(all, UnitGroupLoopCurrent()); UnitRemove(UnitGroupLoopCurrent());"
        "    seen += 1; } UnitGroupLoopEnd(); }");
    assert_string_equal(script_global(&game, "seen"), "4");
    assert_int_equal(match_view(&game).unit_count, 0);
    match_close(&game);
}

static void triggers_that_fire_each_other_for_ever_are_stopped(void **state) {
    (void)state;
    test_match game = script_match(
        "bool again(bool tests, bool acts) {"
        "  PlayerModifyPropertyInt(1, c_playerPropMinerals, c_playerPropOperAdd, 1); return true; }"
        "void InitMap() { trigger t = TriggerCreate(\"again\");"
        "  TriggerAddEventPlayerPropChange(t, 1, c_playerPropMinerals); again(false, true); }");
    assert_non_null(script_error(&game));
    assert_contains(script_error(&game), "events in a tick");
    match_close(&game);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_death_names_its_killer),
        cmocka_unit_test(damage_is_fatal_or_not),
        cmocka_unit_test(an_attack_is_heard_from_both_sides),
        cmocka_unit_test(a_removal_is_no_death),
        cmocka_unit_test(a_trigger_that_turns_itself_off_hears_one_of_many),
        cmocka_unit_test(regions_and_ranges_fire_on_crossing_alone),
        cmocka_unit_test(orders_and_idleness_are_heard),
        cmocka_unit_test(selection_life_and_owner_are_watched),
        cmocka_unit_test(spells_effects_behaviors_and_cargo_are_heard),
        cmocka_unit_test(changes_to_players_are_heard),
        cmocka_unit_test(a_unit_loop_lets_its_body_remove_units),
        cmocka_unit_test(triggers_that_fire_each_other_for_ever_are_stopped),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
