/* What the simulation's happenings mean to triggers. */
#ifndef SC2_NATIVES_EVENTS_UNITS_H
#define SC2_NATIVES_EVENTS_UNITS_H

#include "sc2/natives/events/events.h"

/* A bit for each kind of happening that leads to such events. */
uint32_t happenings_behind(trigger_cause cause);
void hear_happening(script_vm *vm, const happening *news);
/* One moment of an ability or a behaviour goes by several of the game's stages. */
bool takes_stage(const event_listener *listener, const script_event *event);

#endif
