/* thaw model dump: every record of a model. As text, each line is a path and what lies there. */
#include "cli/model_report.h"

enum {
    MOST_ON_A_LINE = 32 /* values; a record with more gets a line for each field */
};

/* Stops counting once the value is too large for a line. */
static size_t count_values(json_t *value) {
    size_t count = !json_is_object(value) && !json_is_array(value);
    const char *key;
    json_t *member;
    json_object_foreach(value, key, member) {
        count += count <= MOST_ON_A_LINE ? count_values(member) : 0;
    }
    for (size_t i = 0; i < json_array_size(value) && count <= MOST_ON_A_LINE; i++) {
        count += count_values(json_array_get(value, i));
    }
    return count;
}

static void print_value(FILE *out, json_t *value) {
    const char *key, *gap = "";
    json_t *member;
    switch (json_typeof(value)) {
    case JSON_OBJECT:
        fputc('{', out);
        json_object_foreach(value, key, member) {
            fprintf(out, "%s%s=", gap, key);
            print_value(out, member);
            gap = " ";
        }
        fputc('}', out);
        break;
    case JSON_ARRAY:
        fputc('[', out);
        for (size_t i = 0; i < json_array_size(value); i++) {
            fputs(i ? " " : "", out);
            print_value(out, json_array_get(value, i));
        }
        fputc(']', out);
        break;
    case JSON_STRING:
        fputc('"', out);
        cli_print_name(out, value);
        fputc('"', out);
        break;
    case JSON_INTEGER:
        fprintf(out, "%lld", json_integer_value(value));
        break;
    case JSON_REAL:
        fprintf(out, "%g", json_real_value(value));
        break;
    default:
        fputs("null", out);
    }
}

static void print_tree(FILE *out, const char *path, json_t *value) {
    char inner[256];
    const char *key;
    json_t *member;
    if (json_is_object(json_array_get(value, 0))) {
        for (size_t i = 0; i < json_array_size(value); i++) {
            snprintf(inner, sizeof inner, "%s[%zu]", path, i);
            print_tree(out, inner, json_array_get(value, i));
        }
    } else if (json_is_object(value) && (!*path || count_values(value) > MOST_ON_A_LINE)) {
        json_object_foreach(value, key, member) {
            snprintf(inner, sizeof inner, "%s%s%s", path, *path ? "." : "", key);
            print_tree(out, inner, member);
        }
    } else {
        fprintf(out, "%s = ", path);
        print_value(out, value);
        fputc('\n', out);
    }
}

/* The records stand without a prefix, so that their paths are those of `model check`. */
static void print_dump(FILE *out, json_t *dump) {
    static const char *const keys[] = {"file",     "format",     "version", "versions",  "era",
                                       "missing",  "records",    "kept",    "lod_skins", "file_ids",
                                       "skeleton", "bone_files", "physics", "chunks"};
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        json_t *member = json_object_get(dump, keys[i]);
        if (member) {
            print_tree(out, member == json_object_get(dump, "records") ? "" : keys[i], member);
        }
    }
}

static char *make_json(const thaw_model *model, thaw_findings *findings, thaw_error *error) {
    (void)findings;
    return thaw_model_dump_json(model, error);
}

static exit_status dump_model(const invocation *call, const char *file, const output *out,
                              thaw_findings *findings) {
    return cli_report_model(call, file, out, findings, &(model_report){make_json, print_dump});
}

static exit_status run(const invocation *call) {
    return cli_for_each_model(call, dump_model);
}

const command model_dump_command = {
    .name = "model dump",
    .usage = "FILE...",
    .summary = "Show every record of a model, and the chunks that are only kept",
    .least_arguments = 1,
    .most_arguments = ANY_NUMBER,
    .shared_options = TAKES_JOBS | TAKES_MODELS,
    .run = run,
};
