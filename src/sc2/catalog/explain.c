#include "sc2/catalog/explain.h"

#include <inttypes.h>
#include <string.h>

#include "sc2/catalog/array_fields.h"
#include "sc2/catalog/layered.h"

typedef struct explanation {
    const catalog_scope *scope;
    arena *memory;
    json_t *fields;
} explanation;

static const char *source_name(const catalog_scope *scope, const catalog_entry *entry) {
    if (entry->type == ENTRY_RECORD) {
        return strcmp(entry->id, scope->record->id) == 0 ? "record" : "parent";
    }
    return entry->type == ENTRY_CLASS_DEFAULT ? "class default" : "struct default";
}

static json_t *put_place(json_t *object, const catalog_entry *entry, uint32_t line) {
    object = json_put(object, "layer", json_text(entry->layer->name));
    object = json_put(object, "file", json_text(entry->file));
    return json_put(object, "line", json_integer(line));
}

static json_t *put_origin(json_t *object, const catalog_scope *scope, const catalog_step *step) {
    const catalog_entry *entry = step->entry;
    object = json_put(object, "source", json_string(source_name(scope, entry)));
    object = json_put(object, "class", json_text(entry->root->name));
    object = json_put(object, "id", json_text(entry->type == ENTRY_RECORD ? entry->id : NULL));
    return put_place(object, entry, step->edit->line);
}

json_t *explain_entries(const catalog_node *root) {
    json_t *entries = json_array();
    for (uint32_t i = 0; i < root->steps.count; i++) {
        const catalog_step *step = &root->steps.items[i];
        json_t *entry = put_origin(json_object(), root->scope, step);
        entries = json_add(entries, json_put(entry, "parent", json_text(step->entry->parent)));
    }
    return entries;
}

static json_t *substitutions_json(const substitution_list *made) {
    json_t *all = json_array();
    for (uint32_t i = 0; i < made->count; i++) {
        const substitution *one = &made->items[i];
        json_t *item = json_pack("{so so}", "name", json_text_n(one->name.data, one->name.size),
                                 "value", json_text(one->value));
        all =
            json_add(all, one->entry ? put_place(item, one->entry, one->entry->root->line) : item);
    }
    return all;
}

static json_t *value_step_json(const catalog_scope *scope, const catalog_step *step, bool wins) {
    json_t *item =
        json_pack("{ss sb}", "action", step->edit->removed ? "remove" : "set", "wins", wins);
    item = put_origin(item, scope, step);
    if (step->edit->removed) {
        return item;
    }
    substitution_list made = {0};
    item = json_put(item, "written", json_text(step->edit->value));
    item = json_put(item, "expanded", json_text(scope_expand(scope, step, &made)));
    return json_put(item, "substitutions", substitutions_json(&made));
}

/* Takes over `steps`. A field that nothing touched is left out. */
static void add_field(explanation *out, const char *path, const char *key, json_t *value,
                      json_t *steps) {
    if (steps && json_array_size(steps) == 0) {
        json_decref(steps);
        json_decref(value);
        return;
    }
    out->fields = json_add(
        out->fields, json_pack("{so so so}", "field", json_text(path), key, value, "steps", steps));
}

/* `edits` may hold more than the node does: what a removal has wiped out, and the removal. */
static void add_value(explanation *out, const char *path, const catalog_node *node,
                      const catalog_node *edits) {
    const catalog_step *winner = node_winning_step(node);
    json_t *steps = json_array();
    for (uint32_t i = 0; i < edits->steps.count; i++) {
        const catalog_step *step = &edits->steps.items[i];
        const bool wins = winner ? step->edit == winner->edit
                                 : step->edit->removed && i + 1 == edits->steps.count;
        if (step->edit->value || step->edit->removed) {
            steps = json_add(steps, value_step_json(out->scope, step, wins));
        }
    }
    add_field(out, path, "value", json_text(catalog_text(node)), steps);
}

static void add_member_value(explanation *out, const char *path, const catalog_node *owner,
                             const char *name) {
    catalog_node edits = {0};
    const uint32_t key = catalog_key(name);
    for (uint32_t i = 0; owner && i < owner->steps.count; i++) {
        const catalog_step *step = &owner->steps.items[i];
        FOR_EACH_CHILD(edit, step->edit) {
            if (edit_sets(out->scope, edit, name, key)) {
                (void)ARRAY_PUSH(out->memory, &edits.steps,
                                 (catalog_step){edit, step->entry, step->rank});
            }
        }
    }
    add_value(out, path, catalog_member(owner, name), &edits);
}

static const char *index_text(explanation *out, const char *name, uint32_t position) {
    const char *text = name ? name : arena_format(out->memory, "%" PRIu32, position);
    return text ? text : "";
}

/* The element as XML would have it, less its index and what is nested deeper: Link="move". */
static const char *written_text(explanation *out, const catalog_edit *edit) {
    enum {
        MOST_MEMBERS = 6
    };
    const char *text = edit->value ? edit->value : "";
    uint32_t shown = 0;
    FOR_EACH_CHILD(member, edit) {
        if (text && member->value && !member->index && shown++ < MOST_MEMBERS) {
            text = arena_format(out->memory, "%s%s%s=\"%s\"", text, *text ? " " : "", member->name,
                                member->value);
        }
    }
    return text;
}

static json_t *array_event_json(explanation *out, const array_event *event) {
    static const char *const actions[] = {
        [ARRAY_APPEND] = "append", [ARRAY_EDIT] = "edit",   [ARRAY_REPLACE] = "replace",
        [ARRAY_REMOVE] = "remove", [ARRAY_SHIFT] = "shift", [ARRAY_IGNORE] = "ignore",
    };
    json_t *item = json_pack("{ss so}", "action", actions[event->action], "index",
                             json_text(index_text(out, event->name, event->position)));
    if (event->action == ARRAY_SHIFT) {
        item = json_put(item, "to", json_text(index_text(out, NULL, event->new_position)));
    } else if (!event->step.edit->removed) {
        item = json_put(item, "written", json_text(written_text(out, event->step.edit)));
    }
    return put_origin(item, out->scope, &event->step);
}

/* Marks the events of whatever has stood at the index, following each element back through its
 * shifts, and the removals that caused those. */
static bool *events_at(explanation *out, const array_history *history, const char *index) {
    bool *bears = ARENA_NEW(out->memory, bool, history->count);
    int64_t asked = -1;
    const bool is_number = span_to_int(span_of(index), &asked);
    int64_t followed = asked;
    const catalog_entry *shifter = NULL;
    for (uint32_t i = history->count; bears && i-- > 0;) {
        const array_event *event = &history->items[i];
        if (event->name || !is_number) {
            bears[i] = event->name && text_equal_nocase(event->name, index);
        } else if (event->action != ARRAY_SHIFT) {
            bears[i] = event->position == asked || event->position == followed ||
                       (event->action == ARRAY_REMOVE && event->step.entry == shifter);
        } else if (event->new_position == followed && event->step.entry != shifter) {
            bears[i] = true;
            followed = event->position;
            shifter = event->step.entry;
        } else {
            bears[i] = event->position == asked;
        }
    }
    return bears;
}

/* With an `index`, tells only what bears on that element. */
static catalog_list add_array(explanation *out, const char *path, const catalog_node *owner,
                              const char *name, const char *index) {
    array_history history = {0};
    const catalog_list list = node_merge_array(owner, name, &history);
    const bool *bears =
        index ? events_at(out, &history, scope_true_index(out->scope, name, index)) : NULL;
    json_t *steps = json_array();
    for (uint32_t i = 0; i < history.count; i++) {
        if (!bears || bears[i]) {
            steps = json_add(steps, array_event_json(out, &history.items[i]));
        }
    }
    add_field(out, path, "count", json_integer(list.count), steps);
    return list;
}

static const char *member_path(explanation *out, const char *path, const char *name) {
    const char *joined = *path ? arena_format(out->memory, "%s.%s", path, name) : name;
    return joined ? joined : "";
}

static const char *element_path(explanation *out, const char *path, const char *index) {
    const char *joined = arena_format(out->memory, "%s[%s]", path, index);
    return joined ? joined : "";
}

static void add_whole_field(explanation *out, const char *path, const catalog_node *owner,
                            const char *name);

static void add_members(explanation *out, const char *path, const catalog_node *node) {
    const text_table names = node_field_names(node);
    for (uint32_t i = 0; i < names.entries.count; i++) {
        const char *name = table_text(&names, i);
        add_whole_field(out, member_path(out, path, name), node, name);
    }
}

static void add_element(explanation *out, const char *path, const catalog_node *element) {
    add_value(out, path, element, element);
    add_members(out, path, element);
}

static void add_whole_field(explanation *out, const char *path, const catalog_node *owner,
                            const char *name) {
    if (!catalog_is_array(owner, name)) {
        add_member_value(out, path, owner, name);
        add_members(out, path, catalog_member(owner, name));
        return;
    }
    const catalog_list list = add_array(out, path, owner, name, NULL);
    for (uint32_t i = 0; i < list.count; i++) {
        const char *index = index_text(out, list.items[i].index, i);
        add_element(out, element_path(out, path, index), &list.items[i]);
    }
}

json_t *explain_path(const catalog_node *root, const char *path) {
    explanation out = {root->scope, &root->scope->reader->memory, json_array()};
    const catalog_node *node = root;
    const char *walked = "", *name, *index;
    char *rest = arena_text(out.memory, path);
    while (node && rest && path_cut_segment(&rest, &name, &index)) {
        walked = member_path(&out, walked, name);
        if (index) {
            const catalog_list list = add_array(&out, walked, node, name, index);
            node = catalog_list_element(&list, name, index);
            walked = element_path(&out, walked, index);
            if (node && !rest) {
                add_element(&out, walked, node);
            }
        } else if (rest) {
            add_member_value(&out, walked, node, name);
            node = catalog_member(node, name);
        } else {
            add_whole_field(&out, walked, node, name);
        }
    }
    return out.fields;
}
