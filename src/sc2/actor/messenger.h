/* Snapshots in, scopes and messages out. docs/rules/actors.md lists what is sent, and when.
 *
 * What the members of a message hold, beyond its name, source and moment:
 *   Effect        caster, other, point; `missile` for a launch
 *   Weapon, Abil  caster, other, point
 *   UnitDeath     `subject` is the kind of death, such as Fire, or 0; `from` is the effect that
 *                 killed, and `caster` the killer
 *   UnitDamaged   `from` is the effect; caster, amount
 *   AbilTransport, AbilTrain
 *                 `subject` is the type of the passenger, or of what is trained
 *   AbilMorph     from, to */
#ifndef SC2_ACTOR_MESSENGER_H
#define SC2_ACTOR_MESSENGER_H

#include "sc2/actor/actor.h"

/* Sends the messages for what the later snapshot of the stage's history has changed. */
bool messenger_hear(stage *actors);
/* After timeline_show: gives each scope its position and facing. */
void messenger_place(stage *actors);

extern const actor_vocabulary messenger_vocabulary;

#endif
