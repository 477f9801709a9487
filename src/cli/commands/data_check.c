#include "cli/game_data.h"
#include "cli/verdict.h"
#include "thaw/check.h"

static exit_status check(const invocation *call, const thaw_data *data, const output *out,
                         thaw_findings *diagnostics) {
    (void)diagnostics;
    const char *file =
        call->map || call->mod_count == 0 ? call->map : call->mods[call->mod_count - 1];
    thaw_findings *findings = thaw_findings_new();
    if (!findings) {
        return cli_out_of_memory();
    }
    thaw_error error;
    const exit_status status = thaw_data_check(data, findings, &error)
                                   ? cli_print_verdict(out, file, findings)
                                   : cli_fail(out, file, &error);
    thaw_findings_free(findings);
    return status;
}

static exit_status run(const invocation *call) {
    return cli_with_data(call, check);
}

const command data_check_command = {
    .name = "data check",
    .usage = "",
    .summary = "Find dangling links, bad parents, and units without exactly one actor",
    .shared_options = TAKES_DATA | TAKES_MODS | TAKES_MAP,
    .run = run,
};
