#include "sc2/lint/diff_facts.h"

#include <string.h>

fact_item *facts_item(facts *all, const char *name) {
    const uint32_t number = name ? table_add(&all->names, all->memory, span_of(name)) : NO_ENTRY;
    if (number < all->items.count) {
        return all->items.items[number];
    }
    fact_item *item = ARENA_NEW(all->memory, fact_item, 1);
    if (number == NO_ENTRY || !item || !ARRAY_PUSH(all->memory, &all->items, item)) {
        return NULL;
    }
    item->fields.loose = item->repeated.loose = true;
    return item;
}

void facts_set(facts *all, fact_item *item, const char *field, span value) {
    const char *copy = arena_text_n(all->memory, value.data, value.size);
    if (!item || !field || !copy) {
        return;
    }
    const uint32_t number = table_add(&item->fields, all->memory, span_of(field));
    if (number < item->values.count) {
        item->values.items[number] = copy;
    } else {
        (void)ARRAY_PUSH(all->memory, &item->values, copy);
    }
}

static bool same_word(span first, span second) {
    int64_t whole[2];
    float real[2];
    if (span_to_int(first, &whole[0]) && span_to_int(second, &whole[1])) {
        return whole[0] == whole[1];
    }
    if (span_to_float(first, &real[0]) && span_to_float(second, &real[1])) {
        return real[0] == real[1];
    }
    return first.size == second.size && memcmp(first.data, second.data, first.size) == 0;
}

/* A comma, or what runs up to a comma or a blank; empty at the end. */
static span next_word(const char **text) {
    *text += strspn(*text, " \t\r\n");
    const span word = {*text, **text == ',' ? 1 : strcspn(*text, ", \t\r\n")};
    *text += word.size;
    return word;
}

bool facts_same_numbers(const char *first, const char *second) {
    while (*first || *second) {
        if (!same_word(next_word(&first), next_word(&second))) {
            return false;
        }
    }
    return true;
}

static const char *value_of(const fact_item *item, span field) {
    const uint32_t number = item ? table_find(&item->fields, field) : NO_ENTRY;
    return number == NO_ENTRY ? NULL : item->values.items[number];
}

static json_t *add_field(json_t *fields, span field, const char *before, const char *after) {
    return json_add(fields, json_pack("{so so so}", "field", json_text(field.data), "before",
                                      json_text(before), "after", json_text(after)));
}

static json_t *compare_fields(const fact_item *before, const fact_item *after, bool has_numbers) {
    json_t *fields = json_array();
    for (uint32_t i = 0; before && i < before->values.count; i++) {
        const span field = before->fields.entries.items[i];
        const char *old = before->values.items[i], *new = value_of(after, field);
        if (!new || (strcmp(old, new) != 0 && !(has_numbers && facts_same_numbers(old, new)))) {
            fields = add_field(fields, field, old, new);
        }
    }
    for (uint32_t i = 0; after && i < after->values.count; i++) {
        const span field = after->fields.entries.items[i];
        if (!value_of(before, field)) {
            fields = add_field(fields, field, NULL, after->values.items[i]);
        }
    }
    return fields;
}

static const fact_item *find_item(const facts *all, span name) {
    const uint32_t number = table_find(&all->names, name);
    return number == NO_ENTRY ? NULL : all->items.items[number];
}

typedef struct comparison {
    const char *section, *member;
    bool has_numbers;
    json_t *changes;
} comparison;

static bool compare_item(const comparison *work, span name, const fact_item *before,
                         const fact_item *after) {
    json_t *fields = compare_fields(before, after, work->has_numbers);
    if (fields && before && after && !json_array_size(fields)) {
        json_decref(fields);
        return true;
    }
    const char *change = !before ? "added" : (after ? "changed" : "removed");
    json_t *entry = json_pack("{ss ss so so}", "section", work->section, "change", change, "member",
                              json_text(work->member), "item", json_text(name.data));
    if (strcmp(work->section, "objects") == 0) {
        const json_t *only = json_array_size(fields) == 1 ? json_array_get(fields, 0) : NULL;
        if (before && after && only && text_equal_nocase(json_text_at(only, "field"), "Position")) {
            entry = json_put(entry, "change", json_string("moved"));
        }
        const fact_item *latest = after ? after : before;
        const char *type = value_of(latest, span_of("UnitType"));
        entry = json_put(entry, "type", json_text(type ? type : value_of(latest, span_of("Type"))));
    }
    return json_array_append_new(work->changes, json_put(entry, "fields", fields)) == 0;
}

bool facts_compare(const facts *before, const facts *after, const char *section, const char *member,
                   json_t *changes) {
    const comparison work = {section, member, before->has_numbers && after->has_numbers, changes};
    bool ok = !before->memory->failed && !after->memory->failed;
    for (uint32_t i = 0; ok && i < before->items.count; i++) {
        const span name = before->names.entries.items[i];
        ok = compare_item(&work, name, before->items.items[i], find_item(after, name));
    }
    for (uint32_t i = 0; ok && i < after->items.count; i++) {
        const span name = after->names.entries.items[i];
        ok = find_item(before, name) || compare_item(&work, name, NULL, after->items.items[i]);
    }
    return ok;
}
