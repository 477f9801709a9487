#include "cli/game_data.h"

static exit_status dump_record(const thaw_data *data, const char *catalog_name, const char *id,
                               const output *out, thaw_findings *findings) {
    thaw_error error;
    char *line = thaw_data_dump_json(data, catalog_name, id, findings, &error);
    if (!line) {
        return cli_fail_query(out, id, &error);
    }
    fprintf(out->results, "%s\n", line);
    thaw_text_free(line);
    return EXIT_DONE;
}

static exit_status dump(const invocation *call, const thaw_data *data, const output *out,
                        thaw_findings *findings) {
    const char *catalog_name = call->arguments[0];
    if (call->argument_count > 1) {
        return dump_record(data, catalog_name, call->arguments[1], out, findings);
    }
    thaw_error error;
    json_t *ids = cli_take_json(thaw_data_ids_json(data, catalog_name, &error), &error);
    exit_status worst = ids ? EXIT_DONE : cli_fail_query(out, catalog_name, &error);
    for (size_t i = 0; i < json_array_size(ids); i++) {
        const char *id = json_string_value(json_array_get(ids, i));
        const exit_status status = dump_record(data, catalog_name, id, out, findings);
        worst = MAX_OF(worst, status);
    }
    json_decref(ids);
    return worst;
}

static exit_status run(const invocation *call) {
    return cli_with_data(call, dump);
}

const command data_dump_command = {
    .name = "data dump",
    .usage = "CATALOG [ID]",
    .summary = "Print a catalog's merged records as JSON, one on each line",
    .least_arguments = 1,
    .most_arguments = 2,
    .shared_options = TAKES_DATA | TAKES_MODS | TAKES_MAP | TAKES_LOCALE,
    .run = run,
};
