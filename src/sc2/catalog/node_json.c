#include "sc2/catalog/node_json.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "base/findings.h"
#include "sc2/catalog/array_fields.h"
#include "sc2/catalog/layered.h"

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

/* A field that is taken for a scalar may be an array that nothing marks, so a loss is told. */
static void report_repeat(const catalog_node *member) {
    const catalog_step *last = node_winning_step(member);
    if (!last || last == member->steps.items || !member->scope->reader->findings) {
        return;
    }
    const catalog_step *before = last - 1;
    if (before->entry == last->entry && before->edit->value &&
        strcmp(before->edit->value, last->edit->value) != 0) {
        report(member->scope->reader->findings, THAW_SEVERITY_WARNING, "repeated-field",
               step_place(last),
               "%s sets %s more than once, and only the last value is shown; if it is an array, "
               "ask for %s[0]",
               member->scope->record->id, last->edit->name, last->edit->name);
    }
}

json_t *catalog_field_json(const catalog_node *node, const char *name) {
    if (catalog_is_array(node, name)) {
        return array_json(node, name);
    }
    const catalog_node *member = catalog_member(node, name);
    report_repeat(member);
    return catalog_node_json(member);
}

json_t *catalog_node_json(const catalog_node *node) {
    if (!node) {
        return json_null();
    }
    const text_table names = node_field_names(node);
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
