#include "cli/game_data.h"

static const char *text_of(const json_t *answer, const char *key) {
    const char *text = json_text_at(answer, key);
    return text ? text : "(none)";
}

static bool says_something(const json_t *value) {
    return json_is_array(value) ? json_array_size(value) > 0
                                : !json_is_null(value) && !json_is_false(value);
}

static void print_value(FILE *to, json_t *value) {
    if (json_is_string(value)) {
        fputs(json_string_value(value), to);
    } else if (json_is_object(value) || json_is_array(value)) {
        const char *key, *gap = "";
        size_t index;
        json_t *member;
        json_object_foreach(value, key, member) {
            if (says_something(member)) {
                fprintf(to, "%s%s=", gap, key);
                print_value(to, member);
                gap = " ";
            }
        }
        json_array_foreach(value, index, member) {
            fputs(index ? ", " : "", to);
            print_value(to, member);
        }
    } else if (json_is_number(value)) {
        fprintf(to, "%g", json_number_value(value));
    } else {
        fputs("yes", to);
    }
}

/* A list of numbers takes one line, and any other list one for each item. */
static void print_setting(FILE *to, const char *key, json_t *value) {
    const bool is_tall = json_is_array(value) && !json_is_number(json_array_get(value, 0));
    for (size_t i = 0; i < (is_tall ? json_array_size(value) : 1); i++) {
        fprintf(to, "    %-22s", i ? "" : key);
        print_value(to, is_tall ? json_array_get(value, i) : value);
        fputc('\n', to);
    }
}

static void print_text(const output *out, json_t *answer) {
    fprintf(out->results, "%s: actor=%s model=%s path=%s%s\n", text_of(answer, "unit"),
            text_of(answer, "actor"), text_of(answer, "model"), text_of(answer, "path"),
            json_is_true(json_object_get(answer, "guessed")) ? " (guessed)" : "");
    static const char *const shown[] = {"unit", "actor", "model", "path", "guessed"};
    for (size_t i = 0; i < COUNT_OF(shown); i++) {
        json_object_del(answer, shown[i]);
    }
    const char *key;
    json_t *value;
    json_object_foreach(answer, key, value) {
        if (says_something(value) && (!json_is_number(value) || json_number_value(value) != 0)) {
            print_setting(out->results, key, value);
        }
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
    .shared_options = TAKES_DATA | TAKES_MODS | TAKES_MAP | TAKES_LOCALE | TAKES_QUALITY,
    .run = run,
};
