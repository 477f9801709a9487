#include "sc2/server/match_fixture.h"

static void placed_units_keep_what_the_author_gave_them(void **state) {
    (void)state;
    test_match game =
        MATCH_ON(.objects = "<ObjectUnit Position='3,3,0' UnitType='Walker'>"
                            "  <Flag Index='UnitNoCreate' Value='1'/></ObjectUnit>"
                            "<ObjectUnit Position='5.25,6.5,0' Rotation='3.1416' UnitType='Walker' "
                            "  Player='2'/>"
                            "<ObjectUnit Position='9,9,0' UnitType='Flyer'/>");
    const snapshot view = match_view(&game);
    assert_int_equal(view.unit_count, 2);
    const snapshot_unit walker = view.units[0], flyer = view.units[1];
    assert_int_equal(walker.id, 1);
    assert_int_equal(walker.object, 1);
    assert_int_equal(walker.owner, 2);
    assert_string_equal(view.type_ids[walker.type], "Walker");
    assert_float_equal(match_distance(&game, 1, 5.25, 6.5), 0, 0);
    assert_float_equal(fixed_to_double(walker.facing), 90, 0.02);
    assert_int_equal(walker.life, fixed_from_int(30));
    assert_int_equal(walker.life_max, fixed_from_int(40));
    assert_int_equal(flyer.facing, DEGREES(270));
    assert_int_equal(flyer.height, fixed_from_int(3));
    assert_int_equal(flyer.flags, SNAPSHOT_SELECTABLE | SNAPSHOT_FLYING);
    match_close(&game);
}

static void an_unknown_type_is_visible_inert_and_reported_once(void **state) {
    (void)state;
    test_match game =
        MATCH_ON(.objects = "<ObjectUnit Position='5,5,0' UnitType='Zorp' Player='1'/>"
                            "<ObjectUnit Position='9,5,0' UnitType='Zorp'/>");
    assert_int_equal(match_count_findings(&game, "unknown-unit-type"), 1);
    assert_true(match_unit(&game, 2).flags & SNAPSHOT_UNKNOWN_TYPE);
    match_do(&game, "select 1");
    assert_int_equal(match_try(&game, "smartpoint 9 9", NULL), DISPATCH_REFUSED);
    assert_int_equal(match_try(&game, "spawn Zorp 1 9 9", NULL), DISPATCH_FAILED);
    match_close(&game);
}

static void a_unit_placed_in_a_footprint_steps_out_of_it(void **state) {
    (void)state;
    test_match game = MATCH_ON(.objects = "<ObjectUnit Position='8.5,8,0' UnitType='Walker'/>"
                                          "<ObjectUnit Position='8,8,0' UnitType='Depot'/>");
    assert_float_equal(match_distance(&game, 1, 9.375, 8), 0, 0.13);
    match_close(&game);
}

static void spawned_units_spread_out_on_one_side_of_a_wall(void **state) {
    (void)state;
    test_match game =
        MATCH_ON(.rows = {"....#...", "....#...", "....#...", "....#...", "....#..."});
    match_do(&game, "spawn Walker 1 8.2 5 30\nwait 1");
    assert_float_equal(match_distance(&game, 1, 7.625, 5), 0, 0.25);
    const snapshot view = match_view(&game);
    assert_int_equal(view.unit_count, 30);
    for (uint32_t i = 0; i < 30; i++) {
        assert_true(view.units[i].position.x < fixed_from_int(8));
        for (uint32_t j = 0; j < i; j++) {
            assert_true(fixed2_distance(view.units[i].position, view.units[j].position) >=
                        2 * view.units[i].radius);
        }
    }
    match_close(&game);
}

static void a_spawned_structure_snaps_to_cells_that_nobody_stands_on(void **state) {
    (void)state;
    test_match game = MATCH_ON(0);
    match_do(&game, "spawn Depot 1 8.3 7.8\nspawn Walker 1 20.5 20.5\nspawn Depot 1 20 20");
    assert_float_equal(match_distance(&game, 1, 8, 8), 0, 0);
    assert_float_equal(match_distance(&game, 3, 20, 20), 1, 0);
    match_do(&game, "select 2\nsmartpoint 28 28");
    match_close(&game);
}

static void a_spawn_that_cannot_be_made_says_why(void **state) {
    (void)state;
    test_match game = MATCH_ON(.width = 8, .height = 8);
    const char *cases[][2] = {
        {"spawn Walkr 1 4 4", "no catalog has the unit type \"Walkr\""},
        {"spawn Walker 1 4 8", "(4, 8) is off the map, which is 8 by 8"},
        {"spawn Depot 1 4 4 99", "free ground for only"},
        {"spawn Flyer 1 4 4 65536", "at most 65536 units"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        thaw_error error;
        assert_int_equal(match_try(&game, cases[i][0], &error), DISPATCH_FAILED);
        assert_contains(error.message, cases[i][1]);
    }
    match_close(&game);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(placed_units_keep_what_the_author_gave_them),
        cmocka_unit_test(an_unknown_type_is_visible_inert_and_reported_once),
        cmocka_unit_test(a_unit_placed_in_a_footprint_steps_out_of_it),
        cmocka_unit_test(spawned_units_spread_out_on_one_side_of_a_wall),
        cmocka_unit_test(a_spawned_structure_snaps_to_cells_that_nobody_stands_on),
        cmocka_unit_test(a_spawn_that_cannot_be_made_says_why),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
