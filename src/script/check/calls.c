/* Calls, and functions as values. */
#include <stdio.h>

#include "script/check/checker.h"

static void note_mention(checker *check, source_spot spot, const symbol *callee, bool is_call) {
    (void)ARRAY_PUSH(check->memory, &check->unit->mentions,
                     (function_mention){check->function, callee, spot, is_call});
}

bool check_function_value(checker *check, tree_node *node, symbol *function) {
    if (function->kind == SYMBOL_NATIVE) {
        MISTAKE(check, node, "misused-name", "\"%s\" is a native, which can only be called",
                name_text(check, node->name));
        return false;
    }
    node->kind = TREE_FUNCTION;
    node->symbol = function;
    note_mention(check, node->spot, function, false);
    return true;
}

static symbol *find_function(checker *check, const tree_node *name) {
    symbol *found = find_global(check, name->name, name->spot.file);
    return found ? found : find_undeclared_native(check, name->name);
}

static void call_directly(checker *check, tree_node *call, symbol *function) {
    call->symbol = call->first->symbol = function;
    call->first->type = function->type;
    if (function->kind == SYMBOL_NATIVE) {
        use_native(check, function);
    }
    note_mention(check, call->first->spot, function, true);
    if (check->function && (check->function->flags & ~function->flags & DECLARED_CONSTANT)) {
        MISTAKE(check, call->first, "constant",
                "a constant function cannot call \"%s\", which is not constant",
                name_text(check, function->name));
    }
}

/* The function that is called, or the prototype that it looks like; NULL if it is wrong. */
static const symbol *check_callee(checker *check, tree_node *call) {
    tree_node *callee = call->first;
    if (callee && callee->kind == TREE_NAME) {
        symbol *found = meaning_of(check, callee->name)->local;
        if (!found || !found->type->prototype) {
            symbol *global = find_function(check, callee);
            found = global && (!found || is_function(global)) ? global : found;
        }
        if (found && is_function(found)) {
            call_directly(check, call, found);
            return found;
        }
        if (!found || found->kind == SYMBOL_TYPE || !found->type->prototype) {
            report_unknown(check, callee, ROLE_FUNCTION);
            return NULL;
        }
    }
    const script_type *type = check_expression(check, callee);
    if (!type->prototype && type->kind != KIND_WRONG) {
        MISTAKE(check, call, "type-mismatch", "only a function can be called, and this is %s",
                type->name);
    }
    return type->prototype;
}

static void report_argument(checker *check, const tree_node *argument, uint32_t number,
                            const symbol *function, const symbol *parameter) {
    const bool named = parameter->name != NO_ENTRY;
    char target[256];
    (void)snprintf(target, sizeof target, "argument %u%s%.80s%s of %.120s", number,
                   named ? " (" : "", named ? name_text(check, parameter->name) : "",
                   named ? ")" : "", name_text(check, function->name));
    report_mismatch(check, argument, parameter->type, target);
}

/* A trigger's function is given to a native by its name, in a string. */
static void note_function_in_string(checker *check, const tree_node *argument) {
    if (argument->kind == TREE_LITERAL && argument->literal_kind == KIND_STRING) {
        const symbol *named = find_global(check, argument->name, argument->spot.file);
        if (named && named->kind == SYMBOL_FUNCTION && named->definition) {
            note_mention(check, argument->spot, named, false);
        }
    }
}

const script_type *check_call(checker *check, tree_node *call) {
    const symbol *function = check_callee(check, call);
    uint32_t count = 0;
    for (tree_node *argument = call->second; argument; argument = argument->next, count++) {
        check_expression(check, argument);
    }
    if (!function) {
        return wrong_type(check);
    }
    if (count != function->parameter_count) {
        MISTAKE(check, call->first, "argument-count", "%s takes %u argument%s, not %u",
                signature_text(check, function), function->parameter_count,
                function->parameter_count == 1 ? "" : "s", count);
        return function->type;
    }
    const symbol *parameter = function->parameters;
    uint32_t number = 1;
    for (tree_node *argument = call->second; argument; argument = argument->next, number++) {
        if (!convert(check, argument, parameter->type)) {
            report_argument(check, argument, number, function, parameter);
        } else if (function->kind == SYMBOL_NATIVE) {
            note_function_in_string(check, argument);
        }
        parameter = parameter->next;
    }
    return function->type;
}

void check_called_functions_have_bodies(checker *check) {
    const compilation *unit = check->unit;
    for (uint32_t i = 0; i < unit->mentions.count && !check->names_lost; i++) {
        const function_mention *mention = &unit->mentions.items[i];
        const symbol *callee = mention->callee;
        if (mention->is_call && callee->kind == SYMBOL_FUNCTION && !callee->definition &&
            !meaning_of(check, callee->name)->reported) {
            meaning_of(check, callee->name)->reported = true;
            MISTAKE(check, mention, "missing-body", "\"%s\" is declared, but never given a body",
                    name_text(check, callee->name));
        }
    }
}
