/* All that the parts of the actor system understand. */
#ifndef SC2_ACTOR_VOCABULARIES_H
#define SC2_ACTOR_VOCABULARIES_H

#include "sc2/actor/actor.h"

/* Ends in NULL. */
extern const actor_vocabulary *const actor_vocabularies[];

typedef enum part_of_speech {
    SPEECH_MESSAGE,
    SPEECH_TERM,
    SPEECH_SEND,
    SPEECH_CLASS,
} part_of_speech;

/* Whether some part implements it. The name takes any letter case. */
bool vocabularies_cover(part_of_speech kind, span name);

#endif
