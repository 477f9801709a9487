#include "cli/game_data.h"

static const char *text_of(const json_t *answer, const char *key) {
    const char *text = json_string_value(json_object_get(answer, key));
    return text ? text : "(none)";
}

static void print_text(const output *out, const json_t *answer) {
    fprintf(out->results, "%s: actor=%s model=%s path=%s%s\n", text_of(answer, "unit"),
            text_of(answer, "actor"), text_of(answer, "model"), text_of(answer, "path"),
            json_is_true(json_object_get(answer, "guessed")) ? " (guessed)" : "");
    const json_t *variations = json_object_get(answer, "variations");
    for (size_t i = 0; i < json_array_size(variations); i++) {
        fprintf(out->results, "    %s\n", json_string_value(json_array_get(variations, i)));
    }
}

static exit_status resolve_all(const invocation *call, const thaw_data *data, const output *out,
                               thaw_findings *findings) {
    exit_status worst = EXIT_DONE;
    for (size_t i = 0; i < call->argument_count; i++) {
        const char *id = call->arguments[i];
        thaw_error error;
        json_t *answer = cli_take_json(thaw_data_resolve_json(data, id, findings, &error), &error);
        exit_status status = EXIT_DONE;
        if (!answer) {
            status = cli_fail_query(out, id, &error);
        } else if (out->json) {
            status = cli_print_json(out, answer);
        } else {
            print_text(out, answer);
            json_decref(answer);
        }
        worst = MAX_OF(worst, status);
    }
    return worst;
}

static exit_status run(const invocation *call) {
    return cli_with_data(call, resolve_all);
}

const command data_resolve_command = {
    .name = "data resolve",
    .usage = "UNIT...",
    .summary = "Follow unit or doodad types to their actors, models and model files",
    .least_arguments = 1,
    .most_arguments = ANY_NUMBER,
    .shared_options = TAKES_DATA | TAKES_MODS | TAKES_MAP | TAKES_LOCALE,
    .run = run,
};
