/* The game's state, and the tick that advances it. docs/simulation.md gives the rules.
 *
 * State is fixed point in dense arrays, linked by index. A tick allocates nothing. */
#ifndef SC2_SIM_SIMULATION_H
#define SC2_SIM_SIMULATION_H

#include "base/random.h"
#include "nav/crowd.h"
#include "nav/route.h"
#include "sc2/catalog/unit_type.h"
#include "sc2/protocol/command.h"

struct thaw_map;

#define NO_ORDER UINT32_MAX

/* Orders and units are hashed as bytes: keep every member 32 bits wide, so there is no padding. */

/* A move, the only order that lasts. */
typedef struct sim_order {
    order_target target;
    uint32_t party; /* shared by the units that were sent together; from 1 */
    fixed spread;   /* the radius that the party covers once it has arrived */
    uint32_t next;  /* in its unit's queue, or among the free orders */
} sim_order;

/* How a unit is getting on with its first order. */
typedef struct sim_journey {
    nav_route route;
    fixed2 target_seen; /* where a target unit stood when the route was set */
    fixed least_remaining;
    uint32_t stalled_ticks; /* since least_remaining last fell */
} sim_journey;

/* Its position and radius are in the crowd's agent of the same index. */
typedef struct sim_unit {
    unit_id id;
    uint32_t type, owner;
    uint32_t object; /* as in a snapshot */
    uint32_t hidden;
    fixed facing, speed, life;
    uint32_t first_order, last_order, order_count;
    uint32_t arrived_with; /* the party of the last move that it finished */
    sim_journey journey;
} sim_unit;

typedef struct simulation {
    arena memory;
    const thaw_data *data;
    thaw_findings *findings;
    fixed2 playable_low, playable_high;

    uint32_t tick;
    random_source random;
    ARRAY(unit_type) types;
    text_list type_ids;
    ARRAY(sim_unit) units;
    ARRAY(sim_order) orders;
    uint32_t free_orders, parties;

    nav_grid grid;
    nav_router router;
    nav_crowd crowd;
} simulation;

/* Borrows `data` and `findings`. The map is needed only during the call. */
simulation *sim_new(const struct thaw_map *map, const thaw_data *data, uint64_t seed,
                    thaw_findings *findings, thaw_error *error);
void sim_free(simulation *sim);

void sim_step(simulation *sim);
uint64_t sim_hash(const simulation *sim);

#endif
