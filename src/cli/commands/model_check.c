/* thaw model check: the faults of models, for an artist's CI. */
#include "cli/game_data.h"
#include "cli/verdict.h"
#include "thaw/model.h"

static thaw_data *data; /* shared by the jobs; NULL without --data */

static exit_status check_model(const invocation *call, const char *file, const output *out,
                               thaw_findings *diagnostics) {
    (void)diagnostics;
    thaw_findings *found = thaw_findings_new();
    const thaw_model_desc desc = {sizeof desc, file, found, call->anims, call->anim_count, data};
    thaw_error error;
    const bool finished = found ? thaw_model_check(&desc, &error) : fail_memory(&error);
    const exit_status status =
        finished ? cli_print_verdict(out, file, found) : cli_fail(out, file, &error);
    thaw_findings_free(found);
    return status;
}

static exit_status run(const invocation *call) {
    const thaw_data_desc desc = cli_data_desc(call, call->map, NULL);
    thaw_error error;
    if ((call->data_folder_count || call->map) && !(data = thaw_data_open(&desc, &error))) {
        const output out = cli_output(call);
        return cli_fail(&out, NULL, &error);
    }
    const exit_status status = cli_for_each_file(call, check_model);
    thaw_data_free(data);
    return status;
}

const command model_check_command = {
    .name = "model check",
    .usage = "FILE...",
    .summary = "Find a model's broken references, bad indices and missing textures",
    .least_arguments = 1,
    .most_arguments = ANY_NUMBER,
    .shared_options = TAKES_JOBS | TAKES_ANIMS | TAKES_DATA | TAKES_MODS | TAKES_MAP,
    .run = run,
};
