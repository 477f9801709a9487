/* An actor's events, and from them which actor a unit's birth creates. */
#ifndef SC2_CATALOG_ACTOR_EVENTS_H
#define SC2_CATALOG_ACTOR_EVENTS_H

#include "sc2/catalog/catalog.h"

/* An <On> with its tokens and constants expanded. What it leaves out is empty. */
typedef struct actor_event {
    const char *terms, *send, *target;
    place where;
} actor_event;

typedef ARRAY(actor_event) actor_event_list;

/* The events of the actor and of its macros, less those that a <Remove> drops. With a `trigger`
 * such as "UnitBirth", only those whose first term starts with it. The reader owns the list. */
actor_event_list actor_events_read(catalog_reader *in, const catalog_record *actor,
                                   const char *trigger);

/* Sets `actor` to the unit or missile actor that the unit's birth creates, or to NULL. Of several,
 * it takes one with no condition, and then the topmost layer's. The first call indexes all births.
 */
bool actor_find_by_birth(const thaw_data *data, const char *unit, const catalog_record **actor,
                         thaw_error *error);

#endif
