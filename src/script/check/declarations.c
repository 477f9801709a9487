/* Variables, types and functions. */
#include <stdio.h>

#include "base/limits.h"
#include "script/check/checker.h"

typedef enum type_use {
    USE_GLOBAL,
    USE_FIELD,
    USE_LOCAL,
    USE_PARAMETER,
    USE_RESULT
} type_use;

/* The type of a declaration, if it is one that may be used there. */
static const script_type *check_type(checker *check, const tree_node *node, type_use use) {
    static const char *const uses[] = {"a global", "a field", "a local", "a parameter", "a result"};
    const script_type *type = resolve_type(check, node->first);
    const char *advice = NULL;
    if (type->kind == KIND_VOID && use != USE_RESULT) {
        advice = "";
    } else if (type->kind == KIND_REFERENCE && use != USE_LOCAL && use != USE_PARAMETER) {
        advice = "; only a parameter or a local can";
    } else if (is_aggregate(type) && (use == USE_PARAMETER || use == USE_RESULT)) {
        advice = type->kind == KIND_STRUCT  ? "; pass a structref"
                 : type->kind == KIND_ARRAY ? "; pass an arrayref"
                                            : "";
    }
    if (!advice) {
        return type;
    }
    MISTAKE(check, node, "misused-type", "%s cannot be %s%s", uses[use], type->name, advice);
    return wrong_type(check);
}

/* Takes room for a variable or a field, and gives its first slot. */
static int32_t take_slots(checker *check, const symbol *declared, uint32_t *used, uint32_t limit,
                          const char *owner) {
    const uint32_t first = *used;
    if (declared->type->slots > limit - first) {
        MISTAKE(check, declared, "limit", "with \"%s\", %s would hold more than %u values",
                name_text(check, declared->name), owner, limit);
    } else {
        *used += declared->type->slots;
    }
    return (int32_t)first;
}

static void check_first_value(checker *check, tree_node *node, const script_type *type) {
    const char *name = name_text(check, node->name);
    if (!node->second) {
        if ((node->flags & DECLARED_CONSTANT) && !check->syntax_mistakes) {
            MISTAKE(check, node, "constant", "the constant \"%s\" needs a value", name);
        }
        return;
    }
    check_expression(check, node->second);
    if (is_aggregate(type)) {
        MISTAKE(check, node->second, "bad-assignment", "%s cannot be given a first value",
                type->name);
    } else if (!convert(check, node->second, type)) {
        char target[160];
        (void)snprintf(target, sizeof target, "the value of \"%.120s\"", name);
        report_mismatch(check, node->second, type, target);
    }
}

void check_variable(checker *check, tree_node *node) {
    compilation *unit = check->unit;
    const bool is_local = check->function != NULL;
    const uint32_t mistakes_before = unit->mistakes;
    const script_type *type = check_type(check, node, is_local ? USE_LOCAL : USE_GLOBAL);
    check_first_value(check, node, type);
    symbol *declared = new_symbol(check, is_local ? SYMBOL_LOCAL : SYMBOL_GLOBAL, node, type);
    if (!declared) {
        return;
    }
    node->symbol = declared;
    node->type = type;
    const tree_node *value = node->flags & DECLARED_CONSTANT ? node->second : NULL;
    if (value && (value->type->kind == KIND_WRONG || unit->mistakes != mistakes_before)) {
        declared->type = wrong_type(check); /* or it would be blamed again as an array's size */
    } else if (value && value->kind == TREE_LITERAL && value->type == type) {
        declared->kind = SYMBOL_CONSTANT;
        declared->number = value->value;
    }
    if (!(is_local ? declare_local(check, declared) : declare_global(check, declared))) {
        return;
    }
    if (declared->kind == SYMBOL_LOCAL) {
        take_slots(check, declared, &check->local_slots, LIMIT_SCRIPT_VALUES, "the locals");
    } else if (declared->kind == SYMBOL_GLOBAL) {
        declared->number =
            take_slots(check, declared, &unit->global_slots, LIMIT_SCRIPT_VALUES, "the globals");
        (void)ARRAY_PUSH(check->memory, &unit->globals, node);
    }
}

static void declare_type(checker *check, const tree_node *node, const script_type *type) {
    symbol *declared = type ? new_symbol(check, SYMBOL_TYPE, node, type) : NULL;
    if (declared) {
        declare_global(check, declared);
    }
}

static bool holds(const script_type *type, const script_type *record) {
    while (type->kind == KIND_ARRAY) {
        type = type->inner;
    }
    return type == record;
}

static void check_struct(checker *check, const tree_node *node) {
    script_type *record = ARENA_NEW(check->memory, script_type, 1);
    if (!record) {
        return;
    }
    *record = (script_type){KIND_STRUCT, name_text(check, node->name)};
    declare_type(check, node, record);
    symbol *fields = NULL, **link = &fields;
    uint32_t slots = 0, count = 0;
    for (tree_node *written = node->first; written; written = written->next) {
        if (++count > LIMIT_STRUCT_FIELDS) {
            MISTAKE(check, written, "limit", "a struct may have at most %d fields",
                    LIMIT_STRUCT_FIELDS);
            break;
        }
        const script_type *type = check_type(check, written, USE_FIELD);
        if (holds(type, record)) {
            MISTAKE(check, written, "misused-type", "%s cannot contain itself", record->name);
            type = wrong_type(check);
        }
        symbol *field = written->symbol = new_symbol(check, SYMBOL_FIELD, written, type);
        /* The fields pass as locals for a moment, which finds a name that is used twice. */
        if (field && declare_local(check, field)) {
            field->number = take_slots(check, field, &slots, LIMIT_SCRIPT_VALUES, record->name);
            *link = field;
            link = &field->next;
        }
    }
    forget_locals(check);
    record->fields = fields;
    record->slots = MAX_OF(slots, 1);
}

static void check_subtype(checker *check, const tree_node *node) {
    const script_type *parent = resolve_type(check, node->first);
    uint32_t depth = 1;
    for (const script_type *type = parent->inner; type; type = type->inner) {
        depth++;
    }
    if (parent->kind != KIND_HANDLE && parent->kind != KIND_WRONG) {
        MISTAKE(check, node->first, "misused-type", "only a handle type can be extended, not %s",
                parent->name);
    } else if (depth > LIMIT_PARENT_DEPTH) {
        MISTAKE(check, node, "limit", "a type may have at most %d ancestors", LIMIT_PARENT_DEPTH);
    } else if (parent->kind == KIND_HANDLE) {
        const script_type type = {KIND_HANDLE, name_text(check, node->name), 1, .inner = parent};
        declare_type(check, node, arena_copy(check->memory, &type, sizeof type));
        return;
    }
    declare_type(check, node, wrong_type(check));
}

static symbol *read_signature(checker *check, tree_node *node) {
    const symbol_kind kind = node->flags & DECLARED_NATIVE ? SYMBOL_NATIVE : SYMBOL_FUNCTION;
    symbol *function = new_symbol(check, kind, node, check_type(check, node, USE_RESULT));
    if (!function) {
        return NULL;
    }
    symbol **link = &function->parameters;
    for (tree_node *written = node->second; written; written = written->next) {
        written->type = check_type(check, written, USE_PARAMETER);
        *link = written->symbol = new_symbol(check, SYMBOL_LOCAL, written, written->type);
        if (!*link) {
            return NULL;
        }
        link = &(*link)->next;
        function->parameter_count++;
    }
    return function;
}

/* The symbol that calls will find: `function` itself, or an earlier declaration of it. */
static symbol *declare_function(checker *check, symbol *function) {
    symbol *first = find_global(check, function->name, function->spot.file);
    const bool has_body = function->flags & DECLARED_WITH_BODY;
    if (first && first->kind == function->kind && !(has_body && first->definition)) {
        if (!same_signature(first, function)) {
            MISTAKE(check, function, "prototype-mismatch", "this is %s, but it was declared as %s",
                    signature_text(check, function), signature_text(check, first));
            meaning_of(check, function->name)->reported = true;
            return function;
        }
        if (has_body) {
            first->parameters = function->parameters;
        }
        return first;
    }
    if (!declare_global(check, function)) {
        return function;
    }
    if (function->kind == SYMBOL_NATIVE) {
        function->number = -1;
        bind_native(check, function);
    } else {
        function->number = (int32_t)check->unit->functions.count;
        (void)ARRAY_PUSH(check->memory, &check->unit->functions, function);
    }
    return function;
}

static void check_procedure(checker *check, tree_node *node) {
    symbol *function = read_signature(check, node);
    if (!function) {
        return;
    }
    node->symbol = function = declare_function(check, function);
    if (!(node->flags & DECLARED_WITH_BODY)) {
        return;
    }
    function->definition = node;
    check->function = function;
    for (symbol *parameter = function->parameters; parameter; parameter = parameter->next) {
        declare_local(check, parameter);
    }
    const value_kind result = function->type->kind;
    if (check_body(check, &node->third) && result != KIND_VOID && result != KIND_WRONG &&
        !check->syntax_mistakes) {
        MISTAKE(check, node, "missing-return", "\"%s\" can reach its end without returning %s",
                name_text(check, node->name), function->type->name);
    }
    forget_locals(check);
    check->function = NULL;
}

void check_declaration(checker *check, tree_node *node) {
    switch (node->kind) {
    case TREE_VARIABLE:
        check_variable(check, node);
        break;
    case TREE_PROCEDURE:
        check_procedure(check, node);
        break;
    case TREE_STRUCT:
        check_struct(check, node);
        break;
    case TREE_TYPEDEF:
        declare_type(check, node, resolve_type(check, node->first));
        break;
    default:
        check_subtype(check, node);
        break;
    }
}
