/* The merge rules, applied to one field at a time as it is read. */
#include <string.h>

#include "base/limits.h"
#include "sc2/catalog/layered.h"

void scope_fail(const catalog_scope *scope, thaw_error_code code, place where, const char *format,
                ...) {
    if (!scope->reader->failed) {
        scope->reader->failed = true;
        va_list arguments;
        va_start(arguments, format);
        error_set_v(scope->reader->error, code, where, format, arguments);
        va_end(arguments);
    }
}

void scope_fail_memory(const catalog_scope *scope) {
    scope_fail(scope, THAW_ERROR_MEMORY, NOWHERE, "out of memory");
}

bool catalog_reader_close(catalog_reader *in) {
    const bool succeeded = !in->failed && (!in->memory.failed || fail_memory(in->error));
    arena_free(&in->memory);
    return succeeded;
}

static bool is_readable(const catalog_node *node) {
    return node && !node->scope->reader->failed;
}

static void add_step(catalog_node *node, catalog_step step) {
    if (!ARRAY_PUSH(&node->scope->reader->memory, &node->steps, step)) {
        scope_fail_memory(node->scope);
    }
}

static void add_entries(catalog_node *node, const catalog_record *record) {
    for (uint32_t i = 0; record && i < record->entries.count; i++) {
        const catalog_entry *entry = record->entries.items[i];
        add_step(node, (catalog_step){entry->root, entry, node->steps.count});
    }
}

static bool is_among(const catalog_record *record, const catalog_record **records, size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (records[i] == record) {
            return true;
        }
    }
    return false;
}

const catalog_node *catalog_read(catalog_reader *in, const catalog_record *record) {
    catalog_scope *scope = record && !in->failed ? ARENA_NEW(&in->memory, catalog_scope, 1) : NULL;
    if (!scope) {
        return NULL;
    }
    *scope = (catalog_scope){.reader = in, .record = record, .root.scope = scope};
    /* From the record down to its root class. A missing or circular parent ends the parents. */
    const catalog_record *chain[LIMIT_PARENT_DEPTH + 1];
    size_t depth = 0;
    for (const catalog_record *link = record;
         link && depth < COUNT_OF(chain) && !is_among(link, chain, depth);
         link = catalog_find(record->owner, link->parent)) {
        chain[depth++] = link;
    }
    for (span name = span_of(record->class_name); name.size > 0 && depth < COUNT_OF(chain);
         name = catalog_base_class(name)) {
        chain[depth++] = record_map_find(&record->owner->defaults, name);
    }
    if (depth > LIMIT_PARENT_DEPTH) {
        const catalog_entry *entry = record->entries.items[0];
        scope_fail(scope, THAW_ERROR_LIMIT, AT_LINE(entry->file, entry->root->line),
                   "%s has more than %d parents and base classes", record->id, LIMIT_PARENT_DEPTH);
        return NULL;
    }
    while (depth > 0) {
        add_entries(&scope->root, chain[--depth]);
    }
    return &scope->root;
}

/* A field that nothing has edited yet: empty, but for the defaults of its struct type. */
static catalog_node new_field(catalog_scope *scope, const char *name) {
    catalog_node node = {.scope = scope};
    const catalog *owner = scope->record->owner;
    for (uint32_t i = 0; i < owner->struct_defaults.count; i++) {
        if (text_equal_nocase(owner->struct_defaults.items[i].field_name, name)) {
            add_entries(&node, owner->struct_defaults.items[i].defaults);
        }
    }
    return node;
}

const catalog_node *catalog_member(const catalog_node *node, const char *name) {
    if (!is_readable(node)) {
        return NULL;
    }
    const uint32_t key = catalog_key(name);
    catalog_node member = new_field(node->scope, name);
    const uint32_t default_count = member.steps.count;
    for (uint32_t i = 0; i < node->steps.count; i++) {
        const catalog_step *step = &node->steps.items[i];
        FOR_EACH_CHILD(edit, step->edit) {
            if (!edit_sets(node->scope, edit, name, key)) {
                continue;
            }
            if (edit->removed) {
                member.steps.count = default_count;
            } else {
                add_step(&member, (catalog_step){edit, step->entry, step->rank});
            }
        }
    }
    return member.steps.count > 0 ? arena_copy(&node->scope->reader->memory, &member, sizeof member)
                                  : NULL;
}

const char *scope_true_index(const catalog_scope *scope, const char *name, const char *index) {
    const catalog *owner = scope->record->owner;
    for (uint32_t i = owner->aliases.count; i-- > 0;) {
        const index_alias *alias = &owner->aliases.items[i];
        if (text_equal_nocase(alias->field_name, name) && text_equal_nocase(alias->alias, index)) {
            return alias->index;
        }
    }
    return index;
}

static catalog_node *find_named(const catalog_list *list, const char *index) {
    for (uint32_t i = 0; i < list->count; i++) {
        if (list->items[i].index && text_equal_nocase(list->items[i].index, index)) {
            return &list->items[i];
        }
    }
    return NULL;
}

/* An array as it is being merged. A removed element is a hole: a node with no scope. */
typedef struct array_merge {
    catalog_scope *scope;
    const char *name;
    catalog_list numbered, named;
    catalog_step removal; /* the last one whose hole is still open; zeroed when none is */
    array_history *history;
} array_merge;

static void note_event(array_merge *merge, array_event event) {
    if (!merge->history) {
        return;
    }
    if (merge->history->count >= LIMIT_ARRAY_EVENTS) {
        scope_fail(merge->scope, THAW_ERROR_LIMIT, step_place(&event.step),
                   "%s has more than %d changes to explain", merge->name, LIMIT_ARRAY_EVENTS);
    } else if (!ARRAY_PUSH(&merge->scope->reader->memory, merge->history, event)) {
        scope_fail_memory(merge->scope);
    }
}

static void close_holes(array_merge *merge, catalog_list *list) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < list->count; i++) {
        if (!list->items[i].scope) {
            continue;
        }
        if (kept < i && !list->items[i].index) {
            note_event(merge, (array_event){ARRAY_SHIFT, merge->removal, NULL, i, kept});
        }
        list->items[kept++] = list->items[i];
    }
    list->count = kept;
}

static catalog_node *append_element(array_merge *merge, catalog_list *list, const char *index) {
    catalog_node element = new_field(merge->scope, merge->name);
    element.index = index;
    if (!ARRAY_PUSH(&merge->scope->reader->memory, list, element)) {
        scope_fail_memory(merge->scope);
        return NULL;
    }
    return &list->items[list->count - 1];
}

static catalog_node *named_element(array_merge *merge, const catalog_step *step,
                                   const char *index) {
    catalog_node *element = find_named(&merge->named, index);
    if (element || step->edit->removed) {
        return element;
    }
    if (merge->named.count >= LIMIT_NAMED_ELEMENTS) {
        scope_fail(merge->scope, THAW_ERROR_LIMIT, step_place(step),
                   "%s has more than %d named elements", merge->name, LIMIT_NAMED_ELEMENTS);
        return NULL;
    }
    return append_element(merge, &merge->named, index);
}

/* An index past the end grows the array, with empty elements on the way. */
static catalog_node *numbered_element(array_merge *merge, const catalog_step *step, int64_t at) {
    if (at < 0 || (step->edit->removed && at >= merge->numbered.count)) {
        return NULL;
    }
    if (at >= LIMIT_CATALOG_ARRAY) {
        scope_fail(merge->scope, THAW_ERROR_LIMIT, step_place(step), "%s has more than %d elements",
                   merge->name, LIMIT_CATALOG_ARRAY);
        return NULL;
    }
    if (merge->scope->reader->memory.reserved > LIMIT_CATALOG_BYTES) {
        scope_fail(merge->scope, THAW_ERROR_LIMIT, step_place(step),
                   "with %s, the record takes more than the limit of %d MiB", merge->name,
                   LIMIT_CATALOG_BYTES >> 20);
        return NULL;
    }
    while (merge->numbered.count <= at) {
        if (!append_element(merge, &merge->numbered, NULL)) {
            return NULL;
        }
    }
    return &merge->numbered.items[at];
}

static array_action action_on(const catalog_node *element, const catalog_edit *edit, bool is_new) {
    if (!element || (edit->removed && !element->scope)) {
        return ARRAY_IGNORE;
    }
    if (edit->removed || is_new) {
        return edit->removed ? ARRAY_REMOVE : ARRAY_APPEND;
    }
    return edit->value || !element->scope ? ARRAY_REPLACE : ARRAY_EDIT;
}

static void apply_to_array(array_merge *merge, catalog_step step) {
    const uint32_t old_count = merge->numbered.count + merge->named.count;
    int64_t at = merge->numbered.count;
    const char *index =
        step.edit->index ? scope_true_index(merge->scope, merge->name, step.edit->index) : NULL;
    const bool is_numbered = !index || span_to_int(span_of(index), &at);
    catalog_node *element =
        is_numbered ? numbered_element(merge, &step, at) : named_element(merge, &step, index);
    const bool is_new = merge->numbered.count + merge->named.count > old_count;
    const bool has_position = is_numbered && at >= 0 && at < LIMIT_CATALOG_ARRAY;
    note_event(merge, (array_event){.action = action_on(element, step.edit, is_new),
                                    .step = step,
                                    .name = has_position ? NULL : index,
                                    .position = (uint32_t)at});
    if (!element) {
        return;
    }
    if (step.edit->removed) {
        element->scope = NULL;
        merge->removal = step;
        return;
    }
    if (!element->scope) {
        index = element->index;
        *element = new_field(merge->scope, merge->name);
        element->index = index;
    }
    add_step(element, step);
}

catalog_list node_merge_array(const catalog_node *node, const char *name, array_history *history) {
    if (!is_readable(node)) {
        return (catalog_list){0};
    }
    const uint32_t key = catalog_key(name);
    array_merge merge = {.scope = node->scope, .name = name, .history = history};
    for (uint32_t i = 0; i < node->steps.count; i++) {
        const catalog_step *step = &node->steps.items[i];
        FOR_EACH_CHILD(edit, step->edit) {
            if (edit_sets(node->scope, edit, name, key) && is_readable(node)) {
                apply_to_array(&merge, (catalog_step){edit, step->entry, step->rank});
            }
        }
        /* Indices keep their meaning until the end of the entry that removed something. */
        if (merge.removal.edit && (i + 1 == node->steps.count || step[1].entry != step->entry)) {
            close_holes(&merge, &merge.numbered);
            close_holes(&merge, &merge.named);
            merge.removal = (catalog_step){0};
        }
    }
    for (uint32_t i = 0; i < merge.named.count; i++) {
        if (!ARRAY_PUSH(&node->scope->reader->memory, &merge.numbered, merge.named.items[i])) {
            scope_fail_memory(node->scope);
        }
    }
    return is_readable(node) ? merge.numbered : (catalog_list){0};
}

catalog_list catalog_array(const catalog_node *node, const char *name) {
    return node_merge_array(node, name, NULL);
}

text_table node_field_names(const catalog_node *node) {
    text_table names = {.loose = true};
    for (uint32_t i = 0; node && i < node->steps.count; i++) {
        FOR_EACH_CHILD(edit, node->steps.items[i].edit) {
            if (!(edit->may_be_token && scope_declares_token(node->scope, edit->name))) {
                table_add(&names, &node->scope->reader->memory, span_of(edit->name));
            }
        }
        if (names.entries.count > LIMIT_STRUCT_FIELDS) {
            scope_fail(node->scope, THAW_ERROR_LIMIT, catalog_place(node),
                       "%s has more than %d fields", node->scope->record->id, LIMIT_STRUCT_FIELDS);
            return (text_table){0};
        }
    }
    return names;
}

const catalog_node *catalog_list_element(const catalog_list *list, const char *name,
                                         const char *index) {
    if (list->count == 0) {
        return NULL;
    }
    index = scope_true_index(list->items[0].scope, name, index);
    int64_t at;
    if (!span_to_int(span_of(index), &at)) {
        return find_named(list, index);
    }
    return at >= 0 && at < list->count && !list->items[at].index ? &list->items[at] : NULL;
}

const catalog_node *catalog_element(const catalog_node *node, const char *name, const char *index) {
    const catalog_list list = catalog_array(node, name);
    return catalog_list_element(&list, name, index);
}

bool path_cut_segment(char **rest, const char **name, const char **index) {
    char *end = *rest + strcspn(*rest, ".[]");
    *name = *rest;
    *index = NULL;
    if (*end == '[') {
        *end = 0;
        *index = end + 1;
        end = strchr(end + 1, ']');
        if (!end || end == *index) {
            return false;
        }
        *end++ = 0;
    }
    if (*end != '.' && *end != 0) {
        return false;
    }
    *rest = *end ? end + 1 : NULL;
    *end = 0;
    return **name != 0;
}

const catalog_node *catalog_path(const catalog_node *node, const char *path) {
    if (!is_readable(node)) {
        return NULL;
    }
    const catalog_scope *scope = node->scope;
    char *rest = arena_text(&scope->reader->memory, path);
    if (!rest) {
        return NULL;
    }
    while (rest) {
        const char *name, *index;
        if (!path_cut_segment(&rest, &name, &index)) {
            scope_fail(scope, THAW_ERROR_ARGUMENT, NOWHERE,
                       "\"%s\" is not a field; write it like LifeMax or InfoArray[Train1].Time",
                       path);
            return NULL;
        }
        node = index ? catalog_element(node, name, index) : catalog_member(node, name);
    }
    return node;
}

const catalog_node *catalog_path_parent(const catalog_node *node, const char *path,
                                        const char **name) {
    const char *dot = strrchr(path, '.');
    *name = dot ? dot + 1 : path;
    if (!dot || !node) {
        return node;
    }
    const char *front = arena_text_n(&node->scope->reader->memory, path, (size_t)(dot - path));
    return front ? catalog_path(node, front) : NULL;
}

const catalog_step *node_winning_step(const catalog_node *node) {
    for (uint32_t i = node ? node->steps.count : 0; i-- > 0;) {
        if (node->steps.items[i].edit->value) {
            return &node->steps.items[i];
        }
    }
    return NULL;
}

const char *catalog_text(const catalog_node *node) {
    const catalog_step *step = node_winning_step(node);
    return step ? scope_expand(node->scope, step, NULL) : NULL;
}

place catalog_place(const catalog_node *node) {
    const catalog_step *step = node_winning_step(node);
    if (!step && node && node->steps.count > 0) {
        step = &node->steps.items[node->steps.count - 1];
    }
    return step ? step_place(step) : NOWHERE;
}
