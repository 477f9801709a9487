/* What snapshots tell a player beyond where units stand, and what they keep back. */
#include "sc2/server/match_fixture.h"
#include "sc2/server/range_fixture.h"

static test_match open_range(void) {
    return match_open(put_range_map(NULL), NULL);
}

static void step(test_match *game, uint32_t ticks) {
    while (ticks--) {
        assert_true(server_step(game->server, NULL));
    }
}

static const snapshot_happening *first_of(const snapshot *view, happening_kind kind) {
    for (uint32_t i = 0; i < view->happening_count; i++) {
        if (view->happenings[i].kind == kind) {
            return &view->happenings[i];
        }
    }
    return NULL;
}

static void nothing_is_logged_until_somebody_looks(void **state) {
    (void)state;
    test_match game = open_range();
    match_do(&game, "spawn Dummy 1 10 10");
    assert_int_equal(match_view(&game).happening_count, 0);
    match_do(&game, "spawn Dummy 1 12 10");
    const snapshot view = match_view(&game);
    assert_int_equal(first_of(&view, HAPPENING_BIRTH)->unit, 2);
    assert_int_equal(match_view(&game).happening_count, 0); /* each is told once */
    match_close(&game);
}

static void a_kill_is_told_although_snapshots_were_skipped(void **state) {
    (void)state;
    test_match game = open_range();
    match_do(&game, "spawn Archer 1 10 10\nspawn Dummy 2 15 10\nwait 4");
    assert_int_equal(match_view(&game).unit_count, 2);
    step(&game, 48);
    const snapshot view = match_view(&game);
    const snapshot_happening *death = first_of(&view, HAPPENING_DEATH);
    assert_non_null(death);
    assert_int_equal(death->unit, 2);
    assert_int_equal(death->other, 1);
    assert_string_equal(view.names[death->name], "Wound");
    assert_string_equal(view.names[death->detail], "Fire");
    match_close(&game);
}

static void a_missile_keeps_its_number_and_its_target_is_marked(void **state) {
    (void)state;
    test_match game = open_range();
    match_do(&game, "spawn Archer 1 10 10\nspawn Dummy 2 15 10");
    snapshot view = match_view(&game);
    for (int tick = 0; tick < 32 && !view.missile_count; tick++) {
        step(&game, 1);
        view = match_view(&game);
    }
    assert_int_equal(view.missile_count, 1);
    const snapshot_missile launched = view.missiles[0];
    assert_string_equal(view.names[launched.type], "Arrow");
    assert_int_equal(first_of(&view, HAPPENING_EFFECT)->amount, launched.id);
    assert_int_equal(view.units[0].target, 2);
    step(&game, 1);
    view = match_view(&game);
    assert_int_equal(view.missiles[0].id, launched.id);
    assert_true(view.missiles[0].position.x > launched.position.x);
    step(&game, 6);
    view = match_view(&game);
    assert_int_equal(view.mark_count, 1);
    assert_int_equal(view.marks[0].unit, 2);
    assert_string_equal(view.names[view.marks[0].name], "Scorched");
    match_close(&game);
}

static void a_fight_in_the_fog_tells_nothing(void **state) {
    (void)state;
    test_match game = open_range();
    match_do(&game, "spawn Dummy 1 60 60\nspawn Archer 2 10 10\nspawn Dummy 15 15 10");
    bool has_seen_death = false;
    for (int tick = 0; tick < 64; tick++) {
        const snapshot view = match_view(&game);
        assert_int_equal(view.happening_count + view.missile_count + view.mark_count, 0);
        const snapshot theirs = server_snapshot(game.server, 2);
        has_seen_death |= first_of(&theirs, HAPPENING_DEATH) != NULL;
        step(&game, 1);
    }
    assert_true(has_seen_death);
    match_close(&game);
}

static void anothers_upgrade_is_known_only_from_a_unit_that_shows_it(void **state) {
    (void)state;
    test_match game = open_range();
    match_do(&game, "spawn Dummy 1 10 10\nspawn Dummy 2 60 60\nupgrade 2 Plating\nwait 4");
    assert_int_equal(match_view(&game).mark_count, 0);
    match_do(&game, "spawn Dummy 2 12 10\nwait 4");
    const snapshot view = match_view(&game);
    assert_int_equal(view.mark_count, 1);
    assert_int_equal(view.marks[0].player, 2);
    assert_string_equal(view.names[view.marks[0].name], "Plating");
    match_close(&game);
}

/* The birth is logged only where somebody watches, and the trigger comes too late for it. */
static void triggers_hear_the_same_whoever_watches(void **state) {
    (void)state;
    const char *map = put_range_map(NULL);
    put_text(
        map, "MapScript.galaxy",
        "include \"TriggerLibs/NativeLib\"\nint births;\n"
        "bool Count(bool test, bool run) { births += 1; return true; }\n"
        "void InitMap() { Wait(1, c_timeGame); UnitCreate(1, \"Dummy\", 0, 1, Point(9, 9), 0);\n"
        "  TriggerAddEventUnitCreated(TriggerCreate(\"Count\"), null, null, null); }");
    test_match unwatched = match_open_scripted(map, NULL), watched = match_open_scripted(map, NULL);
    match_view(&watched);
    step(&unwatched, 32);
    step(&watched, 32);
    const snapshot view = match_view(&watched);
    assert_non_null(first_of(&view, HAPPENING_BIRTH));
    assert_int_equal(server_hash(watched.server), server_hash(unwatched.server));
    match_close(&unwatched);
    match_close(&watched);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(nothing_is_logged_until_somebody_looks),
        cmocka_unit_test(a_kill_is_told_although_snapshots_were_skipped),
        cmocka_unit_test(a_missile_keeps_its_number_and_its_target_is_marked),
        cmocka_unit_test(a_fight_in_the_fog_tells_nothing),
        cmocka_unit_test(anothers_upgrade_is_known_only_from_a_unit_that_shows_it),
        cmocka_unit_test(triggers_hear_the_same_whoever_watches),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
