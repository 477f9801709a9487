#include "sc2/sim/orders.h"

#include "base/limits.h"
#include "sc2/sim/movement.h"
#include "sc2/sim/units.h"

const char *sim_move_refusal(const simulation *sim, const sim_unit *unit, order_target target,
                             bool queue) {
    const nav_agent *agent = unit_agent(sim, unit);
    if (agent->plane == NAV_INERT) {
        return "cannot move";
    }
    if (agent->plane == NAV_GROUND && nav_in_wall(&sim->grid, agent->body, agent->position)) {
        return "stands on blocked ground";
    }
    if (target.kind == TARGET_UNIT && target.unit == unit->id) {
        return "is the target itself";
    }
    return queue && unit->order_count == LIMIT_QUEUED_ORDERS ? "has a full queue" : NULL;
}

static void drop_first_order(simulation *sim, sim_unit *unit) {
    const sim_order dropped = sim->orders.items[unit->first_order];
    sim->orders.items[unit->first_order] = (sim_order){.next = sim->free_orders};
    sim->free_orders = unit->first_order;
    unit->first_order = dropped.next;
    unit->order_count--;
    if (--sim->parties.items[dropped.party].members == 0) {
        sim->parties.items[dropped.party] = (sim_party){.next_free = sim->free_parties};
        sim->free_parties = dropped.party;
    }
}

static void drop_orders(simulation *sim, sim_unit *unit) {
    while (unit->order_count > 0) {
        drop_first_order(sim, unit);
    }
}

void sim_finish_order(simulation *sim, sim_unit *unit) {
    drop_first_order(sim, unit);
    sim_start_journey(sim, unit);
}

void sim_order_stop(simulation *sim, sim_unit *unit) {
    drop_orders(sim, unit);
    sim_start_journey(sim, unit);
}

/* This and append_order take from a pool that has room for one more. */
static uint32_t add_party(simulation *sim, sim_party party) {
    uint32_t index = sim->free_parties;
    if (index == END_OF_LIST) {
        index = sim->parties.count++;
    } else {
        sim->free_parties = sim->parties.items[index].next_free;
    }
    sim->parties.items[index] = party;
    return index;
}

static void append_order(simulation *sim, sim_unit *unit, sim_order order) {
    uint32_t index = sim->free_orders;
    if (index == END_OF_LIST) {
        index = sim->orders.count++;
    } else {
        sim->free_orders = sim->orders.items[index].next;
    }
    sim->orders.items[index] = order;
    if (unit->order_count++ == 0) {
        unit->first_order = index;
        sim_start_journey(sim, unit);
    } else {
        sim->orders.items[unit->last_order].next = index;
    }
    unit->last_order = index;
}

static bool prepare_route(simulation *sim, const nav_agent *agent, thaw_error *error) {
    return agent->plane != NAV_GROUND || nav_router_prepare(&sim->router, agent->body, error);
}

bool sim_order_move(simulation *sim, unit_ids units, order_target target, bool queue,
                    thaw_error *error) {
    if (!ARRAY_RESERVE(&sim->memory, &sim->orders, (size_t)sim->orders.count + units.count) ||
        !ARRAY_RESERVE(&sim->memory, &sim->parties, (size_t)sim->parties.count + 1)) {
        return fail_memory(error);
    }
    sim_party party = {.target = target, .serial = ++sim->last_serial, .members = units.count};
    for (uint32_t i = 0; i < units.count; i++) {
        const nav_agent *agent = unit_agent(sim, sim_find_unit(sim, units.items[i]));
        party.area = area_with(party.area, agent->radius);
        if (!prepare_route(sim, agent, error)) {
            return false;
        }
    }
    const sim_order order = {add_party(sim, party), END_OF_LIST};
    for (uint32_t i = 0; i < units.count; i++) {
        sim_unit *unit = sim_find_unit(sim, units.items[i]);
        if (!queue) {
            drop_orders(sim, unit);
        }
        append_order(sim, unit, order);
    }
    return true;
}

bool sim_prepare_routes(simulation *sim, thaw_error *error) {
    for (uint32_t i = 0; i < sim->units.count; i++) {
        if (sim->units.items[i].order_count > 0 &&
            !prepare_route(sim, &sim->crowd.agents.items[i], error)) {
            return false;
        }
    }
    return true;
}
