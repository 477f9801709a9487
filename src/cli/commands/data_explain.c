#include <string.h>

#include "base/array.h"
#include "base/text.h"
#include "cli/game_data.h"

enum {
    WIDEST_COLUMN = 48, /* a longer cell pushes only its own row */
};

/* A row with no place is a heading. */
typedef struct row {
    bool wins;
    const char *what, *who, *where;
} row;

typedef struct sheet {
    arena memory;
    ARRAY(row) rows;
} sheet;

/* Text in one line; never NULL. */
static PRINTF_LIKE(2, 3) const char *cell(sheet *page, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *text = arena_format_v(&page->memory, format, arguments);
    va_end(arguments);
    for (char *at = text; at && (at = strpbrk(at, "\r\n\t"));) {
        *at = ' ';
    }
    return text ? text : "";
}

static const char *shown(const char *value) {
    if (!value) {
        return "(unset)";
    }
    return *value ? value : "\"\"";
}

static void add_row(sheet *page, row next) {
    (void)ARRAY_PUSH(&page->memory, &page->rows, next);
}

static const char *where_cell(sheet *page, const json_t *item) {
    const char *file = json_text_at(item, "file");
    return file ? cell(page, "%s:%lld", file, json_integer_at(item, "line")) : "";
}

static const char *who_cell(sheet *page, const json_t *step) {
    const char *id = json_text_at(step, "id");
    return cell(page, "%s %s", json_text_at(step, "source"), id ? id : json_text_at(step, "class"));
}

static const char *what_cell(sheet *page, const json_t *step) {
    const char *action = json_text_at(step, "action"), *index = json_text_at(step, "index");
    const char *written = json_text_at(step, "written"), *to = json_text_at(step, "to");
    if (to) {
        return cell(page, "%-7s [%s] to [%s]", action, index, to);
    }
    if (index) {
        return cell(page, "%-7s [%s] %s", action, index, written ? written : "");
    }
    return written ? cell(page, "%s", shown(written)) : action;
}

static void add_step(sheet *page, const json_t *step) {
    add_row(page, (row){json_is_true(json_object_get(step, "wins")), what_cell(page, step),
                        who_cell(page, step), where_cell(page, step)});
    const json_t *made = json_object_get(step, "substitutions");
    for (size_t i = 0; i < json_array_size(made); i++) {
        const json_t *one = json_array_get(made, i);
        const char *name = json_text_at(one, "name");
        add_row(page,
                (row){false, cell(page, "  %s is %s", name, shown(json_text_at(one, "value"))),
                      name[0] == '$' ? "constant" : "token", where_cell(page, one)});
    }
    if (json_array_size(made) > 0) {
        add_row(page,
                (row){.what = cell(page, "      gives %s", shown(json_text_at(step, "expanded")))});
    }
}

static void add_field(sheet *page, const json_t *field) {
    const char *path = json_text_at(field, "field");
    const json_t *count = json_object_get(field, "count"), *steps = json_object_get(field, "steps");
    add_row(page,
            (row){.what = count
                              ? cell(page, "%s: an array of %lld", path, json_integer_value(count))
                              : cell(page, "%s = %s", path, shown(json_text_at(field, "value")))});
    for (size_t i = 0; i < json_array_size(steps); i++) {
        add_step(page, json_array_get(steps, i));
    }
}

static void add_entries(sheet *page, const json_t *answer) {
    add_row(page, (row){.what = cell(page, "%s, from the bottom up:", json_text_at(answer, "id"))});
    const json_t *entries = json_object_get(answer, "entries");
    for (size_t i = 0; i < json_array_size(entries); i++) {
        const json_t *entry = json_array_get(entries, i);
        const char *class_name = json_text_at(entry, "class"),
                   *parent = json_text_at(entry, "parent");
        const char *what =
            parent ? cell(page, "%s parent=%s", class_name, shown(parent)) : class_name;
        add_row(page, (row){false, what, who_cell(page, entry), where_cell(page, entry)});
    }
}

static int widened(int width, const char *text) {
    const size_t size = strlen(text);
    return size <= WIDEST_COLUMN ? MAX_OF(width, (int)size) : width;
}

static void print_rows(FILE *stream, const sheet *page) {
    int what_width = 0, who_width = 0;
    for (uint32_t i = 0; i < page->rows.count; i++) {
        if (page->rows.items[i].where) {
            what_width = widened(what_width, page->rows.items[i].what);
            who_width = widened(who_width, page->rows.items[i].who);
        }
    }
    for (uint32_t i = 0; i < page->rows.count; i++) {
        const row *line = &page->rows.items[i];
        if (!line->where) {
            fprintf(stream, "%s\n", line->what);
            continue;
        }
        fprintf(stream, "  %c %-*s", line->wins ? '*' : ' ', what_width, line->what);
        if (strlen(line->what) > WIDEST_COLUMN) {
            fprintf(stream, "\n    %*s", what_width, "");
        }
        fprintf(stream, "  %-*s%s%s\n", *line->where ? who_width : 0, line->who,
                *line->where ? "  " : "", line->where);
    }
}

static exit_status print_text(const output *out, const json_t *answer) {
    sheet page = {0};
    const json_t *fields = json_object_get(answer, "fields");
    for (size_t i = 0; i < json_array_size(fields); i++) {
        add_field(&page, json_array_get(fields, i));
    }
    if (json_text_at(answer, "text")) {
        add_row(&page, (row){.what = cell(&page, "As text: %s", json_text_at(answer, "text"))});
    }
    if (!json_text_at(answer, "field")) {
        add_entries(&page, answer);
    }
    print_rows(out->results, &page);
    const bool complete = !page.memory.failed;
    arena_free(&page.memory);
    return complete ? EXIT_DONE : cli_out_of_memory();
}

static exit_status explain(const invocation *call, const thaw_data *data, const output *out,
                           thaw_findings *findings) {
    (void)findings;
    const char *id = call->arguments[1];
    const char *path = call->argument_count > 2 ? call->arguments[2] : NULL;
    thaw_error error;
    json_t *answer =
        cli_take_json(thaw_data_explain_json(data, call->arguments[0], id, path, &error), &error);
    if (!answer) {
        return cli_fail_query(out, id, &error);
    }
    exit_status status =
        out->json ? cli_print_json(out, json_incref(answer)) : print_text(out, answer);
    if (json_is_null(json_object_get(answer, "value"))) {
        cli_print_unset(out, answer);
        status = MAX_OF(status, EXIT_FINDING);
    }
    json_decref(answer);
    return status;
}

static exit_status run(const invocation *call) {
    return cli_with_data(call, explain);
}

const command data_explain_command = {
    .name = "data explain",
    .usage = "CATALOG ID [FIELD]",
    .summary = "Show every edit that touched a value, with its file and line, and which one won",
    .least_arguments = 2,
    .most_arguments = 3,
    .shared_options = TAKES_DATA | TAKES_MODS | TAKES_MAP | TAKES_LOCALE,
    .run = run,
};
