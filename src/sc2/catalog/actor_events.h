/* An actor's events. */
#ifndef SC2_CATALOG_ACTOR_EVENTS_H
#define SC2_CATALOG_ACTOR_EVENTS_H

#include "sc2/catalog/catalog.h"

/* An <On> with its tokens and constants expanded. What it leaves out is empty. */
typedef struct actor_event {
    const char *terms, *send, *target;
    place where;
    const catalog_node *node;
    uint32_t position; /* in the On array of its actor or macro */
} actor_event;

typedef ARRAY(actor_event) actor_event_list;

/* The events of the actor and of its macros, less those that a <Remove> drops. With a `trigger`
 * such as "UnitBirth", only those whose first term starts with it. The reader owns the list. */
actor_event_list actor_events_read(catalog_reader *in, const catalog_record *actor,
                                   const char *trigger);

/* Only those whose Send is `send` and no more. */
actor_event_list actor_events_sending(catalog_reader *in, const catalog_record *actor,
                                      const char *send);

/* The same for an actor that has been read, leaving out what its macros bring. */
actor_event_list actor_events_without_macros(catalog_reader *in, const catalog_node *actor);

#endif
