#include "sc2/actor/cast/cast.h"

note *note_find(note *first, note_kind kind, word name) {
    while (first && (first->name != name || first->kind != kind)) {
        first = first->next;
    }
    return first;
}

note *note_add(stage *actors, note **first, note_kind kind, word name) {
    note *made = actors->cast->spare_notes;
    if (made) {
        actors->cast->spare_notes = made->next;
    } else if (!stage_check(actors, (made = ARENA_NEW(&actors->memory, note, 1)))) {
        return NULL;
    }
    *made = (note){*first, kind, name};
    *first = made;
    return made;
}

note *note_find_or_add(stage *actors, note **first, note_kind kind, word name) {
    note *found = note_find(*first, kind, name);
    return found ? found : note_add(actors, first, kind, name);
}

void note_remove(stage *actors, note **first, note *unwanted) {
    while (*first != unwanted) {
        first = &(*first)->next;
    }
    *first = unwanted->next;
    unwanted->next = actors->cast->spare_notes;
    actors->cast->spare_notes = unwanted;
}

void notes_release(stage *actors, note **first) {
    while (*first) {
        note_remove(actors, first, *first);
    }
}
