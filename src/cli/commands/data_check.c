#include "cli/game_data.h"
#include "cli/verdict.h"
#include "thaw/check.h"

static exit_status run(const invocation *call) {
    const output out = cli_output(call);
    const char *file =
        call->map || call->mod_count == 0 ? call->map : call->mods[call->mod_count - 1];
    thaw_findings *findings = thaw_findings_new();
    if (!findings) {
        return cli_out_of_memory();
    }
    const thaw_data_desc desc = cli_data_desc(call, call->map, findings);
    thaw_error error;
    thaw_data *data = thaw_data_open_hosted(&desc, &error);
    const exit_status status = data && thaw_data_check(data, findings, &error)
                                   ? cli_print_verdict(&out, file, findings)
                                   : cli_fail(&out, file, &error);
    thaw_data_free(data);
    thaw_findings_free(findings);
    return status;
}

const command data_check_command = {
    .name = "data check",
    .usage = "",
    .summary = "Find dangling links, bad parents, and units without exactly one actor",
    .shared_options = TAKES_DATA | TAKES_MODS | TAKES_MAP,
    .run = run,
};
