/* Each unit's queue of orders, and what it does by itself. docs/rules/orders.md gives the rules.
 * Who may give an order is for the server to decide. */
#ifndef SC2_SIM_ORDERS_H
#define SC2_SIM_ORDERS_H

#include "sc2/sim/abilities.h"

typedef struct sim_order {
    ability_command command;
    order_target target;
    uint32_t boards; /* 1 in an ACTION_LOAD that the passenger has: its target is the transport */
} sim_order;

/* NULL unless the unit lives and the player knows of it. */
sim_unit *sim_find_known_unit(const simulation *sim, uint32_t player, unit_id id);

/* On the map, and with only the members that its kind uses, since it becomes part of the hash. */
order_target sim_plain_target(const simulation *sim, order_target target);
/* What a name as for ability_find, or with NULL a right click, means for the unit. Returns why it
 * cannot be done, in words that follow "unit 7", or NULL. */
const char *sim_choose_order(simulation *sim, const sim_unit *unit, const char *ability,
                             order_target target, bool queue, sim_order *out);
/* Whether only one of the units that are given it carries it out. */
bool sim_order_is_for_one(const sim_order *order);
/* Which one: the shortest production queue trains. For a spell or a structure, one that can get in
 * range, then one not yet busy with it, then the nearest. */
uint32_t sim_best_caster(const simulation *sim, unit_ids units, const sim_order *orders);

/* Why an order that its ability allows is of no use, in words that follow "unit 7"; or NULL. */
const char *sim_order_refusal(const simulation *sim, const sim_unit *unit, const sim_order *order,
                              bool queue);
/* True if the target of the cast is out of range, and the unit cannot walk. */
bool sim_order_is_out_of_reach(const simulation *sim, const sim_unit *unit, const sim_order *cast);
/* Between ticks: an order for each of the units, which travel as one party. */
bool sim_give_orders(simulation *sim, unit_ids units, const sim_order *orders, bool queue,
                     thaw_error *error);
/* The last of its orders interrupts the others, which it takes up again afterwards. */
void sim_hasten_last_order(simulation *sim, sim_unit *unit);
/* Between ticks: makes room for sim_give_order_in_tick, which does nothing where there is none. */
bool sim_reserve_orders(simulation *sim, uint32_t more, thaw_error *error);
void sim_give_order_in_tick(simulation *sim, sim_unit *unit, const sim_order *order);
/* Drops its orders, and whatever it was doing by itself. */
void sim_order_stop(simulation *sim, sim_unit *unit);
/* A paused unit keeps its orders, and takes them up again afterwards. */
void sim_pause_unit(simulation *sim, sim_unit *unit, bool paused);

/* Its place among its ability's commands, as the game numbers them. */
int32_t order_command_index(const sim_order *order);

uint32_t unit_order_count(const simulation *sim, const sim_unit *unit);
/* NULL when it is idle. */
const sim_order *unit_first_order(const simulation *sim, const sim_unit *unit);
/* From 0; NULL past the end of its queue. */
const sim_order *unit_order_at(const simulation *sim, const sim_unit *unit, uint32_t nth);
/* What it has taken up by itself, such as a chase; or NULL. */
const sim_order *unit_errand(const simulation *sim, const sim_unit *unit);

static inline bool unit_is_idle(const simulation *sim, const sim_unit *unit) {
    return !unit_order_count(sim, unit) && !unit_errand(sim, unit);
}

#endif
