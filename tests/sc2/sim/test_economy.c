/* Gathering, training, building, research and morphing, on small catalogs over the built-in mod. */
#include "sc2/natives/script_fixture.h"
#include "sc2/sim/ability_fixture.h"
#include "sc2/sim/economy.h"
#include "sc2/sim/filter.h"
#include "sc2/sim/ledger.h"
#include "sc2/sim/tech.h"

static const char units[] =
    "<Catalog>"
    "<CUnit id='Well' parent='ThawBuilding' ResourceType='Vespene' ResourceState='Harvestable'"
    "  Footprint='Footprint3x3' Radius='1.5' LifeMax='100'><BuiltOn value='VespeneGeyser'/>"
    "  <BehaviorArray Link='Gas'/></CUnit>"
    "<CUnit id='SCV'><CardLayouts index='0'><LayoutButtons AbilCmd='TerranBuild,Build3'/>"
    "  </CardLayouts></CUnit>"
    "<CUnit id='Lab' Speed='1' Sight='9' LifeMax='10'><AbilArray Link='Study'/>"
    "  <AbilArray Link='que5'/></CUnit>"
    "<CUnit id='Tank' Speed='2' Sight='9' LifeMax='100' LifeStart='50' Food='-1'>"
    "  <AbilArray Link='move'/><AbilArray Link='Dig'/></CUnit>"
    "<CUnit id='Fort' parent='ThawBuilding' LifeMax='300' Footprint='Footprint2x2' Food='-1'>"
    "  <CostResource index='Minerals' value='40'/></CUnit>"
    "</Catalog>";

static const char abilities[] =
    "<Catalog>"
    "<CAbilBuild id='TerranBuild'><InfoArray index='Build3' Unit='Well' Time='1'/></CAbilBuild>"
    "<CAbilResearch id='Study'><InfoArray index='Research2' Upgrade='Lore' Time='2'>"
    "  <Resource index='Minerals' value='30'/></InfoArray></CAbilResearch>"
    "<CAbilMorph id='Dig'><InfoArray Unit='Fort'><SectionArray index='Stats'>"
    "  <DurationArray index='Delay' value='1'/><DurationArray index='Duration' value='1'/>"
    "  </SectionArray></InfoArray></CAbilMorph>"
    "</Catalog>";

static const char *put_economy_map(const char *objects) {
    const char *map = put_map(&(map_fixture){.width = 48, .height = 48, .objects = objects});
    put_text(map, "Base.SC2Data/GameData/UnitData.xml", units);
    put_text(map, "Base.SC2Data/GameData/AbilData.xml", abilities);
    put_text(map, "Base.SC2Data/GameData/UpgradeData.xml",
             "<Catalog><CUpgrade id='Lore'/></Catalog>");
    put_text(map, "Base.SC2Data/GameData/BehaviorData.xml",
             "<Catalog><CBehaviorResource id='Gas' HarvestAmount='4' HarvestTime='2'"
             "  RequiredAlliance='Control'><Flags index='HideHarvesters' value='1'/>"
             "</CBehaviorResource></Catalog>");
    return map;
}

static player_ledger *ledger(const test_match *game) {
    return ledger_of(match_sim(game), 1);
}

static int32_t minerals(const test_match *game) {
    return ledger(game)->stock[RESOURCE_MINERALS];
}

static int32_t owned(const test_match *game, const char *type) {
    return tech_count_units(match_sim(game), 1, type, false, STAGE_COMPLETE);
}

static test_match open_with(int32_t stock, const char *lines) {
    test_match game = match_open(put_economy_map(NULL), NULL);
    ledger(&game)->stock[RESOURCE_MINERALS] = stock;
    match_do(&game, "%s", lines);
    return game;
}

static void workers_mine_a_field_out_and_go_on_to_the_next(void **state) {
    (void)state;
    test_match game = match_open(
        put_economy_map(
            "<ObjectUnit Id='1' Position='20,13.5,0' UnitType='MineralField' Resources='12'/>"
            "<ObjectUnit Id='2' Position='24,13.5,0' UnitType='MineralField' Resources='21'/>"),
        NULL);
    match_do(&game, "spawn CommandCenter 1 20 20\nspawn SCV 1 20 16 3\nwait 1\nselect 4 5 6");
    assert_refused(&game, "order return", "carries nothing");
    assert_refused(&game, "order gather 3", "cannot gather");
    match_do(&game, "smart 1\nwait 40");
    assert_int_equal(minerals(&game), 0);
    match_do(&game, "wait 800");
    assert_int_equal(minerals(&game), 33);
    assert_int_equal(ledger(&game)->collected[RESOURCE_MINERALS], 33);
    assert_null(sim_find_unit(match_sim(&game), 1));
    assert_int_equal(unit_order_count(match_sim(&game), living(&game, 4)), 0);
    assert_false(unit_agent(match_sim(&game), living(&game, 4))->ghost);
    match_close(&game);
}

static void gas_comes_out_of_the_geyser_under_a_refinery(void **state) {
    (void)state;
    test_match game = open_with(0, "spawn VespeneGeyser 0 27 20\nspawn CommandCenter 1 20 20\n"
                                   "spawn SCV 1 24 20\nwait 1\nselect 3");
    assert_refused(&game, "order gather 1", "cannot gather");
    assert_refused(&game, "order TerranBuild,Build3 30 30", "on a geyser");
    match_do(&game, "order TerranBuild,Build3 1\nwait 64");
    assert_refused(&game, "order TerranBuild,Build3 1", "taken");
    match_do(&game, "smart 4\nwait 16");
    assert_true(living(&game, 3)->state & UNIT_HIDDEN);
    match_do(&game, "wait 64");
    assert_int_equal(ledger(&game)->stock[RESOURCE_VESPENE], 4);
    assert_int_equal(*resources_left(match_sim(&game), living(&game, 1)), 2246);
    match_close(&game);
}

static void training_costs_minerals_supply_and_time(void **state) {
    (void)state;
    test_match game = open_with(120, "spawn Barracks 1 20 20\nselect 1");
    assert_refused(&game, "order Marine", "more supply");
    match_do(&game, "spawn SupplyDepot 1 10 10\nsmartpoint 30 25\norder Marine\n"
                    "order BarracksTrain,Train1");
    assert_refused(&game, "order Marine", "more minerals");
    match_do(&game, "order cancel\nwait 399");
    assert_int_equal(minerals(&game), 70);
    assert_int_equal(ledger(&game)->supply_used, FIXED_ONE);
    assert_int_equal(owned(&game, "Marine"), 0);
    match_do(&game, "wait 1");
    assert_int_equal(owned(&game, "Marine"), 1);
    match_do(&game, "wait 100");
    assert_true(match_distance(&game, 3, 30, 25) < 0.5);
    assert_int_equal(ledger(&game)->supply_used, FIXED_ONE);

    ledger(&game)->stock[RESOURCE_MINERALS] = 1000;
    match_do(&game, "order Marine\norder Marine\norder Marine\norder Marine\norder Marine");
    assert_refused(&game, "order Marine", "full production queue");
    match_close(&game);
}

static void a_structure_grows_only_while_its_builder_stays(void **state) {
    (void)state;
    test_match game =
        open_with(250, "spawn SCV 1 20 20\nselect 1\norder SupplyDepot 20 20\nwait 240");
    const unit_filter unfinished = {.required = FILTER_BIT(FILTER_UNDER_CONSTRUCTION)};
    assert_int_equal(minerals(&game), 150);
    assert_int_equal(living(&game, 2)->life, fixed_from_int(220));
    assert_refused(&game, "order SupplyDepot 21 21", "something stands");
    assert_refused(&game, "order Barracks 0 0", "that ground");
    match_do(&game, "order move 28 20\nwait 400");
    assert_true(filter_passes(match_sim(&game), unfinished, 1, NULL, living(&game, 2)));
    assert_int_equal(ledger(&game)->supply_made, 0);
    match_do(&game, "smart 2\nwait 320");
    assert_false(filter_passes(match_sim(&game), unfinished, 1, NULL, living(&game, 2)));
    assert_int_equal(living(&game, 2)->life, fixed_from_int(400));
    assert_int_equal(ledger(&game)->supply_made, fixed_from_int(8));

    match_do(&game, "order SupplyDepot 24 24\nwait 64\nselect 3\norder cancel");
    assert_int_equal(minerals(&game), 125);
    match_close(&game);
}

static void research_is_done_once(void **state) {
    (void)state;
    test_match game = open_with(100, "spawn Lab 1 20 20\nselect 1\norder Study,Research2");
    assert_refused(&game, "order Study,1", "no more of that");
    match_do(&game, "wait 31");
    assert_int_equal(tech_count_upgrade(match_sim(&game), 1, "Lore", STAGE_COMPLETE), 0);
    match_do(&game, "wait 1");
    assert_int_equal(tech_count_upgrade(match_sim(&game), 1, "Lore", STAGE_COMPLETE), 1);
    assert_int_equal(minerals(&game), 70);
    match_close(&game);
}

static void a_morph_keeps_the_id_and_the_share_of_life(void **state) {
    (void)state;
    test_match game = open_with(50, "spawn Tank 1 20 20\nselect 1\norder Dig\nwait 31");
    assert_refused(&game, "order move 9 9", "is morphing");
    assert_true(nav_cells_open(&match_sim(&game)->grid, 19, 19, 20, 20));
    match_do(&game, "wait 1");
    assert_int_equal(owned(&game, "Fort"), 1);
    assert_int_equal(living(&game, 1)->life, fixed_from_int(150));
    assert_int_equal(minerals(&game), 10);
    assert_false(nav_cells_open(&match_sim(&game)->grid, 19, 19, 20, 20));
    match_close(&game);
}

static void a_script_forbids_commands_and_gives_upgrades(void **state) {
    (void)state;
    test_match game = script_match_on(
        put_economy_map(NULL), NULL,
        "int level; void InitMap() {"
        "  PlayerModifyPropertyInt(1, c_playerPropMinerals, c_playerPropOperSetTo, 900);"
        "  TechTreeAbilityAllow(1, AbilityCommand(\"TerranBuild\", 1), false);"
        "  TechTreeUnitAllow(1, \"Barracks\", false); TechTreeUpgradeAddLevel(1, \"Lore\", 5);"
        "  level = TechTreeUpgradeCount(1, \"Lore\", c_techCountCompleteOnly); }");
    match_do(&game, "spawn SCV 1 20 20\nselect 1\norder CommandCenter 30 30");
    assert_refused(&game, "order SupplyDepot 10 10", "not allowed");
    assert_refused(&game, "order Barracks 10 10", "not allowed");
    assert_string_equal(script_global(&game, "level"), "1");
    match_close(&game);
}

static void the_last_side_with_a_structure_wins(void **state) {
    (void)state;
    test_match game = script_match_on(
        put_economy_map(NULL), NULL,
        "void enter(int p, point at) { MeleeInitResourcesForPlayer(p, \"Zerg\");"
        "  MeleeInitUnitsForPlayer(p, \"Zerg\", at); MeleeSetOption(p, c_meleeOptionDefeat, true);"
        "  MeleeSetOption(p, c_meleeOptionVictory, true); }"
        "void InitMap() { enter(2, Point(38, 38)); enter(1, Point(10, 10)); }");
    match_do(&game, "wait 32");
    assert_int_equal(owned(&game, "Drone"), 12);
    assert_int_equal(minerals(&game), 50);
    assert_int_equal(mission_outcome(server_mission(game.server), 1), OUTCOME_NONE);
    sim_kill(match_sim(&game), living(&game, 1));
    match_do(&game, "wait 16");
    assert_int_equal(mission_outcome(server_mission(game.server), 1), OUTCOME_VICTORY);
    assert_int_equal(mission_outcome(server_mission(game.server), 2), OUTCOME_DEFEAT);
    match_close(&game);
}

static void a_wave_waits_for_the_clock_and_attacks_by_its_waypoint(void **state) {
    (void)state;
    test_match game = script_match_on(
        put_economy_map(NULL), NULL,
        "void InitMap() { UnitCreate(1, \"SupplyDepot\", 0, 1, Point(40, 8), 0);"
        "  UnitCreate(3, \"Marine\", 0, 2, Point(8, 8), 0); AICampaignStart(2);"
        "  AISetUnitScriptControlled(UnitGroupUnit(UnitLastCreatedGroup(), 1), true);"
        "  AIAttackWaveAddUnits4(0, 1, 3, 3, \"Marine\"); AIAttackWaveAddWaypoint(2, Point(8, 26), "
        "false);"
        "  AIAttackWaveSetTargetPlayer(2, PlayerGroupSingle(1)); AITimePause(true);"
        "  AIAttackWaveSend(2, 1, false); Wait(4, c_timeGame); AITimePause(false); }");
    match_do(&game, "wait 72");
    assert_true(match_distance(&game, 3, 8, 8) < 2);
    match_do(&game, "wait 136");
    assert_true(match_distance(&game, 3, 8, 26) < 3);
    match_do(&game, "wait 400");
    assert_true(living(&game, 1)->life < fixed_from_int(400));
    assert_true(match_distance(&game, 2, 8, 8) < 3 && match_distance(&game, 4, 8, 8) < 3);
    assert_null(script_error(&game));
    match_close(&game);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(workers_mine_a_field_out_and_go_on_to_the_next),
        cmocka_unit_test(gas_comes_out_of_the_geyser_under_a_refinery),
        cmocka_unit_test(training_costs_minerals_supply_and_time),
        cmocka_unit_test(a_structure_grows_only_while_its_builder_stays),
        cmocka_unit_test(research_is_done_once),
        cmocka_unit_test(a_morph_keeps_the_id_and_the_share_of_life),
        cmocka_unit_test(a_script_forbids_commands_and_gives_upgrades),
        cmocka_unit_test(the_last_side_with_a_structure_wins),
        cmocka_unit_test(a_wave_waits_for_the_clock_and_attacks_by_its_waypoint),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
