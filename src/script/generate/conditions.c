/* Expressions, for where they lead. A comparison and its jump are one instruction. */
#include "script/generate/generator.h"

/* A comparison is the set of orders that it accepts, so its opposite is the other ones. */
static const order_set accepted[] = {
    [OPERATION_EQUAL] = ORDER_SAME,
    [OPERATION_NOT_EQUAL] = ORDER_BELOW | ORDER_ABOVE | ORDER_NONE,
    [OPERATION_LESS] = ORDER_BELOW,
    [OPERATION_LESS_OR_EQUAL] = ORDER_BELOW | ORDER_SAME,
    [OPERATION_GREATER] = ORDER_ABOVE,
    [OPERATION_GREATER_OR_EQUAL] = ORDER_ABOVE | ORDER_SAME,
};

static const struct {
    opcode with_constant, with_register;
} jumps_on[] = {
    [ORDER_SAME] = {OP_IF_EQUAL_CONSTANT, OP_IF_EQUAL},
    [ORDER_BELOW | ORDER_ABOVE] = {OP_IF_NOT_EQUAL_CONSTANT, OP_IF_NOT_EQUAL},
    [ORDER_BELOW] = {OP_IF_LESS_CONSTANT, OP_IF_LESS},
    [ORDER_ABOVE | ORDER_SAME] = {OP_IF_NOT_LESS_CONSTANT, OP_IF_NOT_LESS},
    [ORDER_ABOVE] = {OP_IF_GREATER_CONSTANT, OP_IF_GREATER},
    [ORDER_BELOW | ORDER_SAME] = {OP_IF_NOT_GREATER_CONSTANT, OP_IF_NOT_GREATER},
};

static void branch_on_zero(generator *g, int32_t value, bool when, jump_list *jumps) {
    emit_jump(g, when ? OP_IF_NOT_EQUAL_CONSTANT : OP_IF_EQUAL_CONSTANT, value, 0, jumps);
}

static void branch_on_comparison(generator *g, const tree_node *node, bool when, jump_list *jumps) {
    const order_set orders = accepted[node->operation];
    const unsigned wanted = (when ? orders : ~orders) & (ORDER_BELOW | ORDER_SAME | ORDER_ABOVE);
    const value_kind kind = node->first->type->kind;
    const int32_t left = generate_operand(g, node->first);
    script_value constant;
    if ((kind == KIND_FLOAT || kind == KIND_STRING) && node->second->type->kind == kind) {
        const int32_t right = generate_operand(g, node->second);
        emit(g, kind == KIND_FLOAT ? OP_COMPARE_FLOATS : OP_COMPARE_STRINGS, g->first_free, left,
             right, (int32_t)orders);
        branch_on_zero(g, g->first_free, when, jumps);
    } else if (constant_value(g, node->second, &constant)) {
        emit_jump(g, jumps_on[wanted].with_constant, left, constant, jumps);
    } else {
        emit_jump(g, jumps_on[wanted].with_register, left, generate_operand(g, node->second),
                  jumps);
    }
}

/* The editor's loops test a constant step's sign first, and only one side of that is compiled. */
static void branch_on_logic(generator *g, const tree_node *node, bool when, jump_list *jumps) {
    const bool deciding = node->operation == OPERATION_OR;
    script_value first;
    if (constant_value(g, node->first, &first)) {
        generate_branch(g, (first != 0) == deciding ? node->first : node->second, when, jumps);
        return;
    }
    jump_list past = 0;
    generate_branch(g, node->first, deciding, deciding == when ? jumps : &past);
    generate_branch(g, node->second, when, jumps);
    land_jumps(g, past);
}

void generate_branch(generator *g, const tree_node *node, bool when, jump_list *jumps) {
    const int32_t first_free = g->first_free;
    const operation which =
        node->kind == TREE_UNARY || node->kind == TREE_BINARY ? node->operation : OPERATION_NONE;
    script_value constant;
    if (constant_value(g, node, &constant)) {
        if ((constant != 0) == when) {
            emit_jump(g, OP_JUMP, 0, 0, jumps);
        }
    } else if (which == OPERATION_NOT) {
        generate_branch(g, node->first, !when, jumps);
    } else if (which == OPERATION_AND || which == OPERATION_OR) {
        branch_on_logic(g, node, when, jumps);
    } else if (which >= OPERATION_EQUAL) {
        branch_on_comparison(g, node, when, jumps);
    } else {
        branch_on_zero(g, generate_operand(g, node), when, jumps);
    }
    g->first_free = first_free;
}
