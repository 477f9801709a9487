/* Ability commands and orders, as values. */
#include "sc2/natives/units/orders.h"

static script_command command_in(const script_vm *vm, script_value value) {
    const script_command *command = script_object(vm, value, OBJECT_ABILITY_COMMAND);
    return command ? *command : (script_command){0};
}

static script_value new_command(script_vm *vm, const script_value *args) {
    const script_value made = script_new_object(vm, OBJECT_ABILITY_COMMAND, sizeof(script_command));
    if (made) {
        *(script_command *)script_object(vm, made, OBJECT_ABILITY_COMMAND) =
            (script_command){args[0], args[1]};
    }
    return made;
}

static script_value command_ability(script_vm *vm, const script_value *args) {
    return command_in(vm, args[0]).ability;
}

static script_value command_index(script_vm *vm, const script_value *args) {
    return command_in(vm, args[0]).index;
}

static script_value commands_equal(script_vm *vm, const script_value *args) {
    const script_command one = command_in(vm, args[0]), other = command_in(vm, args[1]);
    return one.index == other.index &&
           span_equal(script_string(vm, one.ability), script_string(vm, other.ability).data);
}

script_value new_order(script_vm *vm, script_order order) {
    const script_value made = script_new_object(vm, OBJECT_ORDER, sizeof order);
    if (made) {
        *(script_order *)script_object(vm, made, OBJECT_ORDER) = order;
    }
    return made;
}

/* A null point or unit is no target. */
static order_target target_in(const script_vm *vm, target_kind kind, script_value value) {
    const script_point *point =
        kind == TARGET_POINT ? script_object(vm, value, OBJECT_POINT) : NULL;
    return point   ? (order_target){TARGET_POINT, point->at}
           : value ? (order_target){TARGET_UNIT, .unit = (unit_id)value}
                   : (order_target){TARGET_NONE};
}

static script_value untargeted(script_vm *vm, const script_value *args) {
    return new_order(vm, (script_order){command_in(vm, args[0])});
}

static script_value at_point(script_vm *vm, const script_value *args) {
    return new_order(vm,
                     (script_order){command_in(vm, args[0]), target_in(vm, TARGET_POINT, args[1]),
                                    .form = native_detail(vm)});
}

static script_value at_unit(script_vm *vm, const script_value *args) {
    return new_order(vm,
                     (script_order){command_in(vm, args[0]), target_in(vm, TARGET_UNIT, args[1])});
}

static script_value at_group(script_vm *vm, const script_value *args) {
    return new_order(vm, (script_order){command_in(vm, args[0]), .group = args[1]});
}

static script_value to_autocast(script_vm *vm, const script_value *args) {
    return new_order(vm, (script_order){command_in(vm, args[0]),
                                        .form = args[1] ? ORDER_AUTOCAST_ON : ORDER_AUTOCAST_OFF});
}

static script_order order_in(const script_vm *vm, script_value value) {
    const script_order *order = script_object(vm, value, OBJECT_ORDER);
    return order ? *order : (script_order){0};
}

static script_value get_command(script_vm *vm, const script_value *args) {
    const script_command command = order_in(vm, args[0]).command;
    return command.ability ? new_command(vm, (script_value[]){command.ability, command.index}) : 0;
}

static script_value set_command(script_vm *vm, const script_value *args) {
    script_order *order = script_object(vm, args[0], OBJECT_ORDER);
    if (order) {
        order->command = command_in(vm, args[1]);
    }
    return 0;
}

static script_value get_target_type(script_vm *vm, const script_value *args) {
    return (script_value)order_in(vm, args[0]).target.kind; /* the numbers are the script's too */
}

static script_value get_target_unit(script_vm *vm, const script_value *args) {
    return (script_value)order_in(vm, args[0]).target.unit;
}

static script_value get_target_point(script_vm *vm, const script_value *args) {
    const order_target target = order_in(vm, args[0]).target;
    return target.kind == TARGET_POINT ? new_point(vm, target.point) : 0;
}

static script_value get_target_position(script_vm *vm, const script_value *args) {
    const sim_unit *unit = script_unit(vm, get_target_unit(vm, args));
    return unit ? new_point(vm, place_of_unit(sim_of(vm), unit)) : get_target_point(vm, args);
}

static script_value set_target(script_vm *vm, const script_value *args) {
    script_order *order = script_object(vm, args[0], OBJECT_ORDER);
    if (order) {
        *order = (script_order){order->command, target_in(vm, native_detail(vm), args[1])};
    }
    return 0;
}

static const script_native natives[] = {
    {"abilcmd AbilityCommand(string, int)", new_command},
    {"string AbilityCommandGetAbility(abilcmd)", command_ability},
    {"int AbilityCommandGetCommand(abilcmd)", command_index},
    {"bool ==(abilcmd, abilcmd)", commands_equal},
    {"order Order(abilcmd)", untargeted},
    {"order OrderTargetingPoint(abilcmd, point)", at_point, ORDER_PLAIN},
    {"order OrderTargetingRelativePoint(abilcmd, point)", at_point, ORDER_RELATIVE},
    {"order OrderTargetingUnit(abilcmd, unit)", at_unit},
    {"order OrderTargetingUnitGroup(abilcmd, unitgroup)", at_group},
    {"order OrderSetAutoCast(abilcmd, bool)", to_autocast},
    {"abilcmd OrderGetAbilityCommand(order)", get_command},
    {"void OrderSetAbilityCommand(order, abilcmd)", set_command},
    {"int OrderGetTargetType(order)", get_target_type},
    {"unit OrderGetTargetUnit(order)", get_target_unit},
    {"point OrderGetTargetPoint(order)", get_target_point},
    {"point OrderGetTargetPosition(order)", get_target_position},
    {"void OrderSetTargetPoint(order, point)", set_target, TARGET_POINT},
    {"void OrderSetTargetUnit(order, unit)", set_target, TARGET_UNIT},
};

const native_family order_natives = {NATIVES(natives)};
