/* Where two systems meet, on the built-in units. Each ends in expectations that must all hold. */
#include "faults/demo_copy.h"
#include "support/test.h"

#define GIVE_MINERALS                                                                              \
    "PlayerModifyPropertyInt(1, c_playerPropMinerals, c_playerPropOperSetTo, 99999);"

typedef struct situation {
    const char *name;
    const char *records; /* of any catalog */
    const char *actions; /* of a trigger at the start, which has `u`, `i`, `n` and `s` */
    const char *commands;
} situation;

static const situation situations[] = {
    {"a unit that is selected and removed at the start is not selected", "",
     "Make(\"Marine\", 1, 20, 20); UnitSelect(u, 1, true); UnitRemove(u);",
     "unitinfo\nexpect count Marine 0"},
    {"a cancel can go in front", "",
     GIVE_MINERALS
     "Make(\"SCV\", 1, 10, 10);"
     "UnitIssueOrder(u, At(\"TerranBuild\", 1, 15, 10), c_orderQueueReplace); Wait(4, c_timeGame);"
     "u = UnitGroupUnit(UnitGroup(\"SupplyDepot\", 1, null, null, 0), 1);"
     "UnitIssueOrder(u, Order(AbilityCommand(\"BuildInProgress\", 0)), c_orderQueueAddToFront);",
     "wait 60\nexpect count SupplyDepot 1\nwait 40\nexpect count SupplyDepot 0"},
    {"an attack in front of a move is an attack", "",
     "Make(\"SupplyDepot\", 2, 16, 10); Make(\"Marine\", 1, 10, 10);"
     "UnitIssueOrder(u, At(\"move\", 0, 10, 40), c_orderQueueReplace);"
     "UnitIssueOrder(u, OrderTargetingUnit(AbilityCommand(\"attack\", 0),"
     "  UnitGroupUnit(UnitGroup(null, 2, null, null, 0), 1)), c_orderQueueAddToFront);",
     "wait 100\nexpect life 1 < 400"},
    {"an area takes only those that its validator does",
     "<CUnit id='SupplyDepot'><BehaviorArray Link='Aura'/></CUnit>"
     "<CBehaviorBuff id='Aura' Period='1' PeriodicEffect='D'/><CValidatorUnitType id='IsMarine' "
     "Value='Marine'/>"
     "<CEffectDamage id='D' Amount='5'><ImpactLocation Value='SourcePoint'/>"
     "<AreaArray Radius='6' Fraction='1' Validator='IsMarine'/></CEffectDamage>",
     "",
     "spawn SupplyDepot 1 10 10\nspawn SCV 1 14 10\nspawn Marine 1 14 12\nwait 80\n"
     "expect life 2 45\nexpect life 3 < 30"},
    {"a captured unit's aura changes sides",
     "<CUnit id='SupplyDepot'><BehaviorArray Link='Aura'/></CUnit>"
     "<CBehaviorBuff id='Aura' Period='1' PeriodicEffect='S'/><CEffectDamage id='D' Amount='5'/>"
     "<CEffectEnumArea id='S' SearchFilters='Enemy;Structure'><AreaArray Radius='6' "
     "Effect='D'/></CEffectEnumArea>",
     "Make(\"SupplyDepot\", 2, 10, 10); UnitSetOwner(u, 1, true); Make(\"SCV\", 1, 14, 10); "
     "Make(\"SCV\", 2, 6, 10);",
     "wait 80\nexpect life 2 45\nexpect life 3 < 45"},
    {"effects make many units in one tick",
     "<CUnit id='SupplyDepot'><BehaviorArray Link='B'/></CUnit><CBehaviorBuff id='B' Duration='1' "
     "ExpireEffect='C'/>"
     "<CEffectCreateUnit id='C' SpawnUnit='Zergling' SpawnCount='6'/>",
     "", "spawn SupplyDepot 1 30 30 30\nwait 40\nexpect count Zergling 180"},
    {"all that are trained in one tick go to the rally point", "",
     GIVE_MINERALS
     "for (i = 0; i < 81; i += 1) { Make(\"CommandCenter\", 1, 6 + ModI(i, 9) * 6, 6 + i / 9 * 6);"
     "  UnitIssueOrder(u, At(\"Rally\", 0, 60, 60), 0);"
     "  UnitIssueOrder(u, Order(AbilityCommand(\"CommandCenterTrain\", 0)), 0); }"
     "Wait(17.25, c_timeGame);"
     "for (i = 1; i <= 81; i += 1) { n += UnitOrderCount(UnitGroupUnit(UnitGroup(\"SCV\", 1, null, "
     "null, 0), i)); }",
     "wait 280\nexpect var n 81"},
    {"a morph holds a unit still, and gives it the new type's state",
     "<CAbilMorph id='M'><InfoArray Unit='Shade'><SectionArray index='Stats'>"
     "<DurationArray index='Delay' value='10'/></SectionArray></InfoArray></CAbilMorph>"
     "<CUnit id='Marine'><AbilArray Link='M'/><CardLayouts index='0'>"
     "<LayoutButtons Face='M' Type='AbilCmd' AbilCmd='M,Execute'/></CardLayouts></CUnit>"
     "<CUnit id='Shade' parent='Marine'><FlagArray index='Unselectable' value='1'/></CUnit>",
     "Make(\"Marine\", 1, 10, 10); Wait(12, c_timeGame); n = BoolToInt(!UnitTestState(u, "
     "c_unitStateSelectable));",
     "select 1\norder M\norder move 40 10 queue\nwait 100\nexpect position 1 10 10\nwait 100\n"
     "expect count Shade 1\nexpect var n 1"},
    {"a structure that is put on a gatherer does not wall it in", "", "",
     "spawn CommandCenter 1 10 10\nspawn MineralField 0 25 10\nspawn SCV 1 15 10\nselect 3\n"
     "smart 2\nwait 30\nspawn Barracks 1 19 10\nexpect minerals > 0 by 500"},
    {"a field that is set again has that value",
     "<CUpgrade id='U'><EffectArray Reference='Unit,Marine,LifeMax' Value='10'/></CUpgrade>",
     "CatalogFieldValueSet(c_gameCatalogUnit, \"Marine\", \"LifeMax\", 1, \"50\"); "
     "TechTreeUpgradeAddLevel(1, \"U\", 1);"
     "CatalogFieldValueSet(c_gameCatalogUnit, \"Marine\", \"LifeMax\", 1, \"100\");"
     "s = CatalogFieldValueGet(c_gameCatalogUnit, \"Marine\", \"LifeMax\", 1);",
     "expect var s 100"},
    {"an effect that kills outright counts as a kill",
     "<CEffectDamage id='K'><Flags index='Kill' value='1'/></CEffectDamage><CWeaponLegacy "
     "id='MarineRifle' Effect='K'/>",
     "Make(\"SCV\", 2, 13, 10); Make(\"Marine\", 1, 10, 10); Wait(3, c_timeGame);"
     "n = UnitGetPropertyInt(u, c_unitPropKills, true);",
     "wait 60\nexpect var n 1"},
    {"a passenger is where its transport is", "",
     "Make(\"Stork\", 1, 10, 10); UnitCargoCreate(u, \"Marine\", 1); UnitIssueOrder(u, "
     "At(\"move\", 0, 40, 40), 0);",
     "expect position 2 40 40 by 500"},
    {"a buff follows a count of units from tick to tick",
     "<CUnit id='SCV'><BehaviorArray Link='B'/></CUnit><CEffectDamage id='D' Amount='1'/>"
     "<CBehaviorBuff id='B' Period='1' PeriodicEffect='D'><DisableValidatorArray "
     "value='V'/></CBehaviorBuff>"
     "<CValidatorPlayerRequirement id='V' Find='1' Value='R'/><CRequirement id='R'><NodeArray "
     "index='Use' Link='N'/></CRequirement>"
     "<CRequirementCountUnit id='N'><Count Link='SupplyDepot' "
     "State='CompleteOnly'/></CRequirementCountUnit>",
     "",
     "spawn SCV 1 9 9 2\nspawn SCV 2 50 50\nwait 40\nexpect life 2 45\nspawn SupplyDepot 1 20 20\n"
     "wait 40\nexpect life 1 < 45\nexpect life 2 < 45\nexpect life 3 45"},
    {"a new listener hears no earlier change", "",
     "TriggerAddEventPlayerPropChange(TriggerCreate(\"Count\"), 1, c_playerPropMinerals);"
     "TriggerDestroy(TriggerFind(\"Count\")); GetPaid(); GetPaid();"
     "TriggerAddEventPlayerPropChange(TriggerCreate(\"Count\"), 1, c_playerPropMinerals); Wait(1, "
     "c_timeGame); GetPaid();",
     "wait 100\nexpect var n 1"},
    {"a script can go through a large group, a long bank section and many words", "",
     "UnitCreate(520, \"Marine\", c_unitCreateIgnorePlacement, 1, Point(30, 30), 0);"
     "for (i = 0; i < 270400; i += 1) { u = UnitGroupUnit(UnitLastCreatedGroup(), 7); }"
     "BankLoad(\"B\", 1); for (i = 0; i < 3000; i += 1) {"
     "  BankValueSetFromInt(BankLastCreated(), \"Achievements\", IntToString(i), i); s += \"word "
     "\"; }"
     "for (i = 0; i < BankKeyCount(BankLastCreated(), \"Achievements\"); i += 1) {"
     "  n += BoolToInt(StringWord(s, i + 1) == \"word\"); }",
     "expect var n 3000"},
    {"what is revealed for good outlasts what is revealed for a while", "",
     "Make(\"SCV\", 2, 50, 50); VisRevealArea(1, RegionCircle(Point(50, 50), 3), 0, false);"
     "VisRevealArea(1, RegionCircle(Point(9, 9), 3), 1, false); Wait(2, c_timeGame);"
     "n = BoolToInt(VisIsVisibleForPlayer(1, Point(50, 50))) + 2 * "
     "BoolToInt(VisIsVisibleForPlayer(1, Point(9, 9)));",
     "wait 40\nexpect var n 1"},
};

static run_result play(const situation *setting) {
    const char *map = copy_builtin("Maps/Blank.SC2Map");
    put_text(map, "Base.SC2Data/GameData/UnitData.xml",
             test_format("<Catalog>%s</Catalog>", setting->records));
    put_text(map, "MapScript.galaxy",
             test_format(
                 "include \"TriggerLibs/NativeLib\"\n"
                 "unit u; int n; string s; bool flag;\n"
                 "void Make(string type, int player, fixed x, fixed y) {"
                 "  UnitCreate(1, type, 0, player, Point(x, y), 0); u = UnitLastCreated(); }\n"
                 "order At(string ability, int command, fixed x, fixed y) {"
                 "  return OrderTargetingPoint(AbilityCommand(ability, command), Point(x, y)); }\n"
                 "void GetPaid() { PlayerModifyPropertyInt(1, c_playerPropMinerals, "
                 "c_playerPropOperAdd, 5);"
                 "  Wait(1, c_timeGame); }\n"
                 "bool Count(bool tests, bool acts) { n += 1; return true; }\n"
                 "bool Go(bool tests, bool acts) { int i; %s return true; }\n"
                 "void InitMap() { TriggerAddEventMapInit(TriggerCreate(\"Go\")); }\n",
                 setting->actions));
    return run_thaw(setting->commands, "run", map, "--exec", "-");
}

static void its_expectations_hold(void **state) {
    const run_result result = play(*state);
    if (result.status != 0) {
        fail_msg("status %d: %s", result.status, result.err);
    }
}

static void a_mistaken_expectation_never_holds(void **state) {
    (void)state;
    static const char *const slips[][2] = {
        {"expect life flag 0", "names no unit"},
        {"expect life n 0", "names no unit"},
        {"expect life 4294967297 > 0", "names no unit"},
        {"expect life 9999 0", "no unit has had the id 9999"},
        {"expect var n < 1O", "cannot be compared with 1O"},
        {"expect var flag != ture", "cannot be compared with ture"},
    };
    for (size_t i = 0; i < COUNT_OF(slips); i++) {
        const run_result result =
            play(&(situation){"", "", "Make(\"SCV\", 1, 9, 9);", slips[i][0]});
        assert_int_not_equal(result.status, 0);
        assert_contains(result.err, slips[i][1]);
    }
    assert_int_equal(
        play(&(situation){"", "", "", "expect var flag FALSE\nexpect life u 0"}).status, 0);
}

int main(void) {
    struct CMUnitTest tests[1 + COUNT_OF(situations)] = {
        cmocka_unit_test(a_mistaken_expectation_never_holds)};
    for (size_t i = 0; i < COUNT_OF(situations); i++) {
        tests[1 + i] = (struct CMUnitTest){situations[i].name, its_expectations_hold,
                                           .initial_state = (void *)&situations[i]};
    }
    return cmocka_run_group_tests(tests, NULL, NULL);
}
