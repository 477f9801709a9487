/* CActorDoodad: the map's scenery. */
#ifndef SC2_ACTOR_TYPES_DOODAD_H
#define SC2_ACTOR_TYPES_DOODAD_H

#include "sc2/actor/actor.h"

extern const actor_class doodad_class;

/* Once, at the start. A doodad that moves or has events becomes an actor. Any other is only a
 * figure, which this adds to the show: the stage keeps those from frame to frame. */
bool doodads_place(stage *actors);

#endif
