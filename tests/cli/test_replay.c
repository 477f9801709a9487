#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "sc2/server/match_fixture.h"

#define GAME "spawn Walker 1 4 4\nselect 1\nsmartpoint 12 4\nwait 20\n"

static const char *flat_map(void) {
    return put_match_map(&(map_fixture){0});
}

static const char *new_file(void) {
    return test_format("%s/a.replay", scratch_folder());
}

static const char *record(const char *map) {
    const char *file = new_file();
    assert_int_equal(run_thaw(GAME, "run", map, "--exec", "-", "--record", file).status, 0);
    return file;
}

static void a_replay_prints_what_its_run_did(void **state) {
    (void)state;
    const char *file = new_file();
    const run_result ran =
        run_thaw("select all\nsmartpoint 40 40\nsmart 9999\n", "run", "--exec", "-", "--seed", "5",
                 "--ticks", "200", "--record", file, "--json");
    const run_result again = run_thaw(NULL, "replay", file, "--json");
    assert_int_equal(again.status, 0);
    json_t *summary = json_line(again.out, 0);
    const json_t *facts = json_object_get(summary, "replay");
    assert_string_equal(table_cell(facts, "hash"), table_cell(summary, "hash"));
    assert_true(json_is_true(json_object_get(facts, "complete")));
    assert_true(json_is_null(json_object_get(facts, "diverged_at")));
    assert_string_equal(table_cell(summary, "file"), file);
    json_object_del(summary, "replay");
    json_object_del(summary, "file");
    assert_true(json_equal(summary, json_line(ran.out, 0)));
}

static void each_file_gets_its_verdict(void **state) {
    (void)state;
    const char *good = record(flat_map());
    char *text = arena_text(test_memory(), (const char *)get_bytes(good).data);
    strstr(text, "smartpoint 12 4")[strlen("smartpoint 1")] = '3';
    const char *bad = put_text(scratch_folder(), "bad.replay", text);
    const run_result both = run_thaw(NULL, "replay", bad, good);
    assert_int_equal(both.status, 1);
    assert_contains(both.out, test_format("diverged at tick 1\n%s: tick 20, ", good));
    assert_contains(both.out, "as recorded");
    assert_contains(both.err, "bad.replay: error: the game first diverges at tick 1:");
    assert_int_equal(run_thaw(NULL, "replay", new_file()).status, 3);
    const char *theirs = put_mpq(scratch_folder(), "a.SC2Replay",
                                 &(mpq_member){"replay.details", test_bytes("a")}, 1);
    assert_contains(run_thaw(NULL, "replay", theirs).err, "StarCraft II's own replays");
}

static void a_moved_map_is_found_beside_the_replay_or_named(void **state) {
    (void)state;
    const char *map = flat_map(), *file = record(map);
    const char *moved = test_format("%s/Moved", scratch_folder());
    assert_int_equal(rename(map, moved), 0);
    const run_result lost = run_thaw(NULL, "replay", file);
    assert_int_equal(lost.status, 3);
    assert_contains(lost.err, "name the map with --map");
    const run_result named = run_thaw(NULL, "replay", file, "--map", moved);
    assert_contains(named.out, "as recorded");
    assert_null(strstr(named.err, "replay-other"));
    const char *beside =
        test_format("%.*s%s", (int)(strrchr(file, '/') - file), file, strrchr(map, '/'));
    assert_int_equal(rename(moved, beside), 0);
    assert_contains(run_thaw(NULL, "replay", file).out, "as recorded");
}

static void a_game_that_does_not_start_spares_the_earlier_file(void **state) {
    (void)state;
    const char *file = put_text(scratch_folder(), "a.replay", "precious");
    assert_int_equal(run_thaw(NULL, "run", new_file(), "--record", file).status, 3);
    assert_int_equal(
        run_thaw("wait 1\nnonsense", "run", flat_map(), "--exec", "-", "--record", file).status, 3);
    assert_string_equal(get_bytes(file).data, "precious");
    assert_int_equal(run_thaw(NULL, "run", flat_map(), "--record", file).status, 0);
    assert_contains(run_thaw(NULL, "replay", file).out, "tick 0, ");
}

static void a_file_that_cannot_be_written_is_an_error(void **state) {
    (void)state;
    const char *map = flat_map();
    const char *paths[] = {"/dev/full", scratch_folder(), test_format("%s/b", new_file()), ""};
    for (size_t i = 0; i < COUNT_OF(paths); i++) {
        assert_int_equal(run_thaw(NULL, "run", map, "--record", paths[i]).status, 3);
    }
    const char *file = new_file();
    const run_result full = run_program(
        NULL, (const char *const[]){"/bin/sh", "-c", "trap '' XFSZ; ulimit -f 2; exec \"$@\"", "sh",
                                    build_path("thaw"), "run", map, "--ticks", "500", "--record",
                                    file, NULL});
    assert_int_equal(full.status, 3);
    assert_contains(full.err, "a.replay: cannot write");
    const run_result rest = run_thaw(NULL, "replay", file);
    assert_int_equal(rest.status, 0);
    assert_contains(rest.err, "[replay-cut-short]");
}

static void a_killed_game_plays_up_to_its_last_whole_tick(void **state) {
    (void)state;
    const char *map = flat_map(), *file = new_file(), *thaw = build_path("thaw");
    const char *commands = put_text(scratch_folder(), "a.txt", GAME "wait 10000000\n");
    const pid_t child = fork();
    assert_true(child >= 0);
    if (child == 0) {
        execl(thaw, thaw, "run", map, "--exec", commands, "--record", file, (char *)NULL);
        _exit(127);
    }
    int status = 0;
    for (struct stat so_far; stat(file, &so_far) != 0 || so_far.st_size < 2000; usleep(500)) {
        assert_int_equal(waitpid(child, &status, WNOHANG), 0);
    }
    assert_int_equal(kill(child, SIGKILL), 0);
    assert_int_equal(waitpid(child, &status, 0), child);
    assert_true(WIFSIGNALED(status));

    const run_result rest = run_thaw(NULL, "replay", file, "--json");
    assert_int_equal(rest.status, 0);
    const json_t *summary = json_line(rest.out, 0);
    const json_int_t tick = json_integer_value(json_object_get(summary, "tick"));
    assert_true(tick > 20);
    assert_true(json_is_false(json_object_get(json_object_get(summary, "replay"), "complete")));
    const run_result whole =
        run_thaw(NULL, "run", map, "--exec", commands, "--ticks", test_format("%d", (int)tick));
    assert_contains(whole.out, table_cell(summary, "hash"));
}

/* Snapshots, cards and actors must leave the game as it is. */
static void a_drawn_game_and_a_shown_replay_agree_with_the_headless_one(void **state) {
    (void)state;
    const char *file = new_file();
    const run_result played =
        run_thaw("select all\nwait 2\nsmartpoint 40 40\nwait 20\nspawn Marine 1 20 20\nwait 2\n",
                 "play", "--hidden", "--size", "64x64", "--exec", "-", "--record", file, "--json");
    assert_int_equal(played.status, 0);
    const char *hash = table_cell(json_line(played.out, 0), "hash");
    assert_contains(run_thaw(NULL, "replay", file).out, test_format("%s, as recorded", hash));
    const run_result shown = run_thaw(NULL, "replay", file, "--show", "--player", "2", "--hidden",
                                      "--size", "64x64", "--json");
    assert_int_equal(shown.status, 0);
    assert_string_equal(table_cell(json_line(shown.out, 0), "hash"), hash);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_replay_prints_what_its_run_did),
        cmocka_unit_test(each_file_gets_its_verdict),
        cmocka_unit_test(a_moved_map_is_found_beside_the_replay_or_named),
        cmocka_unit_test(a_game_that_does_not_start_spares_the_earlier_file),
        cmocka_unit_test(a_file_that_cannot_be_written_is_an_error),
        cmocka_unit_test(a_killed_game_plays_up_to_its_last_whole_tick),
        cmocka_unit_test(a_drawn_game_and_a_shown_replay_agree_with_the_headless_one),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
