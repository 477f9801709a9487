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

#define END_OF_LIST UINT32_MAX

/* These records are hashed as bytes: keep every member 32 bits wide, so there is no padding. */

/* The units that one command sent to one place. Areas are sums of squared radii. */
typedef struct sim_party {
    order_target target;
    uint32_t serial;  /* from 1, and never used again */
    uint32_t members; /* that still have the order */
    uint32_t next_free;
    fixed area, arrived_area;
} sim_party;

/* A move, the only order that lasts. */
typedef struct sim_order {
    uint32_t party;
    uint32_t next; /* in its unit's queue, or among the free orders */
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
    uint32_t arrived_with; /* the serial of the last party that it arrived with */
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
    ARRAY(sim_party) parties;
    uint32_t free_orders, free_parties, last_serial;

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
