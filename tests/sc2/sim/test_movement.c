#include "sc2/server/match_fixture.h"

/* 48 by 32 cells: a plateau to the east, whose only ramp is at the top, and an island. */
static test_match plateau(void) {
    return MATCH_ON(.rows = {"111111111111222222222222", //
                             "1111111111>>222222222222", //
                             "1111111111>>222222222222", //
                             "111111111111222222222222", //
                             "111111111111222222222222", //
                             "111111111111222222222222", //
                             "111111111111222222222222", //
                             "111111111111222222222222", //
                             "111111111111222222222222", //
                             "111111111111222222222222", //
                             "111111111111222222222222", //
                             "111111111111222222222222", //
                             "222211111111222222222222", //
                             "222211111111222222222222", //
                             "222211111111222222222222", //
                             "222211111111222222222222"});
}

static void assert_gathered(test_match *game, unit_id first, unit_id last, double x, double y,
                            double within) {
    for (unit_id id = first; id <= last; id++) {
        assert_float_equal(match_distance(game, id, x, y), 0, within);
    }
}

static void a_unit_walks_at_its_speed_and_stops_on_the_point(void **state) {
    (void)state;
    test_match game = MATCH_ON(0);
    match_do(&game, "spawn Walker 1 4 4\nselect all\nsmartpoint 10 12\nwait 16");
    assert_float_equal(match_distance(&game, 1, 4, 4), 2, 0.01);
    assert_int_equal(match_unit(&game, 1).speed, 2 * FIXED_ONE);
    assert_float_equal(fixed_to_double(match_unit(&game, 1).facing), 53.13, 0.1);
    assert_in_range(match_settle(&game, 100), 64, 65);
    assert_gathered(&game, 1, 1, 10, 12, 0.02);
    assert_int_equal(match_unit(&game, 1).speed, 0);
    match_close(&game);
}

static void a_unit_turns_then_gathers_speed_then_brakes(void **state) {
    (void)state;
    test_match game = MATCH_ON(0);
    match_do(&game, "spawn Cart 1 4 4\nselect all\nsmartpoint 24 4\nwait 4");
    assert_int_equal(match_unit(&game, 1).facing, DEGREES(270) + DEGREES(90) / 4);
    assert_gathered(&game, 1, 1, 4, 4, 0);
    match_do(&game, "wait 19"); /* it sets off with 45 degrees to go, in its eighth tick */
    assert_int_equal(match_unit(&game, 1).speed, FIXED_ONE);
    assert_int_equal(match_unit(&game, 1).facing, 0);
    match_do(&game, "wait 160"); /* 20 cells take it 12 seconds, and one is left */
    assert_float_equal(fixed_to_double(match_unit(&game, 1).speed), 1, 0.1);
    match_settle(&game, 20);
    assert_gathered(&game, 1, 1, 24, 4, 0.02);
    match_close(&game);
}

static void walkers_take_the_ramp_and_flyers_go_straight(void **state) {
    (void)state;
    test_match game = plateau();
    match_do(&game, "spawn Flyer 1 16 4\nspawn Walker 1 16 4\nspawn Giant 1 16 8\nselect all");
    match_do(&game, "smartpoint 36 4\nwait 81");
    assert_gathered(&game, 1, 1, 36, 4 - 4.0 / 3, 0.02); /* its place in the group */
    assert_true(match_settle(&game, 600) > 300);
    assert_gathered(&game, 2, 3, 36, 4, 2);
    match_close(&game);
}

static void an_unreachable_point_draws_a_unit_as_near_as_it_can_get(void **state) {
    (void)state;
    test_match game = plateau();
    match_do(&game, "spawn Walker 1 16 20\nselect all\nsmartpoint 5 1.5");
    match_settle(&game, 400);
    assert_gathered(&game, 1, 1, 9.4, 1.5, 1.1);
    match_do(&game, "smartpoint -400000 20.5");
    match_settle(&game, 400);
    assert_gathered(&game, 1, 1, 0.375, 20.5, 0.02);
    match_close(&game);
}

static void a_crowd_queues_through_a_ramp_gathers_and_comes_to_a_dead_stop(void **state) {
    (void)state;
    test_match game = plateau();
    match_do(&game, "spawn Walker 1 12 18 60\nspawn Giant 1 12 18 6\nselect all\nsmartpoint 36 14");
    match_settle(&game, 1200);
    match_do(&game, "wait 80");
    assert_gathered(&game, 1, 66, 36, 14, 7);
    snapshot_unit rested[66];
    for (unit_id id = 1; id <= 66; id++) {
        rested[id - 1] = match_unit(&game, id);
    }
    match_do(&game, "wait 7");
    for (unit_id id = 1; id <= 66; id++) {
        const snapshot_unit unit = match_unit(&game, id);
        assert_true(fixed2_equal(unit.position, rested[id - 1].position));
        for (const snapshot_unit *other = rested; other < rested + id - 1; other++) {
            assert_true(fixed2_distance(unit.position, other->position) >
                        unit.radius + other->radius - FIXED_ONE / 6);
        }
    }
    match_close(&game);
}

static void two_groups_pass_each_other_on_a_ramp(void **state) {
    (void)state;
    test_match game = plateau();
    match_do(&game,
             "spawn Walker 1 10 24 40\nselect all\nsmartpoint 38 24\nspawn Walker 1 38 24 40");
    unit_id second[40];
    for (unit_id i = 0; i < 40; i++) {
        second[i] = 41 + i;
    }
    const game_command request = {COMMAND_SELECT, {second, 40}};
    assert_int_equal(server_dispatch(game.server, LOCAL_PLAYER, &request, NULL), DISPATCH_DONE);
    match_do(&game, "smartpoint 10 24");
    match_settle(&game, 900);
    assert_gathered(&game, 1, 40, 38, 24, 5);
    assert_gathered(&game, 41, 80, 10, 24, 5);
    match_close(&game);
}

static void friends_make_way_and_strangers_stand_firm(void **state) {
    (void)state;
    test_match game = MATCH_ON(0);
    match_do(&game, "spawn Walker 1 4 8\nspawn Walker 1 10 8\nspawn Walker 2 16 8");
    match_do(&game, "select 1\nsmartpoint 24 8");
    while (match_unit(&game, 1).flags & SNAPSHOT_MOVING) {
        match_do(&game, "wait 1");
        assert_true(match_distance(&game, 1, 16, 8) > 0.7 && match_view(&game).tick < 200);
    }
    assert_gathered(&game, 1, 1, 24, 8, 0.02);
    assert_float_equal(match_distance(&game, 2, 10, 8), 0.9, 0.4);
    assert_gathered(&game, 3, 3, 16, 8, 0);

    match_do(&game, "smartpoint 16 8"); /* where the stranger stands */
    match_settle(&game, 120);
    assert_gathered(&game, 1, 1, 16, 8, 1);
    match_close(&game);
}

static void a_unit_barred_by_strangers_gives_up(void **state) {
    (void)state;
    test_match game = MATCH_ON(.rows = {"########", "........", "########"});
    match_do(&game, "spawn Walker 1 1 3\nspawn Giant 2 8 3\nselect all\nsmartpoint 15 3");
    assert_in_range(match_settle(&game, 500), 20 * TICKS_PER_SECOND, 500);
    assert_gathered(&game, 1, 1, 8, 3, 1.6);
    assert_gathered(&game, 2, 2, 8, 3, 0);
    match_close(&game);
}

static void a_new_structure_turns_a_walker_aside(void **state) {
    (void)state;
    test_match game = MATCH_ON(0);
    match_do(&game, "spawn Walker 1 4 8\nselect all\nsmartpoint 24 8\nwait 8\nspawn Depot 1 14 8");
    for (int tick = 0; tick < 170; tick++) {
        match_do(&game, "wait 1");
        assert_true(match_distance(&game, 1, 14, 8) >= 1.375);
    }
    assert_gathered(&game, 1, 1, 24, 8, 0.02);
    match_close(&game);
}

static void queued_moves_run_in_turn_and_stop_drops_them(void **state) {
    (void)state;
    test_match game = MATCH_ON(0);
    match_do(&game, "spawn Walker 1 4 4\nselect all\norder move 12 4\norder move 12 12 queue");
    match_do(&game, "order stop queue\nwait 64");
    assert_gathered(&game, 1, 1, 12, 4, 0.02);
    match_settle(&game, 70);
    assert_gathered(&game, 1, 1, 12, 12, 0.02);
    match_do(&game, "order move 20 12\norder move 20 20 queue\nwait 16\norder stop\nwait 50");
    assert_gathered(&game, 1, 1, 14, 12, 0.02);
    match_close(&game);
}

static void smart_walks_up_to_a_structure_and_catches_a_moving_unit(void **state) {
    (void)state;
    test_match game = MATCH_ON(0);
    match_do(&game, "spawn Walker 1 4 8\nspawn Depot 1 14 8\nspawn Flyer 1 28 28");
    match_do(&game, "select 1\nsmart 2");
    match_settle(&game, 80);
    assert_gathered(&game, 1, 1, 12.6, 8, 0.6);
    match_do(&game, "smart 3\nselect 3\nsmartpoint 4 28");
    match_settle(&game, 300);
    assert_gathered(&game, 1, 1, 4, 28, 1.6);
    match_close(&game);
}

static void units_placed_on_one_spot_push_apart(void **state) {
    (void)state;
    const char *unit = "<ObjectUnit Position='9,9,0' UnitType='Walker' Player='1'/>";
    test_match game = MATCH_ON(.objects = test_format("%s%s", unit, unit));
    match_do(&game, "wait 16");
    assert_in_range(fixed2_distance(match_unit(&game, 1).position, match_unit(&game, 2).position),
                    FIXED_ONE * 7 / 10, FIXED_ONE * 3 / 4);
    match_close(&game);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_unit_walks_at_its_speed_and_stops_on_the_point),
        cmocka_unit_test(a_unit_turns_then_gathers_speed_then_brakes),
        cmocka_unit_test(walkers_take_the_ramp_and_flyers_go_straight),
        cmocka_unit_test(an_unreachable_point_draws_a_unit_as_near_as_it_can_get),
        cmocka_unit_test(a_crowd_queues_through_a_ramp_gathers_and_comes_to_a_dead_stop),
        cmocka_unit_test(two_groups_pass_each_other_on_a_ramp),
        cmocka_unit_test(friends_make_way_and_strangers_stand_firm),
        cmocka_unit_test(a_unit_barred_by_strangers_gives_up),
        cmocka_unit_test(a_new_structure_turns_a_walker_aside),
        cmocka_unit_test(queued_moves_run_in_turn_and_stop_drops_them),
        cmocka_unit_test(smart_walks_up_to_a_structure_and_catches_a_moving_unit),
        cmocka_unit_test(units_placed_on_one_spot_push_apart),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
