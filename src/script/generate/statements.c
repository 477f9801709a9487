/* Statements. Between two of them, only locals hold registers. */
#include "script/generate/generator.h"

static bool is_one_register(value_place at) {
    return at.root == ROOT_FRAME && at.index == NO_REGISTER && at.item == NO_REGISTER;
}

void generate_store(generator *g, value_place to, const tree_node *value) {
    const source_spot spot = g->spot;
    if (is_one_register(to)) {
        generate_value(g, value, to.offset);
    } else {
        const int32_t source = generate_operand(g, value);
        g->spot = spot;
        store_place(g, to, source);
    }
}

/* As in +=. */
static void generate_update(generator *g, const tree_node *node) {
    const value_place at = find_place(g, node->first);
    const bool in_place = node->first->kind == TREE_NAME && is_one_register(at) && !node->symbol;
    if (!in_place) {
        load_place(g, at, g->first_free);
    }
    const int32_t value = in_place ? at.offset : claim_register(g);
    if (node->symbol) {
        push_value(g, node->second);
        emit_call(g, node->symbol, value, true);
        claim_register(g);
    } else {
        generate_arithmetic(g, node->operation, value, node->second, value);
    }
    if (node->first->type->kind == KIND_BYTE) {
        emit(g, OP_BIT_AND_CONSTANT, value, value, UINT8_MAX, 0);
    }
    store_place(g, at, value);
}

static void generate_local(generator *g, const tree_node *node) {
    const int32_t first = g->first_free, slots = (int32_t)node->symbol->type->slots;
    node->symbol->number = first;
    if (node->second) {
        generate_value(g, node->second, first);
    }
    g->first_free += slots;
    if (!node->second) {
        emit(g, slots == 1 ? OP_CONSTANT : OP_CLEAR, first, slots == 1 ? 0 : slots, 0, 0);
    }
}

/* Whether it is `if (...) { break; }`, which is how JASS's exitwhen comes too. */
static bool is_conditional_break(const tree_node *node) {
    return node && node->kind == TREE_IF && node->second && node->second->kind == TREE_BREAK &&
           !node->second->next && !node->third;
}

static void generate_if(generator *g, const tree_node *node) {
    if (is_conditional_break(node)) {
        generate_branch(g, node->first, true, &g->loop->breaks);
        return;
    }
    jump_list done = 0;
    const tree_node *rest = node;
    do { /* along a chain of else-ifs, which may be long */
        jump_list otherwise = 0;
        g->spot = rest->spot;
        generate_branch(g, rest->first, false, &otherwise);
        generate_body(g, rest->second);
        rest = rest->third;
        if (rest) {
            emit_jump(g, OP_JUMP, 0, 0, &done);
        }
        land_jumps(g, otherwise);
    } while (rest && rest->kind == TREE_IF && !rest->next);
    generate_body(g, rest);
    land_jumps(g, done);
}

/* The test is repeated at the bottom, so that a turn takes one jump. */
static void generate_loop(generator *g, const tree_node *node) {
    const bool opens_with_exit = !node->first && is_conditional_break(node->second);
    const tree_node *test = opens_with_exit ? node->second->first : node->first;
    loop_exits exits = {0}, *outer = g->loop;
    jump_list again = 0;
    if (test && node->kind == TREE_WHILE) {
        generate_branch(g, test, opens_with_exit, &exits.breaks);
    }
    const uint32_t top = g->last_target = g->code.count;
    g->loop = &exits;
    generate_body(g, opens_with_exit ? node->second->next : node->second);
    land_jumps(g, exits.continues);
    generate_body(g, node->third);
    g->loop = outer;
    g->spot = test ? test->spot : node->spot;
    if (test) {
        generate_branch(g, test, !opens_with_exit, &again);
    } else {
        emit_jump(g, OP_JUMP, 0, 0, &again);
    }
    aim_jumps(g, again, top);
    land_jumps(g, exits.breaks);
}

static void generate_return(generator *g, const tree_node *value) {
    script_value constant = 0;
    if (!value || constant_value(g, value, &constant)) {
        emit_jump(g, OP_RETURN_CONSTANT, 0, constant, &g->returns);
    } else {
        emit_jump(g, OP_RETURN, generate_operand(g, value), 0, &g->returns);
    }
}

static void generate_statement(generator *g, const tree_node *node) {
    const int32_t first_free = g->first_free;
    g->spot = node->spot;
    switch (node->kind) {
    case TREE_VARIABLE:
        generate_local(g, node);
        return;
    case TREE_EVALUATE:
        if (node->first->kind == TREE_CALL) {
            generate_call(g, node->first, false);
        } else {
            push_value(g, node->first);
        }
        break;
    case TREE_ASSIGN:
        if (node->operation == OPERATION_NONE) {
            generate_store(g, find_place(g, node->first), node->second);
        } else {
            generate_update(g, node);
        }
        break;
    case TREE_IF:
        generate_if(g, node);
        break;
    case TREE_BREAK:
    case TREE_CONTINUE:
        emit_jump(g, OP_JUMP, 0, 0,
                  node->kind == TREE_BREAK ? &g->loop->breaks : &g->loop->continues);
        break;
    case TREE_RETURN:
        generate_return(g, node->first);
        break;
    default:
        generate_loop(g, node);
    }
    g->first_free = first_free;
}

void generate_body(generator *g, const tree_node *statements) {
    const int32_t first_free = g->first_free;
    for (const tree_node *node = statements; node; node = node->next) {
        generate_statement(g, node);
    }
    g->first_free = first_free;
}
