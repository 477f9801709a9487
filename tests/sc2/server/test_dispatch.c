#include "sc2/server/match_fixture.h"

static int open_game(void **state) {
    test_match *game = ARENA_NEW(test_memory(), test_match, 1);
    *game = MATCH_ON(.objects = "<ObjectUnit Position='4,4,0' UnitType='Walker' Player='1'/>"
                                "<ObjectUnit Position='6,4,0' UnitType='Walker' Player='1'/>"
                                "<ObjectUnit Position='8,4,0' UnitType='Walker' Player='2'/>"
                                "<ObjectUnit Position='12,4,0' UnitType='Depot' Player='1'/>"
                                "<ObjectUnit Position='16,4,0' UnitType='Statue' Player='1'/>"
                                "<ObjectUnit Position='18,4,0' UnitType='Walker' Player='1'>"
                                "  <Flag Index='UnitHidden' Value='1'/></ObjectUnit>"
                                "<ObjectUnit Position='20,4,0' UnitType='Drudge' Player='1'/>");
    *state = game;
    return 0;
}

static int close_game(void **state) {
    match_close(*state);
    return 0;
}

static void assert_selects(test_match *game, const char *lines, const char *expected) {
    match_do(game, "%s", lines);
    const unit_ids selection = match_view(game).selection;
    const char *ids = "";
    for (uint32_t i = 0; i < selection.count; i++) {
        ids = test_format("%s%s%u", ids, i ? " " : "", selection.items[i]);
    }
    assert_string_equal(ids, expected);
}

static game_event only_event(test_match *game) {
    const game_events events = server_take_events(game->server, LOCAL_PLAYER);
    assert_int_equal(events.count, 1);
    return events.items[0];
}

static bool is_moving(test_match *game, unit_id id) {
    return match_unit(game, id).flags & SNAPSHOT_MOVING;
}

static void select_replaces_and_accepts_only_visible_selectable_units(void **state) {
    assert_selects(*state, "select 2 1 2", "1 2");
    assert_selects(*state, "select 3", "3");
    assert_selects(*state, "select 4 5 6 99 65537", "4");
    assert_selects(*state, "select 5", "");
    assert_selects(*state, "select all", "1 2 4 7");
    assert_selects(*state, "select 0", "");
    assert_int_equal(match_view(*state).unit_count, 6);
}

static void groups_are_set_added_to_and_recalled(void **state) {
    assert_selects(*state, "select 2\ngroup set 3\nselect 1\ngroup recall 3", "2");
    assert_selects(*state, "select 1 2\ngroup add 3\nselect 4\ngroup recall 3", "1 2");
    assert_selects(*state, "group recall 4", "");
}

static void the_order_after_a_selection_goes_to_those_who_can_take_it(void **state) {
    test_match *game = *state;
    match_do(game, "select 2 3 4 7\nsmartpoint 10 20");
    const game_event event = only_event(game);
    assert_int_equal(event.kind, EVENT_ORDER_CONFIRMED);
    assert_int_equal(event.unit, 2);
    assert_int_equal(event.target.point.y, fixed_from_int(20));
    assert_true(is_moving(game, 2));
    assert_false(is_moving(game, 1) || is_moving(game, 3) || is_moving(game, 4) ||
                 is_moving(game, 7));
    assert_int_equal(server_take_events(game->server, LOCAL_PLAYER).count, 0);
    assert_int_equal(server_take_events(game->server, 2).count, 0);
}

static void a_refused_order_gives_its_reason_and_changes_nothing(void **state) {
    test_match *game = *state;
    const uint64_t hash = server_hash(game->server);
    const char *cases[][3] = {
        {"select 0", "smartpoint 9 9", "nothing is selected"},
        {"select 3", "smartpoint 9 9", "unit 3 (Walker) belongs to another player"},
        {"select 3", "order stop", "belongs to another player"},
        {"select 4", "order move 9 9", "unit 4 (Depot) has no such command"},
        {"select 4", "smartpoint 9 9", "unit 4 (Depot) cannot move"},
        {"select 7", "smart 1", "takes no commands"},
        {"select 1", "smart 1", "is the target itself"},
        {"select 1", "smart 6", "no unit 6 in sight"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        match_do(game, "%s", cases[i][0]);
        assert_int_equal(match_try(game, cases[i][1], NULL), DISPATCH_REFUSED);
        const game_event event = only_event(game);
        assert_int_equal(event.kind, EVENT_ORDER_REFUSED);
        assert_contains(event.text, cases[i][2]);
        assert_true(server_hash(game->server) == hash);
    }
    match_do(game, "smartpoint 9 9");
    assert_true(server_hash(game->server) != hash);
}

static void a_queue_has_an_end(void **state) {
    match_do(*state, "select 1");
    for (int i = 0; i < 256; i++) {
        match_do(*state, "smartpoint 9 9 queue");
    }
    assert_int_equal(match_try(*state, "smartpoint 9 9 queue", NULL), DISPATCH_REFUSED);
    match_do(*state, "smartpoint 9 9");
}

static void another_player_commands_its_own_units_and_may_not_spawn(void **state) {
    test_match *game = *state;
    const order_target there = {TARGET_POINT, {fixed_from_int(9), fixed_from_int(9)}};
    const game_command all = {COMMAND_SELECT_ALL}, move = {COMMAND_SMART, .target = there};
    const game_command spawn = {COMMAND_SPAWN, .target = there, .name = "Walker", .count = 1};
    assert_int_equal(server_dispatch(game->server, 2, &all, NULL), DISPATCH_DONE);
    assert_int_equal(server_dispatch(game->server, 2, &move, NULL), DISPATCH_DONE);
    assert_true(is_moving(game, 3));
    assert_int_equal(match_view(game).selection.count, 0);
    assert_int_equal(server_dispatch(game->server, 2, &spawn, NULL), DISPATCH_FAILED);
    assert_int_equal(server_dispatch(game->server, LOCAL_PLAYER, &spawn, NULL), DISPATCH_DONE);
}

static void the_host_alone_acts_as_another_player(void **state) {
    test_match *game = *state;
    match_do(game, "as 2 select all\nas 2 smartpoint 9 9");
    assert_true(is_moving(game, 3));
    assert_int_equal(only_event(game).unit, 3);
    const game_command borrowed = {COMMAND_SELECT_ALL, .player = 1, .acts_as = true};
    assert_int_equal(server_dispatch(game->server, 2, &borrowed, NULL), DISPATCH_FAILED);
}

static void a_paused_unit_takes_no_order_and_keeps_those_it_has(void **state) {
    test_match *game = *state;
    match_do(game, "select 1\nsmartpoint 4 9\npause 1\nwait 8");
    only_event(game);
    const char *lines[] = {"smartpoint 9 9", "smart 2", "order move 9 9"};
    for (size_t i = 0; i < COUNT_OF(lines); i++) {
        assert_int_equal(match_try(game, lines[i], NULL), DISPATCH_REFUSED);
        assert_int_equal(only_event(game).kind, EVENT_ORDER_REFUSED);
    }
    assert_true(match_distance(game, 1, 4, 4) == 0);
    match_do(game, "unpause 1\nwait 60");
    assert_true(match_distance(game, 1, 4, 9) < 0.1);
}

#define GAME_TEST(name) cmocka_unit_test_setup_teardown(name, open_game, close_game)

int main(void) {
    const struct CMUnitTest tests[] = {
        GAME_TEST(select_replaces_and_accepts_only_visible_selectable_units),
        GAME_TEST(groups_are_set_added_to_and_recalled),
        GAME_TEST(the_order_after_a_selection_goes_to_those_who_can_take_it),
        GAME_TEST(a_refused_order_gives_its_reason_and_changes_nothing),
        GAME_TEST(a_queue_has_an_end),
        GAME_TEST(another_player_commands_its_own_units_and_may_not_spawn),
        GAME_TEST(the_host_alone_acts_as_another_player),
        GAME_TEST(a_paused_unit_takes_no_order_and_keeps_those_it_has),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
