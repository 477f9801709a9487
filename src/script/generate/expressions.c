/* Expressions, for their values. */
#include "base/fixed.h"
#include "script/generate/generator.h"

/* The instructions for an operation, by the kind of its operands. */
typedef struct arithmetic {
    opcode on_ints, on_fixed, on_floats;
    opcode with_constant; /* in place of on_ints */
    bool commutes;
} arithmetic;

static const arithmetic arithmetics[] = {
    [OPERATION_ADD] = {OP_ADD, OP_ADD, OP_ADD_FLOAT, OP_ADD_CONSTANT, true},
    [OPERATION_SUBTRACT] = {OP_SUBTRACT, OP_SUBTRACT, OP_SUBTRACT_FLOAT, OP_ADD_CONSTANT},
    [OPERATION_MULTIPLY] = {OP_MULTIPLY, OP_MULTIPLY_FIXED, OP_MULTIPLY_FLOAT, OP_MULTIPLY_CONSTANT,
                            true},
    [OPERATION_DIVIDE] = {OP_DIVIDE, OP_DIVIDE_FIXED, OP_DIVIDE_FLOAT, OP_DIVIDE_CONSTANT},
    [OPERATION_REMAINDER] = {OP_REMAINDER, OP_REMAINDER, .with_constant = OP_REMAINDER_CONSTANT},
    [OPERATION_SHIFT_LEFT] = {OP_SHIFT_LEFT, OP_SHIFT_LEFT,
                              .with_constant = OP_SHIFT_LEFT_CONSTANT},
    [OPERATION_SHIFT_RIGHT] = {OP_SHIFT_RIGHT, OP_SHIFT_RIGHT,
                               .with_constant = OP_SHIFT_RIGHT_CONSTANT},
    [OPERATION_BIT_AND] = {OP_BIT_AND, OP_BIT_AND, .with_constant = OP_BIT_AND_CONSTANT, true},
    [OPERATION_BIT_OR] = {OP_BIT_OR, OP_BIT_OR, .with_constant = OP_BIT_OR_CONSTANT, true},
    [OPERATION_BIT_XOR] = {OP_BIT_XOR, OP_BIT_XOR, .with_constant = OP_BIT_XOR_CONSTANT, true},
};

bool constant_value(generator *g, const tree_node *node, script_value *value) {
    switch (node->kind) {
    case TREE_LITERAL:
        *value = node->literal_kind == KIND_STRING ? string_constant(g, node->name) : node->value;
        return true;
    case TREE_FUNCTION:
        *value = node->symbol->number + 1;
        return true;
    default:
        return false;
    }
}

int32_t push_value(generator *g, const tree_node *node) {
    generate_value(g, node, g->first_free);
    return claim_register(g);
}

int32_t generate_operand(generator *g, const tree_node *node) {
    if (node->kind == TREE_NAME && node->symbol->kind == SYMBOL_LOCAL) {
        return node->symbol->number;
    }
    return push_value(g, node);
}

void generate_arithmetic(generator *g, operation which, int32_t left, const tree_node *right,
                         int32_t target) {
    const arithmetic *choices = &arithmetics[which];
    const value_kind kind = right->type->kind;
    const source_spot spot = g->spot;
    const opcode op = kind == KIND_STRING || kind == KIND_NULL ? OP_JOIN
                      : kind == KIND_FLOAT                     ? choices->on_floats
                      : kind == KIND_FIXED                     ? choices->on_fixed
                                                               : choices->on_ints;
    const bool divides = op == OP_DIVIDE || op == OP_REMAINDER;
    script_value constant;
    if (op == choices->on_ints && constant_value(g, right, &constant) &&
        (constant > 0 || !divides)) {
        constant = op == OP_SUBTRACT ? (script_value)(0 - (uint32_t)constant) : constant;
        emit(g, choices->with_constant, target, left, constant, 0);
        return;
    }
    const int32_t other = generate_operand(g, right);
    g->spot = spot;
    emit(g, op, target, left, other, g->first_free);
}

static void generate_truth(generator *g, const tree_node *node, int32_t target) {
    jump_list if_false = 0, done = 0;
    generate_branch(g, node, false, &if_false);
    emit(g, OP_CONSTANT, target, 1, 0, 0);
    emit_jump(g, OP_JUMP, 0, 0, &done);
    land_jumps(g, if_false);
    emit(g, OP_CONSTANT, target, 0, 0, 0);
    land_jumps(g, done);
}

static void generate_unary(generator *g, const tree_node *node, int32_t target) {
    if (node->operation == OPERATION_NOT) {
        generate_truth(g, node, target);
        return;
    }
    const int32_t operand = generate_operand(g, node->first);
    if (node->operation == OPERATION_COMPLEMENT) {
        emit(g, OP_BIT_XOR_CONSTANT, target, operand, -1, 0);
    } else if (node->type->kind == KIND_FLOAT) {
        emit(g, OP_BIT_XOR_CONSTANT, target, operand, INT32_MIN, 0);
    } else {
        emit(g, OP_MULTIPLY_CONSTANT, target, operand, -1, 0);
    }
}

static void generate_binary(generator *g, const tree_node *node, int32_t target) {
    if (node->operation >= OPERATION_EQUAL) {
        generate_truth(g, node, target);
        return;
    }
    const bool swaps = node->first->kind == TREE_LITERAL && node->type->kind != KIND_STRING &&
                       arithmetics[node->operation].commutes;
    const int32_t left = generate_operand(g, swaps ? node->second : node->first);
    g->spot = node->spot;
    generate_arithmetic(g, node->operation, left, swaps ? node->first : node->second, target);
}

static void generate_conversion(generator *g, const tree_node *node, int32_t target) {
    switch (node->type->kind) {
    case KIND_REFERENCE:
        refer_to_place(g, find_place(g, node->first), target);
        break;
    case KIND_BYTE:
        emit(g, OP_BIT_AND_CONSTANT, target, generate_operand(g, node->first), UINT8_MAX, 0);
        break;
    case KIND_FIXED:
        emit(g, OP_SHIFT_LEFT_CONSTANT, target, generate_operand(g, node->first), FIXED_BITS, 0);
        break;
    case KIND_FLOAT:
        emit(g, OP_TO_FLOAT, target, generate_operand(g, node->first), 0, 0);
        break;
    default:
        generate_value(g, node->first, target);
    }
}

void emit_call(generator *g, const symbol *callee, int32_t first, bool result_used) {
    emit(g, callee->kind == SYMBOL_NATIVE ? OP_CALL_NATIVE : OP_CALL, first, callee->number,
         g->first_free - first, result_used);
    g->first_free = first;
}

int32_t generate_call(generator *g, const tree_node *node, bool result_used) {
    const int32_t first_free = g->first_free;
    const int32_t callee = node->symbol ? NO_REGISTER : generate_operand(g, node->first);
    const int32_t first = g->first_free;
    for (const tree_node *argument = node->second; argument; argument = argument->next) {
        push_value(g, argument);
    }
    g->spot = node->spot;
    if (node->symbol) {
        emit_call(g, node->symbol, first, result_used);
    } else {
        emit(g, OP_CALL_VALUE, first, callee, g->first_free - first, 0);
    }
    g->first_free = first_free;
    return first;
}

void generate_value(generator *g, const tree_node *node, int32_t target) {
    const int32_t first_free = g->first_free;
    script_value constant;
    if (constant_value(g, node, &constant)) {
        emit(g, OP_CONSTANT, target, constant, 0, 0);
    } else if (node->kind == TREE_CALL) {
        emit_move(g, target, generate_call(g, node, true));
    } else if (node->kind == TREE_UNARY) {
        generate_unary(g, node, target);
    } else if (node->kind == TREE_BINARY) {
        generate_binary(g, node, target);
    } else if (node->kind == TREE_CONVERT) {
        generate_conversion(g, node, target);
    } else {
        load_place(g, find_place(g, node), target);
    }
    g->first_free = first_free;
}
