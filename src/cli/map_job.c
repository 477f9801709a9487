#include "cli/map_job.h"

#include "cli/game_data.h"

exit_status cli_with_map(const invocation *call, map_job job) {
    const output out = cli_output(call);
    const char *file = call->arguments[0];
    thaw_findings *findings = thaw_findings_new();
    if (!findings) {
        return cli_out_of_memory();
    }
    const thaw_map_desc map_desc = {.size = sizeof map_desc, .path = file, .findings = findings};
    const thaw_data_desc data_desc = cli_data_desc(call, file, findings);
    thaw_error error;
    thaw_map *map = thaw_map_open(&map_desc, &error);
    thaw_data *data = map ? thaw_data_open(&data_desc, &error) : NULL;
    const exit_status status = data ? job(map, data, &out, findings) : cli_fail(&out, file, &error);
    cli_print_findings(&out, findings, 0);
    thaw_data_free(data);
    thaw_map_free(map);
    thaw_findings_free(findings);
    return status;
}
