/* thaw run: a game with no window, as fast as it goes. */
#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "base/limits.h"
#include "cli/cli.h"
#include "sc2/natives/mission.h"
#include "thaw/world.h"

static char *ticks_text, *seed_text, *exec_path, *record_path, *bank_folder;
static int no_script;

static const struct poptOption options[] = {
    {"exec", 0, POPT_ARG_STRING, &exec_path, 0, "console commands to run; - is stdin", "FILE"},
    {"ticks", 0, POPT_ARG_STRING, &ticks_text, 0,
     "the final tick, at 16 a game second (default: where the commands end)", "N"},
    {"seed", 0, POPT_ARG_STRING, &seed_text, 0, "of the game's random numbers (default: 0)", "N"},
    {"no-script", 0, POPT_ARG_NONE, &no_script, 0, "do not run the map's script", NULL},
    {"banks", 0, POPT_ARG_STRING, &bank_folder, 0, "keep the script's banks in this folder", "DIR"},
    {"record", 0, POPT_ARG_STRING, &record_path, 0, "write a replay (not implemented)", "FILE"},
    POPT_TABLEEND,
};

typedef struct diagnostics {
    const output *out;
    thaw_findings *findings;
    size_t printed;
} diagnostics;

static void print_new_findings(diagnostics *log) {
    cli_print_findings(log->out, log->findings, log->printed);
    log->printed = thaw_findings_count(log->findings);
}

static void print_line(void *context, const char *line) {
    diagnostics *log = context;
    print_new_findings(log);
    fprintf(log->out->diagnostics, "%s\n", line);
}

/* Leaves `out` alone for an option that was not given. */
static bool parse_count(const char *text, uint64_t most, uint64_t *out) {
    if (!text) {
        return true;
    }
    errno = 0;
    *out = strtoull(text, NULL, 10);
    return *text && text[strspn(text, "0123456789")] == '\0' && errno == 0 && *out <= most;
}

static bool play_out(thaw_world *world, uint32_t last_tick, thaw_error *error) {
    return (!exec_path || thaw_world_execute_file(world, exec_path, last_tick, error)) &&
           (last_tick == THAW_NO_LAST_TICK ||
            thaw_world_step(world, last_tick - thaw_world_tick(world), error));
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

static bool has_script_error(const thaw_findings *findings) {
    for (size_t i = 0; i < thaw_findings_count(findings); i++) {
        const char *code = thaw_findings_get(findings, i)->code;
        if (strcmp(code, SCRIPT_ERROR_CODE) == 0 || strcmp(code, SCRIPT_NOT_RUN_CODE) == 0) {
            return true;
        }
    }
    return false;
}

static exit_status run(const invocation *call) {
    uint64_t last_tick = THAW_NO_LAST_TICK, seed = 0;
    if (!parse_count(ticks_text, LIMIT_TICKS, &last_tick)) {
        return cli_usage_error(call, "--ticks takes a number from 0 to %d", LIMIT_TICKS);
    }
    if (!parse_count(seed_text, UINT64_MAX, &seed)) {
        return cli_usage_error(call, "--seed takes a number from 0 to %" PRIu64, UINT64_MAX);
    }
    if (record_path) {
        return cli_usage_error(call, "--record is not implemented");
    }
    const output out = cli_output(call);
    diagnostics log = {&out, thaw_findings_new(), 0};
    if (!log.findings) {
        return cli_out_of_memory();
    }
    const thaw_world_desc desc = {.size = sizeof desc,
                                  .map = call->argument_count ? call->arguments[0] : NULL,
                                  .data_folders = call->data_folders,
                                  .data_folder_count = call->data_folder_count,
                                  .mods = call->mods,
                                  .mod_count = call->mod_count,
                                  .seed = seed,
                                  .no_script = no_script,
                                  .findings = log.findings,
                                  .print = print_line,
                                  .print_context = &log,
                                  .bank_folder = bank_folder};
    thaw_error error;
    thaw_world *world = thaw_world_open(&desc, &error);
    print_new_findings(&log);
    const bool played = world && play_out(world, (uint32_t)last_tick, &error);
    print_new_findings(&log);
    const bool done = played && print_result(&out, world, &error);
    const exit_status status = has_script_error(log.findings) ? EXIT_FINDING : EXIT_DONE;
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
