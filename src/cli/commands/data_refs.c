#include "cli/game_data.h"
#include "thaw/check.h"

static void print_text(const output *out, const json_t *refs, const char *id) {
    for (size_t i = 0; i < json_array_size(refs); i++) {
        const json_t *ref = json_array_get(refs, i);
        fprintf(out->results, "%s:%" JSON_INTEGER_FORMAT ": %s %s %s -> %s %s%s\n",
                json_text_at(ref, "file"), json_integer_at(ref, "line"),
                json_text_at(ref, "catalog"), json_text_at(ref, "id"), json_text_at(ref, "field"),
                json_text_at(ref, "target"), id,
                json_is_true(json_object_get(ref, "inherited")) ? " (inherited)" : "");
    }
}

static exit_status list_refs(const invocation *call, const thaw_data *data, const output *out,
                             thaw_findings *findings) {
    (void)findings;
    const char *catalog_name = call->argument_count == 2 ? call->arguments[0] : NULL;
    const char *id = call->arguments[call->argument_count - 1];
    thaw_error error;
    json_t *answer = cli_take_json(thaw_data_refs_json(data, catalog_name, id, &error), &error);
    if (!answer) {
        return cli_fail_query(out, id, &error);
    }
    const json_t *refs = json_object_get(answer, "refs");
    const bool is_used = json_array_size(refs) > 0;
    if (!is_used) {
        fprintf(out->diagnostics, "thaw: no record uses \"%s\"\n", id);
    }
    exit_status printed = EXIT_DONE;
    if (out->json) {
        printed = cli_print_json(out, answer);
    } else {
        print_text(out, refs, id);
        json_decref(answer);
    }
    return printed == EXIT_DONE && !is_used ? EXIT_FINDING : printed;
}

static exit_status run(const invocation *call) {
    return cli_with_data(call, list_refs);
}

const command data_refs_command = {
    .name = "data refs",
    .usage = "[CATALOG] ID",
    .summary = "List the records that use an id, with field, file and line",
    .least_arguments = 1,
    .most_arguments = 2,
    .shared_options = TAKES_DATA | TAKES_MODS | TAKES_MAP,
    .run = run,
};
