/* What a script has changed about one unit, as opposed to its type. A tick seldom reads it. */
#ifndef SC2_SIM_OVERRIDES_H
#define SC2_SIM_OVERRIDES_H

#include "sc2/sim/abilities.h"
#include "sc2/sim/behaviors.h"

typedef enum unit_figure {
    FIGURE_VITAL_MAX,                                     /* plus a vital */
    FIGURE_REGENERATION = FIGURE_VITAL_MAX + VITAL_COUNT, /* likewise */
    FIGURE_SPEED = FIGURE_REGENERATION + VITAL_COUNT,
    FIGURE_COUNT
} unit_figure;

/* It takes the place of the type's figure and its upgrades. Buffs still apply. */
void override_figure(simulation *sim, sim_unit *unit, unit_figure figure, fixed value);
void restore_figure(simulation *sim, sim_unit *unit, unit_figure figure);
/* Sets or clears unit_condition bits, whatever the type has. Buffs still add theirs. */
void override_conditions(simulation *sim, sim_unit *unit, uint32_t conditions, bool on);
/* Changes stats that no buff has touched yet. */
void overrides_apply(const simulation *sim, const sim_unit *unit, unit_stats *stats,
                     vital_stats *vitals);

/* False if LIMIT_DISABLED_ABILITIES others are disabled already. */
bool ability_enable(simulation *sim, sim_unit *unit, ability_id ability, bool on);
bool ability_is_enabled(const simulation *sim, const sim_unit *unit, ability_id ability);
/* `number` counts the weapons of its type, from 0. */
void weapon_enable(simulation *sim, sim_unit *unit, uint32_t number, bool on);
bool weapon_is_enabled(const simulation *sim, const sim_unit *unit, uint32_t number);

/* Above the terrain. It gets there at an even rate, in so many ticks. */
void unit_set_height(simulation *sim, sim_unit *unit, fixed height, uint32_t ticks);
fixed unit_height(const simulation *sim, const sim_unit *unit);
/* Of its model alone, along each axis; 1 is as the map and its actor have it. */
void unit_set_scale(simulation *sim, sim_unit *unit, const fixed scale[3]);
fixed unit_scale(const simulation *sim, const sim_unit *unit, int axis);

int32_t *unit_kills(const simulation *sim, const sim_unit *unit);

#endif
