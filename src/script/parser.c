#include "script/parser.h"

#include <stdio.h>
#include <string.h>

#include "base/limits.h"

enum {
    QUOTED_BYTES = 40
};

bool parser_open(parser *in, compilation *unit, uint32_t file, const grammar *language) {
    *in = (parser){.grammar = language, .file = file};
    if (!lexer_open(&in->words, unit, file, &language->words)) {
        return false;
    }
    advance(in);
    return true;
}

tree_node *parser_close(parser *in, node_list declarations) {
    if (in->words.unit->memory.failed) {
        report_no_memory(in->words.unit);
        return NULL;
    }
    return declarations.first;
}

void complain(parser *in, uint32_t offset, const char *message) {
    if (!is_stopped(in) && !in->abandoned) {
        report_mistake(in->words.unit, (source_spot){in->file, offset}, "syntax", "%s", message);
    }
}

void stop_silently(parser *in) {
    if (!is_stopped(in)) {
        in->stopped_at = in->token;
        in->token.kind = TOKEN_STOPPED;
    }
}

void stop(parser *in, const char *message) {
    complain(in, is_at(in, TOKEN_END) ? in->previous_end : in->token.start, message);
    stop_silently(in);
}

void stop_expecting(parser *in, const char *wanted) {
    const token *found = &in->token;
    const char *problem = is_at(in, TOKEN_WRONG) ? found->problem : NULL;
    if (!problem && in->grammar->refusal) {
        problem = in->grammar->refusal(in);
    }
    char message[160];
    if (is_at(in, TOKEN_END) || is_at(in, TOKEN_LINE_BREAK)) {
        snprintf(message, sizeof message, "expected %s before the end of the %s", wanted,
                 is_at(in, TOKEN_END) ? "file" : "line");
    } else if (in->words.text[found->start] == '"') {
        snprintf(message, sizeof message, "expected %s, not a string", wanted);
    } else {
        snprintf(message, sizeof message, "expected %s, not '%.*s'", wanted,
                 (int)MIN_OF(found->end - found->start, QUOTED_BYTES),
                 in->words.text + found->start);
    }
    stop(in, problem ? problem : message);
}

/* Ends the file for every rule, with no further mistake. */
static void abandon(parser *in) {
    in->words.at += strlen(in->words.at);
    in->abandoned = true;
    in->stopped_at.kind = TOKEN_END;
    in->token.kind = TOKEN_STOPPED;
}

void resume(parser *in) {
    if (compilation_gave_up(in->words.unit)) {
        abandon(in);
    }
    if (is_stopped(in)) {
        in->token = in->stopped_at;
    }
}

bool expect(parser *in, int kind, const char *wanted) {
    if (take(in, kind)) {
        return true;
    }
    stop_expecting(in, wanted);
    return false;
}

void expect_name(parser *in, tree_node *node, const char *wanted) {
    if (is_at(in, TOKEN_NAME)) {
        node->name = (name_id)in->token.value;
        node->spot.offset = in->token.start;
    }
    expect(in, TOKEN_NAME, wanted);
}

static bool count(parser *in, uint32_t *counter, uint32_t limit, const char *what) {
    if (*counter < limit) {
        ++*counter;
        return true;
    }
    if (!is_stopped(in) && !in->abandoned) {
        report_mistake(in->words.unit, (source_spot){in->file, in->token.start}, "syntax-limit",
                       "there are more than %u %s", limit, what);
        abandon(in);
    }
    return false;
}

bool enter_nesting(parser *in) {
    return count(in, &in->nesting, LIMIT_SCRIPT_NESTING, "levels of nesting");
}

bool count_operator(parser *in) {
    return count(in, &in->operators, LIMIT_SCRIPT_OPERATORS, "operators in one statement");
}

bool enter_branch(parser *in) {
    return count(in, &in->branches, LIMIT_SCRIPT_BRANCHES, "branches in one chain of ifs");
}

tree_node *new_node(parser *in, tree_kind kind) {
    tree_node *node = arena_alloc_raw(&in->words.unit->memory, 1, sizeof *node);
    if (!node) {
        abandon(in);
        node = &in->spare;
    }
    *node = (tree_node){.kind = (uint8_t)kind, .spot = {in->file, in->token.start}};
    return node;
}

tree_node *new_gap(parser *in) {
    tree_node *gap = new_node(in, TREE_LITERAL);
    gap->literal_kind = KIND_WRONG;
    return gap;
}

void append(node_list *list, tree_node *node) {
    if (node) {
        *(list->last ? &list->last->next : &list->first) = node;
        list->last = node;
    }
}

/* Steps over an operator or an opening bracket. False if that stopped the parser. */
static bool take_operator(parser *in) {
    if (is_stopped(in) || !count_operator(in)) {
        return false;
    }
    advance(in);
    return true;
}

/* Takes only the operators that bind at least so tightly. */
static tree_node *parse_operators(parser *in, uint8_t least_binding) {
    if (!enter_nesting(in)) {
        return new_gap(in);
    }
    const grammar *language = in->grammar;
    tree_node *left = language->operand(in);
    while (is_at(in, TOKEN_OPERATOR) && language->binding[in->token.operation] >= least_binding &&
           !(language->refusal && language->refusal(in))) {
        const uint8_t meaning = in->token.operation;
        tree_node *node = new_node(in, TREE_BINARY);
        node->operation = meaning;
        node->first = left;
        take_operator(in);
        node->second = parse_operators(in, language->binding[meaning] + 1);
        left = node;
    }
    in->nesting--;
    return left;
}

tree_node *parse_expression(parser *in) {
    return parse_operators(in, 1);
}

tree_node *parse_prefixed(parser *in, uint8_t least_binding) {
    const operation written = in->token.operation;
    tree_node *node = new_node(in, TREE_UNARY);
    node->operation = (uint8_t)(written == OPERATION_SUBTRACT ? OPERATION_NEGATE : written);
    take_operator(in);
    node->first = parse_operators(in, least_binding);
    if (written == OPERATION_ADD) { /* as 0 + x, it is checked to be a number */
        node->kind = TREE_BINARY;
        node->second = node->first;
        node->first = new_node(in, TREE_LITERAL);
        node->first->literal_kind = KIND_INT;
    }
    return node;
}

tree_node *parse_primary(parser *in) {
    if (is_at(in, TOKEN_NAME) || is_at(in, TOKEN_LITERAL)) {
        tree_node *node = new_node(in, is_at(in, TOKEN_NAME) ? TREE_NAME : TREE_LITERAL);
        node->literal_kind = in->token.literal_kind;
        node->value = in->token.value;
        advance(in);
        return node;
    }
    if (!expect(in, TOKEN_OPEN_ROUND, "a value")) {
        return new_gap(in);
    }
    tree_node *inner = parse_expression(in);
    expect(in, TOKEN_CLOSE_ROUND, "')'");
    return inner;
}

tree_node *parse_call(parser *in, tree_node *callee) {
    tree_node *call = new_node(in, TREE_CALL);
    call->spot = callee->spot;
    call->first = callee;
    if (take_operator(in) && !take(in, TOKEN_CLOSE_ROUND)) {
        node_list arguments = {0};
        do {
            append(&arguments, parse_expression(in));
        } while (take(in, TOKEN_COMMA));
        call->second = arguments.first;
        expect(in, TOKEN_CLOSE_ROUND, "',' or ')'");
    }
    return call;
}

tree_node *parse_index(parser *in, tree_node *array) {
    tree_node *element = new_node(in, TREE_INDEX);
    element->first = array;
    take_operator(in);
    element->second = parse_expression(in);
    expect(in, TOKEN_CLOSE_SQUARE, "']'");
    return element;
}
