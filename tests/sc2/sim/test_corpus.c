/* Marches between the start locations of real ladder maps. */
#include <limits.h>
#include <stdlib.h>
#include <string.h>

#include "sc2/server/match_fixture.h"

enum {
    ARMY = 200,
    ARMY_RADIUS = 14,    /* packed close it has 9, and minerals take up some of the ground */
    JOSTLED_RADIUS = 20, /* the first to arrive are shouldered aside by the army that leaves */
    MOST_TICKS = 4500,
};

static void spawn_at(test_match *game, const json_t *start, const char *type, uint32_t count) {
    match_do(game, "spawn %s 1 %s %s %u", type, table_cell(start, "x"), table_cell(start, "y"),
             count);
}

static void send_to(test_match *game, const json_t *start) {
    match_do(game, "smartpoint %s %s", table_cell(start, "x"), table_cell(start, "y"));
}

static double distance_to(test_match *game, unit_id id, const json_t *start) {
    return match_distance(game, id, strtod(table_cell(start, "x"), NULL),
                          strtod(table_cell(start, "y"), NULL));
}

static void assert_arrived(test_match *game, unit_ids units, const json_t *start, double within) {
    for (uint32_t i = 0; i < units.count; i++) {
        const double distance = distance_to(game, units.items[i], start);
        if (distance > within) {
            fail_msg("%s: unit %u stopped %g away", table_cell(start, "map"), units.items[i],
                     distance);
        }
    }
}

static test_match open_map(const json_t *start, const char *data) {
    return match_open(corpus_path(test_format("maps/archives/%s.SC2Map", table_cell(start, "map"))),
                      data);
}

static void march_marines(const json_t *from, const json_t *to) {
    test_match game = open_map(to, NULL);
    spawn_at(&game, from, "Marine", 12);
    match_do(&game, "select all");
    send_to(&game, to);
    const unit_ids squad = match_view(&game).selection;
    assert_int_equal(squad.count, 12);
    match_settle(&game, 3000);
    assert_arrived(&game, squad, to, 2.5);
    match_close(&game);
}

/* Makes the army's units, which are the newest, and sends them off. */
static unit_ids send_army(test_match *game, const json_t *from, const json_t *to) {
    static const struct {
        const char *type;
        uint32_t count;
    } ranks[] = {{"Thor", 8},    {"SiegeTank", 12}, {"Stalker", 20}, {"Roach", 30},
                 {"Zealot", 30}, {"Marine", 50},    {"Zergling", 50}};
    for (size_t i = 0; i < COUNT_OF(ranks); i++) {
        spawn_at(game, from, ranks[i].type, ranks[i].count);
    }
    const snapshot view = match_view(game);
    unit_id *ids = ARENA_NEW(test_memory(), unit_id, ARMY);
    for (uint32_t i = 0; i < ARMY; i++) {
        ids[i] = view.units[view.unit_count - ARMY + i].id;
    }
    const game_command request = {COMMAND_SELECT, {ids, ARMY}};
    assert_int_equal(server_dispatch(game->server, LOCAL_PLAYER, &request, NULL), DISPATCH_DONE);
    assert_int_equal(match_view(game).selection.count, ARMY);
    send_to(game, to);
    return (unit_ids){ids, ARMY};
}

static void march_army(const json_t *from, const json_t *to) {
    test_match game = open_map(to, corpus_path("gamedata"));
    const unit_ids army = send_army(&game, from, to);
    match_settle(&game, MOST_TICKS);
    assert_arrived(&game, army, to, ARMY_RADIUS);
    match_close(&game);
}

/* One sets off from the main base just as the other's front comes up to its only ramp. */
static void cross_armies(const json_t *home, const json_t *away) {
    test_match game = open_map(away, corpus_path("gamedata"));
    const unit_ids coming = send_army(&game, away, home);
    const unit_id zergling = coming.items[ARMY - 1];
    while (distance_to(&game, zergling, home) > 40) {
        match_do(&game, "wait 16");
        assert_true(match_view(&game).tick < MOST_TICKS);
    }
    const unit_ids going = send_army(&game, home, away);
    match_settle(&game, MOST_TICKS);
    assert_arrived(&game, coming, home, JOSTLED_RADIUS);
    assert_arrived(&game, going, away, JOSTLED_RADIUS);
    match_close(&game);
}

/* From each map's own start to the first other one. Returns how many maps that was. */
static int on_maps(void (*march)(const json_t *from, const json_t *to), int most) {
    const json_t *starts = read_table(corpus_path("maps/truth/starts.tsv"));
    int maps = 0;
    for (size_t i = 0; i + 1 < json_array_size(starts) && maps < most; i++) {
        const json_t *row = json_array_get(starts, i);
        if (strcmp(table_cell(row, "start"), "own") == 0) {
            march(row, json_array_get(starts, i + 1));
            maps++;
        }
    }
    return maps;
}

static void twelve_marines_arrive_with_the_builtin_data(void **state) {
    (void)state;
    assert_true(on_maps(march_marines, INT_MAX) >= 10);
}

static void a_mixed_army_arrives_on_every_map(void **state) {
    (void)state;
    assert_true(on_maps(march_army, INT_MAX) >= 10);
}

static void two_armies_pass_each_other_on_a_ramp(void **state) {
    (void)state;
    assert_int_equal(on_maps(cross_armies, 3), 3);
}

int main(void) {
    if (!corpus_path("maps")) {
        return TEST_SKIPPED;
    }
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(twelve_marines_arrive_with_the_builtin_data),
        cmocka_unit_test(a_mixed_army_arrives_on_every_map),
        cmocka_unit_test(two_armies_pass_each_other_on_a_ramp),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
