/* Transports and their passengers. */
#include "sc2/sim/cargo.h"

#include "sc2/natives/units/common.h"

enum {
    CARGO_COUNT,
    CARGO_SPACE,
    CARGO_SPACE_USED,
    CARGO_SPACE_FREE,
    CARGO_OWN_SIZE,
    CARGO_MOST_SIZE,
    CARGO_POSITION,
};

typedef struct cargo_records {
    script_value last_created, last_group;
} cargo_records;

static cargo_records *records_of(const script_vm *vm) {
    return family_state(vm, FAMILY_CARGO);
}

/* It makes as many as fit. */
static script_value create(script_vm *vm, const script_value *args) {
    cargo_records *records = records_of(vm);
    *records = (cargo_records){.last_group = new_unit_group(vm, (unit_ids){0})};
    uint32_t type;
    if (!living_unit(vm, args[0]) || !find_type_to_create(vm, args[1], &type)) {
        return 0;
    }
    for (int32_t i = 0; i < args[2] && make_room_for_effects(vm); i++) {
        sim_unit *transport = living_unit(vm, args[0]);
        const sim_unit *made = transport ? cargo_create(sim_of(vm), transport, type) : NULL;
        if (!made || !unit_group_append(vm, records->last_group, made->id)) {
            break;
        }
        records->last_created = (script_value)made->id;
    }
    return 0;
}

static script_value last_created(script_vm *vm, const script_value *args) {
    (void)args;
    return records_of(vm)->last_created;
}

static script_value last_created_group(script_vm *vm, const script_value *args) {
    (void)args;
    return new_unit_group(vm, unit_group_ids(vm, records_of(vm)->last_group));
}

static script_value passengers(script_vm *vm, const script_value *args) {
    const sim_unit *transport = living_unit(vm, args[0]);
    const script_value group = new_unit_group(vm, (unit_ids){0});
    const sim_unit *unit = transport ? cargo_first(sim_of(vm), transport) : NULL;
    while (unit && unit_group_append(vm, group, unit->id)) {
        unit = cargo_next(sim_of(vm), unit);
    }
    return group;
}

static script_value passenger_at(script_vm *vm, const script_value *args) {
    const unit_ids units = unit_group_ids(vm, passengers(vm, args));
    return (uint32_t)args[1] - 1 < units.count ? (script_value)units.items[args[1] - 1] : 0;
}

static script_value transport_of(script_vm *vm, const script_value *args) {
    const sim_unit *unit = living_unit(vm, args[0]);
    return unit ? (script_value)cargo_carrier(sim_of(vm), unit) : 0;
}

/* From 1; 0 for a unit that is not carried. */
static int32_t seat_of(const simulation *sim, const sim_unit *unit) {
    const sim_unit *transport = sim_find_unit(sim, cargo_carrier(sim, unit));
    int32_t seat = transport ? (int32_t)cargo_count(sim, transport) : 0;
    while (seat && (unit = cargo_next(sim, unit))) {
        seat--;
    }
    return seat;
}

static script_value cargo_value(script_vm *vm, const script_value *args) {
    const simulation *sim = sim_of(vm);
    const sim_unit *unit = living_unit(vm, args[0]);
    if (!unit) {
        return 0;
    }
    const cargo_figures figures = cargo_figures_of(sim, unit);
    const int32_t values[] = {
        [CARGO_COUNT] = (int32_t)cargo_count(sim, unit),
        [CARGO_SPACE] = figures.space,
        [CARGO_SPACE_USED] = figures.used,
        [CARGO_SPACE_FREE] = figures.space - figures.used,
        [CARGO_OWN_SIZE] = figures.size,
        [CARGO_MOST_SIZE] = figures.most_size,
        [CARGO_POSITION] = seat_of(sim, unit),
    };
    return (uint32_t)args[1] < COUNT_OF(values)
               ? values[args[1]]
               : script_fail(vm, "there is no cargo value %d", args[1]);
}

static const script_native natives[] = {
    {"void UnitCargoCreate(unit, string, int)", create},
    {"unit UnitCargoLastCreated()", last_created},
    {"unitgroup UnitCargoLastCreatedGroup()", last_created_group},
    {"unitgroup UnitCargoGroup(unit)", passengers},
    {"unit UnitCargo(unit, int)", passenger_at},
    {"unit UnitTransport(unit)", transport_of},
    {"int UnitCargoValue(unit, int)", cargo_value},
};

const native_family cargo_natives = {NATIVES(natives), sizeof(cargo_records)};
