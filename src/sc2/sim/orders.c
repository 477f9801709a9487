/* Giving orders, and carrying out the first of each queue. */
#include "sc2/sim/orders.h"

#include "sc2/sim/economy.h"
#include "sc2/sim/orders/mind.h"

enum {
    LEADER_DRIFT = FIXED_ONE, /* how far a leader may go before its followers set off again */
    PATROL_END = FIXED_ONE / 4,
    FETCH_AHEAD = 128, /* slots */
};

static bool is_journey(const sim_order *order) {
    const command_action action = order->command.action;
    return action == ACTION_MOVE || action == ACTION_PATROL ||
           (action == ACTION_ATTACK && order->target.kind == TARGET_POINT);
}

const char *sim_order_refusal(const simulation *sim, const sim_unit *unit, const sim_order *order,
                              bool queue) {
    const command_action action = order->command.action;
    if (order->target.kind == TARGET_UNIT && order->target.unit == unit->id &&
        action != ACTION_CAST && action != ACTION_UNLOAD && action != ACTION_RALLY) {
        return "is the target itself";
    }
    if (action == ACTION_LOAD && order->target.kind != TARGET_UNIT) {
        return "needs a unit to load";
    }
    if (order->target.kind == TARGET_NONE && (is_journey(order) || action == ACTION_ATTACK)) {
        return "needs a target for that command";
    }
    if (queue && unit_order_count(sim, unit) == LIMIT_QUEUED_ORDERS) {
        return "has a full queue";
    }
    return is_journey(order) || order->boards ? movement_refusal(sim, unit) : NULL;
}

static void set_off(simulation *sim, sim_unit *unit, const queued_order *entry) {
    const unit_mind *mind = mind_of(sim, unit);
    movement_go(sim, unit,
                &(journey_goal){
                    .target = entry->order.target,
                    .within = entry->order.command.action == ACTION_PATROL ? PATROL_END : 0,
                    .party = entry->party,
                    .passes = mind->count > 1 && is_journey(&order_at(sim, entry->next)->order),
                });
}

static void begin_first_order(simulation *sim, sim_unit *unit) {
    const unit_mind *mind = mind_of(sim, unit);
    errand_forget(sim, unit);
    if (unit->state & UNIT_WORKING) {
        economy_end_work(sim, unit);
    }
    queued_order *entry = mind->count ? order_at(sim, mind->first) : NULL;
    if (entry && is_journey(&entry->order)) {
        entry->mark = unit_position(sim, unit);
        set_off(sim, unit, entry);
    } else if (!entry || entry->order.target.kind == TARGET_NONE ||
               entry->order.command.action > ACTION_CAST ||
               pursuit_approach(sim, unit, &entry->order, true) != PURSUIT_CLOSING) {
        movement_halt(sim, unit);
    }
}

static void drop_orders(simulation *sim, sim_unit *unit) {
    for (unit_mind *mind = mind_of(sim, unit); mind->count > 0;) {
        queue_drop_first(sim, mind);
    }
}

void sim_order_stop(simulation *sim, sim_unit *unit) {
    if (mind_of(sim, unit)->count > 0) {
        SIM_ANNOUNCE(sim, HAPPENING_IDLE, .moment = MOMENT_START, .unit = unit->id);
    }
    drop_orders(sim, unit);
    begin_first_order(sim, unit);
}

void sim_hasten_last_order(simulation *sim, sim_unit *unit) {
    if (unit_order_count(sim, unit) > 1) {
        queue_rotate(sim, mind_of(sim, unit));
        begin_first_order(sim, unit);
    }
}

void sim_pause_unit(simulation *sim, sim_unit *unit, bool paused) {
    if (paused) {
        errand_forget(sim, unit);
        movement_halt(sim, unit);
    }
    sim_set_state(sim, unit, UNIT_PAUSED, paused);
}

/* True for an order that is over as soon as it is given. */
static bool acts_at_once(simulation *sim, sim_unit *unit, const sim_order *order, bool queue) {
    if (order->command.action == ACTION_STOP) {
        if (!queue) { /* a unit stops by itself at the end of its queue */
            sim_order_stop(sim, unit);
        }
        return true;
    }
    const bool is_transient = order->command.action == ACTION_CAST && !queue &&
                              order->target.kind == TARGET_NONE &&
                              ability_is_transient(sim, order->command.ability);
    if (is_transient) {
        ability_cast_soon(sim, unit, order->command.ability);
    }
    return is_transient || economy_act_at_once(sim, unit, order);
}

int32_t order_command_index(const sim_order *order) {
    switch (order->command.action) {
    case ACTION_PATROL:
        return 1;
    case ACTION_HOLD:
        return 2;
    case ACTION_UNLOAD:
        return order->target.kind == TARGET_NONE ? 1 : 2;
    default:
        return order->command.index;
    }
}

/* An ability with no effect, such as move, counts as used once it is ordered. */
static void announce_order(simulation *sim, const sim_unit *unit, const sim_order *order) {
    const command_action action = order->command.action;
    const int32_t index = order_command_index(order);
    const ability_id ability = order->command.ability;
    announce_command(sim, HAPPENING_ORDER, MOMENT_START, unit, ability, index, order->target);
    if (action != ACTION_CAST) {
        announce_command(sim, HAPPENING_ABILITY, MOMENT_START, unit, ability, index, order->target);
        announce_command(sim, HAPPENING_ABILITY, MOMENT_EXECUTE, unit, ability, index,
                         order->target);
    }
}

static void give_order(simulation *sim, sim_unit *unit, sim_order order, uint32_t party,
                       bool queue) {
    unit_mind *mind = mind_of(sim, unit);
    announce_order(sim, unit, &order);
    if (acts_at_once(sim, unit, &order, queue)) {
        party_release(sim, party);
        return;
    }
    if (order.command.action == ACTION_PATROL && order.target.kind == TARGET_UNIT) {
        const sim_unit *end = sim_find_unit(sim, order.target.unit);
        order.target = (order_target){TARGET_POINT, unit_position(sim, end)};
    }
    if (mind->count == 0) {
        SIM_ANNOUNCE(sim, HAPPENING_IDLE, .moment = MOMENT_STOP, .unit = unit->id);
    }
    if (!queue) {
        drop_orders(sim, unit);
    }
    queue_append(sim, mind, order, party);
    const queued_order *first = order_at(sim, mind->first);
    if (mind->count == 1) {
        begin_first_order(sim, unit);
    } else if (mind->count == 2 && is_journey(&first->order) && !mind->errand.command.ability) {
        set_off(sim, unit, first); /* its goal has become a way-point */
    }
}

bool sim_reserve_orders(simulation *sim, uint32_t more, thaw_error *error) {
    order_pool *pool = order_pool_of(sim);
    return ARRAY_RESERVE(&sim->state, &pool->orders, (size_t)pool->orders.count + more) ||
           fail_memory(error);
}

void sim_give_order_in_tick(simulation *sim, sim_unit *unit, const sim_order *order) {
    const order_pool *pool = order_pool_of(sim);
    if (pool->orders.count < pool->orders.capacity) {
        give_order(sim, unit, *order, NO_PARTY, false);
    }
}

bool sim_give_orders(simulation *sim, unit_ids units, const sim_order *orders, bool queue,
                     thaw_error *error) {
    uint32_t party;
    if (!sim_reserve_orders(sim, units.count, error) || !party_create(sim, units, &party, error)) {
        return false;
    }
    for (uint32_t i = 0; i < units.count; i++) {
        give_order(sim, sim_find_unit(sim, units.items[i]), orders[i], party, queue);
    }
    return true;
}

/* True at the journey's end. It sets off again after an errand or a pause. */
static bool travel(simulation *sim, sim_unit *unit, const queued_order *entry) {
    const journey_status status = movement_status(sim, unit);
    if (status == JOURNEY_NONE) {
        set_off(sim, unit, entry);
    }
    return status == JOURNEY_ARRIVED || status == JOURNEY_GAVE_UP;
}

static bool travel_and_fight(simulation *sim, sim_unit *unit, const queued_order *entry) {
    if (errand_step(sim, unit, true)) {
        return false;
    }
    mind_of(sim, unit)->post_state = POST_HERE;
    return travel(sim, unit, entry);
}

static bool follow(simulation *sim, sim_unit *unit, queued_order *entry) {
    unit_mind *mind = mind_of(sim, unit);
    const sim_unit *leader = sim_find_known_unit(sim, unit->owner, entry->order.target.unit);
    if (!leader) {
        return true;
    }
    const fixed2 there = unit_position(sim, leader);
    if (!travel(sim, unit, entry)) {
        entry->mark = there;
        return false;
    }
    if (mind->count > 1 || !type_moves(unit_type_of(sim, leader))) {
        return true;
    }
    party_release(sim, entry->party); /* a party arrives only once */
    entry->party = NO_PARTY;
    if (fixed2_distance_squared(there, entry->mark) > fixed_square(LEADER_DRIFT)) {
        set_off(sim, unit, entry);
    }
    return false;
}

/* A leg that is done joins the end of the queue, aimed at where it began. So one leg goes to and
 * fro, and several make a round. */
static bool patrol(simulation *sim, sim_unit *unit, const queued_order *entry) {
    unit_mind *mind = mind_of(sim, unit);
    const bool arrived = travel_and_fight(sim, unit, entry);
    if (!arrived || order_at(sim, mind->last)->order.command.action != ACTION_PATROL) {
        return arrived;
    }
    const queued_order leg = *entry;
    queue_drop_first(sim, mind);
    queue_append(sim, mind, (sim_order){leg.order.command, {TARGET_POINT, leg.mark}}, NO_PARTY);
    begin_first_order(sim, unit);
    order_at(sim, mind->first)->mark = leg.order.target.point;
    return false;
}

/* Of a copy, since the step may drop the order. */
static pursuit pursue(simulation *sim, sim_unit *unit, sim_order order) {
    return pursuit_step(sim, unit, &order, true);
}

/* One tick of it; true when it is over. */
static bool carry_out(simulation *sim, sim_unit *unit, queued_order *entry) {
    const unit_mind *mind = mind_of(sim, unit);
    const bool at_unit = mind->target_kind == TARGET_UNIT;
    switch (mind->action) {
    case ACTION_MOVE:
        return at_unit ? follow(sim, unit, entry) : travel(sim, unit, entry);
    case ACTION_PATROL:
        return patrol(sim, unit, entry);
    case ACTION_HOLD:
        errand_step(sim, unit, false);
        movement_stand_firm(sim, unit, true);
        return mind->count > 1;
    case ACTION_ATTACK:
        return at_unit ? pursue(sim, unit, entry->order) == PURSUIT_OVER
                       : travel_and_fight(sim, unit, entry);
    case ACTION_GATHER:
    case ACTION_RETURN:
    case ACTION_BUILD:
    case ACTION_MORPH:
        return economy_carry_out(sim, unit, &entry->order);
    default: {
        const pursuit progress = pursue(sim, unit, entry->order);
        return progress == PURSUIT_OVER || progress == PURSUIT_OUT_OF_REACH;
    }
    }
}

static bool start(simulation *sim, thaw_error *error) {
    (void)error;
    order_pool_of(sim)->first_free = END_OF_LIST;
    return true;
}

/* Units that were made together tend to fight together, and read these of each other in no order
 * that the processor could foresee. Unless it is inlined, GCC drops a call that only fetches. */
__attribute__((always_inline)) static inline void fetch_ahead(const simulation *sim,
                                                              uint32_t slot) {
    static const system_id systems[] = {SYSTEM_VISION, SYSTEM_SEARCH};
    const uint32_t ahead = slot + FETCH_AHEAD;
    if (ahead < sim->units.count) {
        __builtin_prefetch(&sim->units.items[ahead]);
        __builtin_prefetch(&sim->crowd.agents.items[ahead]);
        for (size_t i = 0; i < COUNT_OF(systems); i++) {
            __builtin_prefetch((const uint8_t *)sim->parts[systems[i]].units +
                               ahead * sim_systems[systems[i]]->unit_size);
        }
    }
}

static void step(simulation *sim) {
    for (uint32_t slot = 0; slot < sim->units.count; slot++) {
        sim_unit *unit = &sim->units.items[slot];
        unit_mind *mind = mind_of(sim, unit);
        fetch_ahead(sim, slot);
        if (unit->state & (UNIT_INACTIVE | UNIT_CHANGING)) {
            continue;
        }
        if (mind->count == 0) {
            idle_step(sim, unit);
        } else if (carry_out(sim, unit, order_at(sim, mind->first)) && mind->count > 0) {
            queue_drop_first(sim, mind); /* one that has boarded has none left to drop */
            if (mind->count == 0) {
                SIM_ANNOUNCE(sim, HAPPENING_IDLE, .moment = MOMENT_START, .unit = unit->id);
            }
            begin_first_order(sim, unit);
        }
    }
}

static uint64_t hash(const simulation *sim, uint64_t so_far) {
    const order_pool *pool = order_pool_of(sim);
    return HASH_ARRAY(so_far + pool->first_free, pool->orders);
}

static void relocate_world(simulation *sim, arena *memory) {
    RELOCATE_ARRAY(memory, order_pool_of(sim)->orders);
}

const sim_system order_system = {
    .world_size = sizeof(order_pool),
    .unit_size = sizeof(unit_mind),
    .start = start,
    .remove_unit = drop_orders,
    .step = step,
    .hash = hash,
    .relocate = relocate_world,
};
