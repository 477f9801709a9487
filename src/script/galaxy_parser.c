/* Galaxy, StarCraft II's language. Its grammar stands above the rule that reads it. */
#include <string.h>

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

    PREFIX_BINDING = 11,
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

static const grammar galaxy = {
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
static void expect_semicolon(parser *in) {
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
static bool skip(parser *in, bool to_statement_end) {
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

static bool is_at_reference(const parser *in) {
    return is_at(in, WORD_FUNCREF) || is_at(in, WORD_ARRAYREF) || is_at(in, WORD_STRUCTREF);
}

/* T[2][3] reads as the expression (T[2])[3], and means an array of 2 arrays of 3. */
static tree_node *indices_as_type(tree_node *indexed) {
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
static tree_node *parse_type(parser *in) {
    tree_node *type = new_node(in, TREE_NAMED_TYPE);
    if (!is_at_reference(in)) {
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
            type->first = parse_type(in);
        }
        expect_closing_angle(in);
        in->nesting--;
    }
    while (is_at(in, TOKEN_OPEN_SQUARE)) {
        type = parse_index(in, type);
    }
    return in->words.unit->memory.failed ? type : indices_as_type(type);
}

static tree_node *parse_named(parser *in, tree_kind kind, tree_node *type) {
    tree_node *node = new_node(in, kind);
    node->first = type;
    expect_name(in, node, "a name");
    return node;
}

/* variable: type name ['=' value] ';', from after the name. It is kept even if that is wrong. */
static tree_node *finish_variable(parser *in, tree_node *variable) {
    if (is_at(in, TOKEN_OPEN_SQUARE)) {
        stop(in, "an array's size belongs after its type, as in int[3] a");
    } else if (is_at(in, TOKEN_ASSIGN) && !in->token.operation) {
        advance(in);
        variable->second = parse_expression(in);
    }
    if (is_stopped(in)) {
        variable->second = new_gap(in);
    }
    expect_semicolon(in);
    return variable;
}

static tree_node *parse_local(parser *in, uint32_t start, uint8_t flags, tree_node *type) {
    tree_node *local = parse_named(in, TREE_VARIABLE, type);
    local->flags = flags;
    if (is_stopped(in)) {
        return NULL;
    }
    if (is_at(in, TOKEN_OPEN_ROUND)) { /* the next function: read it again from outside */
        complain(in, start, "a function cannot start here; is a '}' missing above?");
        in->body_unclosed = true;
        in->words.at = in->words.text + start;
        advance(in);
        return NULL;
    }
    if (!in->locals_allowed) {
        complain(in, start, "variables are declared at the top of a function");
    }
    return finish_variable(in, local);
}

/* simple: value [('=' | '+=' | ...) value], from after the first value */
static tree_node *finish_simple(parser *in, tree_node *value) {
    tree_node *statement = new_node(in, is_at(in, TOKEN_ASSIGN) ? TREE_ASSIGN : TREE_EVALUATE);
    statement->first = value;
    if (is_at(in, TOKEN_ASSIGN)) {
        statement->operation = in->token.operation;
        advance(in);
        statement->second = parse_expression(in);
    } else {
        statement->spot = value->spot;
    }
    return is_stopped(in) ? NULL : statement;
}

static bool may_be_type(const parser *in, const tree_node *value) {
    if (!is_at(in, TOKEN_NAME) || in->words.unit->memory.failed) {
        return false;
    }
    while (value->kind == TREE_INDEX) {
        value = value->first;
    }
    return value->kind == TREE_NAME;
}

static void parse_statement(parser *in, node_list *body);

/* block: '{' {statement} '}' */
static void parse_block_into(parser *in, node_list *body) {
    const uint32_t start = in->token.start;
    if (!enter_nesting(in)) {
        return;
    }
    const bool braced = take(in, TOKEN_OPEN_CURLY);
    if (!braced) {
        stop_expecting(in, "'{'");
        resume(in);
    }
    while (!is_at(in, TOKEN_CLOSE_CURLY) && !is_at(in, TOKEN_END) && !in->body_unclosed) {
        parse_statement(in, body);
        if (!braced) {
            break;
        }
    }
    if (braced && !in->body_unclosed && !take(in, TOKEN_CLOSE_CURLY)) {
        complain(in, start, "this '{' is never closed");
        in->body_unclosed = true;
    }
    in->nesting--;
}

static tree_node *parse_block(parser *in) {
    node_list body = {0};
    parse_block_into(in, &body);
    return body.first;
}

/* Gives the condition, or after a mistake in it a gap, with the parser at the block. */
static tree_node *recover_at_block(parser *in, tree_node *condition) {
    if (!is_stopped(in)) {
        return condition;
    }
    skip(in, false);
    if (!is_at(in, TOKEN_OPEN_CURLY)) { /* there is none to miss */
        stop_silently(in);
    }
    return new_gap(in);
}

static tree_node *parse_condition(parser *in) {
    in->operators = 0;
    expect(in, TOKEN_OPEN_ROUND, "'('");
    tree_node *condition = parse_expression(in);
    expect(in, TOKEN_CLOSE_ROUND, "')'");
    return condition;
}

/* if: 'if' '(' value ')' block ['else' (if | block)] */
static tree_node *parse_if(parser *in) {
    const uint32_t branches = in->branches;
    tree_node *first = NULL;
    for (tree_node **link = &first; enter_branch(in); link = &(*link)->third) {
        tree_node *branch = *link = new_node(in, TREE_IF);
        advance(in);
        branch->first = recover_at_block(in, parse_condition(in));
        branch->second = parse_block(in);
        if (!take(in, WORD_ELSE)) {
            break;
        }
        if (!is_at(in, WORD_IF)) {
            branch->third = parse_block(in);
            break;
        }
    }
    in->branches = branches;
    return first;
}

static tree_node *parse_clause(parser *in, token_kind end, const char *wanted) {
    tree_node *clause = is_at(in, end) ? NULL : finish_simple(in, parse_expression(in));
    expect(in, end, wanted);
    return clause;
}

/* for: 'for' '(' [simple] ';' [value] ';' [simple] ')' block */
static void parse_for(parser *in, node_list *body) {
    tree_node *loop = new_node(in, TREE_WHILE);
    advance(in);
    expect(in, TOKEN_OPEN_ROUND, "'('");
    append(body, parse_clause(in, TOKEN_SEMICOLON, "';'"));
    tree_node *condition = is_at(in, TOKEN_SEMICOLON) ? NULL : parse_expression(in);
    expect(in, TOKEN_SEMICOLON, "';'");
    loop->third = parse_clause(in, TOKEN_CLOSE_ROUND, "')'");
    loop->first = recover_at_block(in, condition);
    loop->second = parse_block(in);
    append(body, loop);
}

/* while: 'while' '(' value ')' block */
static tree_node *parse_while(parser *in) {
    tree_node *loop = new_node(in, TREE_WHILE);
    advance(in);
    loop->first = recover_at_block(in, parse_condition(in));
    loop->second = parse_block(in);
    return loop;
}

/* do: 'do' block 'while' '(' value ')' ';' */
static tree_node *parse_do(parser *in) {
    tree_node *loop = new_node(in, TREE_DO);
    advance(in);
    loop->second = parse_block(in);
    if (in->body_unclosed) {
        return NULL;
    }
    expect(in, WORD_WHILE, "'while'");
    loop->first = parse_condition(in);
    expect_semicolon(in);
    return is_stopped(in) ? NULL : loop;
}

/* jump: ('break' | 'continue' | 'return' [value]) ';' */
static tree_node *parse_jump(parser *in, tree_kind kind) {
    tree_node *jump = new_node(in, kind);
    advance(in);
    if (kind == TREE_RETURN && !is_at(in, TOKEN_SEMICOLON) && !is_at(in, TOKEN_CLOSE_CURLY)) {
        tree_node *value = parse_expression(in);
        jump->first = is_stopped(in) ? new_gap(in) : value;
    }
    expect_semicolon(in);
    return jump;
}

/* False if no keyword or mark starts the statement. */
static bool parse_control(parser *in, node_list *body) {
    switch (in->token.kind) {
    case WORD_IF:
        append(body, parse_if(in));
        return true;
    case WORD_FOR:
        parse_for(in, body);
        return true;
    case WORD_WHILE:
        append(body, parse_while(in));
        return true;
    case WORD_DO:
        append(body, parse_do(in));
        return true;
    case WORD_BREAK:
        append(body, parse_jump(in, TREE_BREAK));
        return true;
    case WORD_CONTINUE:
        append(body, parse_jump(in, TREE_CONTINUE));
        return true;
    case WORD_RETURN:
        append(body, parse_jump(in, TREE_RETURN));
        return true;
    case WORD_BREAKPOINT: /* for the game's debugger */
        advance(in);
        expect_semicolon(in);
        return true;
    case TOKEN_OPEN_CURLY:
        parse_block_into(in, body);
        return true;
    default:
        return take(in, TOKEN_SEMICOLON);
    }
}

static void parse_statement(parser *in, node_list *body) {
    const uint32_t start = in->token.start;
    const bool locals_allowed = in->locals_allowed;
    in->operators = 0;
    in->locals_allowed = false;
    if (is_at(in, WORD_CONST) || is_at_reference(in)) {
        const uint8_t flags = take(in, WORD_CONST) ? DECLARED_CONSTANT : 0;
        in->locals_allowed = locals_allowed;
        append(body, parse_local(in, start, flags, parse_type(in)));
    } else if (!parse_control(in, body)) {
        tree_node *value = parse_expression(in);
        if (may_be_type(in, value)) {
            in->locals_allowed = locals_allowed;
            append(body, parse_local(in, start, 0, indices_as_type(value)));
        } else {
            tree_node *statement = finish_simple(in, value);
            expect_semicolon(in);
            append(body, is_stopped(in) ? NULL : statement);
        }
    }
    if (is_stopped(in)) {
        in->locals_allowed = locals_allowed;
        skip(in, true);
    }
}

/* function: type name '(' [type name {',' type name}] ')' (';' | block), from the bracket */
static tree_node *finish_function(parser *in, tree_node *function) {
    node_list parameters = {0};
    function->kind = TREE_PROCEDURE;
    advance(in);
    if (!is_at(in, TOKEN_CLOSE_ROUND)) {
        do {
            append(&parameters, parse_named(in, TREE_VARIABLE, parse_type(in)));
        } while (take(in, TOKEN_COMMA));
    }
    function->second = parameters.first;
    if (!expect(in, TOKEN_CLOSE_ROUND, "',' or ')'")) {
        return NULL;
    }
    if (!is_at(in, TOKEN_OPEN_CURLY)) {
        expect_semicolon(in);
        return function;
    }
    if (function->flags & DECLARED_NATIVE) {
        complain(in, in->token.start, "a native has no body");
        function->flags &= (uint8_t)~DECLARED_NATIVE;
    }
    function->flags |= DECLARED_WITH_BODY;
    in->locals_allowed = true;
    function->third = parse_block(in);
    return function;
}

/* struct: 'struct' name '{' {type name ';'} '}' ';' */
static tree_node *parse_struct(parser *in) {
    tree_node *structure = parse_named(in, TREE_STRUCT, NULL);
    if (!expect(in, TOKEN_OPEN_CURLY, "'{'")) {
        return NULL;
    }
    node_list fields = {0};
    while (!is_at(in, TOKEN_CLOSE_CURLY) && !is_at(in, TOKEN_OPEN_CURLY) && !is_at(in, TOKEN_END)) {
        in->operators = 0;
        tree_node *field = parse_named(in, TREE_VARIABLE, parse_type(in));
        append(&fields, is_stopped(in) ? NULL : field);
        expect_semicolon(in);
        if (is_stopped(in)) {
            skip(in, true);
        }
    }
    structure->first = fields.first;
    expect(in, TOKEN_CLOSE_CURLY, "'}'");
    expect_semicolon(in);
    return structure;
}

/* include: 'include' string */
static tree_node *parse_include(parser *in) {
    tree_node *include = new_node(in, TREE_INCLUDE);
    if (!is_at(in, TOKEN_LITERAL) || in->token.literal_kind != KIND_STRING) {
        stop_expecting(in, "a path in double quotes");
        return NULL;
    }
    include->name = (name_id)in->token.value;
    advance(in);
    return include;
}

static uint8_t parse_modifiers(parser *in) {
    uint8_t flags = 0;
    for (;;) {
        if (take(in, WORD_STATIC)) {
            flags |= DECLARED_STATIC;
        } else if (take(in, WORD_CONST)) {
            flags |= DECLARED_CONSTANT;
        } else if (take(in, WORD_NATIVE)) {
            flags |= DECLARED_NATIVE;
        } else {
            return flags;
        }
    }
}

/* declaration: include | {modifier} (struct | 'typedef' type name ';' | function | variable) */
static tree_node *parse_declaration(parser *in) {
    const uint32_t start = in->token.start;
    if (take(in, WORD_INCLUDE)) {
        return parse_include(in);
    }
    const uint8_t flags = parse_modifiers(in);
    if (take(in, WORD_STRUCT)) {
        tree_node *structure = parse_struct(in);
        if (structure) {
            structure->flags = flags & DECLARED_STATIC;
        }
        return structure;
    }
    const tree_kind kind = take(in, WORD_TYPEDEF) ? TREE_TYPEDEF : TREE_VARIABLE;
    tree_node *node = parse_named(in, kind, parse_type(in));
    node->flags = flags;
    if (is_stopped(in)) {
        return NULL;
    }
    if (kind == TREE_TYPEDEF) {
        expect_semicolon(in);
        return node;
    }
    if (is_at(in, TOKEN_OPEN_ROUND)) {
        return finish_function(in, node);
    }
    if (flags & DECLARED_NATIVE) {
        complain(in, start, "only a function can be native");
    }
    return finish_variable(in, node);
}

static void skip_declaration(parser *in) {
    if (skip(in, true)) {
        return;
    }
    if (is_at(in, TOKEN_OPEN_CURLY)) { /* its statements may have mistakes of their own */
        in->locals_allowed = true;
        (void)parse_block(in);
    } else {
        (void)take(in, TOKEN_CLOSE_CURLY);
    }
}

tree_node *galaxy_parse(compilation *unit, uint32_t file) {
    parser in;
    node_list declarations = {0};
    if (!parser_open(&in, unit, file, &galaxy)) {
        return NULL;
    }
    while (!is_at(&in, TOKEN_END)) {
        in.operators = 0;
        in.body_unclosed = false;
        if (!take(&in, TOKEN_SEMICOLON)) {
            append(&declarations, parse_declaration(&in));
        }
        if (is_stopped(&in)) {
            skip_declaration(&in);
        }
    }
    return parser_close(&in, declarations);
}
