/* Cuts a source file into tokens, by the rules of either language. It reports nothing: what it
 * cannot read is a TOKEN_WRONG, which says why. */
#ifndef SCRIPT_LEXER_H
#define SCRIPT_LEXER_H

#include "script/compilation.h"

typedef enum token_kind {
    TOKEN_END,
    TOKEN_WRONG,
    TOKEN_STOPPED, /* the parser's: it stands in for every token after a mistake */
    TOKEN_LINE_BREAK,
    TOKEN_NAME,
    TOKEN_LITERAL,
    TOKEN_OPERATOR,
    TOKEN_ASSIGN, /* with an operation, as in += */
    TOKEN_OPEN_ROUND,
    TOKEN_CLOSE_ROUND,
    TOKEN_OPEN_SQUARE,
    TOKEN_CLOSE_SQUARE,
    TOKEN_OPEN_CURLY,
    TOKEN_CLOSE_CURLY,
    TOKEN_COMMA,
    TOKEN_DOT,
    TOKEN_SEMICOLON,
    TOKEN_FIRST_KEYWORD, /* each language numbers its own from here */
} token_kind;

typedef struct token {
    uint8_t kind;
    uint8_t operation;
    uint8_t literal_kind;
    script_value value; /* a literal's, or the name_id of a word */
    uint32_t start, end;
    const char *problem; /* of a TOKEN_WRONG */
} token;

typedef struct keyword {
    const char *word;
    uint8_t kind;
    uint8_t operation;
    uint8_t literal_kind;
    script_value value;
} keyword;

typedef struct lexer_rules {
    const keyword *keywords;
    uint8_t keyword_count;
    value_kind fraction_kind; /* of 1.5 */
    bool line_breaks;         /* they are tokens, and a string may hold them */
    bool codes;               /* $1F and 'hfoo' are integers, and any integer wraps around */
    bool bare_underscores;    /* a name may start or end with one */
} lexer_rules;

typedef struct lexer {
    compilation *unit;
    const lexer_rules *rules;
    const char *text; /* ends in its only zero */
    const char *at;
    uint8_t *keyword_of; /* by name_id: its place among the keywords and one, or 0 */
    uint32_t keyword_names;
    ARRAY(char) unescaped;
} lexer;

/* False, after reporting why, if the file is not text or memory has run out. */
bool lexer_open(lexer *words, compilation *unit, uint32_t file, const lexer_rules *rules);
void lexer_next(lexer *words, token *out);

#endif
