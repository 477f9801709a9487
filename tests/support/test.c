#include "support/test.h"

#include <stdlib.h>
#include <string.h>

#include "base/text.h"

arena *test_memory(void) {
    static arena memory;
    return &memory;
}

const char *test_format(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const char *text = arena_format_v(test_memory(), format, arguments);
    va_end(arguments);
    assert_non_null(text);
    return text;
}

bytes test_bytes(const char *text) {
    return (bytes){(const uint8_t *)text, strlen(text)};
}

void test_require_part(const char *text, const char *part) {
    if (!text || !strstr(text, part)) {
        fail_msg("\"%s\" is not in: %s", part, text ? text : "(null)");
    }
}

size_t count_parts(const char *text, const char *part) {
    size_t count = 0;
    for (const char *at = strstr(text, part); at; at = strstr(at + 1, part)) {
        count++;
    }
    return count;
}

size_t count_findings(const thaw_findings *findings, const char *code) {
    size_t count = 0;
    for (size_t i = 0; i < thaw_findings_count(findings); i++) {
        count += strcmp(thaw_findings_get(findings, i)->code, code) == 0;
    }
    return count;
}

_Noreturn void test_fail_with(const thaw_error *error) {
    char text[THAW_ERROR_TEXT_SIZE];
    fail_msg("%s", thaw_error_text(error, text, sizeof text));
    abort();
}

uint32_t test_random(uint64_t *state) {
    *state = *state * 6364136223846793005u + 1442695040888963407u;
    return (uint32_t)(*state >> 32);
}

static json_t *keep(json_t *value) {
    static json_t *kept;
    kept = json_add(kept ? kept : json_array(), value);
    assert_non_null(kept);
    return value;
}

static json_t *split_cells(span line) {
    json_t *cells = json_array();
    for (span cell; span_split(&line, '\t', &cell);) {
        cells = json_add(cells, json_text_n(cell.data, cell.size));
    }
    return keep(cells);
}

json_t *read_table(const char *path) {
    line_reader lines;
    thaw_error error;
    span line;
    assert_ok(lines_open(&lines, path, get_bytes(path), &error), &error);
    assert_true(lines_next(&lines, &line));
    const json_t *columns = split_cells(line);
    json_t *rows = json_array();
    while (lines_next(&lines, &line)) {
        const json_t *cells = split_cells(line);
        json_t *row = json_object();
        for (size_t i = 0; i < json_array_size(columns); i++) {
            json_t *cell = json_array_get(cells, i);
            row = json_put(row, json_string_value(json_array_get(columns, i)),
                           cell ? json_incref(cell) : json_string(""));
        }
        rows = json_add(rows, row);
    }
    return keep(rows);
}

const char *table_cell(const json_t *row, const char *column) {
    const char *cell = json_string_value(json_object_get(row, column));
    if (!cell) {
        fail_msg("the table has no column %s", column);
    }
    return cell;
}

json_t *json_line(const char *text, size_t index) {
    span rest = span_of(text), line = {0};
    for (size_t i = 0; i <= index; i++) {
        if (!span_split(&rest, '\n', &line)) {
            fail_msg("no line %zu in: %s", index, text);
        }
    }
    json_error_t error;
    json_t *value = json_loadb(line.data, line.size, JSON_DECODE_ANY | JSON_ALLOW_NUL, &error);
    if (!value) {
        fail_msg("%s in: %.*s", error.text, SPAN_ARGS(line));
    }
    return keep(value);
}
