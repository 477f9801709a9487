#include "cli/model_file.h"

/* Names come from the file, and must not reach a terminal as control codes. */
static void print_name(FILE *out, const json_t *name) {
    for (const char *at = json_string_value(name); *at; at++) {
        fputc((unsigned char)*at < ' ' || *at == '\x7F' ? '?' : *at, out);
    }
}

static void print_list(FILE *out, const json_t *list) {
    for (size_t i = 0; i < json_array_size(list); i++) {
        const json_t *item = json_array_get(list, i);
        fputs("    ", out);
        if (json_is_object(item)) {
            print_name(out, json_object_get(item, "name"));
            fprintf(out, " (%lld ms)", json_integer_value(json_object_get(item, "duration")));
        } else {
            print_name(out, item);
        }
        fputc('\n', out);
    }
}

static void print_summary(FILE *out, json_t *info) {
    const char *key;
    json_t *value;
    print_name(out, json_object_get(info, "file"));
    fputc('\n', out);
    json_object_del(info, "file");
    json_object_foreach(info, key, value) {
        fprintf(out, "  %-12s ", key);
        if (json_is_string(value)) {
            fprintf(out, "%s\n", json_string_value(value));
        } else if (json_is_array(value)) {
            fprintf(out, "%zu\n", json_array_size(value));
            print_list(out, value);
        } else {
            fprintf(out, "%lld\n", json_integer_value(value));
        }
    }
}

static exit_status describe(const invocation *call, const char *file, const output *out,
                            thaw_findings *findings) {
    thaw_error error;
    model_file opened;
    char *text = cli_open_model(call, file, findings, &opened, &error)
                     ? thaw_model_info_json(opened.model, &error)
                     : NULL;
    cli_close_model(&opened);
    if (!text) {
        return cli_fail(out, file, &error);
    }
    json_t *info = call->json ? NULL : json_loads(text, 0, NULL);
    const bool printable = call->json || info;
    if (call->json) {
        fprintf(out->results, "%s\n", text);
    } else if (info) {
        print_summary(out->results, info);
    }
    json_decref(info);
    thaw_text_free(text);
    return printable ? EXIT_DONE : cli_out_of_memory();
}

static exit_status run(const invocation *call) {
    return cli_for_each_file(call, describe);
}

const command model_info_command = {
    .name = "model info",
    .usage = "FILE...",
    .summary = "Count what a model holds, and list its sequences and textures",
    .least_arguments = 1,
    .most_arguments = ANY_NUMBER,
    .shared_options = TAKES_JOBS | TAKES_ANIMS,
    .run = run,
};
