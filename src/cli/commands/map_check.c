/* thaw map check: the faults of maps, for a mapmaker's CI. */
#include "base/findings.h"
#include "base/text.h"
#include "cli/game_data.h"
#include "cli/verdict.h"
#include "thaw/check.h"

static char *allowed_codes;

static const struct poptOption options[] = {
    {"allow", 0, POPT_ARG_STRING, &allowed_codes, 0,
     "report these codes as notes, such as no-ground-route on an island map", "CODE,..."},
    POPT_TABLEEND,
};

static bool is_allowed(const char *code) {
    for (span rest = span_of(allowed_codes ? allowed_codes : ""), word;
         span_split(&rest, ',', &word);) {
        if (span_equal_nocase(word, code)) {
            return true;
        }
    }
    return false;
}

/* In a batch, a finding with no file would not say which map it is about. */
static void settle(const thaw_findings *found, const char *map, thaw_findings *verdict) {
    for (size_t i = 0; i < thaw_findings_count(found); i++) {
        const thaw_finding *finding = thaw_findings_get(found, i);
        place where = finding_place(finding);
        where.file = *where.file ? where.file : map;
        report(verdict, is_allowed(finding->code) ? THAW_SEVERITY_NOTE : finding->severity,
               finding->code, where, "%s", finding->message);
    }
}

static exit_status check_map(const invocation *call, const char *file, const output *out,
                             thaw_findings *diagnostics) {
    (void)diagnostics;
    thaw_findings *found = thaw_findings_new(), *verdict = thaw_findings_new();
    const thaw_data_desc desc = cli_data_desc(call, file, found);
    thaw_error error;
    const bool finished = found && verdict ? thaw_map_check(&desc, &error) : fail_memory(&error);
    settle(found, file, verdict);
    const exit_status status =
        finished ? cli_print_verdict(out, file, verdict) : cli_fail(out, file, &error);
    thaw_findings_free(found);
    thaw_findings_free(verdict);
    return status;
}

static exit_status run(const invocation *call) {
    return cli_for_each_file(call, check_map);
}

const command map_check_command = {
    .name = "map check",
    .usage = "MAP...",
    .summary = "Find a map's faults: script errors, unknown types, missing files, cut routes",
    .least_arguments = 1,
    .most_arguments = ANY_NUMBER,
    .shared_options = TAKES_JOBS | TAKES_DATA | TAKES_MODS | TAKES_LOCALE,
    .options = options,
    .run = run,
};
