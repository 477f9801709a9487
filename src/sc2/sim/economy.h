/* Gathering, training, research, building and morphing. docs/rules/economy.md gives the rules. */
#ifndef SC2_SIM_ECONOMY_H
#define SC2_SIM_ECONOMY_H

#include "sc2/sim/orders.h"

/* What is left in a field or geyser, or in the geyser under a refinery; NULL for any other unit. */
int32_t *resources_left(const simulation *sim, const sim_unit *unit);
/* How many items it has paid for and not finished. */
uint32_t production_count(const simulation *sim, const sim_unit *unit);

/* How far its construction, its morph or its first item has come, from 0 to FIXED_ONE. */
fixed production_progress(const simulation *sim, const sim_unit *unit);

/* Between ticks: reads what the command makes. Returns why that cannot be done, or NULL. */
const char *economy_ready(simulation *sim, ability_command command);
/* What ability_refusal asks of these commands: their cost, their target and room to do them. */
const char *economy_refusal(simulation *sim, const sim_unit *unit, ability_command command,
                            order_target target);
/* Whether the unit is doing what that Cancel stops. */
bool economy_can_cancel(const simulation *sim, const sim_unit *unit, ability_command command);
/* Sets the command if a right click on the target means one of these. */
bool economy_right_click(simulation *sim, const sim_unit *unit, sim_order *order);

/* Training, rallying and cancelling leave a unit's orders alone. False for any other order. */
bool economy_act_at_once(simulation *sim, sim_unit *unit, const sim_order *order);
/* One tick of any other; true when it is over. */
bool economy_carry_out(simulation *sim, sim_unit *unit, const sim_order *order);
/* The order of a unit that is UNIT_WORKING has gone. */
void economy_end_work(simulation *sim, sim_unit *unit);

#endif
