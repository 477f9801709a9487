#include "sc2/natives/unit_steps.h"

static void orders_replace_append_and_go_in_front(void **state) {
    (void)state;
    STEPS("u = make('Walker', 1, 20, 20); UnitIssueOrder(u, go(50, 50), c_orderQueueReplace)",
          "UnitIssueOrder(u, go(24, 20), c_orderQueueReplace)",
          "UnitIssueOrder(u, go(24, 24), c_orderQueueAddToEnd)",
          "UnitIssueOrder(u, go(16, 20), c_orderQueueAddToFront)",
          "?UnitOrderCount(u) == 3 && OrderGetTargetPoint(UnitOrder(u, 0)) == Point(16, 20)",
          "?OrderGetTargetPoint(UnitOrder(u, 2)) == Point(24, 24) && UnitOrder(u, 3) == null",
          "pass(1)", "?PointGetX(UnitGetPosition(u)) < 19", "pass(12)",
          "?near(u, 24, 24) && UnitOrderCount(u) == 0",
          "o = OrderTargetingRelativePoint(AbilityCommand('move', 1), Point(4, 0))",
          "UnitIssueOrder(u, o, 0)",
          "?OrderGetAbilityCommand(UnitOrder(u, 0)) == AbilityCommand('move', 1)",
          "?UnitOrderHasAbil(u, 'move')",
          "?OrderGetTargetPoint(UnitOrder(u, 0)) == UnitGetPosition(u) + Point(4, 0)",
          "?UnitIssueOrder(u, Order(AbilityCommand('stop', 0)), 0) && UnitOrderCount(u) == 0");
    STEPS_FAIL("queueing", "UnitIssueOrder(null, null, 7)");
}

static void an_order_that_cannot_be_done_is_false(void **state) {
    (void)state;
    STEPS("u = make('Walker', 1, 20, 20)",
          "o = OrderTargetingPoint(AbilityCommand('attack', 0), Point(9, 9))",
          "?!UnitIssueOrder(u, o, 0) && !UnitOrderIsValid(u, o)", "?UnitOrderIsValid(u, go(9, 9))",
          "?!UnitIssueOrder(u, Order(AbilityCommand('move', 0)), 0)",
          "?!UnitIssueOrder(null, o, 0)",
          "?!UnitIssueOrder(u, OrderTargetingUnit(AbilityCommand('move', 1), null), 0)",
          "UnitAbilityEnable(u, 'move', false)",
          "?!UnitIssueOrder(u, go(9, 9), 0) && UnitAbilityCheck(u, 'move', false)",
          "UnitAbilityEnable(u, 'move', true)",
          "OrderSetAbilityCommand(o, AbilityCommand('move', 0))",
          "?UnitIssueOrder(u, o, 0) && UnitAbilityExists(u, 'move')",
          "?!UnitAbilityExists(u, 'Bolt')");
}

static void no_ability_is_a_right_click(void **state) {
    (void)state;
    STEPS("g = UnitCreate(2, 'Gunner', 0, 1, Point(20, 20), 0); u = UnitLastCreated()",
          "v = make('Walker', 15, 30, 20)",
          "UnitGroupIssueOrder(g, OrderTargetingUnit(null, v), 0)",
          "?AbilityCommandGetAbility(OrderGetAbilityCommand(UnitOrder(u, 0))) == 'attack'",
          "?OrderGetTargetUnit(UnitOrder(u, 0)) == v", "pass(8)",
          "UnitGroupIssueOrder(g, OrderTargetingPoint(AbilityCommand(null, 0), Point(9, 9)), 0)",
          "?!UnitIsAlive(v) && UnitOrderHasAbil(u, 'move')");
}

static void one_of_a_group_casts_and_pays(void **state) {
    (void)state;
    STEPS("u = make('Mage', 1, 20, 20); v = make('Mage', 1, 24, 20)",
          "w = make('Walker', 15, 26, 20)",
          "g = UnitGroup('Mage', 1, null, null, 0); h = UnitGroup(null, 15, null, null, 0)",
          "UnitGroupIssueOrder(g, OrderTargetingUnitGroup(AbilityCommand('Bolt', 0), h), 0)",
          "pass(1)", "?UnitGetPropertyInt(w, c_unitPropLife, true) == 20",
          "?UnitAbilityGetCooldown(u, 'Bolt', null) == 0",
          "?UnitAbilityGetCooldown(v, 'Bolt', null) > 8",
          "?UnitAbilityGetChargeUsed(v, 'Bolt', null) == 1",
          "?UnitCheckAbilCmdState(v, AbilityCommand('Bolt', 0), c_cmdStateNoEnergy)",
          "UnitAbilityReset(v, AbilityCommand('Bolt', 0), c_spendLocationAll)",
          "?!UnitCheckAbilCmdState(v, AbilityCommand('Bolt', 0), c_cmdStateCooldown)",
          "UnitSetPosition(u, Point(23, 22), false)",
          "?UnitIssueOrder(u, OrderSetAutoCast(AbilityCommand('Bolt', 0), true), 0)", "pass(2)",
          "?UnitGetPropertyInt(w, c_unitPropLife, true) == 10");
}

static void behaviors_stack_and_expire(void **state) {
    (void)state;
    STEPS("u = make('Walker', 1, 20, 20); UnitBehaviorAdd(u, 'Haste', u, 5)",
          "?UnitBehaviorCount(u, 'Haste') == 3",
          "?UnitGetPropertyInt(u, c_unitPropMovementSpeed, true) == 5",
          "?UnitBehaviorCountAll(u) == 1 && UnitBehaviorGet(u, 1) == 'Haste'",
          "?UnitHasBehavior(u, 'Haste')",
          "UnitBehaviorRemove(u, 'Haste', 2); UnitBehaviorSetDuration(u, 'Haste', 8); pass(6)",
          "?UnitBehaviorCount(u, 'Haste') == 1 && UnitBehaviorDuration(u, 'Haste') < 2.5",
          "pass(3)", "?!UnitHasBehavior2(u, 'Haste') && !UnitHasBehavior2(u, 'Nothing')",
          "UnitBehaviorAddPlayer(u, 'Haste', 2, 2); n = UnitBehaviorCount(u, 'Haste')",
          "UnitBehaviorRemove(u, 'Haste', c_unitBehaviorCountAll)",
          "?n == 2 && UnitBehaviorCountAll(u) == 0");
}

static void effects_run_at_once(void **state) {
    (void)state;
    STEPS("u = make('Walker', 1, 20, 20); v = make('Walker', 1, 40, 40)",
          "UnitCreateEffectUnit(u, 'Hit', v); PlayerCreateEffectUnit(2, 'Hit', v)",
          "PlayerCreateEffectPoint(2, 'Summon', Point(9, 9))",
          "UnitCreateEffectPoint(u, 'Summon', Point(50, 9))",
          "?UnitGetPropertyInt(v, c_unitPropLife, true) == 10",
          "?UnitCount(null, 1, null, null, 0) == 3",
          "?near(UnitGroupUnit(UnitGroup(null, 2, null, null, 0), 1), 9, 9)");
    STEPS_FAIL("not a CEffectDamage", "UnitDamage(null, 'Summon', UnitFromId(77), 0)");
}

static void a_removed_weapon_does_not_fire(void **state) {
    (void)state;
    STEPS("u = make('Gunner', 1, 20, 20); v = make('Walker', 15, 23, 20)",
          "?UnitWeaponGet(u, 1) == 'Gun' && UnitWeaponRange(u, 1) == 5",
          "?UnitWeaponPeriod(u, 1) == 1", "UnitWeaponRemove(u, 'Gun'); pass(5)",
          "?UnitWeaponCount(u) == 0 && UnitIsAlive(v)", "UnitWeaponAdd(u, 'Gun', null); pass(5)",
          "?UnitWeaponCount(u) == 1 && !UnitIsAlive(v)");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(orders_replace_append_and_go_in_front),
        cmocka_unit_test(an_order_that_cannot_be_done_is_false),
        cmocka_unit_test(no_ability_is_a_right_click),
        cmocka_unit_test(one_of_a_group_casts_and_pays),
        cmocka_unit_test(behaviors_stack_and_expire),
        cmocka_unit_test(effects_run_at_once),
        cmocka_unit_test(a_removed_weapon_does_not_fire),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
