/* Turns types as written into script_types, and compares them. */
#include <inttypes.h>
#include <string.h>

#include "base/limits.h"
#include "script/check/checker.h"

static const script_type *keep_type(checker *check, script_type type) {
    const script_type *kept = type.name ? arena_copy(check->memory, &type, sizeof type) : NULL;
    return kept ? kept : wrong_type(check);
}

bool declare_basic_types(checker *check) {
    static const script_type wrong = {KIND_WRONG, "unknown", 1}, null = {KIND_NULL, "null", 1};
    check->basic[KIND_WRONG] = &wrong;
    check->basic[KIND_NULL] = &null;
    for (const basic_type *basic = check->language->types; basic->name; basic++) {
        const script_type *type =
            keep_type(check, (script_type){basic->kind, basic->name, basic->kind != KIND_VOID});
        const tree_node declaration = {
            .name = table_add(&check->unit->names, check->memory, span_of(basic->name)),
            .spot.file = NO_ENTRY};
        symbol *declared = new_symbol(check, SYMBOL_TYPE, &declaration, type);
        if (!declared || check->memory->failed || !cover_names(check)) {
            return false;
        }
        meaning_of(check, declared->name)->global = declared;
        if (check->language->any_handle && strcmp(basic->name, check->language->any_handle) == 0) {
            check->any_handle = type;
        }
        if (!check->basic[basic->kind]) {
            check->basic[basic->kind] = type;
        }
    }
    return true;
}

static const script_type *resolve_name(checker *check, const tree_node *written) {
    const symbol *found = find_global(check, written->name, written->spot.file);
    if (found && found->kind == SYMBOL_TYPE) {
        return found->type;
    }
    report_unknown(check, written, ROLE_TYPE);
    return wrong_type(check);
}

/* 0 if it is wrong. */
static uint32_t resolve_length(checker *check, tree_node *length) {
    const script_type *type = check_expression(check, length);
    if (type->kind == KIND_WRONG) {
        return 0;
    }
    if (!is_integer(type)) {
        report_mismatch(check, length, check->basic[KIND_INT], "an array's size");
    } else if (length->kind != TREE_LITERAL) {
        MISTAKE(check, length, "array-size", "an array's size must be made of constants");
    } else if (length->value < 1) {
        MISTAKE(check, length, "array-size", "an array's size must be at least 1, not %" PRId32,
                length->value);
    } else {
        return (uint32_t)length->value;
    }
    return 0;
}

static uint32_t count_dimensions(const script_type *type) {
    uint32_t count = 0;
    for (; type->kind == KIND_ARRAY; type = type->inner) {
        count++;
    }
    return count;
}

static const script_type *resolve_array(checker *check, const tree_node *written) {
    const script_type *element = resolve_type(check, written->first);
    const uint32_t length = written->second ? resolve_length(check, written->second) : 1;
    if (element->kind == KIND_WRONG || !length) {
        return wrong_type(check);
    }
    if (element->kind == KIND_VOID || element->kind == KIND_REFERENCE ||
        (element->kind == KIND_FUNCTION && !element->prototype)) {
        MISTAKE(check, written, "misused-type", "there are no arrays of %s", element->name);
        return wrong_type(check);
    }
    if (!written->second) {
        const char *name = arena_format(check->memory, "%s array", element->name);
        return keep_type(check, (script_type){KIND_LIST, name, 1, .inner = element});
    }
    if (count_dimensions(element) >= LIMIT_SCRIPT_DIMENSIONS) {
        MISTAKE(check, written, "limit", "an array may have at most %d dimensions",
                LIMIT_SCRIPT_DIMENSIONS);
        return wrong_type(check);
    }
    const uint64_t slots = (uint64_t)length * element->slots;
    if (slots > LIMIT_SCRIPT_VALUES) {
        MISTAKE(check, written, "limit", "this array holds %" PRIu64 " values; the limit is %d",
                slots, LIMIT_SCRIPT_VALUES);
        return wrong_type(check);
    }
    const int stem = (int)strcspn(element->name, "[");
    const char *name = arena_format(check->memory, "%.*s[%" PRIu32 "]%s", stem, element->name,
                                    length, element->name + stem);
    return keep_type(check, (script_type){KIND_ARRAY, name, (uint32_t)slots, length, element});
}

const script_type *function_type(checker *check, const symbol *prototype) {
    const char *name =
        arena_format(check->memory, "funcref<%s>", name_text(check, prototype->name));
    return keep_type(check, (script_type){KIND_FUNCTION, name, 1, .prototype = prototype});
}

static const script_type *resolve_funcref(checker *check, const tree_node *written) {
    const symbol *found = find_global(check, written->name, written->spot.file);
    if (found && is_function(found)) {
        return function_type(check, found);
    }
    report_unknown(check, written, ROLE_FUNCTION);
    return wrong_type(check);
}

static const script_type *resolve_reference(checker *check, const tree_node *written) {
    const bool to_array = written->kind == TREE_ARRAYREF_TYPE;
    const char *keyword = to_array ? "arrayref" : "structref";
    const script_type *inner = resolve_type(check, written->first);
    if (inner->kind == KIND_WRONG) {
        return inner;
    }
    if (inner->kind != (to_array ? KIND_ARRAY : KIND_STRUCT)) {
        MISTAKE(check, written, "misused-type", "%s needs %s, not %s", keyword,
                to_array ? "an array type" : "a struct", inner->name);
        return wrong_type(check);
    }
    const char *name = arena_format(check->memory, "%s<%s>", keyword, inner->name);
    return keep_type(check, (script_type){KIND_REFERENCE, name, 1, .inner = inner});
}

const script_type *resolve_type(checker *check, const tree_node *written) {
    if (!written) {
        return wrong_type(check);
    }
    switch (written->kind) {
    case TREE_NAMED_TYPE:
        return resolve_name(check, written);
    case TREE_ARRAY_TYPE:
        return resolve_array(check, written);
    case TREE_FUNCREF_TYPE:
        return resolve_funcref(check, written);
    default:
        return resolve_reference(check, written);
    }
}

/* Inside a signature, funcrefs are alike only by their prototype's name: that bounds the work. */
static bool same_shape(const script_type *a, const script_type *b) {
    if (a == b || a->kind == KIND_WRONG || b->kind == KIND_WRONG) {
        return true;
    }
    if (a->kind != b->kind || a->length != b->length) {
        return false;
    }
    if (a->kind == KIND_ARRAY || a->kind == KIND_LIST || a->kind == KIND_REFERENCE) {
        return same_shape(a->inner, b->inner);
    }
    return a->prototype && a->prototype == b->prototype;
}

bool same_signature(const symbol *a, const symbol *b) {
    if (a->parameter_count != b->parameter_count || !same_shape(a->type, b->type)) {
        return false;
    }
    for (a = a->parameters, b = b->parameters; a; a = a->next, b = b->next) {
        if (!same_shape(a->type, b->type)) {
            return false;
        }
    }
    return true;
}

bool same_type(const script_type *a, const script_type *b) {
    return same_shape(a, b) ||
           (a->prototype && b->prototype && same_signature(a->prototype, b->prototype));
}

bool extends(const script_type *type, const script_type *ancestor) {
    while (type && type != ancestor && type->kind == KIND_HANDLE) {
        type = type->inner;
    }
    return type == ancestor;
}

const char *signature_text(checker *check, const symbol *function) {
    enum {
        MOST_SHOWN = 24
    };
    const char *list = "";
    const symbol *parameter = function->parameters;
    for (int i = 0; list && parameter && i < MOST_SHOWN; i++, parameter = parameter->next) {
        list = arena_format(check->memory, "%s%s%s", list, i ? ", " : "", parameter->type->name);
    }
    const char *text =
        arena_format(check->memory, "%s %s(%s%s)", function->type->name,
                     name_text(check, function->name), list ? list : "", parameter ? ", ..." : "");
    return text ? text : "";
}
