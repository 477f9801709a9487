/* Each unit's queue of orders. Who may give them is for the server to decide. */
#ifndef SC2_SIM_ORDERS_H
#define SC2_SIM_ORDERS_H

#include "sc2/sim/simulation.h"

#define MOVE_ABILITY "move"
#define STOP_ABILITY "stop"

typedef struct sim_order {
    order_target target;
    uint32_t party;
    uint32_t next; /* in its unit's queue, or among the free orders */
} sim_order;

/* Why the unit cannot take this move, in words that follow "unit 7"; NULL if it can. */
const char *sim_move_refusal(const simulation *sim, const sim_unit *unit, order_target target,
                             bool queue);

/* Sends units that can all take the move, as one party. */
bool sim_order_move(simulation *sim, unit_ids units, order_target target, bool queue,
                    thaw_error *error);
void sim_order_stop(simulation *sim, sim_unit *unit);

uint32_t unit_order_count(const simulation *sim, const sim_unit *unit);
/* NULL when it is idle. */
const sim_order *unit_first_order(const simulation *sim, const sim_unit *unit);

#endif
