/* thaw run: a game with no window, as fast as it goes. */
#include <inttypes.h>
#include <string.h>

#include "base/limits.h"
#include "cli/findings_shown.h"
#include "cli/game.h"
#include "cli/network.h"

static char *ticks_text, *exec_path, *record_path, *trace_name;

static const struct poptOption options[] = {
    {"exec", 0, POPT_ARG_STRING, &exec_path, 0, "console commands to run; - is stdin", "FILE"},
    {"ticks", 0, POPT_ARG_STRING, &ticks_text, 0,
     "the final tick, at 16 a game second (default: where the commands end)", "N"},
    {"record", 0, POPT_ARG_STRING, &record_path, 0, "write a replay of the game", "FILE"},
    {"trace", 0, POPT_ARG_STRING, &trace_name, 0,
     "print the messages of player 1's actors, or with --connect each snapshot's hash",
     "actors|views"},
    CLI_GAME_OPTIONS,
    CLI_JOIN_OPTIONS,
    POPT_TABLEEND,
};

static bool play_out(thaw_world *world, uint32_t last_tick, thaw_error *error) {
    return (!exec_path || thaw_world_execute_file(world, exec_path, last_tick, error)) &&
           (last_tick == THAW_NO_LAST_TICK ||
            thaw_world_step(world, last_tick - thaw_world_tick(world), error)) &&
           thaw_world_end_recording(world, error);
}

static bool print_result(const output *out, const thaw_world *world, thaw_error *error) {
    if (!out->json) {
        fprintf(out->results, "tick %" PRIu32 ", hash %016" PRIx64 "\n", thaw_world_tick(world),
                thaw_world_hash(world));
        return true;
    }
    char *summary = thaw_world_summary_json(world, error);
    const bool made = summary != NULL;
    if (made) {
        fprintf(out->results, "%s\n", summary);
    }
    thaw_text_free(summary);
    return made;
}

static exit_status run(const invocation *call) {
    int64_t last_tick = THAW_NO_LAST_TICK;
    thaw_world_desc desc;
    if (!cli_parse_number(call, "--ticks", ticks_text, 0, LIMIT_TICKS, &last_tick) ||
        !cli_describe_game(call, &desc)) {
        return EXIT_USAGE;
    }
    thaw_join_desc joining;
    if (!cli_describe_join(call, cli_game_options_are_given() || record_path, &joining)) {
        return EXIT_USAGE;
    }
    if (trace_name && strcmp(trace_name, joining.address ? "views" : "actors") != 0) {
        return cli_usage_error(call, "--trace takes \"actors\", or with --connect \"views\"");
    }
    if (joining.address) {
        joining.trace_views = trace_name != NULL;
        return cli_run_as_client(call, desc, &joining, exec_path, (uint32_t)last_tick);
    }
    desc.record = record_path;
    desc.trace_actors = trace_name != NULL;
    const output out = cli_output(call);
    findings_shown log = {out, thaw_findings_new()};
    if (!log.findings) {
        return cli_out_of_memory();
    }
    desc.findings = log.findings;
    desc.print = cli_show_line;
    desc.print_context = &log;
    thaw_error error;
    thaw_world *world = thaw_world_open(&desc, &error);
    cli_show_new_findings(&log);
    const bool played = world && play_out(world, (uint32_t)last_tick, &error);
    cli_show_new_findings(&log);
    const bool done = played && print_result(&out, world, &error);
    const exit_status status = cli_game_status(log.findings);
    thaw_world_free(world);
    thaw_findings_free(log.findings);
    return done ? status : cli_fail(&out, desc.map, &error);
}

const command run_command = {
    .name = "run",
    .usage = "[MAP]",
    .summary = "Run a map (default: the demo) with no window, driven by console commands",
    .most_arguments = 1,
    .shared_options = TAKES_DATA | TAKES_MODS,
    .options = options,
    .run = run,
};
