/* What an actor is to be told once its animation is in order again. */
#ifndef SC2_ACTOR_BODY_NOTICES_H
#define SC2_ACTOR_BODY_NOTICES_H

#include "base/limits.h"
#include "sc2/actor/body/rig.h"

/* Only `count` needs a start. */
typedef struct notices {
    uint32_t count;
    struct notice {
        word name, moment, subject;
        const timed_event *event; /* of a ModelEvent */
    } items[LIMIT_ANIMATION_NOTICES];
} notices;

/* `moment` is BODY_WORDS for none. */
void notice_add(stage *actors, notices *list, body_word name, body_word moment, word subject);
/* Those of the take's events that lie from `from` up to but not at `to`. */
void notice_events(stage *actors, notices *list, const take *playing, float from, float to);
void notices_send(stage *actors, actor *self, const notices *list);

#endif
