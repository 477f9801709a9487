/* Deposits, and the round that a worker makes between one and a depot. */
#include "sc2/sim/economy/state.h"
#include "sc2/sim/movement.h"
#include "sc2/sim/search.h"

enum {
    CLAIM_TICKS = 2 * TICKS_PER_SECOND
};

typedef struct deposit_type {
    bool is_deposit, is_harvestable, vanishes, hides_miners;
    resource kind;
    int32_t contents, load;
    fixed mining_seconds, loading_seconds;
    const char *alliance; /* what a worker's owner must have from its own */
    text_list behaviors;
} deposit_type;

typedef struct harvest_world {
    bool hides_some; /* a worker may be inside a refinery */
} harvest_world;

static const deposit_type *deposit_of(const simulation *sim, const sim_unit *unit) {
    return TYPE_PART(sim, SYSTEM_HARVEST, deposit_type, unit->type);
}

int32_t *resources_left(const simulation *sim, const sim_unit *unit) {
    if (!deposit_of(sim, unit)->is_deposit) {
        return NULL;
    }
    const sim_unit *geyser = site_foundation(sim, unit->type, unit_position(sim, unit));
    return &harvester_of(sim, geyser ? geyser : unit)->left;
}

static bool can_gather(const simulation *sim, const sim_unit *unit, const economy_rule *rule,
                       const sim_unit *deposit) {
    if (!deposit || (deposit->state & (UNIT_ABSENT | UNIT_UNFINISHED))) {
        return false;
    }
    const deposit_type *type = deposit_of(sim, deposit);
    return type->is_harvestable && (rule->allowed >> type->kind & 1) &&
           (!type->alliance || deposit->owner == unit->owner) && *resources_left(sim, deposit) > 0;
}

const char *harvest_refusal(const simulation *sim, const sim_unit *unit, ability_command command,
                            order_target target) {
    if (command.action == ACTION_RETURN) {
        return harvester_of(sim, unit)->load > 0 ? NULL : "carries nothing";
    }
    return can_gather(sim, unit, economy_rule_of(sim, command), target_unit(sim, target))
               ? NULL
               : "cannot gather from that";
}

static void set_working(simulation *sim, sim_unit *unit, bool working) {
    unit->state = working ? unit->state | UNIT_WORKING : unit->state & ~(uint32_t)UNIT_WORKING;
    nav_agent agent = *unit_agent(sim, unit);
    agent.ghost = working;
    nav_crowd_set(&sim->crowd, unit_slot(sim, unit), agent);
}

void work_begin(simulation *sim, sim_unit *unit, work_phase phase) {
    harvester_of(sim, unit)->phase = phase;
    set_working(sim, unit, true);
}

static void step_outside(simulation *sim, sim_unit *unit) {
    if (unit->state & UNIT_INDOORS) {
        sim_set_state(sim, unit, UNIT_INDOORS | UNIT_HIDDEN, false);
    }
}

void economy_end_work(simulation *sim, sim_unit *unit) {
    harvester *work = harvester_of(sim, unit);
    work->phase = WORK_NONE;
    work->at = work->depot = NO_UNIT;
    step_outside(sim, unit);
    set_working(sim, unit, false);
}

static bool is_mined(const simulation *sim, const sim_unit *deposit) {
    const sim_unit *miner = sim_find_unit(sim, harvester_of(sim, deposit)->miner);
    return miner && harvester_of(sim, miner)->phase == WORK_MINING &&
           harvester_of(sim, miner)->at == deposit->id;
}

/* The nearest of a kind that the ability seeks; with `must_be_free`, one that nobody else wants. */
static sim_unit *seek_deposit(const simulation *sim, const sim_unit *unit, const economy_rule *rule,
                              const sim_unit *like, bool must_be_free) {
    const resource kind = deposit_of(sim, like)->kind;
    const fixed2 centre = unit_position(sim, like);
    unit_search search =
        search_around(sim, centre, rule->seek_radius, rule->seeks >> kind & 1 ? ANY_OWNER : 0);
    sim_unit *best = NULL;
    int64_t least = INT64_MAX;
    for (sim_unit *other; (other = search_next(&search));) {
        const int64_t distance = fixed2_distance_squared(centre, unit_position(sim, other));
        if (distance < least && deposit_of(sim, other)->kind == kind &&
            can_gather(sim, unit, rule, other) &&
            !(must_be_free &&
              (is_mined(sim, other) || sim->tick < harvester_of(sim, other)->claimed_until))) {
            best = other;
            least = distance;
        }
    }
    return best;
}

static void head_for(simulation *sim, sim_unit *unit, const sim_unit *deposit) {
    harvester *work = harvester_of(sim, unit);
    work->at = work->last_deposit = deposit->id;
    work->phase = WORK_TO_DEPOSIT;
    movement_halt(sim, unit);
}

static bool takes_load(const simulation *sim, const sim_unit *unit, const sim_unit *depot) {
    return depot && depot->owner == unit->owner &&
           !(depot->state & (UNIT_ABSENT | UNIT_UNFINISHED)) &&
           (product_of(sim, depot->type)->takes_in >> harvester_of(sim, unit)->carries & 1);
}

static const sim_unit *nearest_depot(const simulation *sim, const sim_unit *unit) {
    const sim_unit *best = NULL;
    int64_t least = INT64_MAX;
    for (uint32_t slot = 0; slot < sim->units.count; slot++) {
        const sim_unit *other = &sim->units.items[slot];
        const int64_t distance =
            takes_load(sim, unit, other)
                ? fixed2_distance_squared(unit_position(sim, unit), unit_position(sim, other))
                : INT64_MAX;
        best = distance < least ? other : best;
        least = MIN_OF(least, distance);
    }
    return best;
}

static approach walk_to(simulation *sim, sim_unit *unit, const sim_unit *goal) {
    return site_approach(sim, unit, site_of(sim, goal->type, unit_position(sim, goal)));
}

/* The steps of the round return whether the order is over. */
static bool carry_home(simulation *sim, sim_unit *unit) {
    harvester *work = harvester_of(sim, unit);
    const sim_unit *depot = sim_find_unit(sim, work->depot);
    if (!takes_load(sim, unit, depot)) {
        movement_halt(sim, unit);
        depot = nearest_depot(sim, unit);
        work->depot = depot ? depot->id : NO_UNIT;
    }
    const approach progress = depot ? walk_to(sim, unit, depot) : APPROACH_FAILED;
    if (progress != APPROACH_THERE) {
        return progress == APPROACH_FAILED;
    }
    player_ledger *ledger = ledger_of(sim, unit->owner);
    ledger->stock[work->carries] = saturated_sum(ledger->stock[work->carries], work->load);
    ledger->collected[work->carries] = saturated_sum(ledger->collected[work->carries], work->load);
    work->load = 0;
    work->depot = NO_UNIT;
    work->phase = WORK_TO_DEPOSIT;
    return unit_order_count(sim, unit) > 1;
}

static void start_mining(simulation *sim, sim_unit *unit, const sim_unit *deposit) {
    harvester *work = harvester_of(sim, unit);
    work->phase = WORK_MINING;
    work->until = sim->tick + ticks_of(deposit_of(sim, deposit)->mining_seconds);
    harvester_of(sim, deposit)->miner = unit->id;
    if (deposit_of(sim, deposit)->hides_miners) {
        sim_set_state(sim, unit, UNIT_INDOORS | UNIT_HIDDEN, true);
        WORLD_PART(sim, SYSTEM_HARVEST, harvest_world)->hides_some = true;
    }
}

static void finish_mining(simulation *sim, sim_unit *unit, sim_unit *deposit) {
    harvester *work = harvester_of(sim, unit);
    const deposit_type *type = deposit_of(sim, deposit);
    int32_t *left = resources_left(sim, deposit);
    work->load = CLAMP(type->load, 0, *left);
    work->carries = type->kind;
    work->phase = WORK_LOADING;
    work->until = sim->tick + ticks_of(type->loading_seconds);
    *left -= work->load;
    if (*left == 0 && type->vanishes) {
        sim_discard(sim, deposit);
    }
}

/* On coming to a deposit that is taken, it looks once for a free one, and then waits its turn. */
static bool go_and_mine(simulation *sim, sim_unit *unit, const economy_rule *rule,
                        sim_unit *deposit) {
    harvester *work = harvester_of(sim, unit);
    if (work->phase == WORK_TO_DEPOSIT) {
        const approach progress = walk_to(sim, unit, deposit);
        if (progress != APPROACH_THERE) {
            return progress == APPROACH_FAILED;
        }
        const sim_unit *other =
            is_mined(sim, deposit) ? seek_deposit(sim, unit, rule, deposit, true) : NULL;
        if (other) {
            harvester_of(sim, other)->claimed_until = sim->tick + CLAIM_TICKS;
            head_for(sim, unit, other);
            return false;
        }
        work->phase = WORK_WAITING;
    }
    movement_turn(sim, unit, fixed2_sub(unit_position(sim, deposit), unit_position(sim, unit)));
    if (work->phase == WORK_WAITING && !is_mined(sim, deposit)) {
        start_mining(sim, unit, deposit);
    } else if (work->phase == WORK_MINING && sim->tick >= work->until) {
        finish_mining(sim, unit, deposit);
    }
    return false;
}

static void take_up(simulation *sim, sim_unit *unit, const sim_order *order) {
    harvester *work = harvester_of(sim, unit);
    const bool returns = order->command.action == ACTION_RETURN;
    const sim_unit *target = target_unit(sim, order->target);
    work->at = work->last_deposit = returns ? work->last_deposit : order->target.unit;
    work->depot = returns ? order->target.unit : NO_UNIT;
    const bool has_same = target && deposit_of(sim, target)->kind == work->carries;
    work_begin(sim, unit, work->load && (returns || has_same) ? WORK_TO_DEPOT : WORK_TO_DEPOSIT);
    gaps_meet(sim, economy_rule_of(sim, order->command)->gaps);
}

bool harvest_carry_out(simulation *sim, sim_unit *unit, const sim_order *order) {
    harvester *work = harvester_of(sim, unit);
    if (work->phase == WORK_NONE) {
        take_up(sim, unit, order);
    }
    if (work->phase == WORK_LOADING) {
        work->phase = sim->tick < work->until ? WORK_LOADING : WORK_TO_DEPOT;
        return false;
    }
    if (work->phase == WORK_TO_DEPOT) {
        return carry_home(sim, unit);
    }
    const economy_rule *rule = economy_rule_of(sim, order->command);
    sim_unit *deposit = sim_recall_unit(sim, work->at);
    if (can_gather(sim, unit, rule, deposit)) {
        return go_and_mine(sim, unit, rule, deposit);
    }
    deposit = deposit ? seek_deposit(sim, unit, rule, deposit, false) : NULL;
    if (deposit) {
        head_for(sim, unit, deposit);
    }
    return !deposit;
}

static const catalog_field unit_fields[] = {
    CATALOG_FIELD(deposit_type, "ResourceType", kind, CATALOG_ENUM, .names = resource_names),
    CATALOG_FIELD(deposit_type, "BehaviorArray", behaviors, CATALOG_LIST, .item = "Link"),
};

static const catalog_field behavior_fields[] = {
    CATALOG_FIELD(deposit_type, "Contents", contents, CATALOG_INT),
    CATALOG_FIELD(deposit_type, "HarvestAmount", load, CATALOG_INT),
    CATALOG_FIELD(deposit_type, "HarvestTime", mining_seconds, CATALOG_FIXED),
    CATALOG_FIELD(deposit_type, "ReturnDelay", loading_seconds, CATALOG_FIXED),
    CATALOG_FIELD(deposit_type, "Flags[RemoveWhenEmpty]", vanishes, CATALOG_BOOL),
    CATALOG_FIELD(deposit_type, "Flags[HideHarvesters]", hides_miners, CATALOG_BOOL),
    CATALOG_FIELD(deposit_type, "RequiredAlliance", alliance, CATALOG_LINK),
};

static bool add_type(simulation *sim, uint32_t number, thaw_error *error) {
    const unit_type *common = &sim->types.items[number];
    if (!common->is_resource) {
        return true;
    }
    const catalog_decoder decoder = sim_decoder(sim, error);
    deposit_type *type = TYPE_PART(sim, SYSTEM_HARVEST, deposit_type, number);
    const catalog *behaviors = catalog_load(sim->data, "Behavior", error);
    bool loaded = behaviors && catalog_decode(&decoder, "Unit", common->id,
                                              CATALOG_TABLE(unit_fields), type, NULL);
    for (uint32_t i = 0; loaded && !type->is_deposit && i < type->behaviors.count; i++) {
        const catalog_record *record = catalog_find(behaviors, type->behaviors.items[i]);
        type->is_deposit = record && catalog_record_is(record, "CBehaviorResource");
        loaded = !type->is_deposit || catalog_decode(&decoder, "Behavior", record->id,
                                                     CATALOG_TABLE(behavior_fields), type, NULL);
    }
    type->is_harvestable =
        type->is_deposit && text_equal_nocase(common->resource_state, "Harvestable");
    return loaded;
}

static void add_unit(simulation *sim, sim_unit *unit) {
    harvester_of(sim, unit)->left = deposit_of(sim, unit)->contents;
}

/* A hidden worker's order does not run, so it is let out here. */
static void step(simulation *sim) {
    harvest_world *world = WORLD_PART(sim, SYSTEM_HARVEST, harvest_world);
    bool hides_some = false;
    for (uint32_t slot = 0; world->hides_some && slot < sim->units.count; slot++) {
        sim_unit *unit = &sim->units.items[slot];
        if ((unit->state & (UNIT_INDOORS | UNIT_DEAD)) != UNIT_INDOORS) {
            continue;
        }
        if (sim->tick >= harvester_of(sim, unit)->until) {
            step_outside(sim, unit);
        } else {
            hides_some = true;
        }
    }
    world->hides_some = hides_some;
}

const sim_system harvest_system = {
    .world_size = sizeof(harvest_world),
    .type_size = sizeof(deposit_type),
    .cold_size = sizeof(harvester),
    .add_type = add_type,
    .add_unit = add_unit,
    .step = step,
};
