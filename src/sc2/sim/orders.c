#include "sc2/sim/orders.h"

#include "sc2/sim/movement.h"
#include "sc2/sim/units.h"

enum {
    LIMIT_QUEUED_ORDERS = 256,
    PACKING_PERCENT = 55, /* of the ground that a loose crowd's discs cover */
};

const char *sim_move_refusal(const simulation *sim, const sim_unit *unit, order_target target,
                             bool queue) {
    const nav_agent *agent = unit_agent(sim, unit);
    if (agent->plane == NAV_INERT) {
        return "cannot move";
    }
    if (agent->plane == NAV_GROUND && !nav_fits(&sim->grid, agent->body, agent->position)) {
        return "stands on blocked ground";
    }
    if (target.kind == TARGET_UNIT && target.unit == unit->id) {
        return "is the target itself";
    }
    return queue && unit->order_count == LIMIT_QUEUED_ORDERS ? "has a full queue" : NULL;
}

const sim_order *sim_current_order(const simulation *sim, const sim_unit *unit) {
    return unit->first_order == NO_ORDER ? NULL : &sim->orders.items[unit->first_order];
}

static void drop_first_order(simulation *sim, sim_unit *unit) {
    const uint32_t dropped = unit->first_order;
    unit->first_order = sim->orders.items[dropped].next;
    unit->order_count--;
    sim->orders.items[dropped] = (sim_order){.next = sim->free_orders};
    sim->free_orders = dropped;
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

/* The pool has room for one more. */
static void append_order(simulation *sim, sim_unit *unit, sim_order order) {
    uint32_t index = sim->free_orders;
    if (index == NO_ORDER) {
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
    if (!ARRAY_RESERVE(&sim->memory, &sim->orders, (size_t)sim->orders.count + units.count)) {
        return fail_memory(error);
    }
    uint64_t squared_radii = 0;
    for (uint32_t i = 0; i < units.count; i++) {
        const nav_agent *agent = unit_agent(sim, sim_find_unit(sim, units.items[i]));
        squared_radii += fixed_square(agent->radius);
        if (!prepare_route(sim, agent, error)) {
            return false;
        }
    }
    const sim_order order = {.target = target,
                             .party = ++sim->parties,
                             .spread = (fixed)integer_sqrt(squared_radii * 100 / PACKING_PERCENT),
                             .next = NO_ORDER};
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
