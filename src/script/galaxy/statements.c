/* What a Galaxy function's body holds. */
#include "script/galaxy/parser.h"

tree_node *galaxy_parse_named(parser *in, tree_kind kind, tree_node *type) {
    tree_node *node = new_node(in, kind);
    node->first = type;
    expect_name(in, node, "a name");
    return node;
}

/* variable: type name ['=' value] ';', from after the name. It is kept even if that is wrong. */
tree_node *galaxy_finish_variable(parser *in, tree_node *variable) {
    if (is_at(in, TOKEN_OPEN_SQUARE)) {
        stop(in, "an array's size belongs after its type, as in int[3] a");
    } else if (is_at(in, TOKEN_ASSIGN) && !in->token.operation) {
        advance(in);
        variable->second = parse_expression(in);
    }
    if (is_stopped(in)) {
        variable->second = new_gap(in);
    }
    galaxy_expect_semicolon(in);
    return variable;
}

static tree_node *parse_local(parser *in, uint32_t start, uint8_t flags, tree_node *type) {
    tree_node *local = galaxy_parse_named(in, TREE_VARIABLE, type);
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
    return galaxy_finish_variable(in, local);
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

tree_node *galaxy_parse_block(parser *in) {
    node_list body = {0};
    parse_block_into(in, &body);
    return body.first;
}

/* Gives the condition, or after a mistake in it a gap, with the parser at the block. */
static tree_node *recover_at_block(parser *in, tree_node *condition) {
    if (!is_stopped(in)) {
        return condition;
    }
    galaxy_skip(in, false);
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
        branch->second = galaxy_parse_block(in);
        if (!take(in, WORD_ELSE)) {
            break;
        }
        if (!is_at(in, WORD_IF)) {
            branch->third = galaxy_parse_block(in);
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
    loop->second = galaxy_parse_block(in);
    append(body, loop);
}

/* while: 'while' '(' value ')' block */
static tree_node *parse_while(parser *in) {
    tree_node *loop = new_node(in, TREE_WHILE);
    advance(in);
    loop->first = recover_at_block(in, parse_condition(in));
    loop->second = galaxy_parse_block(in);
    return loop;
}

/* do: 'do' block 'while' '(' value ')' ';' */
static tree_node *parse_do(parser *in) {
    tree_node *loop = new_node(in, TREE_DO);
    advance(in);
    loop->second = galaxy_parse_block(in);
    if (in->body_unclosed) {
        return NULL;
    }
    expect(in, WORD_WHILE, "'while'");
    loop->first = parse_condition(in);
    galaxy_expect_semicolon(in);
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
    galaxy_expect_semicolon(in);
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
        galaxy_expect_semicolon(in);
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
    if (is_at(in, WORD_CONST) || galaxy_is_at_reference(in)) {
        const uint8_t flags = take(in, WORD_CONST) ? DECLARED_CONSTANT : 0;
        in->locals_allowed = locals_allowed;
        append(body, parse_local(in, start, flags, galaxy_parse_type(in)));
    } else if (!parse_control(in, body)) {
        tree_node *value = parse_expression(in);
        if (may_be_type(in, value)) {
            in->locals_allowed = locals_allowed;
            append(body, parse_local(in, start, 0, galaxy_indices_as_type(value)));
        } else {
            tree_node *statement = finish_simple(in, value);
            galaxy_expect_semicolon(in);
            append(body, is_stopped(in) ? NULL : statement);
        }
    }
    if (is_stopped(in)) {
        in->locals_allowed = locals_allowed;
        galaxy_skip(in, true);
    }
}
