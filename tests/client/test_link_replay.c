#include "client/link/replay.h"
#include "sc2/server/match_fixture.h"
#include "thaw/world.h"

typedef struct seen {
    uint32_t tick, selected, events;
} seen;

static bool take(void *context, const snapshot *latest, game_events events,
                 thaw_error *error UNUSED) {
    *(seen *)context = (seen){latest->tick, latest->selection.count, events.count};
    return true;
}

static game_link *open_link(player_id player) {
    const char *map = put_match_map(&(map_fixture){0});
    const thaw_world_desc desc = {sizeof desc, map,
                                  .record = test_format("%s/a.replay", scratch_folder())};
    thaw_error error;
    thaw_world *world = thaw_world_open(&desc, &error);
    assert_ok(world && thaw_world_execute(world, "spawn Walker 1 4 4\nselect 1\nwait 64", &error),
              &error);
    thaw_world_free(world);
    game_link *link =
        link_replay_open(desc.record, &(thaw_data_desc){sizeof(thaw_data_desc)}, player, &error);
    assert_ok(link, &error);
    return link;
}

static seen pass(game_link *link, float seconds, seen last) {
    float game_seconds = 0;
    assert_true(
        link->kind->advance(link, seconds, (link_listener){take, &last}, &game_seconds, NULL));
    return last;
}

static void a_replay_pauses_hurries_and_ends(void **state) {
    (void)state;
    game_link *link = open_link(LOCAL_PLAYER);
    seen now = pass(link, 1, (seen){0});
    assert_int_equal(now.tick, 16);
    link->kind->change_pace(link, 0);
    assert_int_equal(pass(link, 1, now).tick, 16);
    assert_string_equal(link->status, "Replay 0:01 / 0:04 - Paused");
    link->kind->change_pace(link, 0);
    link->kind->change_pace(link, 2);
    now = pass(link, 1, now);
    assert_int_equal(now.tick, 48);
    assert_false(link->has_ended);
    assert_int_equal(pass(link, 9, now).tick, 64);
    assert_true(link->has_ended);
    link->kind->close(link);
}

static void the_watcher_sees_a_players_selection_and_cannot_change_it(void **state) {
    (void)state;
    game_link *link = open_link(LOCAL_PLAYER), *other = open_link(2);
    seen now = {0};
    assert_true(
        link->kind->send(link, &(game_command){COMMAND_SELECT}, (link_listener){take, &now}, NULL));
    assert_int_equal(now.events, 1);
    assert_int_equal(pass(link, 1, now).selected, 1);
    assert_int_equal(pass(other, 1, now).selected, 0);
    link->kind->close(link);
    other->kind->close(other);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_replay_pauses_hurries_and_ends),
        cmocka_unit_test(the_watcher_sees_a_players_selection_and_cannot_change_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
