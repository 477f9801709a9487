/* The values that several families pass to each other. A unit is its id, and a colour is ARGB.
 *
 * A `need_` function fails the thread, in words that name the native, where it gives NULL or false.
 */
#ifndef SC2_NATIVES_VALUES_H
#define SC2_NATIVES_VALUES_H

#include "sc2/natives/family.h"

typedef struct script_point {
    fixed2 at;
    fixed facing, height;
} script_point;

script_value new_point(script_vm *vm, fixed2 at);
const script_point *need_point(script_vm *vm, script_value point);

/* A null region holds every point. */
bool region_holds(script_vm *vm, script_value region, fixed2 point);

bool need_player(script_vm *vm, script_value player);
/* A bit for each player. Null has none. */
script_value new_player_group(script_vm *vm, uint32_t players);
uint32_t player_group_bits(const script_vm *vm, script_value group);

/* Also one that has just died, whose type, owner and place can still be asked for; else NULL. */
sim_unit *script_unit(const script_vm *vm, script_value unit);
script_value new_unit_group(script_vm *vm, unit_ids units);
/* Valid until the group changes. Null is empty. */
unit_ids unit_group_ids(script_vm *vm, script_value group);
/* The unit that a unitref names now. NO_UNIT for a null one, which in an event means any. */
unit_id unit_of_ref(script_vm *vm, script_value ref);

typedef struct script_command {
    script_value ability; /* a string */
    int32_t index;
} script_command;

/* Waits and timers take a clock. This gives game seconds. */
fixed game_seconds(script_vm *vm, fixed seconds, script_value clock);
/* The running thread waits at least one tick. */
void wait_seconds(script_vm *vm, fixed seconds, script_value clock);
/* What is left of a timer, or else what has passed; 0 for a null one. */
fixed timer_seconds(const script_vm *vm, script_value timer, bool passed);

#endif
