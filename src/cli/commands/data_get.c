#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "cli/game_data.h"

typedef struct query {
    const char *catalog_name, *id, *field_path;
} query;

static json_t *ask(const thaw_data *data, query asked, thaw_error *error) {
    return cli_take_json(
        thaw_data_get_json(data, asked.catalog_name, asked.id, asked.field_path, error), error);
}

/* Always one line. Releases `answer`; an unset field is EXIT_FINDING. */
static exit_status print_answer(const output *out, json_t *answer) {
    json_t *value = json_object_get(answer, "value");
    exit_status status = json_is_null(value) ? EXIT_FINDING : EXIT_DONE;
    if (out->json || json_is_array(value) || json_is_object(value)) {
        const exit_status printed = cli_print_json(out, json_incref(out->json ? answer : value));
        status = MAX_OF(status, printed);
    } else {
        for (const char *text = json_string_value(value); text && *text; text++) {
            fputc(*text == '\n' || *text == '\r' ? ' ' : *text, out->results);
        }
        fputc('\n', out->results);
    }
    json_decref(answer);
    return status;
}

static exit_status get_one(const invocation *call, const thaw_data *data, const output *out,
                           thaw_findings *findings) {
    (void)findings;
    const query asked = {call->arguments[0], call->arguments[1],
                         call->argument_count > 2 ? call->arguments[2] : NULL};
    thaw_error error;
    json_t *answer = ask(data, asked, &error);
    if (!answer) {
        return cli_fail_query(out, asked.id, &error);
    }
    if (json_is_null(json_object_get(answer, "value"))) {
        cli_print_unset(out, answer);
    }
    return print_answer(out, answer);
}

/* Cuts the next column off `*rest`, less blanks around it; NULL when it is empty. */
static const char *next_column(char **rest) {
    char *text = *rest ? strsep(rest, "\t") : NULL;
    const span column = span_trim(span_of(text ? text : ""));
    if (!text || column.size == 0) {
        return NULL;
    }
    text[column.data - text + column.size] = 0;
    return column.data;
}

static exit_status answer_line(const thaw_data *data, const output *out, char *line,
                               uint32_t number) {
    query asked;
    asked.catalog_name = next_column(&line);
    asked.id = next_column(&line);
    asked.field_path = next_column(&line);
    thaw_error error;
    json_t *answer = NULL;
    if (asked.catalog_name && asked.id) {
        answer = ask(data, asked, &error);
    } else {
        error_set(&error, THAW_ERROR_ARGUMENT, AT_LINE("stdin", number),
                  "a query is CATALOG, ID and FIELD with tabs between them");
    }
    if (answer) {
        return print_answer(out, answer);
    }
    const output diagnostics_only = {out->results, out->diagnostics, false};
    const exit_status status = cli_fail_query(&diagnostics_only, asked.id, &error);
    print_answer(out, json_pack("{so so so sn so}", "catalog", json_text(asked.catalog_name), "id",
                                json_text(asked.id), "field", json_text(asked.field_path), "value",
                                "error", json_text(error.message)));
    return status;
}

/* A miss is an answer like any other, so the status is EXIT_FINDING only if all are misses. */
static exit_status get_batch(const invocation *call, const thaw_data *data, const output *out,
                             thaw_findings *findings) {
    (void)call;
    (void)findings;
    static const char byte_order_mark[] = "\xEF\xBB\xBF";
    exit_status worst = EXIT_DONE;
    bool found_any = false;
    char *line = NULL;
    size_t capacity = 0;
    for (uint32_t number = 1; getline(&line, &capacity, stdin) >= 0; number++) {
        char *text =
            line + (text_starts_nocase(line, byte_order_mark) ? strlen(byte_order_mark) : 0);
        for (char *piece; (piece = strsep(&text, "\r"));) {
            if (span_trim(span_of(piece)).size > 0) {
                const exit_status status = answer_line(data, out, piece, number);
                found_any |= status == EXIT_DONE;
                worst = MAX_OF(worst, status);
            }
        }
        fflush(out->results); /* the asker may be waiting for this line */
    }
    free(line);
    return worst == EXIT_FINDING && found_any ? EXIT_DONE : worst;
}

static exit_status run(const invocation *call) {
    const bool is_batch = strcmp(call->arguments[0], "-") == 0;
    if (is_batch != (call->argument_count == 1)) {
        return cli_usage_error(call, is_batch ? "with -, the queries come from stdin"
                                              : "an ID must follow the catalog");
    }
    return cli_with_data(call, is_batch ? get_batch : get_one);
}

const command data_get_command = {
    .name = "data get",
    .usage = "CATALOG ID [FIELD] | -",
    .summary = "Print a catalog field's final value; with -, for tab-separated queries on stdin",
    .least_arguments = 1,
    .most_arguments = 3,
    .shared_options = TAKES_DATA | TAKES_MODS | TAKES_MAP | TAKES_LOCALE,
    .run = run,
};
