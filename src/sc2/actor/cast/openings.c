/* The index of the events that create their own record, which must be heard before it is read. */
#include "sc2/actor/cast/cast.h"

static void add_opening(stage *actors, const catalog_record *record, const actor_event *written,
                        bool is_main) {
    opening *made = ARENA_NEW(&actors->memory, opening, 1);
    if (!stage_check(actors, made)) {
        return;
    }
    made->trigger = event_compile(actors, written);
    made->record = word_of(actors, span_of(record->id));
    made->is_main = is_main;
    opening **first = made->trigger.source ? &meaning_of(actors, made->trigger.source)->by_source
                                           : &meaning_of(actors, made->trigger.name)->by_any_source;
    made->next = *first;
    *first = made;
}

bool openings_index(stage *actors) {
    const catalog *records = actors->cast->records;
    catalog_reader in = {.error = actors->error};
    /* From last to first, since each goes to the front of its list. */
    for (uint32_t i = catalog_count(records); i-- > 0 && !in.failed && !actors->failed;) {
        const catalog_record *record = catalog_at(records, i);
        if (record->is_template || catalog_record_is(record, "CActorEventMacro")) {
            continue;
        }
        stage_check(actors, !in.memory.failed);
        arena_reset(&in.memory);
        const actor_event_list written = actor_events_sending(&in, record, "Create");
        for (uint32_t j = written.count; j-- > 0;) {
            if (creates_itself(&written.items[j])) {
                add_opening(actors, record, &written.items[j], class_is_main(record->class_name));
            }
        }
    }
    return stage_check(actors, catalog_reader_close(&in)) && !actors->failed;
}
