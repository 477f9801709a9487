/* A mistake in the source as a finding: its line and column, and the line with a caret under it. */
#include <string.h>

#include "base/findings.h"
#include "base/limits.h"
#include "script/compilation.h"

enum {
    SHOWN_BEFORE = 100, /* bytes of a long line on either side of the caret */
    SHOWN_AFTER = 60,
    EXCERPT_SIZE = 2 * SHOWN_BEFORE + SHOWN_AFTER + 32,
};

/* A byte that starts no UTF-8 character is one by itself, as it is in older encodings. */
static size_t character_size(span line, size_t at) {
    const uint8_t *text = (const uint8_t *)line.data + at;
    const size_t size = *text < 0xC2 || *text > 0xF4 ? 1 : 2 + (*text >= 0xE0) + (*text >= 0xF0);
    for (size_t i = 1; i < size; i++) {
        if (at + i == line.size || (text[i] & 0xC0) != 0x80) {
            return 1;
        }
    }
    return size;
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

/* Gives the caret's column. */
static uint32_t draw_excerpt(span line, size_t caret, char out[EXCERPT_SIZE]) {
    char under[SHOWN_BEFORE + 1];
    uint32_t column = 1;
    size_t at = 0, indent = 0;
    for (; at + SHOWN_BEFORE < caret; column++) {
        at += character_size(line, at);
    }
    const bool is_cut = at > 0;
    out = stpcpy(out, is_cut ? "..." : "");
    while (at < MIN_OF(line.size, caret + SHOWN_AFTER)) {
        const size_t size = character_size(line, at);
        const uint8_t byte = (uint8_t)line.data[at];
        const bool prints = size > 1 || byte == '\t' || (byte >= ' ' && byte <= '~');
        out = mempcpy(out, prints ? line.data + at : "?", size);
        if (at < caret) {
            under[indent++] = byte == '\t' ? '\t' : ' ';
        }
        at += size;
    }
    under[indent] = '\0';
    out = stpcpy(out, at < line.size ? "...\n" : "\n");
    out = stpcpy(out, is_cut ? "   " : "");
    memcpy(stpcpy(out, under), "^", 2);
    return column + (uint32_t)indent;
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
    where.column = draw_excerpt(line, before, excerpt);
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
