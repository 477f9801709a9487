#include "sc2/natives/unit_steps.h"

static void a_group_keeps_its_order_and_no_unit_twice(void **state) {
    (void)state;
    STEPS("u = make('Walker', 1, 10, 10); v = make('Walker', 1, 20, 10)",
          "w = make('Walker', 1, 30, 40)",
          "g = UnitGroupEmpty(); UnitGroupAdd(g, w); UnitGroupAdd(g, u); UnitGroupAdd(g, w)",
          "UnitGroupAdd(g, null)",
          "?all(g) == 2 && UnitGroupUnit(g, 1) == w && UnitGroupUnitFromEnd(g, 1) == u",
          "?UnitGroupUnit(g, 0) == null && UnitGroupUnitFromEnd(g, 3) == null && all(null) == 0",
          "h = UnitGroupCopy(g); UnitGroupAdd(h, v); UnitGroupAddUnitGroup(h, h)",
          "?all(h) == 3 && !UnitGroupHasUnit(g, v)", "?UnitGroupCenterOfGroup(h) == Point(20, 20)",
          "?UnitGroupClosestToPoint(h, Point(19, 12)) == v",
          "?UnitGroupCenterOfGroup(null) == null", "UnitKill(u); UnitKill(v)",
          "?UnitGroupCount(h, c_unitCountAlive) == 1",
          "?UnitGroupRandomUnit(h, c_unitCountAlive) == w",
          "UnitGroupRemoveUnitGroup(h, g); UnitGroupRemove(g, w)",
          "?all(h) == 1 && UnitGroupHasUnit(h, v) && UnitGroupUnit(g, 1) == u",
          "UnitGroupClear(h); UnitRemove(u)",
          "?all(h) == 0 && all(g) == 0 && UnitGroupRandomUnit(g, c_unitCountAll) == null");
}

static void large_groups_are_filled_joined_and_parted_within_the_step_limit(void **state) {
    (void)state;
    STEPS("for (n = 0; n < 24000; n += 1) { make('Ferry', 1 + n % 2, n % 60, n / 400); }",
          "h = UnitGroup('Ferry', c_playerAny, null, null, 0); g = UnitGroupEmpty()",
          "for (n = 1; n <= 24000; n += 1) { UnitGroupAdd(g, UnitGroupUnit(h, n)); }",
          "UnitGroupRemoveUnitGroup(g, UnitGroup(null, 1, null, null, 0))",
          "?all(g) == 12000 && UnitGroupUnit(g, 1) == UnitGroupUnit(h, 2)",
          "UnitGroupAddUnitGroup(g, h)",
          "?all(g) == 24000 && UnitGroupUnit(g, 12001) == UnitGroupUnit(h, 1)");
}

static void queries_match_type_owner_place_and_plane(void **state) {
    (void)state;
    STEPS("u = make('Walker', 1, 10, 10); v = make('Ferry', 1, 20, 10)",
          "w = make('Walker', 15, 40, 40)", "?UnitCount('Walker', c_playerAny, null, null, 0) == 2",
          "?UnitCount(null, 1, null, null, 1) == 1",
          "?UnitGroupUnit(UnitGroup(null, 1, RegionRect(15, 5, 25, 15), null, 0), 1) == v",
          "?all(UnitGroupSearch(null, c_playerAny, Point(10, 10), 11, null, 0)) == 2",
          "?UnitGroupUnit(UnitGroupAlliance(1, c_unitAllianceEnemy, null, null, 0), 1) == w",
          "?UnitCountAlliance(1, c_unitAllianceAnyExcludeSelf, null, null, 0) == 2",
          "g = UnitGroup(null, c_playerAny, null, null, 0)",
          "?all(UnitGroupFilterPlane(g, c_planeGround, 0)) == 3 && UnitTestPlane(v, c_planeAir)",
          "?all(UnitGroupFilterPlayer(g, 1, 0)) == 2",
          "?all(UnitGroupFilter('Walker', 15, g, null, 0)) == 1",
          "?all(UnitGroupFilterRegion(g, RegionCircle(Point(40, 40), 2), 0)) == 1",
          "UnitIssueOrder(u, go(10, 30), c_orderQueueReplace)",
          "?all(UnitGroupIdle(1, false)) == 1");
}

static void filters_match_attributes_and_present_state(void **state) {
    (void)state;
    STEPS("u = make('Walker', 1, 10, 10); v = make('Walker', 1, 20, 10)",
          "w = make('Walker', 15, 40, 40)",
          "f = UnitFilter(1 << c_targetFilterLight, 0, 0, 1 << (c_targetFilterHidden - 32))",
          "?UnitCount(null, c_playerAny, null, f, 0) == 3 && f == UnitFilterStr('Light;Hidden')",
          "UnitSetState(u, c_unitStateHidden, true); UnitKill(v)",
          "?UnitCount(null, 1, null, f, 0) == 0",
          "?UnitCount(null, 1, null, UnitFilterStr('Dead;-'), 0) == 1",
          "?UnitFilterMatch(w, 1, UnitFilterStr('Enemy,Worker;Visible,Hallucination'))",
          "?UnitFilterMatch(UnitFromId(77), 1, UnitFilterStr('Structure,Invulnerable;Air'))",
          "UnitFilterSetState(f, c_targetFilterHidden, c_unitFilterRequired)",
          "?UnitGroupUnit(UnitGroup(null, 1, null, f, 0), 1) == u",
          "?f != UnitFilterStr('Light;Hidden')",
          "?UnitFilterGetState(f, c_targetFilterHidden) == c_unitFilterRequired");
    STEPS_FAIL("\"Hallucination\" is not supported",
               "UnitGroup(null, 1, null, UnitFilterStr('Hallucination;-'), 0)");
    STEPS_FAIL("number 60 is not supported",
               "UnitFilterMatch(null, 1, UnitFilter(0, 0, 0, 1 << 28))");
    STEPS_FAIL("\"Purple\" is not supported", "UnitFilterStr('Light;Purple')");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_group_keeps_its_order_and_no_unit_twice),
        cmocka_unit_test(large_groups_are_filled_joined_and_parted_within_the_step_limit),
        cmocka_unit_test(queries_match_type_owner_place_and_plane),
        cmocka_unit_test(filters_match_attributes_and_present_state),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
