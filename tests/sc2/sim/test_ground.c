#include "sc2/sim/ability_fixture.h"

enum {
    WALKER = 1,
    FIRST_DEPOT,
    SECOND_DEPOT
};

/* Sends the walker at the far end of the corridor, and says how far along it comes to rest. */
static double walk_east(test_match *game) {
    match_do(game, "select %d\nsmartpoint 14 3\nwait 1", WALKER);
    match_settle(game, 200);
    return match_distance(game, WALKER, 0, 3);
}

static void destroy(test_match *game, unit_id id) {
    sim_kill(match_sim(game), living(game, id));
    match_do(game, "wait 1");
}

/* The depots close columns 6 to 7 and 7 to 8 of a corridor that is as wide as they are. */
static void a_destroyed_structure_opens_only_the_ground_that_no_other_covers(void **state) {
    (void)state;
    test_match game =
        MATCH_ON(.rows = {"########", "........", "########"},
                 .objects = "<ObjectUnit Position='2,3,0' UnitType='Walker' Player='1'/>"
                            "<ObjectUnit Position='7,3,0' UnitType='Depot'/>"
                            "<ObjectUnit Position='8,3,0' UnitType='Depot'/>");
    assert_float_equal(walk_east(&game), 6 - 0.375, 0.2);
    destroy(&game, FIRST_DEPOT);
    assert_float_equal(walk_east(&game), 7 - 0.375, 0.2);
    destroy(&game, SECOND_DEPOT);
    assert_float_equal(walk_east(&game), 14, 0.2);
    match_close(&game);
}

static void a_destroyed_structure_leaves_the_maps_own_walls_closed(void **state) {
    (void)state;
    test_match game =
        MATCH_ON(.rows = {"########", "...#....", "########"},
                 .objects = "<ObjectUnit Position='2,3,0' UnitType='Walker' Player='1'/>"
                            "<ObjectUnit Position='7,3,0' UnitType='Depot'/>");
    destroy(&game, FIRST_DEPOT);
    assert_float_equal(walk_east(&game), 6 - 0.375, 0.2);
    match_close(&game);
}

static void a_hidden_structure_opens_its_ground_until_it_is_shown(void **state) {
    (void)state;
    test_match game =
        MATCH_ON(.rows = {"########", "........", "########"},
                 .objects = "<ObjectUnit Position='2,3,0' UnitType='Walker' Player='1'/>"
                            "<ObjectUnit Position='7,3,0' UnitType='Depot'/>");
    sim_set_state(match_sim(&game), living(&game, FIRST_DEPOT), UNIT_HIDDEN, true);
    assert_float_equal(walk_east(&game), 14, 0.2);
    match_do(&game, "smartpoint 2 3\nwait 1");
    match_settle(&game, 200);
    sim_set_state(match_sim(&game), living(&game, FIRST_DEPOT), UNIT_HIDDEN, false);
    sim_set_state(match_sim(&game), living(&game, FIRST_DEPOT), UNIT_PAUSED, true);
    assert_float_equal(walk_east(&game), 6 - 0.375, 0.2);
    destroy(&game, FIRST_DEPOT); /* it was laid once, whatever else changed */
    assert_float_equal(walk_east(&game), 14, 0.2);
    match_close(&game);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_destroyed_structure_opens_only_the_ground_that_no_other_covers),
        cmocka_unit_test(a_destroyed_structure_leaves_the_maps_own_walls_closed),
        cmocka_unit_test(a_hidden_structure_opens_its_ground_until_it_is_shown),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
