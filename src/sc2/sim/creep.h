/* The cells that creep covers, by a script's hand or around a CBehaviorCreepSource. */
#ifndef SC2_SIM_CREEP_H
#define SC2_SIM_CREEP_H

#include "sc2/sim/saturate.h"
#include "sc2/sim/system.h"
#include "sc2/sim/units.h"

typedef struct creep_type {
    fixed reach, speed_multiplier;
    text_list behaviors;
} creep_type;

/* Painted creep stays until it is removed. A `permanent` removal keeps sources' creep out too. */
void creep_paint(simulation *sim, fixed2 centre, fixed radius, bool present, bool permanent);
bool creep_is_present(const simulation *sim, fixed2 point);

/* `speed`, times the type's SpeedMultiplierCreep if the unit is on creep. */
static inline fixed creep_speed(const simulation *sim, const sim_unit *unit, fixed speed) {
    const fixed multiplier = TYPE_PART(sim, SYSTEM_CREEP, creep_type, unit->type)->speed_multiplier;
    return multiplier != FIXED_ONE && unit_agent(sim, unit)->plane == NAV_GROUND &&
                   creep_is_present(sim, unit_position(sim, unit))
               ? saturated_product(speed, multiplier)
               : speed;
}

#endif
