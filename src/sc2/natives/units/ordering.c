/* Giving orders to units, and reading their queues. */
#include <stdio.h>

#include "sc2/natives/units/orders.h"
#include "sc2/sim/orders.h"
#include "sc2/sim/saturate.h"

typedef enum queue_mode {
    QUEUE_REPLACE,
    QUEUE_AT_END,
    QUEUE_IN_FRONT,
} queue_mode;

enum {
    LONGEST_COMMAND_NAME = 256
};

static order_target target_for(script_vm *vm, const script_order *order, const sim_unit *unit) {
    const fixed2 here = unit_position(sim_of(vm), unit);
    order_target target = order->target;
    if (order->group) {
        target = (order_target){TARGET_UNIT, .unit = nearest_in_group(vm, order->group, here)};
    } else if (order->form == ORDER_RELATIVE) {
        target.point =
            (fixed2){saturated_sum(here.x, target.point.x), saturated_sum(here.y, target.point.y)};
    }
    return sim_plain_target(sim_of(vm), target);
}

/* Unlike a player, a script may order a paused unit, which starts once it is let go. */
static bool would_take(script_vm *vm, sim_unit *unit, const script_order *order, bool queue,
                       sim_order *out) {
    simulation *sim = sim_of(vm);
    const order_target target = target_for(vm, order, unit);
    if (target.kind == TARGET_UNIT && !sim_find_unit(sim, target.unit)) {
        return false;
    }
    const char *ability = id_in(vm, order->command.ability);
    char name[LONGEST_COMMAND_NAME];
    snprintf(name, sizeof name, "%s,%d", ability ? ability : "", order->command.index);
    const uint32_t pause = unit->state & UNIT_PAUSED;
    unit->state &= ~pause;
    const char *refusal = sim_choose_order(sim, unit, ability ? name : NULL, target, queue, out);
    unit->state |= pause;
    return !refusal;
}

static bool switches_autocast(const script_order *order) {
    return order->form == ORDER_AUTOCAST_ON || order->form == ORDER_AUTOCAST_OFF;
}

static bool switch_autocast(script_vm *vm, unit_ids units, const script_order *order) {
    bool any = false;
    for (uint32_t i = 0; i < units.count; i++) {
        sim_unit *unit = sim_find_unit(sim_of(vm), units.items[i]);
        const ability_id ability =
            unit ? ability_of_unit(sim_of(vm), unit, id_in(vm, order->command.ability)) : 0;
        any |= ability &&
               ability_set_autocast(sim_of(vm), unit, ability, order->form == ORDER_AUTOCAST_ON);
    }
    return any;
}

/* Units and what each is to do. */
typedef struct takers {
    unit_id *units;
    sim_order *orders;
    uint32_t count;
} takers;

static bool give(simulation *sim, takers found, queue_mode mode, thaw_error *error) {
    const sim_order *first = found.orders;
    if (sim_order_is_for_one(first)) {
        const uint32_t best =
            sim_best_caster(sim, (unit_ids){found.units, found.count}, found.orders);
        found = (takers){found.units + best, found.orders + best, 1};
    }
    /* None of these has a place in a queue. */
    const command_action action = first->command.action;
    const bool is_stop = action == ACTION_STOP;
    const bool is_at_once =
        mode == QUEUE_IN_FRONT &&
        (action == ACTION_TRAIN || action == ACTION_RALLY || action == ACTION_CANCEL ||
         ability_is_transient(sim, first->command.ability));
    if (!sim_give_orders(sim, (unit_ids){found.units, found.count}, found.orders,
                         mode != QUEUE_REPLACE && !is_at_once, error)) {
        return false;
    }
    for (uint32_t i = 0; mode == QUEUE_IN_FRONT && !is_stop && !is_at_once && i < found.count;
         i++) {
        sim_hasten_last_order(sim, sim_find_unit(sim, found.units[i]));
    }
    return true;
}

/* True if any of them takes it. */
static script_value issue(script_vm *vm, unit_ids units, script_value value, script_value mode) {
    script_spend(vm, (size_t)units.count * STEPS_PER_UNIT_CHANGED);
    const script_order *order = script_object(vm, value, OBJECT_ORDER);
    if ((uint32_t)mode > QUEUE_IN_FRONT) {
        return script_fail(vm, "there is no way of queueing an order with the number %d", mode);
    }
    if (!order || switches_autocast(order)) {
        return order && switch_autocast(vm, units, order);
    }
    arena scratch = {0};
    takers found = {ARENA_NEW(&scratch, unit_id, units.count),
                    ARENA_NEW(&scratch, sim_order, units.count)};
    for (uint32_t i = 0; !scratch.failed && i < units.count; i++) {
        sim_unit *unit = sim_find_unit(sim_of(vm), units.items[i]);
        if (unit &&
            would_take(vm, unit, order, mode != QUEUE_REPLACE, &found.orders[found.count])) {
            found.units[found.count++] = unit->id;
        }
    }
    thaw_error error;
    if (scratch.failed ? !fail_memory(&error)
                       : found.count && !give(sim_of(vm), found, mode, &error)) {
        fail_as(vm, &error);
    }
    arena_free(&scratch);
    return found.count > 0;
}

static script_value issue_to_unit(script_vm *vm, const script_value *args) {
    return issue(vm, JUST(args[0]), args[1], args[2]);
}

static script_value issue_to_group(script_vm *vm, const script_value *args) {
    return issue(vm, unit_group_ids(vm, args[0]), args[1], args[2]);
}

static script_value is_valid(script_vm *vm, const script_value *args) {
    sim_unit *unit = living_unit(vm, args[0]);
    const script_order *order = script_object(vm, args[1], OBJECT_ORDER);
    if (!unit || !order) {
        return false;
    }
    if (switches_autocast(order)) {
        const ability_id ability =
            ability_of_unit(sim_of(vm), unit, id_in(vm, order->command.ability));
        return ability_status(sim_of(vm), unit, ability).can_autocast;
    }
    sim_order chosen;
    return would_take(vm, unit, order, false, &chosen);
}

/* What a unit with no order has taken up by itself counts as its one order, as in the game. */
static const sim_order *nth_order(const script_vm *vm, script_value value, uint32_t nth) {
    const sim_unit *unit = living_unit(vm, value);
    const sim_order *order = unit ? unit_order_at(sim_of(vm), unit, nth) : NULL;
    return order || !unit || nth > 0 ? order : unit_errand(sim_of(vm), unit);
}

static script_value get_order(script_vm *vm, const script_value *args) {
    const sim_order *order = nth_order(vm, args[0], (uint32_t)args[1]);
    if (!order) {
        return 0;
    }
    const span ability = span_of(ability_name(sim_of(vm), order->command.ability));
    const script_command command = {script_new_string(vm, ability), order_command_index(order)};
    order_target target = order->target;
    target.unit = target.kind == TARGET_UNIT ? target.unit : NO_UNIT;
    return new_order(vm, (script_order){command, target});
}

static script_value count_orders(script_vm *vm, const script_value *args) {
    const sim_unit *unit = living_unit(vm, args[0]);
    return unit && !unit_is_idle(sim_of(vm), unit)
               ? (script_value)MAX_OF(unit_order_count(sim_of(vm), unit), 1)
               : 0;
}

static script_value is_acquired(script_vm *vm, const script_value *args) {
    const sim_order *order = nth_order(vm, args[0], (uint32_t)args[1]);
    return order && order == unit_errand(sim_of(vm), living_unit(vm, args[0]));
}

static script_value has_ability(script_vm *vm, const script_value *args) {
    const sim_order *order;
    for (uint32_t i = 0; (order = nth_order(vm, args[0], i)); i++) {
        if (span_equal(script_string(vm, args[1]),
                       ability_name(sim_of(vm), order->command.ability))) {
            return true;
        }
    }
    return false;
}

static const script_native natives[] = {
    {"bool UnitIssueOrder(unit, order, int)", issue_to_unit},
    {"bool UnitGroupIssueOrder(unitgroup, order, int)", issue_to_group},
    {"bool UnitOrderIsValid(unit, order)", is_valid},
    {"order UnitOrder(unit, int)", get_order},
    {"int UnitOrderCount(unit)", count_orders},
    {"bool UnitOrderIsAcquired(unit, int)", is_acquired},
    {"bool UnitOrderHasAbil(unit, string)", has_ability},
};

const native_family ordering_natives = {NATIVES(natives)};
