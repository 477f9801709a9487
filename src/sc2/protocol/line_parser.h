/* Taking a console line apart, word by word. A take_ function that fails fills the error. */
#ifndef SC2_PROTOCOL_LINE_PARSER_H
#define SC2_PROTOCOL_LINE_PARSER_H

#include "base/arena.h"
#include "sc2/protocol/command.h"

typedef struct line_parser {
    span rest;
    const char *usage;
    place where;
    arena *memory;
    game_command *out;
    thaw_error *error;
} line_parser;

const char *stance_word(player_stance stance);
span quotable(span word);
bool peek_word(const line_parser *parser, span *word);
void skip_word(line_parser *parser);
bool at_end(const line_parser *parser);
bool next_is(const line_parser *parser, const char *keyword);
bool take_keyword(line_parser *parser, const char *keyword);
bool fail_expected(const line_parser *parser, const char *wanted);
bool take_number(line_parser *parser, const char *what, uint32_t least, uint32_t most,
                 uint32_t *out);
bool take_fixed(line_parser *parser, const char *what, fixed *out);

#endif
