/* thaw model diff: the places where two models hold different values. */
#include "cli/model_report.h"

static exit_status print_differences(const invocation *call, bool equal,
                                     const thaw_findings *found) {
    const output out = cli_output(call);
    json_t *places = json_array();
    for (size_t i = 0; i < thaw_findings_count(found); i++) {
        places = json_add(places, json_text(thaw_findings_get(found, i)->message));
    }
    exit_status status = places ? EXIT_DONE : cli_out_of_memory();
    if (places && out.json) {
        status = cli_print_json(
            &out, json_pack("{so so sb sO}", "before", json_text(call->arguments[0]), "after",
                            json_text(call->arguments[1]), "equal", equal, "differences", places));
    }
    for (size_t i = 0; !out.json && i < json_array_size(places); i++) {
        cli_print_name(out.results, json_array_get(places, i));
        fputc('\n', out.results);
    }
    json_decref(places);
    return status == EXIT_DONE && !equal ? EXIT_FINDING : status;
}

static exit_status compare(const invocation *call) {
    const output out = cli_output(call);
    thaw_findings *warnings = thaw_findings_new(), *found = thaw_findings_new();
    thaw_error error;
    thaw_model *before = (warnings && found) || fail_memory(&error)
                             ? cli_open_model(call, call->arguments[0], warnings, &error)
                             : NULL;
    thaw_model *after = before ? cli_open_model(call, call->arguments[1], warnings, &error) : NULL;
    cli_print_findings(&out, warnings, 0);
    const exit_status status =
        after ? print_differences(call, thaw_model_equal(before, after, found), found)
              : cli_fail(&out, call->arguments[before ? 1 : 0], &error);
    thaw_model_free(after);
    thaw_model_free(before);
    thaw_findings_free(found);
    thaw_findings_free(warnings);
    return status;
}

static exit_status run(const invocation *call) {
    return cli_with_models(call, compare);
}

const command model_diff_command = {
    .name = "model diff",
    .usage = "A B",
    .summary = "List the places where two models hold different values",
    .least_arguments = 2,
    .most_arguments = 2,
    .shared_options = TAKES_DATA | TAKES_LISTFILE,
    .run = run,
};
