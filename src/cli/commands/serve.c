/* thaw serve: a game in real time, for clients across a network. */
#include <signal.h>
#include <string.h>

#include "base/limits.h"
#include "base/text.h"
#include "cli/findings_shown.h"
#include "cli/game.h"
#include "cli/game_data.h"
#include "cli/network.h"

static char *address, *players_text, *ticks_text, *speed_text, *record_path, *trace_name;
static volatile sig_atomic_t is_told_to_stop;

static const struct poptOption options[] = {
    {"listen", 0, POPT_ARG_STRING, &address, 0, "port 0 picks one (default: 127.0.0.1:7916)",
     "HOST:PORT"},
    {"players", 0, POPT_ARG_STRING, &players_text, 0, "to wait for at tick 0 (default: 1)", "N"},
    {"ticks", 0, POPT_ARG_STRING, &ticks_text, 0, "end at this tick at the latest", "N"},
    {"speed", 0, POPT_ARG_STRING, &speed_text, 0, "game seconds in a second (default: 1)", "X"},
    {"record", 0, POPT_ARG_STRING, &record_path, 0, "write a replay of the game", "FILE"},
    {"trace", 0, POPT_ARG_STRING, &trace_name, 0, "print the hash of each snapshot", "views"},
    CLI_NETWORK_OPTIONS,
    CLI_GAME_OPTIONS,
    POPT_TABLEEND,
};

static void note_signal(UNUSED int number) {
    is_told_to_stop = 1;
}

/* A second one ends the program at once. */
static void catch_signals(void) {
    const struct sigaction once = {.sa_handler = note_signal,
                                   .sa_flags = (int)(SA_RESETHAND | SA_RESTART)};
    sigaction(SIGINT, &once, NULL);
    sigaction(SIGTERM, &once, NULL);
}

static bool goes_on(void *context) {
    cli_show_new_findings(context);
    return !is_told_to_stop;
}

static bool describe_serving(const invocation *call, thaw_serve_desc *out) {
    int64_t players = 0, last_tick = 0;
    float speed = 1;
    if (speed_text && (!span_to_float(span_of(speed_text), &speed) || speed <= 0)) {
        cli_usage_error(call, "--speed takes a number above 0, not %s", speed_text);
        return false;
    }
    if (trace_name && strcmp(trace_name, "views") != 0) {
        cli_usage_error(call, "--trace takes \"views\"");
        return false;
    }
    const bool is_right =
        cli_parse_number(call, "--players", players_text, 1, LIMIT_CONNECTIONS, &players) &&
        cli_parse_number(call, "--ticks", ticks_text, 1, LIMIT_TICKS, &last_tick);
    *out = (thaw_serve_desc){.size = sizeof *out,
                             .listen = address,
                             .players = (uint32_t)players,
                             .last_tick = (uint32_t)last_tick,
                             .speed = speed,
                             .trace_views = trace_name != NULL,
                             .goes_on = goes_on};
    return is_right && cli_describe_network(call, &out->password, &out->timeout);
}

static exit_status run(const invocation *call) {
    thaw_world_desc game;
    thaw_serve_desc serving;
    if (!cli_describe_game(call, &game) || !describe_serving(call, &serving)) {
        return EXIT_USAGE;
    }
    findings_shown shown = {cli_output(call), thaw_findings_new()};
    if (!shown.findings) {
        return cli_out_of_memory();
    }
    game.record = record_path;
    game.findings = shown.findings;
    game.print = cli_show_line;
    game.print_context = serving.context = &shown;
    catch_signals();
    thaw_error error;
    thaw_world *world = thaw_world_open(&game, &error);
    json_t *summary = world && thaw_world_serve(world, &serving, &error) &&
                              thaw_world_end_recording(world, &error)
                          ? cli_take_json(thaw_world_summary_json(world, &error), &error)
                          : NULL;
    thaw_world_free(world);
    return cli_conclude_network(&shown, game.map, summary, "hash", &error);
}

const command serve_command = {
    .name = "serve",
    .usage = "MAP",
    .summary = "Run a map (or \"demo\") for players who join with --connect",
    .least_arguments = 1,
    .most_arguments = 1,
    .shared_options = TAKES_DATA | TAKES_MODS,
    .options = options,
    .run = run,
};
