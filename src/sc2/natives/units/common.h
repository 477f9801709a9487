/* What the files of unit natives share. docs/rules/natives.md says where they differ from the game.
 */
#ifndef SC2_NATIVES_UNITS_COMMON_H
#define SC2_NATIVES_UNITS_COMMON_H

#include "sc2/natives/results.h"
#include "sc2/natives/values.h"
#include "sc2/sim/cargo.h"
#include "sc2/sim/units.h"

/* NULL for null and for a dead unit, with which most natives quietly do nothing. */
static inline sim_unit *living_unit(const script_vm *vm, script_value unit) {
    return sim_find_unit(sim_of(vm), (unit_id)unit);
}

/* A catalog id; NULL for null and for "". */
static inline const char *id_in(const script_vm *vm, script_value string) {
    const span text = script_string(vm, string);
    return text.size ? text.data : NULL;
}

/* Scripts of older builds have -1 for any player. */
static inline bool is_any_player(script_value player) {
    return player == ANY_PLAYER || player == -1;
}

/* To the nearest. */
static inline uint32_t ticks_in(fixed seconds) {
    return (uint32_t)(((int64_t)MAX_OF(seconds, 0) * TICKS_PER_SECOND + FIXED_HALF) / FIXED_ONE);
}

/* units.c */

/* Call it before whatever may run an effect, and find units afterwards, since they may move. */
bool make_room_for_effects(script_vm *vm);

/* types.c */

/* False, after a warning, for a type that cannot be made. */
bool find_type_to_create(script_vm *vm, script_value name, uint32_t *out);
/* A c_unitProp of a type as its catalog has it. Fails the thread for one that types lack. */
fixed type_property(script_vm *vm, const char *type, int32_t property);

typedef enum unit_property {
    /* Each vital has these four, in the order life, energy, shields. */
    PROPERTY_VALUE,
    PROPERTY_PERCENT,
    PROPERTY_MAX,
    PROPERTY_REGENERATION,
    PROPERTIES_OF_A_VITAL,

    PROPERTY_SUPPLIES_USED = 12,
    PROPERTY_SUPPLIES_MADE,
    PROPERTY_KILLS,
    PROPERTY_VITALITY,
    PROPERTY_VITALITY_PERCENT,
    PROPERTY_VITALITY_MAX,
    PROPERTY_ACCELERATION,
    PROPERTY_HEIGHT,
    PROPERTY_SPEED,
    PROPERTY_TURN_RATE,
    PROPERTY_RESOURCES,
    PROPERTY_RADIUS,
    PROPERTY_KILL_XP = 30,
    PROPERTY_LIFE_ARMOR = 35,
    PROPERTY_SHIELD_ARMOR,
    PROPERTY_ENERGY_ARMOR,
    PROPERTY_BASE_SPEED = 41,
    PROPERTY_CURRENT_SPEED,
} unit_property;

/* groups.c */

#define JUST(unit) ((unit_ids){&(unit_id){(unit_id)(unit)}, 1})

bool has_unit(unit_ids units, unit_id unit);
void unit_group_add(script_vm *vm, script_value group, unit_ids more);
/* Those that have gone are dropped too. */
void unit_group_drop(script_vm *vm, script_value value, unit_ids unwanted);
/* Appends a unit that the group does not have. False if the thread has failed. */
bool unit_group_append(script_vm *vm, script_value group, unit_id unit);
/* NO_UNIT if none lives. */
unit_id nearest_in_group(script_vm *vm, script_value group, fixed2 point);

#endif
