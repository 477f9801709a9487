/* JASS, Warcraft III's language. Its grammar stands above the rule that reads it; a line break ends
 * every statement and declaration. */
#include "script/parser.h"

enum {
    WORD_ARRAY = TOKEN_FIRST_KEYWORD,
    WORD_CALL,
    WORD_DEBUG,
    WORD_EXITWHEN,
    WORD_EXTENDS,
    WORD_IF,
    WORD_LOCAL,
    WORD_LOOP,
    WORD_NOTHING,
    WORD_RETURN,
    WORD_RETURNS,
    WORD_SET,
    WORD_TAKES,
    WORD_THEN,
    /* These end a body. */
    WORD_ELSE,
    WORD_ELSEIF,
    WORD_ENDIF,
    WORD_ENDLOOP,
    WORD_ENDFUNCTION,
    WORD_ENDGLOBALS,
    /* These start a declaration. */
    WORD_CONSTANT,
    WORD_FUNCTION,
    WORD_GLOBALS,
    WORD_NATIVE,
    WORD_TYPE,

    SUM_BINDING = 5,
    SIGN_BINDING = 7,
};

static const keyword keywords[] = {
    {"array", WORD_ARRAY},
    {"call", WORD_CALL},
    {"constant", WORD_CONSTANT},
    {"debug", WORD_DEBUG},
    {"else", WORD_ELSE},
    {"elseif", WORD_ELSEIF},
    {"endfunction", WORD_ENDFUNCTION},
    {"endglobals", WORD_ENDGLOBALS},
    {"endif", WORD_ENDIF},
    {"endloop", WORD_ENDLOOP},
    {"exitwhen", WORD_EXITWHEN},
    {"extends", WORD_EXTENDS},
    {"function", WORD_FUNCTION},
    {"globals", WORD_GLOBALS},
    {"if", WORD_IF},
    {"local", WORD_LOCAL},
    {"loop", WORD_LOOP},
    {"native", WORD_NATIVE},
    {"nothing", WORD_NOTHING},
    {"return", WORD_RETURN},
    {"returns", WORD_RETURNS},
    {"set", WORD_SET},
    {"takes", WORD_TAKES},
    {"then", WORD_THEN},
    {"type", WORD_TYPE},
    {"and", TOKEN_OPERATOR, OPERATION_AND},
    {"or", TOKEN_OPERATOR, OPERATION_OR},
    {"not", TOKEN_OPERATOR, OPERATION_NOT},
    {"false", TOKEN_LITERAL, .literal_kind = KIND_BOOL},
    {"true", TOKEN_LITERAL, .literal_kind = KIND_BOOL, .value = 1},
    {"null", TOKEN_LITERAL, .literal_kind = KIND_NULL},
};

static const char *refusal(const parser *in) {
    if (is_at(in, TOKEN_ASSIGN) && in->token.operation) {
        return "JASS has no compound assignment; write set a = a + b";
    }
    if (!is_at(in, TOKEN_OPERATOR)) {
        return NULL;
    }
    const char first = in->words.text[in->token.start];
    switch (in->token.operation) {
    case OPERATION_AND:
        return first == '&' ? "JASS has no &&; write and" : NULL;
    case OPERATION_OR:
        return first == '|' ? "JASS has no ||; write or" : NULL;
    case OPERATION_NOT:
        return first == '!' ? "JASS has no !; write not" : NULL;
    case OPERATION_COMPLEMENT:
    case OPERATION_SHIFT_LEFT:
    case OPERATION_SHIFT_RIGHT:
    case OPERATION_BIT_AND:
    case OPERATION_BIT_OR:
    case OPERATION_BIT_XOR:
        return "JASS has no operators on bits";
    default:
        return NULL;
    }
}

/* operand: ('-' | '+') operand | 'not' sum | 'function' name | name '(' arguments ')'
 *        | name '[' value ']' | primary */
static tree_node *parse_operand(parser *in) {
    if (is_at(in, TOKEN_NAME)) {
        tree_node *name = parse_primary(in);
        if (is_at(in, TOKEN_OPEN_ROUND)) {
            return parse_call(in, name);
        }
        return is_at(in, TOKEN_OPEN_SQUARE) ? parse_index(in, name) : name;
    }
    if (is_at_operator(in, OPERATION_SUBTRACT) || is_at_operator(in, OPERATION_ADD)) {
        return parse_prefixed(in, SIGN_BINDING);
    }
    if (is_at_operator(in, OPERATION_NOT) && !refusal(in)) {
        return parse_prefixed(in, SUM_BINDING);
    }
    if (take(in, WORD_FUNCTION)) {
        tree_node *function = new_node(in, TREE_FUNCTION);
        expect_name(in, function, "a function's name");
        return function;
    }
    return parse_primary(in);
}

static const grammar jass = {
    .words = {keywords, COUNT_OF(keywords), KIND_FLOAT, .line_breaks = true, .codes = true},
    .binding =
        {
            [OPERATION_AND] = 1,
            [OPERATION_OR] = 2,
            [OPERATION_EQUAL] = 3,
            [OPERATION_NOT_EQUAL] = 3,
            [OPERATION_LESS] = 4,
            [OPERATION_LESS_OR_EQUAL] = 4,
            [OPERATION_GREATER] = 4,
            [OPERATION_GREATER_OR_EQUAL] = 4,
            [OPERATION_ADD] = SUM_BINDING,
            [OPERATION_SUBTRACT] = SUM_BINDING,
            [OPERATION_MULTIPLY] = 6,
            [OPERATION_DIVIDE] = 6,
            [OPERATION_REMAINDER] = 6,
        },
    .operand = parse_operand,
    .refusal = refusal,
};

static void skip_line_breaks(parser *in) {
    while (take(in, TOKEN_LINE_BREAK)) {
    }
    in->operators = 0;
}

/* Goes on to the next line that has a token. False if this one had a mistake. */
static bool end_line(parser *in) {
    if (!is_at(in, TOKEN_LINE_BREAK) && !is_at(in, TOKEN_END)) {
        stop_expecting(in, "the end of the line");
    }
    const bool right = !is_stopped(in);
    resume(in);
    while (!is_at(in, TOKEN_LINE_BREAK) && !is_at(in, TOKEN_END)) {
        advance(in);
    }
    skip_line_breaks(in);
    return right;
}

/* Ends the line, and gives its value, or a gap if the line was wrong. */
static tree_node *end_line_with(parser *in, tree_node *value) {
    return end_line(in) ? value : new_gap(in);
}

static tree_node *parse_named(parser *in, tree_kind kind, const char *wanted) {
    tree_node *node = new_node(in, kind);
    expect_name(in, node, wanted);
    return node;
}

static bool take_equals(parser *in) {
    return !in->token.operation && take(in, TOKEN_ASSIGN);
}

/* variable: type name ['=' value] | type 'array' name */
static tree_node *parse_variable(parser *in, uint8_t flags) {
    tree_node *type = parse_named(in, TREE_NAMED_TYPE, "a type");
    const bool is_array = is_at(in, WORD_ARRAY);
    if (is_array) {
        tree_node *element = type;
        type = new_node(in, TREE_ARRAY_TYPE);
        type->first = element;
        advance(in);
    }
    tree_node *variable = parse_named(in, TREE_VARIABLE, "a name");
    variable->first = type;
    variable->flags = flags;
    const bool named = !is_stopped(in);
    if (is_array && is_at(in, TOKEN_ASSIGN)) {
        stop(in, "an array takes no first value");
    }
    variable->second = end_line_with(in, take_equals(in) ? parse_expression(in) : NULL);
    return named ? variable : NULL;
}

static tree_node *parse_statement(parser *in);

static void parse_body_into(parser *in, node_list *body) {
    if (!enter_nesting(in)) {
        resume(in);
        return;
    }
    while (!is_at(in, TOKEN_END) && in->token.kind < WORD_ELSE) {
        append(body, parse_statement(in));
    }
    in->nesting--;
}

static tree_node *parse_body(parser *in) {
    node_list body = {0};
    parse_body_into(in, &body);
    return body.first;
}

/* Where `word` is missing, what stands there may end a block further out. */
static void end_block(parser *in, const tree_node *block, int word, const char *message) {
    if (take(in, word)) {
        in->body_unclosed = false;
        (void)end_line(in);
    } else if (!in->body_unclosed) {
        complain(in, block->spot.offset, message);
        in->body_unclosed = true;
    }
}

/* if: 'if' value 'then' body {'elseif' value 'then' body} ['else' body] 'endif' */
static tree_node *parse_if(parser *in) {
    const uint32_t branches = in->branches;
    tree_node *first = NULL, **link = &first;
    while ((!first || is_at(in, WORD_ELSEIF)) && enter_branch(in)) {
        tree_node *branch = *link = new_node(in, TREE_IF);
        advance(in);
        tree_node *condition = parse_expression(in);
        expect(in, WORD_THEN, "'then'");
        branch->first = end_line_with(in, condition);
        branch->second = parse_body(in);
        link = &branch->third;
    }
    resume(in);
    if (take(in, WORD_ELSE)) {
        (void)end_line(in);
        *link = parse_body(in);
    }
    in->branches = branches;
    if (first) {
        end_block(in, first, WORD_ENDIF, "this 'if' has no 'endif'");
    }
    return first;
}

/* loop: 'loop' body 'endloop' */
static tree_node *parse_loop(parser *in) {
    tree_node *loop = new_node(in, TREE_WHILE);
    advance(in);
    (void)end_line(in);
    in->loops++;
    loop->second = parse_body(in);
    in->loops--;
    end_block(in, loop, WORD_ENDLOOP, "this 'loop' has no 'endloop'");
    return loop;
}

/* exit: 'exitwhen' value */
static tree_node *parse_exit(parser *in) {
    tree_node *exit = new_node(in, TREE_IF);
    if (in->loops) {
        exit->second = new_node(in, TREE_BREAK);
    } else {
        complain(in, in->token.start, "'exitwhen' belongs in a loop");
    }
    advance(in);
    exit->first = end_line_with(in, parse_expression(in));
    return exit;
}

/* set: 'set' name ['[' value ']'] '=' value */
static tree_node *parse_set(parser *in) {
    advance(in);
    tree_node *target = parse_named(in, TREE_NAME, "a variable's name");
    if (is_at(in, TOKEN_OPEN_SQUARE)) {
        target = parse_index(in, target);
    }
    tree_node *assignment = new_node(in, TREE_ASSIGN);
    assignment->first = target;
    if (!take_equals(in)) {
        stop_expecting(in, "'='");
    }
    assignment->second = parse_expression(in);
    return end_line(in) ? assignment : NULL;
}

/* call: 'call' name '(' arguments ')' */
static tree_node *parse_call_statement(parser *in) {
    tree_node *statement = new_node(in, TREE_EVALUATE);
    advance(in);
    tree_node *callee = parse_named(in, TREE_NAME, "a function's name");
    if (!is_at(in, TOKEN_OPEN_ROUND)) {
        stop_expecting(in, "'('");
    }
    statement->first = parse_call(in, callee);
    return end_line(in) ? statement : NULL;
}

/* return: 'return' [value] */
static tree_node *parse_return(parser *in) {
    tree_node *statement = new_node(in, TREE_RETURN);
    advance(in);
    const bool bare = is_at(in, TOKEN_LINE_BREAK) || is_at(in, TOKEN_END);
    statement->first = end_line_with(in, bare ? NULL : parse_expression(in));
    return statement;
}

/* debug: 'debug' (set | call | if | loop). As in the game, it is checked and never run. */
static tree_node *parse_debug(parser *in) {
    tree_node *never = new_node(in, TREE_IF);
    never->first = new_node(in, TREE_LITERAL);
    never->first->literal_kind = KIND_BOOL;
    advance(in);
    if (is_at(in, WORD_SET) || is_at(in, WORD_CALL) || is_at(in, WORD_IF) || is_at(in, WORD_LOOP)) {
        never->second = parse_statement(in);
    } else {
        stop_expecting(in, "'set', 'call', 'if' or 'loop'");
        (void)end_line(in);
    }
    return never;
}

static tree_node *parse_statement(parser *in) {
    if (is_at(in, WORD_LOCAL)) {
        if (!in->locals_allowed) {
            complain(in, in->token.start, "locals are declared at the top of a function");
        }
        advance(in);
        return parse_variable(in, 0);
    }
    const bool locals_allowed = in->locals_allowed;
    in->locals_allowed = false;
    switch (in->token.kind) {
    case WORD_SET:
        return parse_set(in);
    case WORD_CALL:
        return parse_call_statement(in);
    case WORD_IF:
        return parse_if(in);
    case WORD_LOOP:
        return parse_loop(in);
    case WORD_EXITWHEN:
        return parse_exit(in);
    case WORD_RETURN:
        return parse_return(in);
    case WORD_DEBUG:
        return parse_debug(in);
    default:
        in->locals_allowed = locals_allowed;
        stop_expecting(in, "a statement, such as 'set' or 'call'");
        (void)end_line(in);
        return NULL;
    }
}

/* head: name 'takes' ('nothing' | type name {',' type name}) 'returns' ('nothing' | type) */
static bool parse_head(parser *in, tree_node *function) {
    node_list parameters = {0};
    expect_name(in, function, "a name");
    expect(in, WORD_TAKES, "'takes'");
    if (!take(in, WORD_NOTHING)) {
        do {
            tree_node *type = parse_named(in, TREE_NAMED_TYPE, "a type or 'nothing'");
            append(&parameters, parse_named(in, TREE_VARIABLE, "a name"));
            parameters.last->first = type;
        } while (take(in, TOKEN_COMMA));
    }
    function->second = parameters.first;
    expect(in, WORD_RETURNS, "'returns'");
    if (is_at(in, WORD_NOTHING)) {
        in->token.kind = TOKEN_NAME;
    }
    function->first = parse_named(in, TREE_NAMED_TYPE, "a type or 'nothing'");
    return end_line(in);
}

static tree_node *parse_function_body(parser *in) {
    node_list body = {0};
    in->locals_allowed = true;
    for (;;) {
        parse_body_into(in, &body);
        if (in->token.kind < WORD_ELSE || in->token.kind > WORD_ENDLOOP) {
            return body.first;
        }
        /* It ends no block, unless one that has been reported as unclosed. */
        if (in->body_unclosed) {
            advance(in);
        } else {
            stop_expecting(in, "a statement or 'endfunction'");
        }
        (void)end_line(in);
    }
}

/* function: ['constant'] ('native' head | 'function' head body 'endfunction') */
static tree_node *parse_function(parser *in) {
    tree_node *function = new_node(in, TREE_PROCEDURE);
    function->flags = take(in, WORD_CONSTANT) ? DECLARED_CONSTANT : 0;
    if (take(in, WORD_NATIVE)) {
        function->flags |= DECLARED_NATIVE;
        return parse_head(in, function) ? function : NULL;
    }
    if (!expect(in, WORD_FUNCTION, "'function', 'native', 'globals' or 'type'")) {
        do { /* one mistake stands for all the lines up to the next declaration */
            (void)end_line(in);
            if (in->token.kind < WORD_CONSTANT) {
                stop_silently(in);
            }
        } while (is_stopped(in) && in->stopped_at.kind != TOKEN_END);
        resume(in);
        return NULL;
    }
    function->flags |= DECLARED_WITH_BODY;
    const bool right = parse_head(in, function);
    function->third = parse_function_body(in);
    end_block(in, function, WORD_ENDFUNCTION, "this function has no 'endfunction'");
    return right ? function : NULL;
}

/* globals: 'globals' {['constant'] variable} 'endglobals' */
static void parse_globals(parser *in, node_list *declarations) {
    const tree_node *block = new_node(in, TREE_VARIABLE);
    advance(in);
    (void)end_line(in);
    while (!is_at(in, TOKEN_END) && !is_at(in, WORD_ENDGLOBALS) &&
           in->token.kind <= WORD_CONSTANT) {
        append(declarations, parse_variable(in, take(in, WORD_CONSTANT) ? DECLARED_CONSTANT : 0));
    }
    end_block(in, block, WORD_ENDGLOBALS, "this 'globals' has no 'endglobals'");
}

/* subtype: 'type' name 'extends' type */
static tree_node *parse_subtype(parser *in) {
    tree_node *subtype = parse_named(in, TREE_SUBTYPE, "a name");
    expect(in, WORD_EXTENDS, "'extends'");
    subtype->first = parse_named(in, TREE_NAMED_TYPE, "a type");
    return end_line(in) ? subtype : NULL;
}

tree_node *jass_parse(compilation *unit, uint32_t file) {
    parser in;
    node_list declarations = {0};
    if (!parser_open(&in, unit, file, &jass)) {
        return NULL;
    }
    skip_line_breaks(&in);
    while (!is_at(&in, TOKEN_END)) {
        in.body_unclosed = false;
        if (is_at(&in, WORD_GLOBALS)) {
            parse_globals(&in, &declarations);
        } else {
            append(&declarations, take(&in, WORD_TYPE) ? parse_subtype(&in) : parse_function(&in));
        }
    }
    return parser_close(&in, declarations);
}
