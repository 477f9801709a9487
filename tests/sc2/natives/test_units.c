#include "sc2/natives/unit_steps.h"

static void units_are_made_spread_out_and_facing_in_degrees(void **state) {
    (void)state;
    STEPS("g = UnitCreate(5, 'Walker', 0, 2, Point(20, 20), 90); u = UnitLastCreated()",
          "?all(g) == 5 && all(UnitLastCreatedGroup()) == 5 && u == UnitGroupUnit(g, 5)",
          "?UnitGetFacing(u) == 90 && UnitGetOwner(u) == 2 && UnitGetType(u) == 'Walker'",
          "?near(UnitGroupUnit(g, 1), 20, 20) && !near(u, 20, 20)",
          "UnitCreate(1, 'Walker', 0, 1, Point(60, 60), 0)",
          "?!near(UnitLastCreated(), 60, 60) && near(make('Ferry', 1, 20, 20), 20, 20)",
          "?all(UnitCreate(0, 'Walker', 0, 1, Point(9, 9), 0)) == 0", "?UnitLastCreated() == null",
          "?UnitGetType(UnitFromId(77)) == 'Rock' && UnitFromId(78) == null");
    STEPS_FAIL("at most 65536 units", "UnitCreate(70000, 'Walker', 0, 1, Point(9, 9), 0)");
    STEPS_FAIL("UnitCreate", "UnitCreate(1, 'Walker', 0, 99, Point(9, 9), 0)");
}

static void a_dead_unit_answers_for_a_while_however_many_are_made(void **state) {
    (void)state;
    STEPS("u = make('Walker', 2, 20, 20); UnitSetCustomValue(u, 3, 1.5)",
          "g = UnitCreate(99, 'Walker', 0, 1, Point(30, 30), 0)",
          "while (all(g) > 0) { UnitRemove(UnitGroupUnit(g, 1)); } UnitKill(u)",
          "UnitGroupAdd(g, u)", "pass(5); UnitCreate(99, 'Gunner', 0, 1, Point(40, 40), 0)",
          "?!UnitIsAlive(u) && UnitIsValid(u) && UnitGroupCount(g, c_unitCountDead) == 1",
          "?UnitGetType(u) == 'Walker' && UnitGetOwner(u) == 2 && near(u, 20, 20)",
          "?UnitGetCustomValue(u, 3) == 1.5", "pass(12); v = make('Mage', 1, 9, 9)",
          "?UnitGetTag(v) == UnitGetTag(u) + 65536",
          "?!UnitIsValid(u) && all(g) == 0 && UnitGetType(u) == null",
          "?UnitGetCustomValue(v, 3) == 0");
    STEPS_FAIL("custom values", "UnitSetCustomValue(null, -1, 1)");
}

static void only_a_corpse_can_be_revived(void **state) {
    (void)state;
    STEPS("u = make('Walker', 1, 20, 20); v = make('Walker', 1, 30, 30)",
          "UnitKill(u); UnitRemove(v); pass(1); UnitRevive(u); UnitRevive(v); pass(20)",
          "?UnitIsAlive(u) && UnitIsValid(u) && near(u, 20, 20) && !UnitIsValid(v)",
          "?UnitIssueOrder(u, go(22, 20), c_orderQueueReplace)");
}

static void a_moved_structure_takes_its_footprint_along(void **state) {
    (void)state;
    STEPS("UnitSetPosition(UnitFromId(77), Point(20, 20), false); u = make('Walker', 1, 9, 9)",
          "UnitSetPosition(u, Point(60, 60), false)", "?near(u, 60, 60)",
          "UnitSetPosition(u, Point(20, 20), false)", "?!near(u, 20, 20)",
          "UnitRemove(UnitFromId(77)); UnitSetPosition(u, Point(20, 20), false)",
          "?near(u, 20, 20) && UnitFromId(77) == null",
          "UnitIssueOrder(u, go(30, 20), c_orderQueueReplace); pass(1)",
          "UnitSetPosition(u, Point(30, 24), false); pass(3)", "?near(u, 30, 20)");
}

static void a_unit_that_changes_hands_is_shot_by_its_old_friends(void **state) {
    (void)state;
    STEPS("u = make('Gunner', 1, 20, 20); v = make('Walker', 1, 23, 20); pass(1)",
          "?UnitGetPropertyInt(v, c_unitPropLife, true) == 30",
          "UnitSetOwner(v, 15, true); pass(5)", "?!UnitIsAlive(v) && UnitGetOwner(v) == 15",
          "?UnitGetPropertyInt(u, c_unitPropKills, true) == 1");
}

static void facing_and_height_change_smoothly(void **state) {
    (void)state;
    STEPS("u = make('Ferry', 1, 20, 20); UnitSetFacing(u, 270, 2); UnitSetHeight(u, 7, 2)",
          "pass(1)", "?UnitGetFacing(u) == -45 && UnitGetHeight(u) == 5", "pass(2)",
          "?UnitGetFacing(u) == -90 && UnitGetHeight(u) == 7",
          "UnitSetFacing(u, 10, 2); UnitSetFacing(u, 120, 0); pass(1)", "?UnitGetFacing(u) == 120");
}

static void properties_are_set_on_one_unit_alone(void **state) {
    (void)state;
    STEPS("u = make('Mage', 1, 20, 20); v = make('Mage', 1, 30, 30)",
          "UnitSetPropertyFixed(u, c_unitPropLifeMax, 200)",
          "UnitSetPropertyInt(u, c_unitPropLifePercent, 25)",
          "?UnitGetPropertyFixed(u, c_unitPropLife, true) == 50",
          "?UnitGetPropertyInt(u, c_unitPropVitality, true) == 60",
          "?UnitGetPropertyInt(u, c_unitPropLifeMax, false) == 40",
          "?UnitGetPropertyInt(v, c_unitPropLifeMax, true) == 40",
          "UnitSetPropertyFixed(u, c_unitPropEnergyRegen, 4)",
          "UnitSetPropertyInt(u, c_unitPropMovementSpeed, 8)",
          "UnitIssueOrder(u, go(34, 20), c_orderQueueReplace); pass(2.5)",
          "?near(u, 34, 20) && UnitGetPropertyInt(u, c_unitPropEnergyPercent, true) == 60",
          "UnitResetSpeed(u); UnitSetPropertyFixed(v, c_unitPropLife, 0)",
          "?UnitGetPropertyInt(u, c_unitPropMovementSpeed, true) == 2 && !UnitIsAlive(v)");
    STEPS_FAIL("property 24 is not implemented",
               "UnitGetPropertyInt(UnitFromId(77), c_unitPropXP, true)");
}

static void states_change_the_game(void **state) {
    (void)state;
    STEPS("u = make('Gunner', 1, 20, 20); v = make('Walker', 15, 23, 20); w = UnitFromId(77)",
          "UnitSetState(v, c_unitStateTargetable, false); pass(2)",
          "?UnitTestState(u, c_unitStateIdle) && !UnitCanAttackTarget(u, v)",
          "UnitSetState(v, c_unitStateTargetable, true)",
          "UnitSetState(v, c_unitStateInvulnerable, true); pass(2)",
          "?UnitGetPropertyInt(v, c_unitPropLife, true) == 30",
          "?UnitTestState(w, c_unitStateInvulnerable)",
          "UnitSetState(w, c_unitStateInvulnerable, false); UnitDamage(u, 'Hit', w, 5)",
          "?UnitGetPropertyInt(w, c_unitPropLife, true) == 85",
          "?UnitTestState(w, c_unitStateTooltipable)",
          "UnitSetState(w, c_unitStateTooltipable, false)",
          "?!UnitTestState(w, c_unitStateTooltipable)", "?UnitTestState(u, c_unitStateTooltipable)",
          "UnitPauseAll(true); UnitIssueOrder(u, go(20, 24), c_orderQueueReplace); pass(3)",
          "?near(u, 20, 20) && UnitTestState(u, c_unitStatePaused)",
          "UnitRemove(v); UnitPauseAll(false); pass(3)", "?near(u, 20, 24)");
    STEPS_FAIL("no unit state 99", "UnitTestState(null, 99)");
}

static void types_answer_from_the_catalog(void **state) {
    (void)state;
    STEPS("?UnitTypeTestAttribute('Rock', c_unitAttributeStructure)",
          "?!UnitTypeTestAttribute('Mage', c_unitAttributeStructure)",
          "?UnitTypeTestFlag('Mage', c_unitFlagWorker)",
          "?!UnitTypeTestFlag('Rock', c_unitFlagWorker)",
          "?UnitTypeGetCost('Mage', c_unitCostSumMineralsVespene) == 75",
          "?UnitTypeGetProperty('Mage', c_unitPropLifePercent) == 75",
          "?UnitTypeGetProperty('Mage', c_unitPropSuppliesUsed) == 1",
          "?UnitTypeFromString('Mage') == 'Mage' && UnitTypeFromString('Nobody') == null");
}

static void a_reference_to_a_variable_follows_it(void **state) {
    (void)state;
    STEPS("?UnitRefToUnit(UnitRefFromVariable('u')) == null",
          "r = UnitRefFromVariable('u'); u = make('Walker', 1, 9, 9)",
          "?UnitRefToUnit(r) == u && r == UnitRefFromVariable('u')",
          "?r != UnitRefFromVariable('v')",
          "?UnitRefFromUnit(u) == UnitRefFromUnit(u) && UnitRefFromUnit(u) != null");
    STEPS_FAIL("nobody", "UnitRefFromVariable('nobody')");
}

static void selection_is_the_servers(void **state) {
    (void)state;
    STEPS("g = UnitCreate(3, 'Walker', 0, 1, Point(20, 20), 0); u = UnitLastCreated()",
          "UnitGroupSelect(g, 1, true); UnitSelect(u, 1, false)",
          "?all(UnitGroupSelected(1)) == 2 && !UnitIsSelected(u, 1)",
          "?UnitIsSelected(UnitGroupUnit(g, 1), 1)",
          "UnitClearSelection(1); UnitSetState(u, c_unitStateSelectable, false)",
          "UnitSelect(u, 1, true)", "?all(UnitGroupSelected(1)) == 0");
}

static void cargo_belongs_to_the_transports_owner(void **state) {
    (void)state;
    STEPS("u = make('Ferry', 2, 20, 20); UnitCargoCreate(u, 'Walker', 5)",
          "v = UnitCargoLastCreated()",
          "?all(UnitCargoLastCreatedGroup()) == 3 && all(UnitCargoGroup(u)) == 3",
          "?UnitGetOwner(v) == 2", "?UnitTransport(v) == u && UnitCargo(u, 3) == v",
          "?UnitCargoValue(v, c_unitCargoPosition) == 3",
          "?UnitCargoValue(u, c_unitCargoSpaceUsed) == 6",
          "?UnitTestState(v, c_unitStateInsideTransport)",
          "UnitSetOwner(u, 1, true); UnitSetPosition(u, Point(40, 40), false)",
          "?UnitGetOwner(v) == 1 && near(v, 40, 40)",
          "UnitIssueOrder(u, Order(AbilityCommand('Carry', 1)), c_orderQueueReplace); pass(2)",
          "?all(UnitCargoGroup(u)) == 0 && !UnitTestState(v, c_unitStateInsideTransport)",
          "UnitCargoCreate(u, 'Walker', 1); w = UnitCargoLastCreated(); UnitRemove(u)",
          "?!UnitIsValid(w) && UnitIsAlive(v)");
}

static void an_invalid_call_makes_no_cargo(void **state) {
    (void)state;
    STEPS("u = make('Ferry', 1, 20, 20); v = make('Walker', 1, 30, 30)",
          "UnitCargoCreate(null, 'Walker', 1); UnitCargoCreate(v, 'Walker', 1)",
          "UnitCargoCreate(u, 'Rock', 1)",
          "UnitCargoCreate(u, 'Nobody', 1); UnitCargoCreate(u, null, 1)",
          "UnitCargoCreate(u, 'Walker', -1)",
          "?UnitCount(null, c_playerAny, null, null, 0) == 3 && UnitCargoLastCreated() == null");
}

static void snapshots_show_height_and_scale(void **state) {
    (void)state;
    test_match game = steps_start(STEP_LIST("u = make('Ferry', 1, 20, 20); UnitSetHeight(u, 1, 2)",
                                            "UnitSetScale(u, 50, 100, 200)"));
    match_do(&game, "wait 16");
    const snapshot_unit ferry = match_unit(&game, 2);
    assert_int_equal(ferry.height, 2 * FIXED_ONE);
    assert_int_equal(ferry.scale[0], FIXED_HALF);
    assert_int_equal(ferry.scale[2], 2 * FIXED_ONE);
    match_close(&game);
}

/* The subjects may be null, dead, removed, carried, hidden or paused. */
static uint64_t meddle_at_random(void) {
    static const char *const deeds[] = {
        "UnitGroupAdd(g, make('Gunner', RandomInt(0, 1) * 14 + 1, x, y))",
        "UnitGroupAdd(g, make('Ferry', 1, x, y))",
        "UnitGroupAddUnitGroup(g, UnitCreate(2, 'Mage', 0, 15, Point(x, y), x))",
        "UnitGroupAddUnitGroup(g, UnitCreate(1, 'Rock', 0, 0, Point(x, y), 0))",
        "UnitCargoCreate(u, 'Gunner', 2); UnitGroupAdd(g, UnitCargoLastCreated())",
        "UnitKill(u)",
        "UnitRemove(u)",
        "UnitRevive(u)",
        "UnitSetPosition(u, Point(x, y), false)",
        "UnitSetOwner(u, RandomInt(0, 15), true)",
        "UnitSetState(u, RandomInt(8, 10), x < 20)",
        "UnitSetPropertyFixed(u, RandomInt(0, 11), x)",
        "UnitIssueOrder(u, go(x, y), RandomInt(0, 2))",
        "UnitIssueOrder(u, OrderTargetingUnit(null, v), RandomInt(0, 2))",
        "UnitGroupIssueOrder(g, Order(AbilityCommand('Carry', 1)), RandomInt(0, 2))",
        "UnitGroupIssueOrder(g, OrderTargetingUnit(AbilityCommand('Bolt', 0), v), 2)",
        "UnitBehaviorAdd(u, 'Haste', v, 1); UnitDamage(u, 'Hit', v, x)",
        "UnitCreateEffectUnit(u, 'Summon', v); UnitSetFacing(u, x, 1)",
    };
    const char *loop = "for (turn = 0; turn < 2400; turn += 1) { u = UnitGroupRandomUnit(g, 0);"
                       "x = RandomFixed(-5, 70); y = RandomFixed(-5, 70); n = RandomInt(0, 20);";
    for (size_t i = 0; i < COUNT_OF(deeds); i++) {
        loop = test_format("%s if (n == %zu) { %s; }", loop, i, deeds[i]);
    }
    const char *const *steps = STEP_LIST(
        "g = UnitGroupEmpty()", test_format("%s if (n > 17) { pass(0.125); } v = u; } n = 0", loop),
        "?UnitGroupCount(g, c_unitCountDead) > 0 && all(g) > 50");
    test_match game = steps_start(steps);
    steps_finish(&game, steps);
    const uint64_t hash = server_hash(game.server);
    match_close(&game);
    return hash;
}

static void any_native_may_meet_a_unit_in_any_state(void **state) {
    (void)state;
    const uint64_t first = meddle_at_random();
    assert_int_equal(meddle_at_random(), first);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(units_are_made_spread_out_and_facing_in_degrees),
        cmocka_unit_test(a_dead_unit_answers_for_a_while_however_many_are_made),
        cmocka_unit_test(only_a_corpse_can_be_revived),
        cmocka_unit_test(a_moved_structure_takes_its_footprint_along),
        cmocka_unit_test(a_unit_that_changes_hands_is_shot_by_its_old_friends),
        cmocka_unit_test(facing_and_height_change_smoothly),
        cmocka_unit_test(properties_are_set_on_one_unit_alone),
        cmocka_unit_test(states_change_the_game),
        cmocka_unit_test(types_answer_from_the_catalog),
        cmocka_unit_test(a_reference_to_a_variable_follows_it),
        cmocka_unit_test(selection_is_the_servers),
        cmocka_unit_test(cargo_belongs_to_the_transports_owner),
        cmocka_unit_test(an_invalid_call_makes_no_cargo),
        cmocka_unit_test(snapshots_show_height_and_scale),
        cmocka_unit_test(any_native_may_meet_a_unit_in_any_state),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
