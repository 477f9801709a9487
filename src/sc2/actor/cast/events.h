/* The language of <On Terms Send Target>, compiled to words. */
#ifndef SC2_ACTOR_CAST_EVENTS_H
#define SC2_ACTOR_CAST_EVENTS_H

#include "sc2/actor/actor.h"
#include "sc2/catalog/actor_events.h"

typedef struct term {
    const term_kind *kind; /* NULL if it is not implemented */
    word name, text;
    bool is_negated;
    arguments given;
} term;

typedef ARRAY(term) term_list;

/* A Send. */
typedef struct order {
    const instruction_kind *kind; /* NULL if it is not implemented */
    word name, text;
    arguments given;
} order;

typedef struct event {
    word name, source, moment; /* of the message that it awaits; 0 takes any */
    bool creates_itself;
    bool says_where;  /* it has an At */
    bool is_silenced; /* it ran away */
    bool is_reported;
    word target;
    term_list terms; /* after the first */
    const order *send;
    const char *file;
    uint32_t line;
} event;

static inline bool event_awaits(const event *rule, const message *news) {
    return rule->name == news->name && (!rule->source || rule->source == news->source) &&
           (!rule->moment || rule->moment == news->moment);
}

/* Whether it is a bare Create, which makes the record that it is written in. */
bool creates_itself(const actor_event *written);

/* A failure is kept by the stage. */
event event_compile(stage *actors, const actor_event *written);
term_list terms_compile(stage *actors, span text);
const order *order_compile(stage *actors, span text);

/* The first that does not hold, or NULL. One that is not implemented never holds, and is counted.
 */
const term *terms_test(stage *actors, term_list terms, const actor_scope *scope, const actor *self,
                       const message *cause);

#endif
