/* What converts by itself, and what to say of what does not. */
#include <string.h>

#include "base/fixed.h"
#include "script/check/checker.h"

bool wrap_node(checker *check, tree_node *node, tree_kind kind, const script_type *type) {
    tree_node *inner = arena_copy(check->memory, node, sizeof *node);
    if (!inner) {
        return false;
    }
    inner->next = NULL;
    *node = (tree_node){.kind = (uint8_t)kind,
                        .spot = node->spot,
                        .first = inner,
                        .next = node->next,
                        .type = type};
    return true;
}

void make_literal(tree_node *node, const script_type *type, script_value value) {
    node->kind = TREE_LITERAL;
    node->operation = OPERATION_NONE;
    node->literal_kind = (uint8_t)(type->kind == KIND_BYTE ? KIND_INT : type->kind);
    node->value = value;
    node->first = node->second = NULL;
    node->type = type;
}

static script_value convert_integer(int32_t value, value_kind kind) {
    if (kind == KIND_FLOAT) {
        const float number = (float)value;
        memcpy(&value, &number, sizeof value);
        return value;
    }
    return kind == KIND_FIXED ? fixed_from_int(value) : value & UINT8_MAX;
}

static bool takes_null(const script_type *type) {
    return type->kind == KIND_STRING || type->kind == KIND_HANDLE || type->kind == KIND_FUNCTION ||
           type->kind == KIND_REFERENCE;
}

bool convert(checker *check, tree_node *value, const script_type *type) {
    const script_type *from = value->type;
    if (from->kind == KIND_WRONG || type->kind == KIND_WRONG) {
        return true;
    }
    if (is_aggregate(from)) {
        return type->kind == KIND_REFERENCE && same_type(from, type->inner) &&
               wrap_node(check, value, TREE_CONVERT, type);
    }
    if (from == type) {
        return from->kind != KIND_VOID;
    }
    if (is_integer(from) && is_number(type)) {
        value->type = check->basic[KIND_INT];
        if (type->kind == KIND_INT) {
            return true;
        }
        if (value->kind != TREE_LITERAL) {
            return wrap_node(check, value, TREE_CONVERT, type);
        }
        make_literal(value, type, convert_integer(value->value, type->kind));
        return true;
    }
    if (from->kind == KIND_NULL && is_number(type) && check->language->numbers_take_null) {
        make_literal(value, type, 0);
        return true;
    }
    if (from->kind == KIND_NULL) {
        return takes_null(type);
    }
    if (from == check->any_handle || type == check->any_handle) {
        const value_kind other = (from == check->any_handle ? type : from)->kind;
        return other == KIND_HANDLE || other == KIND_STRING;
    }
    return extends(from, type) || same_type(from, type);
}

/* Finds a native such as FixedToInt: one of that name which takes the one type to the other. */
static const char *find_converter(checker *check, const script_type *from, const script_type *to) {
    const char *guess =
        arena_format(check->memory, "%s %sTo%s(%s)", to->name, from->name, to->name, from->name);
    const char *initials = arena_format(check->memory, "%s %c2%c(%s)", to->name, from->name[0],
                                        to->name[0], from->name);
    const program_desc *desc = check->unit->desc;
    for (size_t list = 0; guess && initials && list < desc->native_list_count; list++) {
        for (size_t i = 0; i < desc->natives[list].count; i++) {
            const char *signature = desc->natives[list].items[i].signature;
            if (text_equal_nocase(signature, guess) || text_equal_nocase(signature, initials)) {
                return signature + strlen(to->name) + 1;
            }
        }
    }
    return NULL;
}

void report_mismatch(checker *check, const tree_node *value, const script_type *type,
                     const char *target) {
    const script_type *from = value->type;
    if (check->memory->failed || compilation_gave_up(check->unit)) {
        return;
    }
    if (from->kind == KIND_VOID) {
        MISTAKE(check, value, "type-mismatch", "%s must be %s, but this call returns nothing",
                target, type->name);
    } else if (from->prototype && type->prototype) {
        MISTAKE(check, value, "type-mismatch", "%s must be a function like %s, not %s", target,
                signature_text(check, type->prototype), signature_text(check, from->prototype));
    } else if (value->kind == TREE_FUNCTION && from->prototype) {
        MISTAKE(check, value, "type-mismatch",
                "%s must be %s, but \"%s\" is a function's bare name", target, type->name,
                name_text(check, value->name));
    } else {
        const char *converter = find_converter(check, from, type);
        MISTAKE(check, value, "type-mismatch", "%s must be %s, not %s%s%s", target, type->name,
                from->name, converter ? "; convert it with " : "", converter ? converter : "");
    }
}

void check_condition(checker *check, tree_node *condition) {
    const script_type *type = check_expression(check, condition);
    const script_type *truth = check->basic[KIND_BOOL];
    if (type->kind == KIND_BOOL || type->kind == KIND_WRONG) {
        return;
    }
    if (!check->language->values_are_conditions || !(is_number(type) || takes_null(type))) {
        report_mismatch(check, condition, truth, "a condition");
        condition->type = wrong_type(check);
        return;
    }
    if (is_integer(type)) {
        type = condition->type = check->basic[KIND_INT];
    }
    tree_node *zero = ARENA_NEW(check->memory, tree_node, 1);
    if (zero && wrap_node(check, condition, TREE_BINARY, truth)) {
        zero->spot = condition->spot;
        make_literal(zero, is_number(type) ? type : check->basic[KIND_NULL], 0);
        condition->operation = OPERATION_NOT_EQUAL;
        condition->second = zero;
        fold(condition);
    }
}
