#include "sc2/catalog/links.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "base/limits.h"
#include "sc2/catalog/actor_events.h"
#include "sc2/catalog/array_fields.h"
#include "sc2/catalog/layered.h"

/* A struct of the record, or the record itself. */
typedef struct site {
    link_walk *walk;
    const catalog_record *record;
    int kind;
    const char *path; /* "CardLayouts[0]."; empty for the record */
    const char *name; /* "CardLayouts" */
} site;

/* A value, with tokens expanded, and where it was written. */
typedef struct origin {
    const char *field, *text;
    const catalog_entry *writer;
    uint32_t line;
    bool is_pattern;
} origin;

static arena *scratch_of(const site *at) {
    return &at->walk->in.memory;
}

static bool is_going(const link_walk *walk) {
    return !walk->in.failed && !walk->in.memory.failed && !walk->memory.failed;
}

static const link_rule *rule_for(link_walk *walk, const char *owner, const char *class_name,
                                 const char *struct_name, span name) {
    const span parts[] = {span_of(*class_name ? class_name : owner), span_of(struct_name), name};
    char key[256];
    size_t size = 0;
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        if (parts[i].size >= sizeof key - size) {
            return NULL; /* no link has so long a name */
        }
        memcpy(key + size, parts[i].data, parts[i].size);
        size += parts[i].size;
        key[size++] = ' ';
    }
    const uint32_t at = table_add(&walk->asked, &walk->memory, (span){key, size});
    if (at == walk->answers.count) {
        (void)ARRAY_PUSH(&walk->memory, &walk->answers,
                         link_rule_find(owner, class_name, struct_name, name));
    }
    return at < walk->answers.count ? walk->answers.items[at] : NULL;
}

static const link_rule *field_rule(const site *at, const char *name) {
    return rule_for(at->walk, catalog_kind_name(at->kind), at->record->class_name, at->name,
                    span_of(name));
}

static catalog_link link_from(const site *at, const origin *from) {
    const catalog_entry *writer = from->writer;
    return (catalog_link){
        .record = at->record,
        .field = from->field,
        .writer = writer,
        .where = AT_LINE(writer->file, from->line),
        .is_inherited = writer->type != ENTRY_RECORD || strcmp(writer->id, at->record->id) != 0,
        .is_pattern = from->is_pattern,
    };
}

static void hand_over(link_walk *walk, const catalog_link *link) {
    if (link->field && link->id && is_going(walk) && !walk->visit(walk->context, link)) {
        walk->in.failed = true;
    }
}

/* Not a wildcard, an actor reference such as ::Creator, or a token that nothing defines. */
static bool is_id(span text) {
    for (size_t i = 0; i < text.size; i++) {
        if (strchr("*:#$", text.data[i])) {
            return false;
        }
    }
    return text.size > 0;
}

static void visit_id(const site *at, const origin *from, const link_rule *rule, span target,
                     span id) {
    const char *catalog_name = arena_text_n(scratch_of(at), target.data, target.size);
    catalog_link link = link_from(at, from);
    link.target_kind = catalog_name ? catalog_kind_named(catalog_name) : NO_KIND;
    if (link.target_kind != NO_KIND && is_id(id)) {
        link.id = arena_text_n(scratch_of(at), id.data, id.size);
        link.need = rule->need;
        hand_over(at->walk, &link);
    }
}

static void visit_value(const site *at, const origin *from, const link_rule *rule) {
    span rest = span_trim(span_of(from->text)), target, id;
    switch (rule->form) {
    case LINK_WHOLE:
        visit_id(at, from, rule, span_of(rule->target), rest);
        break;
    case LINK_COMMAND: /* the editor writes 255 for no ability */
        if (span_split(&rest, ',', &id) && !span_equal(id, "255")) {
            visit_id(at, from, rule, span_of(rule->target), id);
        }
        break;
    case LINK_WORDS:
        while (span_next_word(&rest, &id)) {
            visit_id(at, from, rule, span_of(rule->target), id);
        }
        break;
    case LINK_REFERENCE:
        if (span_split(&rest, ',', &target) && span_split(&rest, ',', &id)) {
            visit_id(at, from, rule, target, id);
        }
        break;
    }
}

/* False when the node has no value. */
static bool read_origin(const catalog_node *node, const char *field, origin *out) {
    const catalog_step *step = node_winning_step(node);
    if (!step) {
        return false;
    }
    *out = (origin){field, catalog_text(node), step->entry, step->edit->line,
                    strstr(step->edit->value, "##") != NULL};
    return out->text != NULL;
}

/* "UnitBirth.Marine", or else "MorphTo Marine" as the `part` of an event that it is. */
static void visit_phrase(const site *at, const origin *from, const char *part, span phrase) {
    span word, name, id;
    if (!span_next_word(&phrase, &word)) {
        return;
    }
    const bool is_trigger = memchr(word.data, '.', word.size) != NULL;
    if (!span_split(&word, '.', &name) ||
        !(is_trigger ? span_split(&word, '.', &id) : span_next_word(&phrase, &id))) {
        return;
    }
    if (name.size > 0 && name.data[0] == '!') {
        name = (span){name.data + 1, name.size - 1};
    }
    const link_rule *rule = rule_for(at->walk, is_trigger ? EVENT_TRIGGER : part, "", "", name);
    if (rule) {
        visit_id(at, from, rule, span_of(rule->target), id);
    }
}

static void walk_events(const site *at, const catalog_node *actor) {
    const actor_event_list events = actor_events_without_macros(&at->walk->in, actor);
    for (uint32_t i = 0; i < events.count; i++) {
        const actor_event *event = &events.items[i];
        char field[32];
        origin from;
        snprintf(field, sizeof field, "On[%" PRIu32 "].Terms", event->position);
        if (read_origin(catalog_member(event->node, "Terms"), field, &from)) {
            for (span rest = span_of(from.text), term; span_split(&rest, ';', &term);) {
                visit_phrase(at, &from, EVENT_TERM, term);
            }
        }
        snprintf(field, sizeof field, "On[%" PRIu32 "].Send", event->position);
        if (read_origin(catalog_member(event->node, "Send"), field, &from)) {
            visit_phrase(at, &from, EVENT_MESSAGE, span_of(from.text));
        }
    }
}

/* A field of a struct, over all of its edits. */
typedef struct field_shape {
    const char *name;
    const link_rule *rule;
    bool has_members;
} field_shape;

typedef ARRAY(field_shape) field_list;

/* The fields that are links or may hold some. */
static field_list list_fields(const site *at, const catalog_node *node) {
    field_list fields = {0};
    text_table names = {.loose = true};
    for (uint32_t i = 0; i < node->steps.count; i++) {
        FOR_EACH_CHILD(edit, node->steps.items[i].edit) {
            const uint32_t number = table_add(&names, scratch_of(at), span_of(edit->name));
            if (number == NO_ENTRY ||
                (number >= fields.count &&
                 !ARRAY_PUSH(scratch_of(at), &fields,
                             (field_shape){edit->name, field_rule(at, edit->name)}))) {
                return (field_list){0};
            }
            fields.items[number].has_members |= edit->descendants > 0;
        }
    }
    if (fields.count > LIMIT_STRUCT_FIELDS) {
        scope_fail(node->scope, THAW_ERROR_LIMIT, catalog_place(node), "%s has more than %d fields",
                   at->record->id, LIMIT_STRUCT_FIELDS);
    }
    return fields;
}

static void walk_struct(const site *at, const catalog_node *node);

static void walk_element(const site *at, const field_shape *field, const catalog_node *node,
                         const char *path) {
    origin from;
    if (field->rule && read_origin(node, path, &from)) {
        visit_value(at, &from, field->rule);
    }
    if (field->has_members && node && path) {
        const site inner = {at->walk, at->record, at->kind,
                            arena_format(scratch_of(at), "%s.", path), field->name};
        walk_struct(&inner, node);
    }
}

static void walk_field(const site *at, const catalog_node *node, const field_shape *field) {
    arena *memory = scratch_of(at);
    if (!catalog_is_array(node, field->name)) {
        walk_element(at, field, catalog_member(node, field->name),
                     arena_format(memory, "%s%s", at->path, field->name));
        return;
    }
    const catalog_list list = catalog_array(node, field->name);
    for (uint32_t i = 0; i < list.count; i++) {
        const char *index = list.items[i].index;
        walk_element(at, field, &list.items[i],
                     index ? arena_format(memory, "%s%s[%s]", at->path, field->name, index)
                           : arena_format(memory, "%s%s[%" PRIu32 "]", at->path, field->name, i));
    }
}

static void walk_struct(const site *at, const catalog_node *node) {
    const field_list fields = list_fields(at, node);
    for (uint32_t i = 0; i < fields.count && is_going(at->walk); i++) {
        const field_shape *field = &fields.items[i];
        if (!*at->name && text_equal_nocase(field->name, "On")) {
            walk_events(at, node);
        } else if (field->rule || field->has_members) {
            walk_field(at, node, field);
        }
    }
}

/* The tokens that the record itself gives a value, each as it was last set. */
static void walk_tokens(const site *at, const catalog_scope *scope) {
    text_table seen = {.loose = true};
    for (uint32_t i = at->record->entries.count; i-- > 0;) {
        const catalog_entry *entry = at->record->entries.items[i];
        for (uint32_t j = entry->token_count; j-- > 0;) {
            const catalog_token *token = &entry->tokens[j];
            const link_rule *rule = token->value ? field_rule(at, token->name) : NULL;
            const uint32_t seen_count = seen.entries.count;
            if (rule && table_add(&seen, scratch_of(at), span_of(token->name)) == seen_count &&
                scope_declares_token(scope, token->name)) {
                const origin from = {token->name, token->value, entry, entry->root->line};
                visit_value(at, &from, rule);
            }
        }
    }
}

static void walk_parent(const site *at) {
    for (uint32_t i = at->record->parent ? at->record->entries.count : 0; i-- > 0;) {
        const catalog_entry *entry = at->record->entries.items[i];
        if (entry->parent) {
            catalog_link link = link_from(at, &(origin){"parent", NULL, entry, entry->root->line});
            link.target_kind = at->kind;
            link.id = at->record->parent;
            link.is_parent = true;
            hand_over(at->walk, &link);
            return;
        }
    }
}

bool links_walk(link_walk *walk, const catalog_record *record) {
    if (!is_going(walk)) {
        return false;
    }
    arena_reset(&walk->in.memory);
    const site at = {walk, record, record->entries.items[0]->kind, "", ""};
    const catalog_node *root = catalog_read(&walk->in, record);
    if (root) {
        walk_parent(&at);
        walk_tokens(&at, root->scope);
        walk_struct(&at, root);
    }
    return is_going(walk);
}

bool links_close(link_walk *walk) {
    walk->in.memory.failed |= walk->memory.failed;
    arena_free(&walk->memory);
    return catalog_reader_close(&walk->in);
}
