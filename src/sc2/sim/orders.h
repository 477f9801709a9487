/* Each unit's queue of orders. Who may give them is for the server to decide. */
#ifndef SC2_SIM_ORDERS_H
#define SC2_SIM_ORDERS_H

#include "sc2/sim/simulation.h"

#define MOVE_ABILITY "move"
#define STOP_ABILITY "stop"

/* Why the unit cannot take this move, in words that follow "unit 7"; NULL if it can. */
const char *sim_move_refusal(const simulation *sim, const sim_unit *unit, order_target target,
                             bool queue);

/* Sends units that can all take the move, as one party. */
bool sim_order_move(simulation *sim, unit_ids units, order_target target, bool queue,
                    thaw_error *error);
void sim_order_stop(simulation *sim, sim_unit *unit);

/* The party of its current order; NULL when it is idle. */
static inline sim_party *unit_party(const simulation *sim, const sim_unit *unit) {
    return unit->order_count ? &sim->parties.items[sim->orders.items[unit->first_order].party]
                             : NULL;
}

/* Drops the current order and starts on the next. */
void sim_finish_order(simulation *sim, sim_unit *unit);

/* A tick cannot allocate, so call this after changing the grid. */
bool sim_prepare_routes(simulation *sim, thaw_error *error);

#endif
