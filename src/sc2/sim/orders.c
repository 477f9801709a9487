#include "sc2/sim/orders.h"

#include "sc2/sim/movement.h"
#include "sc2/sim/system.h"
#include "sc2/sim/units.h"

typedef struct order_pool {
    ARRAY(sim_order) orders;
    uint32_t first_free;
} order_pool;

typedef struct order_queue {
    uint32_t first, last, count;
} order_queue;

static order_pool *pool_of(const simulation *sim) {
    return WORLD_PART(sim, SYSTEM_ORDERS, order_pool);
}

static order_queue *queue_of(const simulation *sim, const sim_unit *unit) {
    return UNIT_PART(sim, SYSTEM_ORDERS, order_queue, unit);
}

uint32_t unit_order_count(const simulation *sim, const sim_unit *unit) {
    return queue_of(sim, unit)->count;
}

const sim_order *unit_first_order(const simulation *sim, const sim_unit *unit) {
    const order_queue *queue = queue_of(sim, unit);
    return queue->count ? &pool_of(sim)->orders.items[queue->first] : NULL;
}

const char *sim_move_refusal(const simulation *sim, const sim_unit *unit, order_target target,
                             bool queue) {
    if (target.kind == TARGET_UNIT && target.unit == unit->id) {
        return "is the target itself";
    }
    const bool is_full = queue && unit_order_count(sim, unit) == LIMIT_QUEUED_ORDERS;
    return is_full ? "has a full queue" : movement_refusal(sim, unit);
}

static void begin_first_order(simulation *sim, sim_unit *unit) {
    const sim_order *order = unit_first_order(sim, unit);
    if (order) {
        movement_go(sim, unit,
                    &(journey_goal){order->target, .party = order->party,
                                    .passes = unit_order_count(sim, unit) > 1});
    } else {
        movement_halt(sim, unit);
    }
}

static void drop_first_order(simulation *sim, sim_unit *unit) {
    order_pool *pool = pool_of(sim);
    order_queue *queue = queue_of(sim, unit);
    const sim_order dropped = pool->orders.items[queue->first];
    pool->orders.items[queue->first] = (sim_order){.next = pool->first_free};
    pool->first_free = queue->first;
    queue->first = dropped.next;
    queue->count--;
    party_release(sim, dropped.party);
}

static void drop_orders(simulation *sim, sim_unit *unit) {
    while (unit_order_count(sim, unit) > 0) {
        drop_first_order(sim, unit);
    }
}

void sim_order_stop(simulation *sim, sim_unit *unit) {
    drop_orders(sim, unit);
    movement_halt(sim, unit);
}

/* The pool has room for one more. */
static void append_order(simulation *sim, sim_unit *unit, sim_order order) {
    order_pool *pool = pool_of(sim);
    order_queue *queue = queue_of(sim, unit);
    uint32_t index = pool->first_free;
    if (index == END_OF_LIST) {
        index = pool->orders.count++;
    } else {
        pool->first_free = pool->orders.items[index].next;
    }
    pool->orders.items[index] = order;
    *(queue->count++ ? &pool->orders.items[queue->last].next : &queue->first) = index;
    queue->last = index;
    if (queue->count <= 2) { /* a second order makes a way-point of the first */
        begin_first_order(sim, unit);
    }
}

bool sim_order_move(simulation *sim, unit_ids units, order_target target, bool queue,
                    thaw_error *error) {
    order_pool *pool = pool_of(sim);
    sim_order order = {target, .next = END_OF_LIST};
    if (!ARRAY_RESERVE(&sim->memory, &pool->orders, (size_t)pool->orders.count + units.count)) {
        return fail_memory(error);
    }
    if (!party_create(sim, units, &order.party, error)) {
        return false;
    }
    for (uint32_t i = 0; i < units.count; i++) {
        sim_unit *unit = sim_find_unit(sim, units.items[i]);
        if (!queue) {
            drop_orders(sim, unit);
        }
        append_order(sim, unit, order);
    }
    return true;
}

static bool start(simulation *sim, thaw_error *error) {
    (void)error;
    pool_of(sim)->first_free = END_OF_LIST;
    return true;
}

static void step(simulation *sim) {
    for (uint32_t slot = 0; slot < sim->units.count; slot++) {
        sim_unit *unit = &sim->units.items[slot];
        if (unit_order_count(sim, unit) && movement_status(sim, unit) != JOURNEY_UNDER_WAY) {
            drop_first_order(sim, unit);
            begin_first_order(sim, unit);
        }
    }
}

static uint64_t hash(const simulation *sim, uint64_t so_far) {
    const order_pool *pool = pool_of(sim);
    return HASH_ARRAY(so_far + pool->first_free, pool->orders);
}

const sim_system order_system = {
    .world_size = sizeof(order_pool),
    .unit_size = sizeof(order_queue),
    .start = start,
    .remove_unit = drop_orders,
    .step = step,
    .hash = hash,
};
