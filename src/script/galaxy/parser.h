/* Galaxy, StarCraft II's language. Its grammar stands above the rule that reads it. */
#ifndef SCRIPT_GALAXY_PARSER_H
#define SCRIPT_GALAXY_PARSER_H

#include "script/parser.h"

enum {
    WORD_ARRAYREF = TOKEN_FIRST_KEYWORD,
    WORD_BREAK,
    WORD_BREAKPOINT,
    WORD_CONST,
    WORD_CONTINUE,
    WORD_DO,
    WORD_ELSE,
    WORD_FOR,
    WORD_FUNCREF,
    WORD_IF,
    WORD_INCLUDE,
    WORD_NATIVE,
    WORD_RETURN,
    WORD_STATIC,
    WORD_STRUCT,
    WORD_STRUCTREF,
    WORD_TYPEDEF,
    WORD_WHILE,
};

/* syntax.c */
extern const grammar galaxy_grammar;

void galaxy_expect_semicolon(parser *in);
bool galaxy_skip(parser *in, bool to_statement_end);
bool galaxy_is_at_reference(const parser *in);
tree_node *galaxy_indices_as_type(tree_node *indexed);
tree_node *galaxy_parse_type(parser *in);

/* statements.c */
tree_node *galaxy_parse_named(parser *in, tree_kind kind, tree_node *type);
tree_node *galaxy_finish_variable(parser *in, tree_node *variable);
tree_node *galaxy_parse_block(parser *in);

#endif
