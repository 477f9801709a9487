/* The scripts of real maps, on the game's own catalogs. */
#include <string.h>

#include "sc2/natives/players.h"
#include "sc2/natives/script_fixture.h"
#include "sc2/sim/units.h"

enum {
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
        cmocka_unit_test(moving_to_the_beacon_scores),
        cmocka_unit_test(collected_shards_score_and_respawn),
    };
    return corpus_path("") ? cmocka_run_group_tests(tests, NULL, NULL) : TEST_SKIPPED;
}
