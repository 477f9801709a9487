/* thaw script check: the mistakes in scripts. */
#include "cli/script_job.h"
#include "cli/verdict.h"

static exit_status check_script(const invocation *call, const char *file, const output *out,
                                thaw_findings *diagnostics) {
    (void)diagnostics;
    const thaw_script_desc desc = cli_script_desc(call, file, thaw_findings_new());
    thaw_error error;
    const bool checked = desc.findings ? thaw_script_check(&desc, &error) : fail_memory(&error);
    const exit_status status =
        checked ? cli_print_verdict(out, file, desc.findings) : cli_fail(out, file, &error);
    thaw_findings_free(desc.findings);
    return status;
}

static exit_status run(const invocation *call) {
    return cli_for_each_file(call, check_script);
}

const command script_check_command = {
    .name = "script check",
    .usage = "FILE|MAP...",
    .summary = "Find the syntax and type errors in Galaxy or JASS, or in a map's script",
    .least_arguments = 1,
    .most_arguments = ANY_NUMBER,
    .shared_options = TAKES_JOBS | TAKES_DATA | TAKES_MODS,
    .options = script_options,
    .run = run,
};
