#include "sc2/actor/vocabularies.h"

#include "sc2/actor/body.h"
#include "sc2/actor/cast/cast.h"
#include "sc2/actor/messenger.h"
#include "sc2/actor/sites.h"
#include "sc2/actor/types/types.h"

const actor_vocabulary *const actor_vocabularies[] = {
    &general_vocabulary,
    &state_monitor_vocabulary,
    &messenger_vocabulary,
    &body_vocabulary,
    &site_vocabulary,
    &type_vocabulary,
    NULL,
};

/* NULL past the end of the list. */
static const char *name_at(const actor_vocabulary *part, part_of_speech kind, size_t index) {
    switch (kind) {
    case SPEECH_MESSAGE:
        return part->messages ? part->messages[index] : NULL;
    case SPEECH_TERM:
        return part->terms ? part->terms[index].name : NULL;
    case SPEECH_SEND:
        return part->instructions ? part->instructions[index].name : NULL;
    default:
        return part->classes && part->classes[index] ? part->classes[index]->name : NULL;
    }
}

bool vocabularies_cover(part_of_speech kind, span name) {
    for (const actor_vocabulary *const *part = actor_vocabularies; *part; part++) {
        const char *known;
        for (size_t i = 0; (known = name_at(*part, kind, i)); i++) {
            if (span_equal_nocase(name, known)) {
                return true;
            }
        }
    }
    return false;
}
