/* The queues are linked lists in one pool. */
#include "sc2/sim/orders/mind.h"

uint32_t unit_order_count(const simulation *sim, const sim_unit *unit) {
    return mind_of(sim, unit)->count;
}

const sim_order *unit_first_order(const simulation *sim, const sim_unit *unit) {
    const unit_mind *mind = mind_of(sim, unit);
    return mind->count ? &order_at(sim, mind->first)->order : NULL;
}

static void note_first(const simulation *sim, unit_mind *mind) {
    const sim_order first = mind->count ? order_at(sim, mind->first)->order : (sim_order){0};
    mind->action = (uint16_t)first.command.action;
    mind->target_kind = (uint16_t)first.target.kind;
}

void queue_append(simulation *sim, unit_mind *mind, sim_order order, uint32_t party) {
    order_pool *pool = order_pool_of(sim);
    uint32_t index = pool->first_free;
    if (index == END_OF_LIST) {
        index = pool->orders.count++;
    } else {
        pool->first_free = order_at(sim, index)->next;
    }
    *order_at(sim, index) = (queued_order){order, .party = party, .next = END_OF_LIST};
    *(mind->count++ ? &order_at(sim, mind->last)->next : &mind->first) = index;
    mind->last = index;
    note_first(sim, mind);
}

void queue_drop_first(simulation *sim, unit_mind *mind) {
    order_pool *pool = order_pool_of(sim);
    const queued_order dropped = *order_at(sim, mind->first);
    *order_at(sim, mind->first) = (queued_order){.next = pool->first_free};
    pool->first_free = mind->first;
    mind->first = dropped.next;
    mind->count--;
    note_first(sim, mind);
    party_release(sim, dropped.party);
}

static uint32_t index_at(const simulation *sim, const unit_mind *mind, uint32_t nth) {
    uint32_t index = mind->first;
    while (nth--) {
        index = order_at(sim, index)->next;
    }
    return index;
}

void queue_rotate(simulation *sim, unit_mind *mind) {
    const uint32_t before_last = index_at(sim, mind, mind->count - 2);
    order_at(sim, mind->last)->next = mind->first;
    order_at(sim, before_last)->next = END_OF_LIST;
    mind->first = mind->last;
    mind->last = before_last;
    note_first(sim, mind);
}

const sim_order *unit_order_at(const simulation *sim, const sim_unit *unit, uint32_t nth) {
    const unit_mind *mind = mind_of(sim, unit);
    return nth < mind->count ? &order_at(sim, index_at(sim, mind, nth))->order : NULL;
}

const sim_order *unit_errand(const simulation *sim, const sim_unit *unit) {
    const sim_order *errand = &mind_of(sim, unit)->errand;
    return errand->command.ability ? errand : NULL;
}
