#include <stdlib.h>

#include "base/limits.h"
#include "sc2/actor/body.h"
#include "sc2/actor/cast/cast.h"
#include "sc2/actor/sites.h"
#include "sc2/catalog/classes.h"

/* It lives and hears messages, and does nothing else. */
static const actor_class inert_class = {"CActor"};

bool class_is_main(const char *name) {
    span kind = span_of(name);
    while (kind.size && !span_equal(kind, "CActorUnit") && !span_equal(kind, "CActorDoodad")) {
        kind = catalog_base_class(kind);
    }
    return kind.size > 0;
}

static const actor_class *nearest_class(stage *actors, const catalog_record *record) {
    for (span name = span_of(record->class_name); name.size; name = catalog_base_class(name)) {
        const word class_name = word_of(actors, name);
        if (meaning_of(actors, class_name)->kind) {
            return meaning_of(actors, class_name)->kind;
        }
    }
    return &inert_class;
}

static word node_word(stage *actors, const catalog_node *node) {
    const char *text = catalog_text(node);
    return text ? word_of(actors, span_trim(span_of(text))) : 0;
}

static int compare_keys(const void *a, const void *b) {
    const uint64_t left = *(const uint64_t *)a, right = *(const uint64_t *)b;
    return (left > right) - (left < right);
}

static void read_events(stage *actors, catalog_reader *in, const catalog_record *record,
                        event_table *table) {
    const actor_event_list written = actor_events_read(in, record, NULL);
    event *compiled = arena_alloc_raw(&in->memory, written.count, sizeof *compiled);
    uint64_t *keys = arena_alloc_raw(&in->memory, written.count, sizeof *keys);
    event *sorted = arena_alloc_raw(&actors->memory, written.count, sizeof *sorted);
    if (!stage_check(actors, compiled && keys && sorted)) {
        return;
    }
    for (uint32_t i = 0; i < written.count; i++) {
        if (!creates_itself(&written.items[i])) {
            compiled[i] = event_compile(actors, &written.items[i]);
            keys[table->count++] = (uint64_t)compiled[i].name << 32 | i;
            table->names |= name_bit(compiled[i].name);
        }
    }
    qsort(keys, table->count, sizeof *keys, compare_keys);
    for (uint32_t i = 0; i < table->count; i++) {
        sorted[i] = compiled[(uint32_t)keys[i]];
    }
    table->events = sorted;
}

static void read_common(stage *actors, blueprint *plan, const catalog_node *root) {
    event_table *table = plan->reactions;
    table->is_main = class_is_main(plan->record->class_name);
    const catalog_list aliases = catalog_array(root, "Aliases");
    for (uint32_t i = 0; i < aliases.count; i++) {
        const word alias = node_word(actors, &aliases.items[i]);
        stage_check(actors, !alias || ARRAY_PUSH(&actors->memory, &plan->aliases, alias));
        table->is_main |= alias == WORD_MAIN_ALIAS;
    }
    const char *conditions = catalog_member_text(root, "Terms");
    table->conditions = terms_compile(actors, span_of(conditions ? conditions : ""));
    table->supporter =
        node_word(actors, catalog_member(catalog_member(root, "Supporter"), "Subject"));
    if (plan->kind == &inert_class) {
        table->missing_class = word_of(actors, span_of(plan->record->class_name));
    }
}

blueprint *blueprint_blank(stage *actors, const actor_class *kind, word id) {
    blueprint *plan = ARENA_NEW(&actors->memory, blueprint, 1);
    event_table *table = ARENA_NEW(&actors->memory, event_table, 1);
    void *settings = arena_alloc(&actors->memory, 1, kind->settings_size);
    if (!stage_check(actors, plan && table && settings)) {
        return NULL;
    }
    table->is_main = class_is_main(kind->name);
    table->members.size = sizeof(cast_member) + kind->state_size;
    *plan = (blueprint){id, NULL, kind, settings, .reactions = table};
    return plan;
}

static const blueprint *blueprint_read(stage *actors, word id) {
    const catalog_record *record = meaning_of(actors, id)->record;
    const actor_class *kind = nearest_class(actors, record);
    blueprint *plan = blueprint_blank(actors, kind, id);
    if (!plan) {
        return NULL;
    }
    plan->record = record;
    meaning_of(actors, id)->plan = plan; /* before its links are followed, which may lead back */

    catalog_reader in = {.error = actors->error};
    const catalog_node *root = catalog_read(&in, record);
    read_common(actors, plan, root);
    read_events(actors, &in, record, plan->reactions);
    const bool is_read = root && site_load_plan(actors, plan, root) &&
                         (!kind->has_body || body_load_plan(actors, plan, root)) &&
                         (!kind->load || kind->load(actors, plan, root));
    if (!stage_check(actors, catalog_reader_close(&in) && is_read)) {
        meaning_of(actors, id)->plan = NULL;
    }
    return meaning_of(actors, id)->plan;
}

const blueprint *blueprint_of(stage *actors, word id) {
    cast *all = actors->cast;
    const meaning *known = meaning_of(actors, id);
    if (known->plan || !known->record || !id || actors->failed) {
        return known->plan;
    }
    if (all->reading >= LIMIT_ACTOR_DEPTH) {
        report_runaway(actors, "records that name one another", LIMIT_ACTOR_DEPTH);
        return NULL;
    }
    all->reading++;
    const blueprint *plan = blueprint_read(actors, id);
    all->reading--;
    return plan;
}
