/* Works out operations on literals, with the results that the machine would give. */
#include "base/fixed.h"
#include "script/check/checker.h"

/* False where that is left to the machine: a division by zero fails only if it is reached. */
static bool compute(operation wanted, bool is_fixed, int64_t a, int64_t b, int64_t *result) {
    if (b == 0 && (wanted == OPERATION_DIVIDE || wanted == OPERATION_REMAINDER)) {
        return false;
    }
    switch (wanted) {
    case OPERATION_NONE:
        return false;
    case OPERATION_NEGATE:
        *result = -a;
        break;
    case OPERATION_NOT:
        *result = !a;
        break;
    case OPERATION_COMPLEMENT:
        *result = ~a;
        break;
    case OPERATION_ADD:
        *result = a + b;
        break;
    case OPERATION_SUBTRACT:
        *result = a - b;
        break;
    case OPERATION_MULTIPLY:
        *result = is_fixed ? fixed_mul((fixed)a, (fixed)b) : a * b;
        break;
    case OPERATION_DIVIDE:
        *result = (is_fixed ? a * FIXED_ONE : a) / b;
        break;
    case OPERATION_REMAINDER:
        *result = a % b;
        break;
    case OPERATION_SHIFT_LEFT:
        *result = (uint32_t)a << (b & 31);
        break;
    case OPERATION_SHIFT_RIGHT:
        *result = a >> (b & 31);
        break;
    case OPERATION_BIT_AND:
    case OPERATION_AND:
        *result = a & b;
        break;
    case OPERATION_BIT_OR:
    case OPERATION_OR:
        *result = a | b;
        break;
    case OPERATION_BIT_XOR:
        *result = a ^ b;
        break;
    case OPERATION_EQUAL:
    case OPERATION_NOT_EQUAL:
        *result = (a == b) == (wanted == OPERATION_EQUAL);
        break;
    case OPERATION_LESS:
    case OPERATION_GREATER_OR_EQUAL:
        *result = (a < b) == (wanted == OPERATION_LESS);
        break;
    case OPERATION_GREATER:
    case OPERATION_LESS_OR_EQUAL:
        *result = (a > b) == (wanted == OPERATION_GREATER);
        break;
    }
    return true;
}

void fold(tree_node *node) {
    const tree_node *left = node->first, *right = node->second ? node->second : left;
    if (left->kind != TREE_LITERAL || right->kind != TREE_LITERAL) {
        return;
    }
    const value_kind kind = left->type->kind;
    int64_t result = 0;
    if (kind == KIND_FLOAT && node->operation == OPERATION_NEGATE) {
        make_literal(node, node->type, left->value ^ INT32_MIN);
    } else if ((kind == KIND_BOOL || kind == KIND_INT || kind == KIND_FIXED) &&
               compute(node->operation, kind == KIND_FIXED, left->value, right->value, &result)) {
        make_literal(node, node->type, (script_value)(uint32_t)result);
    }
}
