/* Getting a unit somewhere: turning, speeding up, following a route, and knowing when to stop. */
#ifndef SC2_SIM_MOVEMENT_H
#define SC2_SIM_MOVEMENT_H

#include "sc2/sim/simulation.h"

/* The units that one command sent to one place share a party, so that they arrive as a crowd. */
#define NO_PARTY UINT32_MAX

/* Between ticks. The party lasts until each of the units has released it. */
bool party_create(simulation *sim, unit_ids units, uint32_t *out, thaw_error *error);
void party_release(simulation *sim, uint32_t number);

typedef struct journey_goal {
    order_target target; /* a point, or a unit, which is followed as it moves */
    fixed within;    /* it has arrived this far from the point, or from the unit's rim to its own */
    uint32_t party;  /* NO_PARTY for a unit on its own */
    uint32_t passes; /* 1 at a way-point: it does not brake, and near is enough */
} journey_goal;

typedef enum journey_status {
    JOURNEY_NONE,
    JOURNEY_UNDER_WAY,
    JOURNEY_ARRIVED, /* at the goal, or as near as it can be reached */
    JOURNEY_GAVE_UP, /* strangers bar the way, or the target is gone */
} journey_status;

/* Why the unit cannot go anywhere, in words that follow "unit 7"; NULL if it can. */
const char *movement_refusal(const simulation *sim, const sim_unit *unit);

/* These may be called inside a tick, for any unit. */
void movement_go(simulation *sim, sim_unit *unit, const journey_goal *goal);
void movement_halt(simulation *sim, sim_unit *unit);
/* A firm unit is never pushed, and others go round it: for one that holds its position or fires.
 * It stays so until this is called with false, or until movement_go. Cheap enough for each tick. */
void movement_stand_firm(simulation *sim, sim_unit *unit, bool firm);
journey_status movement_status(const simulation *sim, const sim_unit *unit);
/* Turns it one tick's worth toward a direction, and returns the degrees that are left. */
fixed movement_turn(const simulation *sim, sim_unit *unit, fixed2 direction);

#endif
