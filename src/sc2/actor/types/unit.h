/* CActorUnit: the main actor of a unit's scope. */
#ifndef SC2_ACTOR_TYPES_UNIT_H
#define SC2_ACTOR_TYPES_UNIT_H

#include "sc2/actor/actor.h"

/* It hears UnitDeath, whose subject is the kind of death, and then sends UnitDeathCustomize, leaves
 * its death model and destroys itself. It also goes when its scope is an orphan. */
extern const actor_class unit_class;

/* After a unit's birth has been broadcast: gives a scope with no main actor a plain one. */
void unit_ensure_actor(stage *actors, actor_scope *scope);

#endif
