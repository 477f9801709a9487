#include "sc2/catalog/births.h"

#include "sc2/catalog/actor_events.h"
#include "sc2/catalog/handle.h"

typedef struct birth_index {
    text_table units;
    ARRAY(birth_list) births; /* numbered as `units` */
} birth_index;

/* Notes the actor if the event is such as Terms="UnitBirth.Marine" Send="Create". */
static bool add_birth(const thaw_data *data, birth_index *index, const catalog_record *actor,
                      const actor_event *event) {
    span conditions = span_of(event->terms), term, trigger, unit;
    if (!span_equal_nocase(span_trim(span_of(event->send)), "Create") || *event->target ||
        !span_split(&conditions, ';', &term) || !span_split(&term, '.', &trigger) ||
        !span_equal_nocase(trigger, "UnitBirth") || !span_split(&term, '.', &unit)) {
        return true;
    }
    const bool is_unconditional = term.size == 0 && span_trim(conditions).size == 0;
    const uint32_t layer = (uint32_t)(actor->entries.items[0]->layer - data->layers.items);
    const birth found = {actor, event->where, is_unconditional,
                         (uint32_t)is_unconditional << 31 | layer << 1 |
                             span_equal(unit, actor->id)};
    arena *memory = &data->cache->memory;
    const uint32_t at = table_add(&index->units, memory, unit);
    if (at == NO_ENTRY ||
        (at == index->births.count && !ARRAY_PUSH(memory, &index->births, (birth_list){0}))) {
        return false;
    }
    birth_list *list = &index->births.items[at];
    if (list->count && list->items[list->count - 1].actor == actor) {
        birth *last = &list->items[list->count - 1];
        *last = found.merit > last->merit ? found : *last;
        return true;
    }
    return ARRAY_PUSH(memory, list, found);
}

static const birth_index *index_births(const thaw_data *data, const catalog *actors,
                                       thaw_error *error) {
    birth_index *index = ARENA_NEW(&data->cache->memory, birth_index, 1);
    bool added = index != NULL;
    catalog_reader in = {.error = error};
    const char *last_class = NULL; /* actors of one class come in runs */
    bool is_unit = false;
    for (uint32_t i = 0; added && !in.failed && !in.memory.failed && i < catalog_count(actors);
         i++) {
        const catalog_record *actor = catalog_at(actors, i);
        if (actor->class_name != last_class) {
            last_class = actor->class_name;
            is_unit = catalog_record_is(actor, "CActorUnit");
        }
        if (actor->is_template || !is_unit) {
            continue;
        }
        arena_reset(&in.memory);
        const actor_event_list events = actor_events_read(&in, actor, "UnitBirth");
        for (uint32_t j = 0; added && j < events.count; j++) {
            added = add_birth(data, index, actor, &events.items[j]);
        }
    }
    return catalog_reader_close(&in) && (added || fail_memory(error)) ? index : NULL;
}

bool births_of(const thaw_data *data, const char *unit, birth_list *out, thaw_error *error) {
    const catalog *actors = catalog_load(data, "Actor", error);
    if (!actors) {
        return false;
    }
    data_cache *cache = data->cache;
    pthread_mutex_lock(&cache->lock);
    if (!cache->births) {
        cache->births = index_births(data, actors, error);
    }
    const birth_index *index = cache->births;
    pthread_mutex_unlock(&cache->lock);

    const uint32_t at = index ? table_find(&index->units, span_of(unit)) : NO_ENTRY;
    *out = at == NO_ENTRY ? (birth_list){0} : index->births.items[at];
    return index != NULL;
}

bool actor_find_by_birth(const thaw_data *data, const char *unit, const catalog_record **actor,
                         thaw_error *error) {
    birth_list births;
    if (!births_of(data, unit, &births, error)) {
        return false;
    }
    const birth *best = NULL;
    for (uint32_t i = 0; i < births.count; i++) {
        best = !best || births.items[i].merit > best->merit ? &births.items[i] : best;
    }
    *actor = best ? best->actor : NULL;
    return true;
}
