#include <math.h>

#include "sc2/server/match_fixture.h"

#define HEADER "type octile\nheight 5\nwidth 8\nmap\n"
#define QUERY "0\trooms.map\t8\t5\t0\t2\t5\t2\t5\n"

/* Two rooms with a door of one cell between them, and a strip that is walled off. */
static const char rooms[] = HEADER "...@..@.\n"
                                   "...@..@.\n"
                                   "......@.\n"
                                   "...@..@.\n"
                                   "...@..@.\n";

static const char *put_grid(const char *text) {
    return put_text(scratch_folder(), "rooms.map", text);
}

static run_result score(const char *scenario) {
    const char *folder = scratch_folder();
    put_text(folder, "rooms.map", rooms);
    return run_thaw(NULL, "path", "--scen", put_text(folder, "a.scen", scenario), "--json");
}

static double number_of(run_result result, const char *key) {
    const json_t *value = json_object_get(json_line(result.out, 0), key);
    assert_true(json_is_number(value));
    return json_number_value(value);
}

static void assert_fails(run_result result, int status, const char *message) {
    assert_int_equal(result.status, status);
    assert_contains(result.err, message);
}

static void a_path_lists_its_bends_from_start_to_goal(void **state) {
    (void)state;
    const char *map = put_grid(rooms);
    const run_result bent = run_thaw(NULL, "path", map, "1.5", "0.5", "5.5", "0.5", "--json");
    assert_int_equal(bent.status, 0);
    assert_contains(bent.out, "\"found\":true");
    assert_contains(bent.out, "\"points\":[[1.5,0.5],[2.5,2.5],[4.5,2.5],[5.5,0.5]]");
    assert_float_equal(number_of(bent, "length"), 2 + 2 * sqrt(5), 0.01);
    assert_string_equal(run_thaw(NULL, "path", map, "0.5", "2.5", "5.5", "2.5").out,
                        "found, length 5\n0.5 2.5\n5.5 2.5\n");
}

static void a_door_lets_through_only_what_fits(void **state) {
    (void)state;
    const char *map = put_grid(rooms);
    assert_int_equal(run_thaw(NULL, "path", map, "1", "1", "5", "1", "--radius=0.5").status, 0);
    assert_fails(run_thaw(NULL, "path", map, "1", "1", "5", "1", "--radius=0.6"), 1,
                 "the goal cannot be reached");
}

static void an_unreachable_goal_gives_the_nearest_place(void **state) {
    (void)state;
    const char *map = put_grid(rooms);
    const run_result near = run_thaw(NULL, "path", map, "1.5", "2.5", "7.5", "2.5", "--json");
    assert_fails(near, 1, "the goal cannot be reached");
    assert_contains(near.out, "\"found\":false");
    assert_float_equal(number_of(near, "length"), 4.5, 0.01);

    const run_result stuck = run_thaw(NULL, "path", map, "3.5", "0.5", "1", "1", "--json");
    assert_fails(stuck, 1, "the start is blocked");
    assert_contains(stuck.out, "\"points\":[]");
}

static void a_maps_walls_and_structures_are_both_in_the_way(void **state) {
    (void)state;
    map_fixture fixture = {.rows = {"....#...", "....#...", "........", "....#...", "....#..."}};
    const run_result open = run_thaw(NULL, "path", put_match_map(&fixture), "2", "1", "14", "1");
    assert_int_equal(open.status, 0);
    assert_contains(open.out, "\n7.5 4.5\n10.5 4.5\n14 1\n");

    fixture.objects = "<ObjectUnit Position='9,5,0' UnitType='Depot'/>";
    assert_fails(run_thaw(NULL, "path", put_match_map(&fixture), "2", "1", "14", "1"), 1,
                 "the goal cannot be reached");
}

static void a_scenario_is_scored_against_its_listed_lengths(void **state) {
    (void)state;
    const run_result all = score("version 1\n" QUERY "0\trooms.map\t8\t5\t0\t0\t0\t4\t8\n");
    assert_int_equal(all.status, 0);
    assert_contains(all.out, "\"queries\":2,\"found\":2,\"mean_length_ratio\":0.75,");
    assert_true(number_of(all, "us_per_query") >= 0);

    const run_result some = score("version 1\n" QUERY "0\trooms.map\t8\t5\t0\t0\t7\t0\t7\n");
    assert_int_equal(some.status, 1);
    assert_contains(some.out, "\"queries\":2,\"found\":1,\"mean_length_ratio\":1.0,");
}

static void files_saved_on_windows_give_the_same_answers(void **state) {
    (void)state;
    const char *saved = put_grid("\xEF\xBB\xBFType octile\r\nWIDTH 8\r\nHeight 5 \r\nMap\r\n\r\n"
                                 "...T..@.\r\n...t..@.\r\n..GS..O.\r\n...W..@.\r\n...@..@.");
    const run_result result = run_thaw(NULL, "path", saved, "1", "1", "5", "1");
    assert_int_equal(result.status, 0);
    assert_string_equal(result.out,
                        run_thaw(NULL, "path", put_grid(rooms), "1", "1", "5", "1").out);
    assert_contains(
        score("\xEF\xBB\xBFVersion 1\r\n\r\n0 my maps\\ROOMS.map 8 5 0 2 5 2 5\r\n").out,
        "\"queries\":1,\"found\":1,\"mean_length_ratio\":1.0,");
}

static void a_bad_grid_is_refused_with_its_line(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"hello\n", "rooms.map:1: a .map starts with"},
        {"type octile\nheight 0\n", "rooms.map:2: the height must be 1 to"},
        {"width 99999999999\n", "rooms.map:1: the width must be 1 to"},
        {"width 2049\n", "rooms.map:1: the width must be 1 to 2048"},
        {"height 1\nmap\n", "rooms.map:2: `height` and `width` must come before"},
        {HEADER "........\n\n...\n", "rooms.map:7: this row has 3 cells"},
        {HEADER "..?.....\n", "rooms.map:5: column 3 is neither"},
        {HEADER "........\n", "rooms.map:5: the map ends after 1 of its 5 rows"},
        {"height 1\nwidth 1\nmap\n.\n.\n", "rooms.map:5: there are more rows"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_fails(run_thaw(NULL, "path", put_grid(cases[i][0]), "0", "0", "1", "1"), 3,
                     cases[i][1]);
    }
}

static void a_bad_scenario_is_refused_with_its_line(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {QUERY, "a.scen:1: a .scen starts with"},
        {"version 1\n", "a.scen:1: there are no queries"},
        {"version 1\n" QUERY "0 rooms.map 8 5 0 2 5 2\n", "a.scen:3: a query has nine fields"},
        {"version 1\n0 rooms.map 8 5 0 2 5 2 5,5\n", "a.scen:2: a query has nine fields"},
        {"version 1\n0 rooms.map 5 8 0 2 4 2 4\n", "a.scen:2: the map is 8 by 5 cells"},
        {"version 1\n\n0 rooms.map 8 5 -1 2 5 2 5\n", "a.scen:3: the start is off the map"},
        {"version 1\n0 rooms.map 8 5 0 2 5 5 5\n", "a.scen:2: the goal is off the map"},
        {"version 1\n" QUERY "0 other.map 8 5 0 2 5 2 5\n", "a.scen:3: all queries must name"},
        {"version 1\n0 missing.map 8 5 0 2 5 2 5\n", "missing.map: "},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_fails(score(cases[i][0]), 3, cases[i][1]);
    }
}

static void wrong_arguments_are_named(void **state) {
    (void)state;
    const char *map = put_grid(rooms);
    assert_fails(run_thaw(NULL, "path", map, "1", "1"), 2, "give a map and two points");
    assert_fails(run_thaw(NULL, "path", map, "--scen", map), 2, "--scen takes no map");
    assert_fails(run_thaw(NULL, "path", map, "1", "1", "2", "nan"), 2, "\"nan\" is not a number");
    assert_fails(run_thaw(NULL, "path", map, "1", "1", "-1", "1"), 2, "-1, 1 is off the map");
    assert_fails(run_thaw(NULL, "path", map, "1", "1", "2", "2", "--radius=5"), 2, "0 to 4, not 5");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_path_lists_its_bends_from_start_to_goal),
        cmocka_unit_test(a_door_lets_through_only_what_fits),
        cmocka_unit_test(an_unreachable_goal_gives_the_nearest_place),
        cmocka_unit_test(a_maps_walls_and_structures_are_both_in_the_way),
        cmocka_unit_test(a_scenario_is_scored_against_its_listed_lengths),
        cmocka_unit_test(files_saved_on_windows_give_the_same_answers),
        cmocka_unit_test(a_bad_grid_is_refused_with_its_line),
        cmocka_unit_test(a_bad_scenario_is_refused_with_its_line),
        cmocka_unit_test(wrong_arguments_are_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
