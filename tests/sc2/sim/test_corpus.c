/* Marches between the start locations of real ladder maps. */
#include <stdlib.h>
#include <string.h>

#include "sc2/server/match_fixture.h"

static void spawn_at(test_match *game, const json_t *start, const char *type, uint32_t count) {
    match_do(game, "spawn %s 1 %s %s %u", type, table_cell(start, "x"), table_cell(start, "y"),
             count);
}

static void assert_all_arrive(test_match *game, const json_t *start, uint32_t count,
                              double within) {
    const double x = strtod(table_cell(start, "x"), NULL), y = strtod(table_cell(start, "y"), NULL);
    match_do(game, "select all\nsmartpoint %g %g", x, y);
    match_settle(game, 3000);
    const unit_ids army = match_view(game).selection;
    assert_int_equal(army.count, count);
    for (uint32_t i = 0; i < count; i++) {
        const double distance = match_distance(game, army.items[i], x, y);
        if (distance > within) {
            fail_msg("%s: unit %u stopped %g away", table_cell(start, "map"), army.items[i],
                     distance);
        }
    }
}

static void march(const char *data, const json_t *from, const json_t *to) {
    const char *map = corpus_path(test_format("maps/archives/%s.SC2Map", table_cell(to, "map")));
    test_match game = match_open(map, data);
    spawn_at(&game, from, "Marine", 12);
    assert_all_arrive(&game, to, 12, 2.5);
    if (data) {
        spawn_at(&game, from, "Roach", 1);
        spawn_at(&game, from, "SiegeTank", 1);
        spawn_at(&game, from, "Thor", 1);
        assert_all_arrive(&game, to, 15, 5);
    }
    match_close(&game);
}

static void march_on_every_map(const char *data) {
    const json_t *starts = read_table(corpus_path("maps/truth/starts.tsv")), *own = NULL;
    int marches = 0;
    for (size_t i = 0; i < json_array_size(starts); i++) {
        const json_t *row = json_array_get(starts, i);
        if (strcmp(table_cell(row, "start"), "own") == 0) {
            own = row;
        } else {
            march(data, own, row);
            marches++;
        }
    }
    assert_true(marches >= 15);
}

static void twelve_marines_arrive_with_the_builtin_data(void **state) {
    (void)state;
    march_on_every_map(NULL);
}

static void marines_and_the_widest_units_arrive_with_the_games_data(void **state) {
    (void)state;
    march_on_every_map(corpus_path("gamedata"));
}

int main(void) {
    if (!corpus_path("maps")) {
        return TEST_SKIPPED;
    }
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(twelve_marines_arrive_with_the_builtin_data),
        cmocka_unit_test(marines_and_the_widest_units_arrive_with_the_games_data),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
