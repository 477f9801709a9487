/* What a Galaxy file holds: includes, types, globals and functions. */
#include "script/galaxy/parser.h"

/* function: type name '(' [type name {',' type name}] ')' (';' | block), from the bracket */
static tree_node *finish_function(parser *in, tree_node *function) {
    node_list parameters = {0};
    function->kind = TREE_PROCEDURE;
    advance(in);
    if (!is_at(in, TOKEN_CLOSE_ROUND)) {
        do {
            append(&parameters, galaxy_parse_named(in, TREE_VARIABLE, galaxy_parse_type(in)));
        } while (take(in, TOKEN_COMMA));
    }
    function->second = parameters.first;
    if (!expect(in, TOKEN_CLOSE_ROUND, "',' or ')'")) {
        return NULL;
    }
    if (!is_at(in, TOKEN_OPEN_CURLY)) {
        galaxy_expect_semicolon(in);
        return function;
    }
    if (function->flags & DECLARED_NATIVE) {
        complain(in, in->token.start, "a native has no body");
        function->flags &= (uint8_t)~DECLARED_NATIVE;
    }
    function->flags |= DECLARED_WITH_BODY;
    in->locals_allowed = true;
    function->third = galaxy_parse_block(in);
    return function;
}

/* struct: 'struct' name '{' {type name ';'} '}' ';' */
static tree_node *parse_struct(parser *in) {
    tree_node *structure = galaxy_parse_named(in, TREE_STRUCT, NULL);
    if (!expect(in, TOKEN_OPEN_CURLY, "'{'")) {
        return NULL;
    }
    node_list fields = {0};
    while (!is_at(in, TOKEN_CLOSE_CURLY) && !is_at(in, TOKEN_OPEN_CURLY) && !is_at(in, TOKEN_END)) {
        in->operators = 0;
        tree_node *field = galaxy_parse_named(in, TREE_VARIABLE, galaxy_parse_type(in));
        append(&fields, is_stopped(in) ? NULL : field);
        galaxy_expect_semicolon(in);
        if (is_stopped(in)) {
            galaxy_skip(in, true);
        }
    }
    structure->first = fields.first;
    expect(in, TOKEN_CLOSE_CURLY, "'}'");
    galaxy_expect_semicolon(in);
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
    tree_node *node = galaxy_parse_named(in, kind, galaxy_parse_type(in));
    node->flags = flags;
    if (is_stopped(in)) {
        return NULL;
    }
    if (kind == TREE_TYPEDEF) {
        galaxy_expect_semicolon(in);
        return node;
    }
    if (is_at(in, TOKEN_OPEN_ROUND)) {
        return finish_function(in, node);
    }
    if (flags & DECLARED_NATIVE) {
        complain(in, start, "only a function can be native");
    }
    return galaxy_finish_variable(in, node);
}

static void skip_declaration(parser *in) {
    if (galaxy_skip(in, true)) {
        return;
    }
    if (is_at(in, TOKEN_OPEN_CURLY)) { /* its statements may have mistakes of their own */
        in->locals_allowed = true;
        (void)galaxy_parse_block(in);
    } else {
        (void)take(in, TOKEN_CLOSE_CURLY);
    }
}

tree_node *galaxy_parse(compilation *unit, uint32_t file) {
    parser in;
    node_list declarations = {0};
    if (!parser_open(&in, unit, file, &galaxy_grammar)) {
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
