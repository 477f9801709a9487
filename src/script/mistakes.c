/* A mistake in the source as a finding: its line and column, and the line with a caret under it. */
#include <string.h>

#include "base/findings.h"
#include "base/limits.h"
#include "script/compilation.h"

enum {
    SHOWN_BEFORE = 100, /* bytes of a long line on either side of the caret */
    SHOWN_AFTER = 60,
    EXCERPT_SIZE = 2 * SHOWN_BEFORE + SHOWN_AFTER + 16,
};

static bool continues_character(char byte) {
    return ((uint8_t)byte & 0xC0) == 0x80;
}

/* The line that holds a byte, and how many of its bytes lie before that. Gives its number. */
static uint32_t find_line(bytes text, uint32_t offset, span *line, size_t *before) {
    line_reader lines;
    (void)lines_open(&lines, NULL, text, NULL);
    const char *wanted = text.size ? (const char *)text.data + MIN_OF(offset, text.size) : NULL;
    *line = (span){lines.rest.data, 0};
    while (lines_next(&lines, line) && lines.rest.data <= wanted) {
    }
    *before = wanted > line->data ? MIN_OF((size_t)(wanted - line->data), line->size) : 0;
    return MAX_OF(lines.number, 1);
}

static void draw_excerpt(span line, size_t caret, char out[EXCERPT_SIZE]) {
    size_t from = caret > SHOWN_BEFORE ? caret - SHOWN_BEFORE : 0;
    size_t to = MIN_OF(line.size, caret + SHOWN_AFTER);
    while (from && from < caret && continues_character(line.data[from])) {
        from++;
    }
    while (to > caret && to < line.size && continues_character(line.data[to])) {
        to--;
    }
    out = stpcpy(out, from ? "..." : "");
    for (size_t i = from; i < to; i++) {
        const char byte = line.data[i];
        *out++ = ((uint8_t)byte < ' ' && byte != '\t') || byte == 0x7F ? '?' : byte;
    }
    out = stpcpy(out, to < line.size ? "...\n" : "\n");
    out = stpcpy(out, from ? "   " : "");
    for (size_t i = from; i < caret; i++) {
        if (!continues_character(line.data[i])) {
            *out++ = line.data[i] == '\t' ? '\t' : ' ';
        }
    }
    memcpy(out, "^", 2);
}

bool compilation_gave_up(const compilation *unit) {
    return unit->mistakes > LIMIT_SCRIPT_MISTAKES;
}

void report_no_memory(compilation *unit) {
    unit->mistakes = LIMIT_SCRIPT_MISTAKES + 1;
    (void)fail_memory(unit->error);
}

void report_mistake(compilation *unit, source_spot spot, const char *code, const char *format,
                    ...) {
    if (compilation_gave_up(unit)) {
        return;
    }
    const script_source *source = &unit->files.items[spot.file];
    if (unit->mistakes++ == LIMIT_SCRIPT_MISTAKES) {
        report(unit->desc->findings, THAW_SEVERITY_ERROR, "too-many-mistakes",
               IN_FILE(source->name), "the check stops after %d mistakes", LIMIT_SCRIPT_MISTAKES);
        return;
    }
    span line;
    size_t before;
    char excerpt[EXCERPT_SIZE];
    place where = AT_LINE(source->name, find_line(source->text, spot.offset, &line, &before));
    where.column = 1;
    for (size_t i = 0; i < before; i++) {
        where.column += !continues_character(line.data[i]);
    }
    draw_excerpt(line, before, excerpt);
    where.excerpt = excerpt;

    thaw_error mistake;
    va_list arguments;
    va_start(arguments, format);
    error_set_v(&mistake, THAW_ERROR_FORMAT, where, format, arguments);
    va_end(arguments);
    report(unit->desc->findings, THAW_SEVERITY_ERROR, code, where, "%s", mistake.message);
    if (unit->mistakes == 1 && unit->error) {
        *unit->error = mistake;
    }
}
