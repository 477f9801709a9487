/* What the two parsers share: tokens, nodes, mistakes and expressions.
 *
 * A mistake stops the parser: the token becomes one that no rule takes, so that every rule returns
 * by itself, with a node that stands for what is missing. A rule that knows where to go on resumes.
 */
#ifndef SCRIPT_PARSER_H
#define SCRIPT_PARSER_H

#include "script/lexer.h"

typedef struct parser parser;

typedef struct grammar {
    lexer_rules words;
    /* By operation: how tightly it binds two operands, from 1; 0 where the language lacks it. */
    uint8_t binding[OPERATION_OR + 1];
    tree_node *(*operand)(parser *in);
    /* Words for an operator that is another language's; NULL for the language's own. May be NULL.
     */
    const char *(*refusal)(const parser *in);
} grammar;

struct parser {
    const grammar *grammar;
    lexer words;
    token token;
    token stopped_at;
    uint32_t file;
    uint32_t previous_end; /* of the token before */
    /* Later stages recurse, so these three bound the depth of the tree. */
    uint32_t nesting, operators, branches;
    uint32_t loops;
    bool locals_allowed, abandoned;
    bool body_unclosed; /* and reported, so that the blocks around it end in silence */
    tree_node spare;    /* handed out when memory has run out */
};

typedef struct node_list {
    tree_node *first, *last;
} node_list;

tree_node *galaxy_parse(compilation *unit, uint32_t file);
tree_node *jass_parse(compilation *unit, uint32_t file);

bool parser_open(parser *in, compilation *unit, uint32_t file, const grammar *language);
/* Gives what the file declares, or NULL if memory ran out. */
tree_node *parser_close(parser *in, node_list declarations);

static inline void advance(parser *in) {
    in->previous_end = in->token.end;
    lexer_next(&in->words, &in->token);
}

static inline bool is_at(const parser *in, int kind) {
    return in->token.kind == kind;
}

static inline bool is_stopped(const parser *in) {
    return is_at(in, TOKEN_STOPPED);
}

static inline bool is_at_operator(const parser *in, operation meaning) {
    return is_at(in, TOKEN_OPERATOR) && in->token.operation == meaning;
}

static inline bool take(parser *in, int kind) {
    if (!is_at(in, kind)) {
        return false;
    }
    advance(in);
    return true;
}

/* Reports a mistake at a byte of the file, unless the parser has stopped, and goes on. */
void complain(parser *in, uint32_t offset, const char *message);
/* These stop the parser; the first two report a mistake at the token. */
void stop(parser *in, const char *message);
void stop_expecting(parser *in, const char *wanted);
void stop_silently(parser *in);
/* Returns to the token at which the parser stopped; to the end if the compilation gave up. */
void resume(parser *in);

bool expect(parser *in, int kind, const char *wanted);
/* Takes a name, and makes it and its place the node's. */
void expect_name(parser *in, tree_node *node, const char *wanted);

/* Counts one more against a limit; past that it gives up the file, and is false. */
bool enter_nesting(parser *in);
bool count_operator(parser *in);
bool enter_branch(parser *in);

/* At the token. Never NULL. */
tree_node *new_node(parser *in, tree_kind kind);
/* A literal of KIND_WRONG, for what could not be read. */
tree_node *new_gap(parser *in);
/* Takes NULL too. */
void append(node_list *list, tree_node *node);

tree_node *parse_expression(parser *in);
/* Takes the operator at the token, and then what binds at least so tightly. */
tree_node *parse_prefixed(parser *in, uint8_t least_binding);
/* A literal, a name or an expression in round brackets. */
tree_node *parse_primary(parser *in);
/* These start at the opening bracket. */
tree_node *parse_call(parser *in, tree_node *callee);
tree_node *parse_index(parser *in, tree_node *array);

#endif
