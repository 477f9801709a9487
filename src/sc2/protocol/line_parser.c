#include "sc2/protocol/line_parser.h"

#include <string.h>

enum {
    QUOTED_BYTES = 60 /* of a word in a message */
};

const char *stance_word(player_stance stance) {
    return stance == STANCE_ALLY ? "ally" : stance == STANCE_NEUTRAL ? "neutral" : "enemy";
}

span quotable(span word) {
    size_t size = MIN_OF(word.size, QUOTED_BYTES);
    while (size > 0 && size < word.size && (word.data[size] & 0xC0) == 0x80) {
        size--; /* do not cut a character in two */
    }
    return (span){word.data, size};
}

/* A word that starts with '#' or "//" starts a comment. */
bool peek_word(const line_parser *parser, span *word) {
    span rest = parser->rest;
    return span_next_word(&rest, word) && word->data[0] != '#' &&
           !(word->size >= 2 && memcmp(word->data, "//", 2) == 0);
}

void skip_word(line_parser *parser) {
    span word;
    span_next_word(&parser->rest, &word);
}

bool at_end(const line_parser *parser) {
    span word;
    return !peek_word(parser, &word);
}

bool next_is(const line_parser *parser, const char *keyword) {
    span word;
    return peek_word(parser, &word) && span_equal_nocase(word, keyword);
}

bool take_keyword(line_parser *parser, const char *keyword) {
    const bool found = next_is(parser, keyword);
    if (found) {
        skip_word(parser);
    }
    return found;
}

bool fail_expected(const line_parser *parser, const char *wanted) {
    span word;
    if (!peek_word(parser, &word)) {
        return FAIL(parser->error, THAW_ERROR_FORMAT, parser->where,
                    "expected %s, but the line ends; write: %s", wanted, parser->usage);
    }
    return FAIL(parser->error, THAW_ERROR_FORMAT, parser->where,
                "expected %s, not \"%.*s\"; write: %s", wanted, SPAN_ARGS(quotable(word)),
                parser->usage);
}

bool take_number(line_parser *parser, const char *what, uint32_t least, uint32_t most,
                 uint32_t *out) {
    span word;
    int64_t value;
    if (!peek_word(parser, &word) || !span_to_int(word, &value)) {
        return fail_expected(parser, what);
    }
    if (value < least || value > most) {
        return FAIL(parser->error, THAW_ERROR_LIMIT, parser->where,
                    "%s must be from %u to %u, not %.*s", what, least, most,
                    SPAN_ARGS(quotable(word)));
    }
    skip_word(parser);
    *out = (uint32_t)value;
    return true;
}

bool take_fixed(line_parser *parser, const char *what, fixed *out) {
    span word;
    if (!peek_word(parser, &word) || !span_to_fixed(word, out)) {
        return fail_expected(parser, what);
    }
    skip_word(parser);
    return true;
}
