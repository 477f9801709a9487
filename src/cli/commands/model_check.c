/* thaw model check: the faults of models, for an artist's CI. */
#include "cli/model_file.h"
#include "cli/verdict.h"

static exit_status check_model(const invocation *call, const char *file, const output *out,
                               thaw_findings *diagnostics) {
    (void)diagnostics;
    thaw_findings *found = thaw_findings_new();
    const thaw_model_desc desc = cli_model_desc(call, file, found);
    thaw_error error;
    const bool finished = found ? thaw_model_check(&desc, &error) : fail_memory(&error);
    const exit_status status =
        finished ? cli_print_verdict(out, file, found) : cli_fail(out, file, &error);
    thaw_findings_free(found);
    return status;
}

static exit_status run(const invocation *call) {
    return cli_for_each_model(call, check_model);
}

const command model_check_command = {
    .name = "model check",
    .usage = "FILE...",
    .summary = "Find a model's broken references, bad indices and missing files",
    .least_arguments = 1,
    .most_arguments = ANY_NUMBER,
    .shared_options = TAKES_JOBS | TAKES_MODELS | TAKES_TEXTURES | TAKES_MODS | TAKES_MAP,
    .run = run,
};
