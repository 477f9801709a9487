/* What the files of the economy share. A unit's records are cold: a tick reads them only where the
 * unit's state says that it is at work. */
#ifndef SC2_SIM_ECONOMY_STATE_H
#define SC2_SIM_ECONOMY_STATE_H

#include "sc2/sim/abilities/rules.h"
#include "sc2/sim/economy.h"
#include "sc2/sim/happenings.h"
#include "sc2/sim/saturate.h"

extern const char *const resource_names[]; /* ends in NULL */

static inline const economy_rule *economy_rule_of(const simulation *sim, ability_command command) {
    return &rule_of(sim, command.ability)->economy;
}

/* Of a command that builds, trains or morphs. */
static inline recipe *recipe_of(const simulation *sim, ability_command command) {
    recipe *item = economy_rule_of(sim, command)->recipes.items;
    while (item->index != command.index) {
        item++;
    }
    return item;
}

static inline sim_unit *target_unit(const simulation *sim, order_target target) {
    return target.kind == TARGET_UNIT ? sim_find_unit(sim, target.unit) : NULL;
}

/* production.c: what is paid for and takes time */

typedef struct product_type {
    price cost;
    text_list built_on;
    uint32_t takes_in; /* a bit for each resource that can be returned to it */
    nav_area cells;    /* what its footprint spans, from the cell that it stands on */
    gap_list placement_gaps;
} product_type;

typedef struct producer {
    ability_command queue[LIMIT_PRODUCTION_QUEUE];
    uint32_t count, progress; /* the ticks spent on the first */
    order_target rally;

    ability_command becoming; /* its morph, or the command that is building it */
    uint32_t grown;           /* ticks */
    unit_id builder;

    /* Its part in a ledger. */
    uint32_t counted_for;
    fixed supply_used, supply_made;
} producer;

typedef struct production_world {
    bool has_work; /* some unit may be producing, unfinished or morphing */
} production_world;

static inline production_world *production_world_of(const simulation *sim) {
    return WORLD_PART(sim, SYSTEM_PRODUCTION, production_world);
}

static inline const product_type *product_of(const simulation *sim, uint32_t type) {
    return TYPE_PART(sim, SYSTEM_PRODUCTION, product_type, type);
}

static inline producer *producer_of(const simulation *sim, const sim_unit *unit) {
    return COLD_PART(sim, SYSTEM_PRODUCTION, producer, unit);
}

/* prices.c */

enum {
    PAY = -100,
    REFUND_BEGUN = 75,
    REFUND_QUEUED = 100,
};

const char *stock_refusal(const simulation *sim, uint32_t player, const price *cost);
const char *supply_refusal(const simulation *sim, uint32_t player, const price *cost);
/* Adds so many hundredths of the price to the player's stock. */
void settle(simulation *sim, uint32_t player, const price *cost, int32_t percent);
/* Brings its part in its owner's supply up to date. */
void count_supply(simulation *sim, sim_unit *unit);

/* training.c, building.c and morphing.c. A `step` is one tick of a unit in that state. */

const char *train_refusal(simulation *sim, const sim_unit *unit, ability_command command);
void train_enqueue(simulation *sim, sim_unit *unit, ability_command command);
void train_step(simulation *sim, sim_unit *unit);
void train_cancel_last(simulation *sim, sim_unit *unit);

const char *build_refusal(simulation *sim, const sim_unit *unit, ability_command command,
                          order_target target);
/* Whether it is an unfinished structure of the unit's owner that waits for a builder. */
bool build_can_resume(const simulation *sim, const sim_unit *unit, const sim_unit *structure);
bool build_carry_out(simulation *sim, sim_unit *unit, const sim_order *order);
void build_step(simulation *sim, sim_unit *structure);
void build_cancel(simulation *sim, sim_unit *structure);

price morph_price(const simulation *sim, const sim_unit *unit, ability_command command);
const char *morph_refusal(simulation *sim, const sim_unit *unit, ability_command command,
                          order_target target);
bool morph_carry_out(simulation *sim, sim_unit *unit, const sim_order *order);
void morph_step(simulation *sim, sim_unit *unit);
void morph_cancel(simulation *sim, sim_unit *unit);

/* harvest.c */

typedef enum work_phase {
    WORK_NONE,
    WORK_TO_DEPOSIT,
    WORK_WAITING,
    WORK_MINING,
    WORK_LOADING,
    WORK_TO_DEPOT,
    WORK_BUILDING,
} work_phase;

/* A unit is a worker or a deposit, and the other's members stay zero. */
typedef struct harvester {
    work_phase phase;
    uint32_t until;    /* the tick when the phase ends */
    unit_id at, depot; /* `at` is its deposit, or the structure that it builds */
    unit_id last_deposit;
    int32_t load;
    resource carries;

    int32_t left;
    unit_id miner;
    uint32_t claimed_until; /* a worker is on its way */
} harvester;

static inline harvester *harvester_of(const simulation *sim, const sim_unit *unit) {
    return COLD_PART(sim, SYSTEM_HARVEST, harvester, unit);
}

/* From then until its order ends, it passes through other units. */
void work_begin(simulation *sim, sim_unit *unit, work_phase phase);
const char *harvest_refusal(const simulation *sim, const sim_unit *unit, ability_command command,
                            order_target target);
bool harvest_carry_out(simulation *sim, sim_unit *unit, const sim_order *order);

/* sites.c: the ground that structures take */

typedef struct site {
    fixed2 low, high;
} site;

nav_area footprint_span(const unit_type *type);
site site_of(const simulation *sim, uint32_t type, fixed2 centre);
/* The place nearest to `near` where the type's footprint lies on whole cells. */
fixed2 site_snap(const simulation *sim, uint32_t type, fixed2 near);
/* The unit of the type's `BuiltOn` that is there; NULL if there is none. */
sim_unit *site_foundation(const simulation *sim, uint32_t type, fixed2 near);
/* Why the player cannot build the type there, in words that follow "unit 7"; or NULL. */
const char *site_refusal(const simulation *sim, uint32_t player, uint32_t type, fixed2 centre);
/* Whether a walker of another player stands there. */
bool site_has_stranger(const simulation *sim, uint32_t player, site plot);
/* Puts the walkers that are now inside the structure's walls beside them. */
void site_clear(simulation *sim, const sim_unit *structure);
/* The point just outside the site that is nearest to `from`. */
fixed2 site_edge(site plot, fixed2 from, fixed margin);

typedef enum approach {
    APPROACH_UNDER_WAY,
    APPROACH_THERE,
    APPROACH_FAILED,
} approach;

/* One tick of walking up to it. The unit has halted unless it is under way. */
approach site_approach(simulation *sim, sim_unit *unit, site plot);

#endif
