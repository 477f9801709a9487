/* `thaw serve` and `thaw run --connect`, as their users run them. */
#include <signal.h>
#include <stdlib.h>
#include <string.h>

#include "net/relay.h"
#include "sc2/server/serve_fixture.h"

#define PASSWORD "a-word-of-our-own"

static const char *text_at(const json_t *summary, const char *key) {
    const char *text = json_string_value(json_object_get(summary, key));
    assert_non_null(text);
    return text;
}

static json_t *summary_of(run_result result) {
    if (result.status != 0) {
        fail_msg("status %d:\n%s", result.status, result.err);
    }
    return json_line(result.out, 0);
}

static int count_units(const json_t *summary, int owner) {
    const json_t *units = json_object_get(summary, "units");
    int count = 0;
    for (size_t i = 0; i < json_array_size(units); i++) {
        count += json_integer_value(json_object_get(json_array_get(units, i), "owner")) == owner;
    }
    return count;
}

/* Returns how many views the client decoded; each must be one that the server made for it. */
static int count_equal_views(const char *client_log, const char *server_log) {
    int count = 0;
    for (const char *at = client_log; (at = strstr(at, "view of player")); at++, count++) {
        assert_contains(server_log, test_format("%.*s", (int)strcspn(at, "\n") + 1, at));
    }
    return count;
}

static void check_relay(relay *line) {
    assert_in_range(line->dropped, 1, line->kept.count / 4);
    for (uint32_t i = 0; i < line->kept.count; i++) {
        const bytes datagram = line->kept.items[i].contents;
        assert_null(memmem(datagram.data, datagram.size, PASSWORD, strlen(PASSWORD)));
    }
    relay_close(line);
}

static void two_clients_finish_a_match_through_loss_and_delay(UNUSED void **state) {
    const char *map = put_duel_map(8), *replay = test_format("%s/duel", scratch_folder());
    const test_server server =
        start_server(map, "--players", "2", "--speed", "4", "--ticks", "2000", "--record", replay,
                     "--password", PASSWORD, "--trace", "views", "--json");
    const char *const orders[] = {"select all\norder attack 30 30\nwait 2000\n",
                                  "wait 20\nselect all\norder attack 10 10\nwait 2000\n"};
    relay lines[2];
    process clients[2];
    for (int i = 0; i < 2; i++) {
        lines[i] = relay_open(server.address, 10, 0.1, (uint64_t)i + 1);
        clients[i] = start_client(orders[i], map, lines[i].address, "--player", i ? "2" : "1",
                                  "--password", PASSWORD, "--trace", "views", "--json");
    }
    while (is_running(clients[0]) || is_running(clients[1])) {
        relay_pump(&lines[0]);
        relay_pump(&lines[1]);
    }
    const run_result results[] = {finish_program(clients[0]), finish_program(clients[1])};
    const json_t *seen[] = {summary_of(results[0]), summary_of(results[1])};
    while (is_running(server.program)) {
        relay_pump(&lines[0]);
        relay_pump(&lines[1]);
    }
    const run_result served = finish_program(server.program);
    const json_t *truth = summary_of(served);
    assert_in_range(json_integer_value(json_object_get(truth, "tick")), 50, 1999);
    assert_null(strstr(served.err, PASSWORD));
    for (int i = 0; i < 2; i++) {
        assert_string_equal(text_at(seen[i], "outcome"), i ? "defeat" : "victory");
        assert_true(json_equal(json_object_get(seen[i], "tick"), json_object_get(truth, "tick")));
        assert_true(count_equal_views(results[i].err, served.err) >= 20);
        assert_contains(results[i].err, "Fight!");
        check_relay(&lines[i]);
    }
    assert_int_equal(count_units(seen[0], 1), count_units(truth, 1));
    assert_contains((const char *)get_bytes(replay).data, "\nno-onlooker\ntick 0 ");
    const json_t *replayed = summary_of(run_thaw(NULL, "replay", replay, "--json"));
    assert_string_equal(text_at(replayed, "hash"), text_at(truth, "hash"));
}

static void large_army_arrives_through_loss(UNUSED void **state) {
    const char *map = put_duel_map(900);
    const test_server server = start_server(map, "--trace", "views");
    relay line = relay_open(server.address, 10, 0.02, 3);
    const process client = start_client("select all\nsmartpoint 24 10\nwait 8\n", map, line.address,
                                        "--trace", "views", "--json");
    while (is_running(client)) {
        relay_pump(&line);
    }
    check_relay(&line);
    const run_result result = finish_program(client);
    assert_int_equal(count_units(summary_of(result), 1), 900);
    assert_true(count_equal_views(result.err, (const char *)get_bytes(server.program.err).data) >
                1);
}

static void client_is_neither_host_nor_all_seeing(UNUSED void **state) {
    const char *map = put_duel_map(0);
    const test_server server = start_server(map, "--json");
    const run_result result = finish_program(
        start_client("spawn Marine 1 5 5\nas 2 select all\npause 1\nunpause 1\n"
                     "alliance 1 2 ally vision\nupgrade 1 Any\nselect 1\nsmartpoint 5 5\n",
                     map, server.address, "--json"));
    assert_int_equal(count_parts(result.err, "only the host may"), 6);
    assert_contains(result.err, "order-refused");
    assert_int_equal(json_array_size(json_object_get(summary_of(result), "units")), 0);
    const json_t *truth = summary_of(stop_server(server));
    assert_int_equal(count_units(truth, 1), 0);
    assert_int_equal(count_units(truth, 2), 3);
}

static void client_cannot_order_a_unit_that_it_merely_sees(UNUSED void **state) {
    const test_server server = start_server("demo", "--speed", "8");
    const run_result result = finish_program(
        start_client("wait 16\nselect 19\nsmartpoint 5 5\n", "demo", server.address, "--json"));
    assert_int_equal(json_array_size(json_object_get(summary_of(result), "selection")), 1);
    assert_contains(result.err, "order-refused");
    stop_server(server);
}

static void long_list_of_commands_is_no_flood(UNUSED void **state) {
    const char *map = put_duel_map(2), *commands = "select all\n";
    for (int i = 0; i < 270; i++) {
        commands = test_format("select 0\n%s", commands);
    }
    const test_server server = start_server(map, "--json");
    const json_t *seen =
        summary_of(finish_program(start_client(commands, map, server.address, "--json")));
    assert_int_equal(json_array_size(json_object_get(seen, "selection")), 2);
    stop_server(server);
}

static void graphical_client_plays_to_the_end(UNUSED void **state) {
    const char *map = put_duel_map(8);
    const test_server server = start_server(map, "--speed", "16", "--ticks", "2000", "--json");
    const run_result result =
        run_thaw("select all\norder attack 38 38\nwait 2000\n", "play", map, "--connect",
                 server.address, "--hidden", "--size", "320x200", "--exec", "-", "--json");
    assert_string_equal(text_at(summary_of(result), "outcome"), "victory");
    summary_of(finish_program(server.program));
}

static void expect_refusal(process client, const char *reason) {
    const run_result result = finish_program(client);
    assert_int_equal(result.status, 3);
    assert_contains(result.err, reason);
}

static void refusals_are_in_words(UNUSED void **state) {
    const char *map = put_duel_map(1), *mod = test_format("%s/Extra.SC2Mod", scratch_folder());
    put_text(mod, "Base.SC2Data/GameData/UnitData.xml",
             "<Catalog><CUnit id=\"Marine\"><LifeMax value=\"9\"/></CUnit></Catalog>");
    setenv("THAW_PASSWORD", PASSWORD, 1);
    const test_server server = start_server(map, "--json");
    const char *at = server.address;
    const process holder = start_client("wait 100000", map, at, "--json");
    await_words(server.program, "player 1 joins");
    expect_refusal(start_client("", map, at, "--password", "guess"), "password is wrong");
    expect_refusal(start_client("", put_duel_map(2), at, "--json"), "the maps differ");
    expect_refusal(start_client("", map, at, "--mod", mod), "game data and mods differ");
    expect_refusal(start_client("", map, at, "--player", "1"), "player 1 is taken");
    expect_refusal(start_client("", map, at, "--player", "15"), "no user or computer as player 15");
    expect_refusal(start_client("", map, at, "--json"), "the server is full");
    unsetenv("THAW_PASSWORD");
    expect_refusal(start_client("", map, at, "--player", "2"), "wrong or missing");
    stop_server(server);
    assert_int_equal(finish_program(holder).status, 0);
}

static void killed_client_rejoins_before_its_connection_times_out(UNUSED void **state) {
    const char *map = put_duel_map(3);
    const test_server server = start_server(map, "--timeout", "15");
    const process first =
        start_client("select all\nunitinfo\nwait 100000", map, server.address, "--json");
    await_words(first, "unit 3: Marine");
    kill(first.id, SIGKILL);
    finish_program(first);
    const json_t *seen =
        summary_of(finish_program(start_client("wait 2", map, server.address, "--json")));
    assert_int_equal(json_array_size(json_object_get(seen, "selection")), 3);
    assert_int_equal(count_units(seen, 1), 3);
    assert_contains(stop_server(server).err, "another client took its slot");
}

static void server_waits_for_its_players(UNUSED void **state) {
    const char *map = put_duel_map(1);
    const test_server server = start_server(map, "--players", "2", "--speed", "100");
    summary_of(finish_program(start_client("select all", map, server.address, "--json")));
    kill(server.program.id, SIGINT);
    const run_result result = finish_program(server.program);
    assert_int_equal(result.status, 0);
    assert_contains(result.out, "tick 0, hash ");
}

static void wrong_options_are_usage_errors(UNUSED void **state) {
    const struct {
        run_result result;
        const char *words;
    } cases[] = {
        {run_thaw(NULL, "serve", "demo", "--listen", "127.0.0.1"), "is not HOST:PORT"},
        {run_thaw(NULL, "serve", "demo", "--listen", "127.0.0.1:65536"), "is not HOST:PORT"},
        {run_thaw(NULL, "serve", "demo", "--listen", "127.0.0.1:0", "--players", "9"), "has room"},
        {run_thaw(NULL, "serve", "demo", "--listen", "127.0.0.1:0", "--speed", "101"), "speed"},
        {run_thaw(NULL, "run", "--connect", "127.0.0.1:0"), "a port from 1"},
        {run_thaw(NULL, "run", "--connect", "127.0.0.1:0", "--seed", "1"), "for the server"},
        {run_thaw(NULL, "run", "--player", "2"), "go with --connect"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_int_equal(cases[i].result.status, 2);
        assert_contains(cases[i].result.err, cases[i].words);
    }
}

int main(void) {
    unsetenv("THAW_PASSWORD");
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_teardown(two_clients_finish_a_match_through_loss_and_delay, stop_strays),
        cmocka_unit_test_teardown(large_army_arrives_through_loss, stop_strays),
        cmocka_unit_test_teardown(client_is_neither_host_nor_all_seeing, stop_strays),
        cmocka_unit_test_teardown(client_cannot_order_a_unit_that_it_merely_sees, stop_strays),
        cmocka_unit_test_teardown(long_list_of_commands_is_no_flood, stop_strays),
        cmocka_unit_test_teardown(graphical_client_plays_to_the_end, stop_strays),
        cmocka_unit_test_teardown(refusals_are_in_words, stop_strays),
        cmocka_unit_test_teardown(killed_client_rejoins_before_its_connection_times_out,
                                  stop_strays),
        cmocka_unit_test_teardown(server_waits_for_its_players, stop_strays),
        cmocka_unit_test(wrong_options_are_usage_errors),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
