/* How an event names an actor: by id, by alias or by reference. */
#include "sc2/actor/cast/cast.h"

bool actor_answers_to(const actor *self, word name) {
    const note *changed = note_find(member_of(self)->notes, NOTE_ALIAS, name);
    if (changed) {
        return changed->has_alias;
    }
    const blueprint *plan = self->plan;
    for (uint32_t i = 0; i < plan->aliases.count; i++) {
        if (plan->aliases.items[i] == name) {
            return true;
        }
    }
    return plan->id == name;
}

/* The newest, as a unit that has just morphed has two actors for a while. */
actor *scope_find(const actor_scope *scope, word name) {
    actor *found = NULL;
    for (actor *at = scope->first; at; at = at->next) {
        found = actor_answers_to(at, name) ? at : found;
    }
    return found;
}

static note **home_notes(stage *actors, const actor *from, word name) {
    switch (meaning_of(actors, name)->home) {
    case HOME_SCOPE:
        return &troupe_of(from->scope)->notes;
    case HOME_STAGE:
        return &actors->cast->notes;
    default:
        return &member_of(from)->notes;
    }
}

actor *reference_get(stage *actors, const actor *from, word name) {
    switch (name) {
    case WORD_SELF:
        return &member_of(from)->self;
    case WORD_MAIN:
        return from->scope->main ? from->scope->main : from->scope->first;
    case WORD_CREATOR:
        return actor_by_id(actors, from->creator);
    case WORD_SCOPE_CREATOR:
        return actor_by_id(actors, troupe_of(from->scope)->creator);
    case WORD_HOST:
        return actor_by_id(actors, from->host);
    case WORD_SUPPORTER:
        return actor_by_id(actors, from->supporter);
    case WORD_SENDER:
        return actors->cast->cause ? actor_by_id(actors, actors->cast->cause->sender) : NULL;
    default: {
        const note *kept = note_find(*home_notes(actors, from, name), NOTE_REFERENCE, name);
        return kept ? actor_by_id(actors, kept->referent) : NULL;
    }
    }
}

void reference_set(stage *actors, actor *from, word name, const actor *referent) {
    const actor_id id = referent ? referent->id : 0;
    if (name == WORD_HOST) {
        from->host = id == from->id ? 0 : id;
    } else if (name == WORD_SUPPORTER) {
        from->supporter = id;
    } else {
        note *kept = note_find_or_add(actors, home_notes(actors, from, name), NOTE_REFERENCE, name);
        if (kept) {
            kept->referent = id;
        }
    }
}

actor *actor_find(stage *actors, const actor *from, word name) {
    if (!from || !name) {
        return NULL;
    }
    actor *found = reference_get(actors, from, name);
    return found ? found : scope_find(from->scope, name);
}
