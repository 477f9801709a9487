/* What campaign missions and mini-games lean on: restarts, bullies, ammunition and buffs. */
#include "sc2/natives/mission.h"
#include "sc2/natives/unit_steps.h"

static void a_restart_begins_the_map_afresh_while_ticks_go_on(void **state) {
    (void)state;
    test_match game = script_match(
        "int seconds; int[1] none; bool fail(bool c, bool a) { return none[seconds] == 0; }"
        "void InitMap() { UnitCreate(1, \"Marine\", 0, 1, Point(8, 8), 0); Wait(1, c_timeGame);"
        "  seconds += 1; UnitCreate(2, \"SCV\", 0, 1, Point(8, 8), 0); SoundtrackStop(null, 0, "
        "true);"
        "  TriggerExecute(TriggerCreate(\"fail\"), false, true);"
        "  Wait(1, c_timeGame); RestartGame(PlayerGroupAll()); }");
    const uint32_t at_first = match_sim(&game)->units.count;
    match_do(&game, "wait 24");
    const snapshot before = server_snapshot(game.server, LOCAL_PLAYER);
    const char *last_type = before.type_ids[before.type_count - 1];
    assert_int_equal(match_sim(&game)->units.count, at_first + 2);
    assert_string_equal(script_global(&game, "seconds"), "1");

    match_do(&game, "wait 16");
    const snapshot after = server_snapshot(game.server, LOCAL_PLAYER);
    assert_int_equal(match_sim(&game)->units.count, at_first);
    assert_string_equal(script_global(&game, "seconds"), "0");
    assert_int_equal(after.tick, 40);
    assert_string_equal(after.type_ids[before.type_count - 1], last_type);
    json_t *summary = mission_summary(server_mission(game.server));
    assert_int_equal(json_array_size(json_object_get(summary, "errors")), 1);
    assert_int_equal(json_array_size(json_object_get(summary, "recorded")), 1);
    json_decref(summary);
    match_close(&game);
}

#define WALKERS "UnitGroup('Walker', 2, null, null, 0)"
#define ONE_BULLY                                                                                  \
    "make('Rock', 2, 10, 10); make('Rock', 2, 40, 10); u = make('Walker', 2, 40, 20)",             \
        "AICampaignStart(2); AISetBullyRebuildDelay(2, 2, 2); AIAddBully(2, 'Walker', Point(40, "  \
        "20), 1)"

static void a_bully_is_rebuilt_as_often_as_it_may_be(void **state) {
    (void)state;
    STEPS(ONE_BULLY, "pass(4)", "?all(" WALKERS ") == 1", "UnitRemove(u); pass(1)",
          "?all(" WALKERS ") == 0", "pass(2.5); u = UnitGroupUnit(" WALKERS ", 1)",
          "?u != null && PointGetX(UnitGetPosition(u)) < 20", "pass(20)", "?near(u, 40, 20)",
          "UnitRemove(u); pass(5)", "?all(" WALKERS ") == 0",
          "AIResetBullyRebuildCountsInRegion(2, RegionEntireMap()); pass(5)",
          "?all(" WALKERS ") == 1");
}

static void a_bully_waits_until_its_region_is_on_and_comes_from_the_nearest_town(void **state) {
    (void)state;
    STEPS(ONE_BULLY, "AINearestTownBullyRebuild(2, true); UnitRemove(u)",
          "AIToggleBulliesInRegion(2, RegionEntireMap(), false)",
          "AIToggleBulliesInRegion(2, RegionCircle(Point(5, 5), 3), true); pass(5)",
          "?all(" WALKERS ") == 0",
          "AIToggleBulliesInRegion(2, RegionCircle(Point(40, 20), 3), true); pass(3.5)",
          "?PointGetX(UnitGetPosition(UnitGroupUnit(" WALKERS ", 1))) > 30");
}

static void a_magazine_fills_to_its_capacity(void **state) {
    (void)state;
    STEPS("u = make('Ferry', 1, 9, 9); v = make('Ferry', 1, 19, 9); w = make('Walker', 1, 29, 9)",
          "UnitMagazineArm(u, AbilityCommand('Hangar', 0), 3)",
          "?UnitMagazineCount(u, 'Hangar') == 3 && UnitMagazineCount(v, 'Hangar') == 0",
          "UnitMagazineArm(u, AbilityCommand('Hangar', 0), 3)",
          "UnitMagazineArm(w, AbilityCommand('Hangar', 0), 3)",
          "?UnitMagazineCount(u, 'Hangar') == 4 && UnitMagazineCount(w, 'Hangar') == 0");
}

#define LIFE_AFTER_A_HIT(life)                                                                     \
    "UnitSetPropertyFixed(v, c_unitPropLife, 30); UnitDamage(u, 'Hit', v, 0)",                     \
        "?UnitGetPropertyInt(v, c_unitPropLife, true) == " #life
#define CHANGE(who, way, option)                                                                   \
    "libNtve_gf_ChangeUnitDamage(" who ", libNtve_ge_UnitDamageTakenDealt_Damage_" way             \
    ", libNtve_ge_UnitDamageChangeOption_" option ")"

static void damage_is_changed_with_no_game_data(void **state) {
    (void)state;
    STEPS("u = make('Walker', 1, 9, 9); v = make('Walker', 2, 19, 9)", CHANGE("v", "Take", "No"),
          LIFE_AFTER_A_HIT(30), CHANGE("v", "Take", "Mega2"), LIFE_AFTER_A_HIT(10),
          CHANGE("v", "Take", "Full"), LIFE_AFTER_A_HIT(20), CHANGE("u", "Deal", "No"),
          LIFE_AFTER_A_HIT(30));
}

static void sight_is_shared_as_the_unit_moves(void **state) {
    (void)state;
    STEPS("u = make('Walker', 2, 9, 9); libNtve_gf_ShareVisionofUnit(u, true, 1); pass(0.5)",
          "?VisIsVisibleForPlayer(1, Point(12, 9)) && !VisIsVisibleForPlayer(3, Point(12, 9))",
          "UnitSetPosition(u, Point(40, 40), false); pass(0.5)",
          "?VisIsVisibleForPlayer(1, Point(42, 40)) && !VisIsVisibleForPlayer(1, Point(12, 9))",
          "libNtve_gf_ShareVisionofUnit(u, false, 1); pass(0.5)",
          "?!VisIsVisibleForPlayer(1, Point(42, 40))");
}

static void an_uncommandable_unit_refuses_its_player(void **state) {
    (void)state;
    test_match game = script_match(
        "void InitMap() { UnitCreate(1, \"Marine\", 0, 1, Point(8, 8), 0);"
        "  UnitSelect(UnitLastCreated(), 1, true);"
        "  libNtve_gf_MakeUnitUncommandable(UnitLastCreated(), true); Wait(1, c_timeGame);"
        "  libNtve_gf_MakeUnitUncommandable(UnitLastCreated(), false); }");
    thaw_error error;
    assert_int_equal(match_try(&game, "smartpoint 20 8", &error), DISPATCH_REFUSED);
    match_do(&game, "wait 20");
    assert_int_equal(match_try(&game, "smartpoint 20 8", &error), DISPATCH_DONE);
    match_close(&game);
}

static void a_team_colour_is_found_by_its_index(void **state) {
    (void)state;
    STEPS("?ColorGetComponent(ColorFromIndex(1, c_teamColorDiffuse), c_colorComponentRed) > 60",
          "?ColorGetComponent(ColorFromIndex(2, c_teamColorDiffuse), c_colorComponentRed) < 30");
    STEPS_FAIL("c_teamColorDiffuse", "ColorFromIndex(1, 2)");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_restart_begins_the_map_afresh_while_ticks_go_on),
        cmocka_unit_test(a_bully_is_rebuilt_as_often_as_it_may_be),
        cmocka_unit_test(a_bully_waits_until_its_region_is_on_and_comes_from_the_nearest_town),
        cmocka_unit_test(a_magazine_fills_to_its_capacity),
        cmocka_unit_test(damage_is_changed_with_no_game_data),
        cmocka_unit_test(sight_is_shared_as_the_unit_moves),
        cmocka_unit_test(an_uncommandable_unit_refuses_its_player),
        cmocka_unit_test(a_team_colour_is_found_by_its_index),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
