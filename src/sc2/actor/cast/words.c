#include "base/findings.h"
#include "sc2/actor/cast/cast.h"
#include "sc2/actor/vocabularies.h"

static reference_home home_of(const char *text) {
    if (text_starts_nocase(text, "::scope.")) {
        return HOME_SCOPE;
    }
    return text_starts_nocase(text, "::global.") || text_starts_nocase(text, "::external.")
               ? HOME_STAGE
               : HOME_ACTOR;
}

word word_of(stage *actors, span text) {
    cast *all = actors->cast;
    if (!stage_check(actors,
                     ARRAY_RESERVE(&actors->memory, &all->meanings, all->meanings.count + 1))) {
        return 0;
    }
    const uint32_t number = table_add(&all->words, &actors->memory, text.size ? text : span_of(""));
    if (!stage_check(actors, number != NO_ENTRY)) {
        return 0;
    }
    if (number == all->meanings.count) {
        all->meanings.items[all->meanings.count++] =
            (meaning){.home = (uint8_t)home_of(table_text(&all->words, number))};
    }
    return number;
}

const char *word_text(const stage *actors, word number) {
    return table_text(&actors->cast->words, number);
}

static meaning *define(stage *actors, const char *name) {
    const word number = word_of(actors, span_of(name));
    return meaning_of(actors, number);
}

static void learn(stage *actors, const actor_vocabulary *part) {
    for (const actor_class *const *kind = part->classes; kind && *kind; kind++) {
        define(actors, (*kind)->name)->kind = *kind;
    }
    for (const instruction_kind *kind = part->instructions; kind && kind->name; kind++) {
        define(actors, kind->name)->instruction = kind;
    }
    for (const term_kind *kind = part->terms; kind && kind->name; kind++) {
        define(actors, kind->name)->term = kind;
    }
}

#define WORD_TEXT(constant, text) text,

bool words_open(stage *actors) {
    static const char *const known[] = {KNOWN_WORDS(WORD_TEXT)};
    cast *all = actors->cast;
    all->words.loose = true;
    for (size_t i = 0; i < COUNT_OF(known); i++) {
        (void)word_of(actors, span_of(known[i]));
    }
    for (size_t i = 0; actor_vocabularies[i] && !actors->failed; i++) {
        learn(actors, actor_vocabularies[i]);
    }
    all->records = catalog_load(actors->desc.data, "Actor", actors->error);
    stage_check(actors, all->records);
    for (uint32_t i = 0; !actors->failed && i < catalog_count(all->records); i++) {
        const catalog_record *record = catalog_at(all->records, i);
        define(actors, record->id)->record = record;
    }
    return !actors->failed;
}

void meet_gap(stage *actors, word name) {
    uint32_t *count = &meaning_of(actors, name)->gap_count;
    if (!*count) {
        report(actors->desc.findings, THAW_SEVERITY_NOTE, "not-implemented", NOWHERE,
               "actors: %s is not implemented", word_text(actors, name));
    }
    *count += *count < UINT32_MAX;
}

void stage_meet_gap(stage *actors, const char *name) {
    meet_gap(actors, word_of(actors, span_of(name)));
}

json_t *stage_gaps_json(const stage *actors) {
    json_t *gaps = json_object();
    for (word name = 1; name < actors->cast->meanings.count; name++) {
        const uint32_t count = meaning_of(actors, name)->gap_count;
        if (count) {
            json_t *key = json_text(word_text(actors, name));
            gaps = json_put(gaps, json_string_value(key), json_integer(count));
            json_decref(key);
        }
    }
    return gaps;
}
