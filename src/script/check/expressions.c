/* Gives each expression its type. */
#include "base/spelling.h"
#include "script/check/checker.h"

static const script_type *check_name(checker *check, tree_node *node) {
    symbol *found = meaning_of(check, node->name)->local;
    if (!found) {
        found = find_global(check, node->name, node->spot.file);
    }
    if (!found) {
        found = find_undeclared_native(check, node->name);
    }
    if (!found || found->kind == SYMBOL_TYPE) {
        report_unknown(check, node, ROLE_VARIABLE);
        return wrong_type(check);
    }
    if (is_function(found)) {
        return check_function_value(check, node, found) ? function_type(check, found)
                                                        : wrong_type(check);
    }
    node->symbol = found;
    if (found->kind == SYMBOL_CONSTANT) {
        make_literal(node, found->type, found->number);
    }
    return found->type;
}

/* As in `function f`: nothing says what it takes, so it may take nothing. */
static const script_type *check_code(checker *check, tree_node *node) {
    symbol *found = find_global(check, node->name, node->spot.file);
    if (!found) {
        found = find_undeclared_native(check, node->name);
    }
    if (!found || !is_function(found)) {
        report_unknown(check, node, ROLE_FUNCTION);
        return wrong_type(check);
    }
    if (!check_function_value(check, node, found)) {
        return wrong_type(check);
    }
    if (found->parameter_count) {
        MISTAKE(check, node, "type-mismatch", "\"%s\" takes arguments, so it cannot be used as %s",
                name_text(check, node->name), check->basic[KIND_FUNCTION]->name);
    }
    return check->basic[KIND_FUNCTION];
}

static const script_type *through_reference(const script_type *type) {
    return type->kind == KIND_REFERENCE ? type->inner : type;
}

static const script_type *check_index(checker *check, tree_node *node) {
    const script_type *array = through_reference(check_expression(check, node->first));
    if (check_expression(check, node->second)->kind != KIND_WRONG &&
        !convert(check, node->second, check->basic[KIND_INT])) {
        report_mismatch(check, node->second, check->basic[KIND_INT], "an index");
    }
    if (array->kind == KIND_ARRAY || array->kind == KIND_LIST) {
        return array->inner;
    }
    if (array->kind != KIND_WRONG) {
        MISTAKE(check, node, "type-mismatch", "only an array has an index, and this is %s",
                array->name);
    }
    return wrong_type(check);
}

static const script_type *check_field(checker *check, tree_node *node) {
    const script_type *record = through_reference(check_expression(check, node->first));
    if (record->kind != KIND_STRUCT) {
        if (record->kind != KIND_WRONG) {
            MISTAKE(check, node, "type-mismatch", "only a struct has fields, and this is %s",
                    record->name);
        }
        return wrong_type(check);
    }
    for (const symbol *field = record->fields; field; field = field->next) {
        if (field->name == node->name) {
            node->symbol = (symbol *)field;
            return field->type;
        }
    }
    spelling near = {.typed = name_text(check, node->name)};
    for (const symbol *field = record->fields; field; field = field->next) {
        spelling_consider(&near, name_text(check, field->name));
    }
    MISTAKE(check, node, "unknown-name", "%s has no field \"%s\"%s", record->name, near.typed,
            spelling_hint(&near));
    return wrong_type(check);
}

static const script_type *find_type(checker *check, tree_node *node) {
    switch (node->kind) {
    case TREE_LITERAL:
        return check->basic[node->literal_kind];
    case TREE_NAME:
        return check_name(check, node);
    case TREE_FUNCTION:
        return check_code(check, node);
    case TREE_INDEX:
        return check_index(check, node);
    case TREE_FIELD:
        return check_field(check, node);
    case TREE_CALL:
        return check_call(check, node);
    case TREE_UNARY:
        return check_unary(check, node);
    default:
        return check_binary(check, node);
    }
}

const script_type *check_expression(checker *check, tree_node *node) {
    if (!node) {
        return wrong_type(check);
    }
    return node->type = find_type(check, node);
}
