/* Galaxy's words, operators and types, and where to go on after a mistake. */
#include <string.h>

#include "script/galaxy/parser.h"

enum {
    PREFIX_BINDING = 11
};

static const keyword keywords[] = {
    {"arrayref", WORD_ARRAYREF},
    {"break", WORD_BREAK},
    {"breakpoint", WORD_BREAKPOINT},
    {"const", WORD_CONST},
    {"continue", WORD_CONTINUE},
    {"do", WORD_DO},
    {"else", WORD_ELSE},
    {"for", WORD_FOR},
    {"funcref", WORD_FUNCREF},
    {"if", WORD_IF},
    {"include", WORD_INCLUDE},
    {"native", WORD_NATIVE},
    {"return", WORD_RETURN},
    {"static", WORD_STATIC},
    {"struct", WORD_STRUCT},
    {"structref", WORD_STRUCTREF},
    {"typedef", WORD_TYPEDEF},
    {"while", WORD_WHILE},
    {"false", TOKEN_LITERAL, .literal_kind = KIND_BOOL},
    {"true", TOKEN_LITERAL, .literal_kind = KIND_BOOL, .value = 1},
    {"null", TOKEN_LITERAL, .literal_kind = KIND_NULL},
};

/* operand: ('-' | '+' | '!' | '~') operand | primary {'(' arguments ')' | '[' value ']' | '.' name}
 */
static tree_node *parse_operand(parser *in) {
    if (is_at_operator(in, OPERATION_SUBTRACT) || is_at_operator(in, OPERATION_ADD) ||
        is_at_operator(in, OPERATION_NOT) || is_at_operator(in, OPERATION_COMPLEMENT)) {
        return parse_prefixed(in, PREFIX_BINDING);
    }
    tree_node *node = parse_primary(in);
    for (;;) {
        if (is_at(in, TOKEN_OPEN_ROUND)) {
            node = parse_call(in, node);
        } else if (is_at(in, TOKEN_OPEN_SQUARE)) {
            node = parse_index(in, node);
        } else if (is_at(in, TOKEN_DOT) && count_operator(in)) {
            advance(in);
            tree_node *field = new_node(in, TREE_FIELD);
            field->first = node;
            expect_name(in, field, "a field's name");
            node = field;
        } else {
            return node;
        }
    }
}

static const char *refusal(const parser *in) {
    const char *text = in->words.text + in->token.start;
    const bool sign = is_at_operator(in, OPERATION_ADD) || is_at_operator(in, OPERATION_SUBTRACT);
    if (sign && text[1] == text[0] && text[2] && strchr(";)],", text[2])) {
        return "Galaxy has no ++ or --; write += 1 or -= 1";
    }
    return NULL;
}

const grammar galaxy_grammar = {
    .words = {keywords, COUNT_OF(keywords), KIND_FIXED, .bare_underscores = true},
    .binding =
        {
            [OPERATION_OR] = 1,
            [OPERATION_AND] = 2,
            [OPERATION_BIT_OR] = 3,
            [OPERATION_BIT_XOR] = 4,
            [OPERATION_BIT_AND] = 5,
            [OPERATION_EQUAL] = 6,
            [OPERATION_NOT_EQUAL] = 6,
            [OPERATION_LESS] = 7,
            [OPERATION_LESS_OR_EQUAL] = 7,
            [OPERATION_GREATER] = 7,
            [OPERATION_GREATER_OR_EQUAL] = 7,
            [OPERATION_SHIFT_LEFT] = 8,
            [OPERATION_SHIFT_RIGHT] = 8,
            [OPERATION_ADD] = 9,
            [OPERATION_SUBTRACT] = 9,
            [OPERATION_MULTIPLY] = 10,
            [OPERATION_DIVIDE] = 10,
            [OPERATION_REMAINDER] = 10,
        },
    .operand = parse_operand,
    .refusal = refusal,
};

static bool starts_line(const parser *in) {
    return in->previous_end + strcspn(in->words.text + in->previous_end, "\r\n") < in->token.start;
}

/* One that is missing at the end of a line leaves no doubt where to go on. */
void galaxy_expect_semicolon(parser *in) {
    if (take(in, TOKEN_SEMICOLON) || is_stopped(in)) {
        return;
    }
    if (is_at(in, TOKEN_CLOSE_CURLY) || (starts_line(in) && !is_at(in, TOKEN_OPEN_CURLY))) {
        complain(in, in->previous_end, "expected ';'");
        resume(in);
    } else {
        stop_expecting(in, "';'");
    }
}

/* Resumes, and goes to the next brace, or, if that may end it, past the statement. True then. */
bool galaxy_skip(parser *in, bool to_statement_end) {
    resume(in);
    while (!is_at(in, TOKEN_END) && !is_at(in, TOKEN_OPEN_CURLY) && !is_at(in, TOKEN_CLOSE_CURLY)) {
        const int passed = in->token.kind;
        advance(in);
        /* An unclosed string has swallowed its statement's end. */
        if (to_statement_end &&
            (passed == TOKEN_SEMICOLON || (passed == TOKEN_WRONG && starts_line(in)))) {
            return true;
        }
    }
    return false;
}

bool galaxy_is_at_reference(const parser *in) {
    return is_at(in, WORD_FUNCREF) || is_at(in, WORD_ARRAYREF) || is_at(in, WORD_STRUCTREF);
}

/* T[2][3] reads as the expression (T[2])[3], and means an array of 2 arrays of 3. */
tree_node *galaxy_indices_as_type(tree_node *indexed) {
    tree_node *type = indexed;
    while (type->kind == TREE_INDEX) {
        type = type->first;
    }
    if (type->kind == TREE_NAME) {
        type->kind = TREE_NAMED_TYPE;
    }
    while (indexed->kind == TREE_INDEX) {
        tree_node *array = indexed;
        indexed = array->first;
        array->kind = TREE_ARRAY_TYPE;
        array->first = type;
        type = array;
    }
    return type;
}

static void expect_closing_angle(parser *in) {
    if (is_at_operator(in, OPERATION_SHIFT_RIGHT)) { /* takes half of it */
        in->token.operation = OPERATION_GREATER;
        in->token.start++;
    } else if (is_at_operator(in, OPERATION_GREATER)) {
        advance(in);
    } else {
        stop_expecting(in, "'>'");
    }
}

/* type: (name | 'funcref<' name '>' | ('arrayref<' | 'structref<') type '>') {'[' value ']'} */
tree_node *galaxy_parse_type(parser *in) {
    tree_node *type = new_node(in, TREE_NAMED_TYPE);
    if (!galaxy_is_at_reference(in)) {
        expect_name(in, type, "a type");
    } else if (enter_nesting(in)) {
        const int word = in->token.kind;
        advance(in);
        if (is_at_operator(in, OPERATION_LESS)) {
            advance(in);
        } else {
            stop_expecting(in, "'<'");
        }
        if (word == WORD_FUNCREF) {
            type->kind = TREE_FUNCREF_TYPE;
            expect_name(in, type, "a function's name");
        } else {
            type->kind = word == WORD_ARRAYREF ? TREE_ARRAYREF_TYPE : TREE_STRUCTREF_TYPE;
            type->first = galaxy_parse_type(in);
        }
        expect_closing_angle(in);
        in->nesting--;
    }
    while (is_at(in, TOKEN_OPEN_SQUARE)) {
        type = parse_index(in, type);
    }
    return in->words.unit->memory.failed ? type : galaxy_indices_as_type(type);
}
