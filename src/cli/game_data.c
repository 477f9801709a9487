#include "cli/game_data.h"

#include "base/spelling.h"

thaw_data_desc cli_data_desc(const invocation *call, const char *map, thaw_findings *findings) {
    return (thaw_data_desc){
        .size = sizeof(thaw_data_desc),
        .folders = call->data_folders,
        .folder_count = call->data_folder_count,
        .mods = call->mods,
        .mod_count = call->mod_count,
        .map = map,
        .locale = call->locale,
        .findings = findings,
        .quality = call->low_quality ? THAW_QUALITY_LOW : THAW_QUALITY_HIGH,
    };
}

exit_status cli_with_data(const invocation *call, data_job job) {
    const output out = cli_output(call);
    thaw_findings *findings = thaw_findings_new();
    if (!findings) {
        return cli_out_of_memory();
    }
    const thaw_data_desc desc = cli_data_desc(call, call->map, findings);
    thaw_error error;
    thaw_data *data = thaw_data_open(&desc, &error);
    const size_t printed = thaw_findings_count(findings);
    cli_print_findings(&out, findings, 0);
    const exit_status status =
        data ? job(call, data, &out, findings) : cli_fail(&out, NULL, &error);
    cli_print_findings(&out, findings, printed);
    thaw_data_free(data);
    thaw_findings_free(findings);
    return status;
}

exit_status cli_fail_query(const output *out, const char *id, const thaw_error *error) {
    const exit_status status = cli_fail(out, *error->file ? error->file : id, error);
    return error->code == THAW_ERROR_NOT_FOUND ? EXIT_FINDING : status;
}

void cli_print_unset(const output *out, const json_t *answer) {
    const json_t *names = json_object_get(answer, "suggestions");
    spelling near = {.count = (uint32_t)MIN_OF(json_array_size(names), SPELLING_CHOICES)};
    for (uint32_t i = 0; i < near.count; i++) {
        near.choices[i] = json_string_value(json_array_get(names, i));
    }
    fprintf(out->diagnostics, "thaw: %s of %s is not set%s\n", json_text_at(answer, "field"),
            json_text_at(answer, "id"), spelling_hint(&near));
}

json_t *cli_take_json(char *text, thaw_error *error) {
    json_t *value = text ? json_loads(text, 0, NULL) : NULL;
    if (text && !value) {
        fail_memory(error);
    }
    thaw_text_free(text);
    return value;
}
