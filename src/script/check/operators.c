/* The types that operators take and give. */
#include "script/check/checker.h"

static const char *operation_text(const tree_node *node) {
    static const char *const texts[] = {
        [OPERATION_NEGATE] = "-",       [OPERATION_COMPLEMENT] = "~",
        [OPERATION_ADD] = "+",          [OPERATION_SUBTRACT] = "-",
        [OPERATION_MULTIPLY] = "*",     [OPERATION_DIVIDE] = "/",
        [OPERATION_REMAINDER] = "%",    [OPERATION_SHIFT_LEFT] = "<<",
        [OPERATION_SHIFT_RIGHT] = ">>", [OPERATION_BIT_AND] = "&",
        [OPERATION_BIT_OR] = "|",       [OPERATION_BIT_XOR] = "^",
        [OPERATION_EQUAL] = "==",       [OPERATION_NOT_EQUAL] = "!=",
        [OPERATION_LESS] = "<",         [OPERATION_LESS_OR_EQUAL] = "<=",
        [OPERATION_GREATER] = ">",      [OPERATION_GREATER_OR_EQUAL] = ">=",
    };
    return texts[node->operation];
}

static bool is_wrong(const tree_node *operand) {
    return !operand || operand->type->kind == KIND_WRONG;
}

static const script_type *folded(tree_node *node, const script_type *type) {
    node->type = type;
    fold(node);
    return type;
}

const script_type *check_unary(checker *check, tree_node *node) {
    if (node->operation == OPERATION_NOT) {
        check_condition(check, node->first);
        return is_wrong(node->first) ? wrong_type(check) : folded(node, check->basic[KIND_BOOL]);
    }
    const script_type *type = check_expression(check, node->first);
    if (is_integer(type)) {
        node->first->type = check->basic[KIND_INT];
        return folded(node, node->first->type);
    }
    if (is_number(type) && node->operation == OPERATION_NEGATE) {
        return folded(node, type);
    }
    if (type->kind != KIND_WRONG) {
        MISTAKE(check, node, "type-mismatch", "%s does not work on %s", operation_text(node),
                type->name);
    }
    return wrong_type(check);
}

/* The type in which two numbers meet under an operator; NULL if it does not take them. */
static const script_type *common_number(const checker *check, const tree_node *node) {
    const script_type *left = node->first->type, *right = node->second->type;
    if (is_integer(left) && is_integer(right)) {
        return check->basic[KIND_INT];
    }
    if (!is_number(left) || !is_number(right) ||
        (node->operation >= OPERATION_SHIFT_LEFT && node->operation <= OPERATION_BIT_XOR)) {
        return NULL;
    }
    const script_type *type = is_integer(left) ? right : left;
    return node->operation == OPERATION_REMAINDER && type->kind == KIND_FLOAT ? NULL : type;
}

static bool joins_strings(const tree_node *node) {
    const script_type *left = node->first->type, *right = node->second->type;
    return node->operation == OPERATION_ADD && left->kind == KIND_STRING &&
           (right == left || right->kind == KIND_NULL);
}

static symbol *host_operator(checker *check, const tree_node *node, operation wanted) {
    const script_type *type = node->first->type;
    return type->kind == KIND_HANDLE && node->second->type == type
               ? find_host_operator(check, wanted, type)
               : NULL;
}

static const script_type *call_operator(checker *check, tree_node *node, symbol *native) {
    tree_node *callee = ARENA_NEW(check->memory, tree_node, 1);
    if (!callee) {
        return wrong_type(check);
    }
    *callee = (tree_node){.kind = TREE_NAME,
                          .name = native->name,
                          .spot = node->spot,
                          .type = native->type,
                          .symbol = native};
    const bool negated = node->operation == OPERATION_NOT_EQUAL;
    node->first->next = node->second;
    *node = (tree_node){.kind = TREE_CALL,
                        .spot = node->spot,
                        .first = callee,
                        .second = node->first,
                        .next = node->next,
                        .type = native->type,
                        .symbol = native};
    if (negated && wrap_node(check, node, TREE_UNARY, native->type)) {
        node->operation = OPERATION_NOT;
    }
    return native->type;
}

static const script_type *handle_root(const script_type *type) {
    while (type->kind == KIND_HANDLE && type->inner) {
        type = type->inner;
    }
    return type;
}

static bool can_compare(checker *check, const tree_node *node) {
    const script_type *left = node->first->type, *right = node->second->type;
    if (is_aggregate(left) || is_aggregate(right)) {
        return false;
    }
    if (left->kind == KIND_HANDLE && handle_root(left) == handle_root(right)) {
        return true;
    }
    return convert(check, node->second, left) || convert(check, node->first, right);
}

static const script_type *report_operands(checker *check, const tree_node *node) {
    MISTAKE(check, node, "type-mismatch", "%s%s does not work on %s and %s", operation_text(node),
            node->kind == TREE_ASSIGN ? "=" : "", node->first->type->name,
            node->second->type->name);
    return wrong_type(check);
}

const script_type *check_binary(checker *check, tree_node *node) {
    const operation wanted = node->operation;
    const script_type *truth = check->basic[KIND_BOOL];
    if (wanted == OPERATION_AND || wanted == OPERATION_OR) {
        check_condition(check, node->first);
        check_condition(check, node->second);
        return is_wrong(node->first) || is_wrong(node->second) ? wrong_type(check)
                                                               : folded(node, truth);
    }
    check_expression(check, node->first);
    check_expression(check, node->second);
    if (is_wrong(node->first) || is_wrong(node->second)) {
        return wrong_type(check);
    }
    const script_type *number = common_number(check, node);
    if (number && convert(check, node->first, number) && convert(check, node->second, number)) {
        return folded(node, wanted >= OPERATION_EQUAL ? truth : number);
    }
    if (joins_strings(node)) {
        return node->first->type;
    }
    if (wanted >= OPERATION_LESS && check->language->strings_are_ordered &&
        node->first->type == check->basic[KIND_STRING] && node->second->type == node->first->type) {
        return truth;
    }
    const bool tests_equality = wanted == OPERATION_EQUAL || wanted == OPERATION_NOT_EQUAL;
    symbol *native = host_operator(check, node, tests_equality ? OPERATION_EQUAL : wanted);
    if (native) {
        return call_operator(check, node, native);
    }
    if (tests_equality && can_compare(check, node)) {
        return folded(node, truth);
    }
    return report_operands(check, node);
}

void check_compound_assignment(checker *check, tree_node *node) {
    const script_type *target = node->first->type, *number = common_number(check, node);
    if (number) {
        const script_type *operand = is_integer(target) ? check->basic[KIND_INT] : target;
        if (!convert(check, node->second, operand)) {
            report_mismatch(check, node->second, operand, "the right side");
        }
    } else if (!joins_strings(node)) {
        node->symbol = host_operator(check, node, node->operation);
        if (!node->symbol || node->symbol->type != target) {
            report_operands(check, node);
        }
    }
}
