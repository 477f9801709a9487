#include "sc2/sim/meddling.h"

#include "sc2/sim/behaviors/state.h"
#include "sc2/sim/cargo.h"
#include "sc2/sim/orders/mind.h"
#include "sc2/sim/search.h"
#include "sc2/sim/spawn.h"

/* While it is hidden, its footprint is lifted and its eye shut. */
static void replace_agent(simulation *sim, sim_unit *unit, nav_agent agent) {
    const bool was_hidden = unit->state & UNIT_HIDDEN;
    sim_set_state(sim, unit, UNIT_HIDDEN, true);
    nav_crowd_set(&sim->crowd, unit_slot(sim, unit), agent);
    sim_set_state(sim, unit, UNIT_HIDDEN, was_hidden);
    if (!(unit->state & UNIT_DEAD)) {
        search_update(sim, unit);
    }
}

static void hand_over(simulation *sim, sim_unit *unit, uint32_t owner) {
    sim_order_stop(sim, unit);
    nav_agent agent = *unit_agent(sim, unit);
    agent.team = unit->owner = owner;
    replace_agent(sim, unit, agent);
    behavior_unit *part = behaviors_of(sim, unit);
    for (held_behavior *held = part->held; held < part->held + part->used; held++) {
        held->player = held->behavior && held->caster == unit->id ? owner : held->player;
    }
    behavior_fold(sim, unit);
}

void sim_set_owner(simulation *sim, sim_unit *unit, uint32_t owner) {
    if (unit->owner == owner) {
        return;
    }
    hand_over(sim, unit, owner);
    for (sim_unit *rider = cargo_first(sim, unit); rider; rider = cargo_next(sim, rider)) {
        hand_over(sim, rider, owner);
    }
}

void sim_teleport(simulation *sim, sim_unit *unit, fixed2 to) {
    errand_forget(sim, unit);
    movement_halt(sim, unit);
    nav_agent agent = *unit_agent(sim, unit);
    agent.position = nav_clamp(&sim->grid, to);
    const unit_type *type = unit_type_of(sim, unit);
    if (type_moves(type) && type->plane == PLANE_GROUND &&
        !nav_fits(&sim->grid, agent.body, agent.position) &&
        sim_find_free_ground(sim, unit->type, agent.position, INT32_MAX, &to)) {
        agent.position = to;
    }
    replace_agent(sim, unit, agent);
}
