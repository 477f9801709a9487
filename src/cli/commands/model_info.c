#include "cli/model_report.h"

static void print_list(FILE *out, const json_t *list) {
    for (size_t i = 0; i < json_array_size(list); i++) {
        const json_t *item = json_array_get(list, i);
        fputs("    ", out);
        if (json_is_object(item)) {
            cli_print_name(out, json_object_get(item, "name"));
            fprintf(out, " (%lld ms)", json_integer_at(item, "duration"));
        } else if (!json_string_length(item)) {
            fputs("(chosen by the game)", out);
        } else {
            cli_print_name(out, item);
        }
        fputc('\n', out);
    }
}

static void print_summary(FILE *out, json_t *info) {
    const char *key;
    json_t *value;
    cli_print_name(out, json_object_get(info, "file"));
    fputc('\n', out);
    json_object_del(info, "file");
    json_object_foreach(info, key, value) {
        fprintf(out, "  %-12s ", key);
        if (json_is_string(value)) {
            fprintf(out, "%s\n", json_string_value(value));
        } else if (json_is_array(value)) {
            fprintf(out, "%zu\n", json_array_size(value));
            print_list(out, value);
        } else if (json_is_null(value)) {
            fputs("unknown\n", out);
        } else {
            fprintf(out, "%lld\n", json_integer_value(value));
        }
    }
}

static char *make_json(const thaw_model *model, thaw_findings *findings, thaw_error *error) {
    (void)findings;
    return thaw_model_info_json(model, error);
}

static exit_status describe(const invocation *call, const char *file, const output *out,
                            thaw_findings *findings) {
    return cli_report_model(call, file, out, findings, &(model_report){make_json, print_summary});
}

static exit_status run(const invocation *call) {
    return cli_for_each_model(call, describe);
}

const command model_info_command = {
    .name = "model info",
    .usage = "FILE...",
    .summary = "Count what a model holds, and list its sequences and textures",
    .least_arguments = 1,
    .most_arguments = ANY_NUMBER,
    .shared_options = TAKES_JOBS | TAKES_MODELS,
    .run = run,
};
