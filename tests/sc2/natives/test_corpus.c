/* The scripts of real maps, on the game's own catalogs. */
#include <stdio.h>
#include <string.h>

#include "base/file.h"
#include "sc2/natives/players/players.h"
#include "sc2/natives/script_fixture.h"
#include "sc2/sim/units.h"

enum {
    SECONDS = 60,
    SHARDS = 20,
    CURRICULUM_SCORE = 20, /* a player property */
};

static test_match open_map(const char *file) {
    return match_open_scripted(corpus_path(test_format("maps/archives/%s", file)),
                               corpus_path("gamedata"));
}

static void step(test_match *game, uint32_t ticks) {
    for (thaw_error error; ticks > 0; ticks--) {
        assert_ok(server_step(game->server, &error), &error);
    }
}

static void count_runs(void *context, const char *name, uint32_t runs) {
    (void)name;
    *(uint32_t *)context += runs;
}

/* True if it ran with no error. */
static bool print_row(const char *file) {
    test_match game = open_map(file);
    step(&game, SECONDS * TICKS_PER_SECOND);
    json_t *summary = server_summary(game.server, LOCAL_PLAYER);
    const json_t *script = json_object_get(summary, "script");
    const json_t *errors = json_object_get(script, "errors");
    uint32_t runs = 0;
    if (server_mission(game.server)) {
        mission_list_triggers(server_mission(game.server), count_runs, &runs);
    }
    const bool is_clean = server_mission(game.server) && json_array_size(errors) == 0;
    printf("%-36s %6zu %6u %7zu %8zu %6zu %s\n", file,
           json_array_size(json_object_get(summary, "units")), runs,
           json_array_size(json_object_get(script, "unsupported")),
           json_array_size(json_object_get(script, "recorded")), json_array_size(errors),
           is_clean ? "" : table_cell(json_array_get(errors, 0), "message"));
    json_decref(summary);
    match_close(&game);
    return is_clean;
}

static void every_map_runs_a_minute_with_no_script_error(void **state) {
    (void)state;
    const text_list files = file_names_in(corpus_path("maps/archives"), test_memory());
    printf("%-36s %6s %6s %7s %8s %6s\n", "map", "units", "runs", "missing", "recorded", "errors");
    uint32_t failures = 0;
    for (uint32_t i = 0; i < files.count; i++) {
        if (!text_ends_nocase(files.items[i], ".SC2Map")) {
            continue;
        }
        /* FarmTD needs the co-op mods. */
        failures += !print_row(files.items[i]) && strcmp(files.items[i], "FarmTD.SC2Map") != 0;
    }
    assert_true(files.count > 0);
    assert_int_equal(failures, 0);
}

/* The first that lives, and how many do. */
static const sim_unit *find_type(const test_match *game, const char *type, uint32_t *count) {
    const simulation *sim = match_sim(game);
    const sim_unit *first = NULL;
    *count = 0;
    for (uint32_t i = sim->units.count; i-- > 0;) {
        const sim_unit *unit = &sim->units.items[i];
        if (!(unit->state & UNIT_DEAD) && strcmp(unit_type_of(sim, unit)->id, type) == 0) {
            first = unit;
            ++*count;
        }
    }
    assert_non_null(first);
    return first;
}

static void send_all_to(test_match *game, const sim_unit *goal) {
    const fixed2 at = unit_position(match_sim(game), goal);
    match_do(game, "select all\nsmartpoint %g %g", fixed_to_double(at.x), fixed_to_double(at.y));
}

static int32_t score(const test_match *game) {
    return player_property(mission_vm(server_mission(game->server)), LOCAL_PLAYER,
                           CURRICULUM_SCORE);
}

static void moving_to_the_beacon_scores(void **state) {
    (void)state;
    test_match game = open_map("MoveToBeacon.SC2Map");
    step(&game, 64);
    for (int32_t points = 0; points < 3; points++) {
        assert_int_equal(score(&game), points);
        uint32_t beacons;
        send_all_to(&game, find_type(&game, "Beacon_Terran", &beacons));
        for (int ticks = 0; score(&game) == points; ticks++) {
            assert_true(ticks < 20 * TICKS_PER_SECOND);
            step(&game, 1);
        }
    }
    assert_null(script_error(&game));
    match_close(&game);
}

static void collected_shards_score_and_respawn(void **state) {
    (void)state;
    test_match game = open_map("CollectMineralShards.SC2Map");
    uint32_t left;
    for (int turns = 0; score(&game) < SHARDS; turns++) {
        assert_true(turns < 110 * TICKS_PER_SECOND / 2);
        send_all_to(&game, find_type(&game, "NaturalMinerals", &left));
        assert_in_range(left, SHARDS - score(&game), SHARDS); /* one lingers for a moment */
        step(&game, 2);
    }
    match_do(&game, "order stop\nwait 32");
    find_type(&game, "NaturalMinerals", &left);
    assert_in_range(left, SHARDS / 2, SHARDS);
    assert_int_equal(left + score(&game), 2 * SHARDS);
    assert_null(script_error(&game));
    match_close(&game);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_map_runs_a_minute_with_no_script_error),
        cmocka_unit_test(moving_to_the_beacon_scores),
        cmocka_unit_test(collected_shards_score_and_respawn),
    };
    return corpus_path("") ? cmocka_run_group_tests(tests, NULL, NULL) : TEST_SKIPPED;
}
