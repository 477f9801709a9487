/* What each player has selected. The server keeps it, and drops what the player cannot select. */
#include "sc2/natives/units/common.h"

/* A new group; null if the thread has failed. */
static script_value selected_by(script_vm *vm, script_value player) {
    const mission_server *server = &mission_of(vm)->server;
    return need_player(vm, player)
               ? new_unit_group(vm, server->selection(server->context, (player_id)player))
               : 0;
}

static void select_units(script_vm *vm, script_value player, unit_ids units) {
    const mission_server *server = &mission_of(vm)->server;
    server->select(server->context, (player_id)player, units);
}

static void change_selection(script_vm *vm, script_value player, unit_ids units, bool selects) {
    const script_value group = selected_by(vm, player);
    if (!group) {
        return;
    }
    if (selects) {
        unit_group_add(vm, group, units);
    } else {
        unit_group_drop(vm, group, units);
    }
    select_units(vm, player, unit_group_ids(vm, group));
}

static script_value select_unit(script_vm *vm, const script_value *args) {
    change_selection(vm, args[1], JUST(args[0]), args[2]);
    return 0;
}

static script_value select_group(script_vm *vm, const script_value *args) {
    change_selection(vm, args[1], unit_group_ids(vm, args[0]), args[2]);
    return 0;
}

static script_value clear(script_vm *vm, const script_value *args) {
    if (need_player(vm, args[0])) {
        select_units(vm, args[0], (unit_ids){0});
    }
    return 0;
}

static script_value selected(script_vm *vm, const script_value *args) {
    return selected_by(vm, args[0]);
}

static script_value is_selected(script_vm *vm, const script_value *args) {
    return has_unit(unit_group_ids(vm, selected_by(vm, args[1])), (unit_id)args[0]);
}

static const script_native natives[] = {
    {"void UnitSelect(unit, int, bool)", select_unit},
    {"void UnitGroupSelect(unitgroup, int, bool)", select_group},
    {"void UnitClearSelection(int)", clear},
    {"unitgroup UnitGroupSelected(int)", selected},
    {"bool UnitIsSelected(unit, int)", is_selected},
};

const native_family selection_natives = {NATIVES(natives)};
