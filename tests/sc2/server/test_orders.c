/* Orders, on the built-in unit types. */
#include "sc2/server/match_fixture.h"
#include "sc2/sim/orders.h"
#include "sc2/sim/units.h"

static int open_game(void **state) {
    test_match *game = ARENA_NEW(test_memory(), test_match, 1);
    *game = MATCH_ON(.objects = "<ObjectUnit Position='4,4,0' UnitType='Marine' Player='1'/>");
    match_do(game, "select 1");
    *state = game;
    return 0;
}

static int close_game(void **state) {
    match_close(*state);
    return 0;
}

static const sim_unit *living(test_match *game, unit_id id) {
    return sim_find_unit(match_sim(game), id);
}

static void an_idle_unit_chases_kills_and_returns(void **state) {
    match_do(*state, "spawn Walker 2 10.1 4\nwait 16");
    assert_true(match_distance(*state, 1, 4, 4) > 0);
    match_do(*state, "wait 200");
    assert_null(living(*state, 2));
    assert_true(match_distance(*state, 1, 4, 4) < 0.6);
}

static void a_holding_unit_fires_but_never_moves(void **state) {
    match_do(*state, "order hold\nspawn Walker 2 10.1 4\nspawn Walker 2 4 8\nwait 300");
    assert_non_null(living(*state, 2));
    assert_null(living(*state, 3));
    assert_true(match_distance(*state, 1, 4, 4) == 0);
}

static void a_move_ignores_enemies_and_an_attack_move_does_not(void **state) {
    match_do(*state, "spawn Walker 2 12 6\nsmartpoint 22 4\nwait 150");
    assert_int_equal(living(*state, 2)->life, fixed_from_int(30));
    match_do(*state, "order attack 4 4\nwait 300");
    assert_null(living(*state, 2));
    assert_true(match_distance(*state, 1, 4, 4) < 0.1);
}

static void a_patrol_keeps_both_ends(void **state) {
    match_do(*state, "order patrol 10 4");
    int ends = 0;
    for (int tick = 0; tick < 400; tick++) {
        match_do(*state, "wait 1");
        ends += match_distance(*state, 1, ends % 2 ? 4 : 10, 4) < 0.3;
    }
    assert_true(ends >= 6);
}

static void a_right_click_attacks_an_enemy_and_follows_an_ally(void **state) {
    match_do(*state, "spawn Walker 2 12 4\nalliance 1 2 ally vision\nsmart 2\nwait 80\n"
                     "as 2 select 2\nas 2 smartpoint 12 16\nwait 160");
    assert_true(match_distance(*state, 1, 12, 16) < 2);
    match_do(*state, "alliance 1 2 enemy\nsmart 2\nsmartpoint 4 4 queue\nwait 300");
    assert_null(living(*state, 2));
    assert_true(match_distance(*state, 1, 4, 4) < 0.1);
}

static void either_side_loads_and_a_transport_unloads_at_a_point(void **state) {
    match_do(*state, "spawn Stork 1 9 4\nspawn Marine 1 9 9\nsmart 2\nwait 60");
    assert_int_equal(match_view(*state).selection.count, 0);
    assert_true(match_unit(*state, 2).flags & SNAPSHOT_HAS_CARGO);
    match_do(*state, "select 2\norder StorkBay,Load 3\nwait 80");
    assert_int_equal(match_view(*state).unit_count, 1);
    match_do(*state, "order StorkBay,UnloadAt 18 12\nwait 160");
    assert_true(match_distance(*state, 1, 18, 12) < 3 && match_distance(*state, 3, 18, 12) < 3);
    assert_null(unit_first_order(match_sim(*state), living(*state, 2)));
}

static void fog_hides_an_enemy_from_snapshots_and_orders(void **state) {
    match_do(*state, "spawn Walker 2 22 4");
    assert_int_equal(match_view(*state).unit_count, 1);
    assert_int_equal(match_try(*state, "smart 2", NULL), DISPATCH_REFUSED);
    match_do(*state, "alliance 1 2 ally vision\nselect 2");
    assert_int_equal(match_view(*state).selection.count, 1);
    match_do(*state, "alliance 1 2 ally");
    assert_int_equal(match_view(*state).selection.count, 0);
}

#define GAME_TEST(name) cmocka_unit_test_setup_teardown(name, open_game, close_game)

int main(void) {
    const struct CMUnitTest tests[] = {
        GAME_TEST(an_idle_unit_chases_kills_and_returns),
        GAME_TEST(a_holding_unit_fires_but_never_moves),
        GAME_TEST(a_move_ignores_enemies_and_an_attack_move_does_not),
        GAME_TEST(a_patrol_keeps_both_ends),
        GAME_TEST(a_right_click_attacks_an_enemy_and_follows_an_ally),
        GAME_TEST(either_side_loads_and_a_transport_unloads_at_a_point),
        GAME_TEST(fog_hides_an_enemy_from_snapshots_and_orders),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
