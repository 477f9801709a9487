/* All that the parts of the actor system understand. */
#ifndef SC2_ACTOR_VOCABULARIES_H
#define SC2_ACTOR_VOCABULARIES_H

#include "sc2/actor/actor.h"

/* Ends in NULL. */
extern const actor_vocabulary *const actor_vocabularies[];

#endif
