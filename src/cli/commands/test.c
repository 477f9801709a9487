/* thaw test: plays scenarios on a map, each in a game of its own, and says what differed. */
#include <inttypes.h>
#include <string.h>
#include <time.h>

#include "base/findings.h"
#include "cli/game.h"
#include "cli/junit.h"

enum {
    BARE_RUN_TICKS = 60 * 16 /* with no scenario, the script must get through a minute */
};

static char *junit_path;

static const struct poptOption options[] = {
    {"junit", 0, POPT_ARG_STRING, &junit_path, 0, "write the results as JUnit XML", "FILE"},
    CLI_GAME_OPTIONS,
    POPT_TABLEEND,
};

typedef struct test_run {
    const output *out;
    const char *map; /* as the user named it */
    thaw_world_desc game;
    junit_suite suite;
    json_t *trigger_runs; /* by name, over all scenarios */
    exit_status status;
} test_run;

static void print_line(void *context, const char *line) {
    fprintf(((const output *)context)->diagnostics, "%s\n", line);
}

static void count_trigger_runs(test_run *run, const thaw_world *world) {
    char *text = thaw_world_triggers_json(world, NULL);
    json_t *triggers = text ? json_loads(text, 0, NULL) : NULL, *runs;
    const char *name;
    json_object_foreach(triggers, name, runs) {
        const json_int_t before = json_integer_at(run->trigger_runs, name);
        run->trigger_runs =
            json_put(run->trigger_runs, name, json_integer(before + json_integer_value(runs)));
    }
    json_decref(triggers);
    thaw_text_free(text);
}

/* A line for each error among the findings. */
static void list_errors(const thaw_findings *findings, writer *lines) {
    for (size_t i = 0; i < thaw_findings_count(findings); i++) {
        const thaw_finding *finding = thaw_findings_get(findings, i);
        char where[THAW_ERROR_TEXT_SIZE];
        if (finding->severity == THAW_SEVERITY_ERROR) {
            const place at = {finding->file, finding->line, finding->offset};
            write_format(lines, "%s%s\n", place_text(at, where, sizeof where), finding->message);
        }
    }
}

static exit_status print_verdict(const test_run *run, const junit_case *result,
                                 const thaw_world *world) {
    if (!run->out->json) {
        fprintf(run->out->results, "%s %s (%" PRIu32 " ticks)\n%.*s",
                result->faults.size ? "FAIL" : "ok  ", result->name, thaw_world_tick(world),
                SPAN_ARGS(result->faults));
        return EXIT_DONE;
    }
    char hash[17];
    snprintf(hash, sizeof hash, "%016" PRIx64, thaw_world_hash(world));
    return cli_print_json(run->out, json_pack("{so sb sI ss so}", "file", json_text(result->name),
                                              "passed", result->faults.size == 0, "tick",
                                              (json_int_t)thaw_world_tick(world), "hash", hash,
                                              "findings", json_findings(run->game.findings)));
}

/* Errors are among the results; what else was found goes with the diagnostics. */
static void print_remarks(const test_run *run) {
    thaw_findings *remarks = thaw_findings_new();
    for (size_t i = 0; remarks && i < thaw_findings_count(run->game.findings); i++) {
        const thaw_finding *finding = thaw_findings_get(run->game.findings, i);
        if (finding->severity == THAW_SEVERITY_WARNING) {
            report_again(remarks, finding->severity, finding);
        }
    }
    if (remarks) {
        cli_print_findings(run->out, remarks, 0);
    }
    thaw_findings_free(remarks);
}

/* False if the map itself cannot be opened. */
static bool play_scenario(test_run *run, const char *scenario) {
    const clock_t started = clock();
    thaw_error error;
    thaw_world *world = thaw_world_open(&run->game, &error);
    junit_case result = {.name = scenario ? scenario : run->map};
    result.is_broken =
        !world || !(scenario ? thaw_world_execute_file(world, scenario, THAW_NO_LAST_TICK, &error)
                             : thaw_world_step(world, BARE_RUN_TICKS, &error));
    result.seconds = (double)(clock() - started) / CLOCKS_PER_SEC;
    writer faults = {0};
    list_errors(run->game.findings, &faults);
    if (result.is_broken) {
        char text[THAW_ERROR_TEXT_SIZE];
        write_format(&faults, "%s\n", thaw_error_text(&error, text, sizeof text));
    }
    result.faults = (span){faults.size ? (const char *)faults.data : "", faults.size};
    print_remarks(run);
    const exit_status printed = result.is_broken
                                    ? cli_fail(run->out, world ? result.name : run->map, &error)
                                    : print_verdict(run, &result, world);
    run->status = MAX_OF(run->status,
                         MAX_OF(printed, faults.size || faults.failed ? EXIT_FINDING : EXIT_DONE));
    junit_add(&run->suite, &result);
    writer_free(&faults);
    const bool opened = world != NULL;
    if (opened) {
        count_trigger_runs(run, world);
    }
    thaw_world_free(world);
    return opened;
}

static exit_status print_totals(const test_run *run) {
    json_t *idle = json_array(), *runs;
    const char *name;
    json_object_foreach(run->trigger_runs, name, runs) {
        idle = json_integer_value(runs) ? idle : json_add(idle, json_text(name));
    }
    const uint32_t failed = run->suite.failures + run->suite.errors;
    if (run->out->json) {
        return cli_print_json(run->out, json_pack("{so sI sI sI so}", "file", json_text(run->map),
                                                  "scenarios", (json_int_t)run->suite.tests,
                                                  "failed", (json_int_t)failed, "triggers",
                                                  (json_int_t)json_object_size(run->trigger_runs),
                                                  "never_ran", idle));
    }
    FILE *results = run->out->results;
    fprintf(results, "%" PRIu32 " passed, %" PRIu32 " failed; %zu of %zu triggers ran\n",
            run->suite.tests - failed, failed,
            json_object_size(run->trigger_runs) - json_array_size(idle),
            json_object_size(run->trigger_runs));
    for (size_t i = 0; i < json_array_size(idle); i++) {
        fprintf(results, "never ran: %s\n", json_string_value(json_array_get(idle, i)));
    }
    json_decref(idle);
    return EXIT_DONE;
}

static exit_status run_tests(const invocation *call) {
    const output out = cli_output(call);
    test_run run = {&out, call->arguments[0]};
    if (!cli_describe_game(call, &run.game)) {
        return EXIT_USAGE;
    }
    run.game.print = print_line;
    run.game.print_context = (void *)&out;
    run.trigger_runs = json_object();
    bool has_map = true;
    for (size_t i = 1; has_map && i < MAX_OF(call->argument_count, 2); i++) {
        run.game.findings = thaw_findings_new();
        has_map = run.game.findings &&
                  play_scenario(&run, i < call->argument_count ? call->arguments[i] : NULL);
        run.status = run.game.findings ? run.status : cli_out_of_memory();
        thaw_findings_free(run.game.findings);
    }
    const exit_status totals = has_map ? print_totals(&run) : EXIT_DONE;
    thaw_error error;
    const exit_status saved = junit_finish(&run.suite, run.map, junit_path, &error)
                                  ? EXIT_DONE
                                  : cli_fail(&out, junit_path, &error);
    json_decref(run.trigger_runs);
    return MAX_OF(run.status, MAX_OF(totals, saved));
}

const command test_command = {
    .name = "test",
    .usage = "MAP [SCENARIO...]",
    .summary = "Play scenario files on a map with no window, and check their `expect` lines",
    .least_arguments = 1,
    .most_arguments = ANY_NUMBER,
    .shared_options = TAKES_DATA | TAKES_MODS,
    .options = options,
    .run = run_tests,
};
