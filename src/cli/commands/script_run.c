/* thaw script run: a script by itself, as fast as it goes. */
#include "base/limits.h"
#include "cli/findings_shown.h"
#include "cli/script_job.h"
#include "cli/verdict.h"

static char *entry, *ticks_text;

static const struct poptOption options[] = {
    {"entry", 0, POPT_ARG_STRING, &entry, 0,
     "the function to start from (default: main; else InitMap in Galaxy, after config in JASS)",
     "NAME"},
    {"ticks", 0, POPT_ARG_STRING, &ticks_text, 0,
     "the final tick, at 16 a game second (default: until no thread waits)", "N"},
    {NULL, 0, POPT_ARG_INCLUDE_TABLE, script_options, 0, NULL, NULL},
    POPT_TABLEEND,
};

typedef struct transcript {
    findings_shown shown;
    json_t *lines; /* kept for --json */
} transcript;

static void print_line(void *context, const char *line) {
    transcript *log = context;
    if (log->shown.count < thaw_findings_count(log->shown.findings)) {
        fflush(log->shown.out.results);
        cli_show_new_findings(&log->shown);
    }
    if (log->shown.out.json) {
        log->lines = json_add(log->lines, json_text(line));
    } else {
        fprintf(log->shown.out.results, "%s\n", line);
    }
}

static exit_status run(const invocation *call) {
    int64_t ticks = 0;
    if (!cli_parse_number(call, "--ticks", ticks_text, 1, LIMIT_TICKS, &ticks)) {
        return EXIT_USAGE;
    }
    thaw_findings *findings = thaw_findings_new();
    if (!findings) {
        return cli_out_of_memory();
    }
    transcript log = {{cli_output(call), findings}, json_array()};
    thaw_script_desc desc = cli_script_desc(call, call->arguments[0], findings);
    desc.entry = entry;
    desc.ticks = (uint32_t)ticks;
    desc.print = print_line;
    desc.print_context = &log;
    thaw_error error;
    const bool ran = thaw_script_run(&desc, &error);
    fflush(log.shown.out.results);
    const exit_status verdict = cli_status_of(findings);
    json_t *summary = NULL;
    if (ran || verdict == EXIT_FINDING) {
        summary = json_pack("{s:o, s:O, s:o}", "file", json_text(desc.path), "output", log.lines,
                            "findings", json_findings(findings));
        fail_memory(&error);
    }
    json_decref(log.lines);
    const exit_status printed = cli_conclude(&log.shown, desc.path, summary, &error);
    return printed == EXIT_DONE ? verdict : printed;
}

const command script_run_command = {
    .name = "script run",
    .usage = "FILE",
    .summary = "Run a Galaxy or JASS file, and print what it prints",
    .least_arguments = 1,
    .most_arguments = 1,
    .shared_options = TAKES_DATA | TAKES_MODS,
    .options = options,
    .run = run,
};
