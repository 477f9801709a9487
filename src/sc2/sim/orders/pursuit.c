/* Getting within range of a target, and then acting on it. */
#include "sc2/sim/cargo.h"
#include "sc2/sim/orders/mind.h"
#include "sc2/sim/vision.h"
#include "sc2/sim/weapons.h"

enum {
    /* A journey may end short, because the target stepped aside or a crowd is in the way. */
    MOST_JOURNEYS = 4,
    LEAST_RANGE = FIXED_ONE / 8, /* bodies keep each other about this far off */
    MOST_RANGE = 1024 * FIXED_ONE,
};

sim_unit *sim_find_known_unit(const simulation *sim, uint32_t player, unit_id id) {
    sim_unit *unit = sim_find_unit(sim, id);
    return unit && player_knows_unit(sim, player, unit) ? unit : NULL;
}

static sim_unit *target_of(const simulation *sim, const sim_order *order) {
    return order->target.kind == TARGET_UNIT ? sim_find_unit(sim, order->target.unit) : NULL;
}

/* False if it can no longer be done at any range. */
static bool find_range(simulation *sim, const sim_unit *unit, const sim_order *order,
                       const sim_unit *target, fixed *range) {
    switch (order->command.action) {
    case ACTION_ATTACK:
        return weapon_can_hit(sim, unit, target, range);
    case ACTION_LOAD: {
        const sim_unit *transport = order->boards ? target : unit;
        *range = MAX_OF(cargo_range(sim, transport), LEAST_RANGE);
        return !cargo_refusal(sim, transport, order->boards ? unit : target);
    }
    case ACTION_UNLOAD:
        *range = 0; /* from its rim, so it is over the point */
        return cargo_count(sim, unit) > 0;
    default:
        *range = MAX_OF(ability_range(sim, order->command.ability), LEAST_RANGE);
        return true;
    }
}

static bool can_walk(const simulation *sim, const sim_unit *unit) {
    ability_command move;
    return ability_for_action(sim, unit, ACTION_MOVE, &move) && !movement_refusal(sim, unit);
}

static fixed rims_of(const simulation *sim, const sim_unit *unit, const sim_unit *target) {
    return unit_agent(sim, unit)->radius + (target ? unit_agent(sim, target)->radius : 0);
}

static bool is_within(const simulation *sim, const sim_unit *unit, const sim_order *order,
                      fixed range) {
    const sim_unit *target = target_of(sim, order);
    const fixed2 centre = target ? unit_position(sim, target) : order->target.point;
    return fixed2_distance_squared(unit_position(sim, unit), centre) <=
           fixed_square(rims_of(sim, unit, target) + range);
}

bool sim_order_is_out_of_reach(const simulation *sim, const sim_unit *unit, const sim_order *cast) {
    const fixed range = CLAMP(ability_range(sim, cast->command.ability), LEAST_RANGE, MOST_RANGE);
    return !can_walk(sim, unit) && !is_within(sim, unit, cast, range);
}

static pursuit close_in(simulation *sim, sim_unit *unit, const journey_goal *goal) {
    unit_mind *mind = mind_of(sim, unit);
    if (mind->journeys > 0 && movement_status(sim, unit) == JOURNEY_UNDER_WAY) {
        return PURSUIT_CLOSING;
    }
    const bool rests = mind->journeys >= MOST_JOURNEYS && sim->tick % TICKS_PER_SECOND != 0;
    if (rests || !can_walk(sim, unit)) {
        movement_halt(sim, unit);
        return PURSUIT_OUT_OF_REACH;
    }
    mind->journeys++;
    movement_go(sim, unit, goal);
    return PURSUIT_CLOSING;
}

pursuit pursuit_approach(simulation *sim, sim_unit *unit, const sim_order *order, bool may_move) {
    const sim_unit *target = target_of(sim, order);
    fixed range;
    if ((order->target.kind == TARGET_UNIT &&
         !sim_find_known_unit(sim, unit->owner, order->target.unit)) ||
        !find_range(sim, unit, order, target, &range)) {
        return PURSUIT_OVER;
    }
    range = CLAMP(range, 1, MOST_RANGE);
    const bool swings = order->command.action == ACTION_ATTACK &&
                        weapon_target(sim, unit) == order->target.unit &&
                        weapon_is_swinging(sim, unit);
    if (order->target.kind == TARGET_NONE || swings || is_within(sim, unit, order, range)) {
        mind_of(sim, unit)->journeys = 0;
        if (movement_status(sim, unit) != JOURNEY_NONE) {
            movement_halt(sim, unit);
        }
        movement_stand_firm(sim, unit, true);
        return PURSUIT_IN_RANGE;
    }
    const journey_goal goal = {order->target, target ? range : rims_of(sim, unit, NULL) + range,
                               NO_PARTY};
    return may_move ? close_in(sim, unit, &goal) : PURSUIT_OUT_OF_REACH;
}

static void load(simulation *sim, sim_unit *unit, const sim_order *order) {
    sim_unit *target = target_of(sim, order);
    sim_unit *transport = order->boards ? target : unit, *passenger = order->boards ? unit : target;
    sim_order_stop(sim, passenger);
    cargo_load(sim, transport, passenger);
}

pursuit pursuit_step(simulation *sim, sim_unit *unit, const sim_order *order, bool may_move) {
    const pursuit progress = pursuit_approach(sim, unit, order, may_move);
    const command_action action = order->command.action;
    if (action == ACTION_ATTACK) {
        if (progress != PURSUIT_OVER && weapon_target(sim, unit) != order->target.unit) {
            weapon_engage(sim, unit, order->target.unit);
        }
        return progress;
    }
    if (action == ACTION_UNLOAD && progress != PURSUIT_CLOSING) { /* as near as it can get */
        return progress == PURSUIT_OVER || cargo_unload(sim, unit) ? PURSUIT_OVER
                                                                   : PURSUIT_IN_RANGE;
    }
    if (progress != PURSUIT_IN_RANGE) {
        return progress;
    }
    if (action == ACTION_LOAD) {
        load(sim, unit, order);
        return PURSUIT_OVER;
    }
    return ability_cast(sim, unit, order->command.ability, order->target) ? PURSUIT_OVER : progress;
}

void pursuit_end(simulation *sim, sim_unit *unit) {
    mind_of(sim, unit)->journeys = 0;
    weapon_engage(sim, unit, NO_UNIT);
    movement_stand_firm(sim, unit, false);
}
