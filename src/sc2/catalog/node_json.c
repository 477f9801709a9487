#include "sc2/catalog/node_json.h"

#include <inttypes.h>
#include <stdio.h>

#include "sc2/catalog/layered.h"

enum {
    LIMIT_STRUCT_FIELDS = 4096,
};

static bool has_array_name(const char *name) {
    static const char *const names[] = {"Aliases", "CardLayouts", "LayoutButtons", "Macros",
                                        "On",      "Remove",      "Rows",          "Sets"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        if (text_equal_nocase(name, names[i])) {
            return true;
        }
    }
    return text_ends_nocase(name, "Array");
}

/* A repeated value is no sign: Blizzard's own records sometimes set a scalar twice. */
static bool looks_like_array(const catalog_node *node, const char *name) {
    const uint32_t key = catalog_key(name);
    for (uint32_t i = 0; i < node->steps.count; i++) {
        uint32_t structs = 0;
        FOR_EACH_CHILD(edit, node->steps.items[i].edit) {
            if (edit_sets(node->scope, edit, name, key) &&
                (edit->index || has_array_name(name) || (!edit->value && ++structs > 1))) {
                return true;
            }
        }
    }
    return false;
}

/* Releases `value` and fails the reader unless `complete`. */
static json_t *checked(const catalog_node *node, json_t *value, bool complete) {
    if (!complete || node->scope->reader->failed) {
        scope_fail_memory(node->scope);
        json_decref(value);
        return NULL;
    }
    return value;
}

static json_t *array_json(const catalog_node *node, const char *name) {
    const catalog_list list = catalog_array(node, name);
    const bool has_names = list.count > 0 && list.items[list.count - 1].index;
    json_t *all = has_names ? json_object() : json_array();
    bool complete = all != NULL;
    for (uint32_t i = 0; complete && i < list.count; i++) {
        char position[16];
        snprintf(position, sizeof position, "%" PRIu32, i);
        const char *index = list.items[i].index ? list.items[i].index : position;
        json_t *element = catalog_node_json(&list.items[i]);
        complete = (has_names ? json_object_set_new(all, index, element)
                              : json_array_append_new(all, element)) == 0;
    }
    return checked(node, all, complete);
}

json_t *catalog_field_json(const catalog_node *node, const char *name) {
    return node && looks_like_array(node, name) ? array_json(node, name)
                                                : catalog_node_json(catalog_member(node, name));
}

static text_table field_names(const catalog_node *node) {
    text_table names = {.loose = true};
    for (uint32_t i = 0; i < node->steps.count; i++) {
        FOR_EACH_CHILD(edit, node->steps.items[i].edit) {
            if (edit_sets(node->scope, edit, edit->name, edit->key)) {
                table_add(&names, &node->scope->reader->memory, span_of(edit->name));
            }
        }
    }
    if (names.entries.count > LIMIT_STRUCT_FIELDS) {
        scope_fail(node->scope, THAW_ERROR_LIMIT, catalog_place(node), "%s has more than %d fields",
                   node->scope->record->id, LIMIT_STRUCT_FIELDS);
        return (text_table){0};
    }
    return names;
}

json_t *catalog_node_json(const catalog_node *node) {
    if (!node) {
        return json_null();
    }
    const text_table names = field_names(node);
    const char *text = catalog_text(node);
    const bool is_struct = names.entries.count > 0 || node == &node->scope->root;
    json_t *value = is_struct ? json_object() : json_text(text);
    bool complete =
        value && (!is_struct || !text || json_object_set_new(value, "value", json_text(text)) == 0);
    for (uint32_t i = 0; complete && i < names.entries.count; i++) {
        const char *name = table_text(&names, i);
        complete = json_object_set_new(value, name, catalog_field_json(node, name)) == 0;
    }
    return checked(node, value, complete);
}
