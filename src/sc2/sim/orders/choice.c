/* Which order a named command or a right click means for a unit. */
#include "sc2/sim/alliances.h"
#include "sc2/sim/cargo.h"
#include "sc2/sim/economy.h"
#include "sc2/sim/orders.h"
#include "sc2/sim/units.h"
#include "sc2/sim/weapons.h"

order_target sim_plain_target(const simulation *sim, order_target target) {
    switch (target.kind) {
    case TARGET_UNIT:
        return (order_target){TARGET_UNIT, .unit = target.unit};
    case TARGET_POINT:
        return (order_target){TARGET_POINT, nav_clamp(&sim->grid, target.point)};
    default:
        return (order_target){TARGET_NONE};
    }
}

/* A spell or morph that can be cast with no target is an instant one. */
static bool ignores_target(simulation *sim, const sim_unit *unit, ability_command command) {
    return command.action == ACTION_STOP || command.action == ACTION_HOLD ||
           command.action == ACTION_CANCEL || command.action == ACTION_TRAIN ||
           ((command.action == ACTION_CAST || command.action == ACTION_MORPH) &&
            !ability_refusal(sim, unit, command, (order_target){TARGET_NONE}));
}

/* The functions that choose an order return why there is none, in words that follow "unit 7". */
static const char *choose_by_name(simulation *sim, const sim_unit *unit, const char *ability,
                                  sim_order *order) {
    const char *refusal = ability_find(sim, unit, ability, &order->command);
    refusal = refusal ? refusal : ability_refusal(sim, unit, order->command, order->target);
    if (!refusal && ignores_target(sim, unit, order->command)) {
        order->target = (order_target){TARGET_NONE};
    }
    return refusal;
}

static bool would_attack(simulation *sim, const sim_unit *unit, const sim_unit *target) {
    fixed range;
    return player_relation(sim, unit->owner, target->owner) == RELATION_ENEMY &&
           weapon_can_hit(sim, unit, target, &range);
}

static bool would_board(simulation *sim, const sim_unit *unit, const sim_unit *transport) {
    ability_command load;
    return !(transport->state & UNIT_INACTIVE) &&
           ability_for_action(sim, transport, ACTION_LOAD, &load) &&
           !cargo_refusal(sim, transport, unit);
}

static const char *choose_for_right_click(simulation *sim, const sim_unit *unit, sim_order *order) {
    const sim_unit *target =
        order->target.kind == TARGET_UNIT ? sim_find_unit(sim, order->target.unit) : NULL;
    if (target && would_attack(sim, unit, target) &&
        ability_for_action(sim, unit, ACTION_ATTACK, &order->command)) {
        return ability_refusal(sim, unit, order->command, order->target);
    }
    if (economy_right_click(sim, unit, order)) {
        return NULL;
    }
    if (!ability_for_action(sim, unit, ACTION_MOVE, &order->command)) {
        return "cannot move";
    }
    const char *refusal = ability_refusal(sim, unit, order->command, order->target);
    if (!refusal && target && would_board(sim, unit, target)) {
        order->command.action = ACTION_LOAD;
        order->boards = true;
    }
    return refusal;
}

const char *sim_choose_order(simulation *sim, const sim_unit *unit, const char *ability,
                             order_target target, bool queue, sim_order *out) {
    *out = (sim_order){.target = target};
    const char *refusal =
        ability ? choose_by_name(sim, unit, ability, out) : choose_for_right_click(sim, unit, out);
    return refusal ? refusal : sim_order_refusal(sim, unit, out, queue);
}

bool sim_order_is_for_one(const sim_order *order) {
    const command_action action = order->command.action;
    return action == ACTION_BUILD || action == ACTION_TRAIN ||
           (action == ACTION_CAST && order->target.kind != TARGET_NONE);
}

/* Lower is better. */
static int64_t caster_score(const simulation *sim, const sim_unit *unit, const sim_order *order) {
    if (order->command.action == ACTION_TRAIN) {
        return production_count(sim, unit);
    }
    const sim_unit *target =
        order->target.kind == TARGET_UNIT ? sim_find_unit(sim, order->target.unit) : NULL;
    const int64_t distance = fixed2_distance_squared(
        unit_position(sim, unit), target ? unit_position(sim, target) : order->target.point);
    const sim_order *present = unit_first_order(sim, unit);
    const bool is_busy = present && present->command.ability == order->command.ability;
    const int64_t rank = sim_order_is_out_of_reach(sim, unit, order) ? 2 : is_busy;
    return rank * (INT64_C(1) << 60) + distance;
}

uint32_t sim_best_caster(const simulation *sim, unit_ids units, const sim_order *orders) {
    int64_t least = INT64_MAX;
    uint32_t best = 0;
    for (uint32_t i = 0; i < units.count; i++) {
        const int64_t score = caster_score(sim, sim_find_unit(sim, units.items[i]), &orders[i]);
        if (score < least) {
            least = score;
            best = i;
        }
    }
    return best;
}
