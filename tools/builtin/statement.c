#include "statement.h"

#include <math.h>
#include <string.h>

#include "base/file.h"

typedef struct option {
    const char *name;
    size_t offset;
    int numbers; /* 0 for a switch */
    float low, high;
} option;

#define OPTION(member, numbers, low, high)                                                         \
    { #member, offsetof(statement, member), numbers, low, high }

static const option options[] = {
    OPTION(at, 3, -64, 64),      OPTION(to, 3, -64, 64),     OPTION(size, 3, 0.001F, 64),
    OPTION(turn, 3, -720, 720),  OPTION(lean, 2, -64, 64),   OPTION(sides, 1, 3, 16),
    OPTION(taper, 1, 0, 8),      OPTION(bevel, 1, 0, 1),     OPTION(rough, 1, 0, 1),
    OPTION(ring, 1, 1, 32),      OPTION(mirror, 0, 0, 0),    OPTION(move, 3, -64, 64),
    OPTION(grow, 3, -1, 8),      OPTION(lasts, 1, 1, 60000), OPTION(speed, 1, 0, 64),
    OPTION(once, 0, 0, 0),       OPTION(cycles, 1, 1, 8),    OPTION(phase, 1, 0, 1),
    OPTION(alternate, 0, 0, 0),  OPTION(rgb, 3, 0, 255),     OPTION(team, 1, 0, 1),
    OPTION(glow, 1, 0, 1),       OPTION(aloft, 0, 0, 0),     OPTION(sheer, 0, 0, 0),
    OPTION(outline, 0, 0, 0),    OPTION(splat, 1, 0.1F, 64), OPTION(soft, 1, 0, 1),
    OPTION(pitch, 2, 20, 10000), OPTION(after, 1, 0, 60000), OPTION(level, 1, 0, 2),
    OPTION(steady, 0, 0, 0),
};

int find_named(const void *items, size_t count, size_t size, const char *name) {
    for (size_t i = 0; i < count; i++) {
        const char *item_name;
        memcpy(&item_name, (const char *)items + i * size, sizeof item_name);
        if (text_equal_nocase(item_name, name)) {
            return (int)i;
        }
    }
    return -1;
}

bool statement_limit_words(const statement *line, size_t count, thaw_error *error) {
    return count >= STATEMENT_WORDS || !*line->words[count] ||
           REFUSE(line, error, "did not expect \"%s\"", line->words[count]);
}

static bool take_number(span *rest, float *number) {
    span after = *rest;
    span word;
    if (!span_next_word(&after, &word) || !span_to_float(word, number)) {
        return false;
    }
    *rest = after;
    return true;
}

static bool read_option(const option *wanted, span *rest, statement *line, thaw_error *error) {
    float values[3] = {1};
    int count = 0;
    for (; count < wanted->numbers && take_number(rest, &values[count]); count++) {
        if (values[count] < wanted->low || values[count] > wanted->high) {
            return REFUSE(line, error, "%s goes from %g to %g", wanted->name, wanted->low,
                          wanted->high);
        }
    }
    if (count == 1 && wanted->offset == offsetof(statement, size)) {
        values[1] = values[2] = values[0];
    } else if (count != wanted->numbers) {
        return REFUSE(line, error, "%s takes %d numbers", wanted->name, wanted->numbers);
    }
    memcpy((char *)line + wanted->offset, values, sizeof(float) * MAX_OF(wanted->numbers, 1));
    return true;
}

static bool read_statement(span rest, arena *memory, statement *line, thaw_error *error) {
    size_t word_count = 0;
    for (span piece; span_next_word(&rest, &piece) && piece.data[0] != '#';) {
        const char *word = arena_text_n(memory, piece.data, piece.size);
        if (!word) {
            return fail_memory(error);
        }
        const int known = FIND_IN_TABLE(options, word);
        if (!line->keyword) {
            line->keyword = word;
        } else if (known >= 0) {
            if (!read_option(&options[known], &rest, line, error)) {
                return false;
            }
        } else if (word_count < STATEMENT_WORDS && !span_to_float(piece, &(float){0})) {
            line->words[word_count++] = word;
        } else {
            return REFUSE(line, error, "did not expect \"%s\"", word);
        }
    }
    return true;
}

bool statements_read(const char *path, arena *memory, statement_handler *handle, void *context,
                     thaw_error *error) {
    bytes text;
    line_reader lines;
    if (!file_read(path, memory, &text, error) || !lines_open(&lines, path, text, error)) {
        return false;
    }
    for (span rest; lines_next(&lines, &rest);) {
        statement line = {
            .where = AT_LINE(path, lines.number),
            .words = {"", "", ""},
            .to = {{NAN}},
            .size = {{1, 1, 1}},
            .taper = 1,
            .ring = 1,
            .cycles = 1,
            .level = 1,
        };
        if (!read_statement(rest, memory, &line, error) ||
            (line.keyword && !handle(context, &line, error))) {
            return false;
        }
    }
    return true;
}
