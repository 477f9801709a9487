/* Making and ending units, and their owner, place and facing. */
#include <stdlib.h>

#include "sc2/map/map.h"
#include "sc2/natives/units/common.h"
#include "sc2/protocol/snapshot.h"
#include "sc2/sim/cargo.h"
#include "sc2/sim/meddling.h"
#include "sc2/sim/movement.h"
#include "sc2/sim/orders.h"
#include "sc2/sim/overrides.h"
#include "sc2/sim/spawn.h"

enum {
    CREATE_UNFINISHED = 1 << 0,
    CREATE_IGNORING_PLACEMENT = 1 << 1,
};

typedef struct slow_turn {
    unit_id unit;
    fixed facing;
    uint32_t ticks_left;
} slow_turn;

typedef struct unit_records {
    script_value last_created, last_group;
    script_value turns; /* a list of slow_turn */
} unit_records;

static unit_records *records_of(const script_vm *vm) {
    return family_state(vm, FAMILY_UNITS);
}

sim_unit *script_unit(const script_vm *vm, script_value unit) {
    return sim_recall_unit(sim_of(vm), (unit_id)unit);
}

bool make_room_for_effects(script_vm *vm) {
    script_spend(vm, STEPS_PER_UNIT_CHANGED);
    thaw_error error;
    return sim_prepare(sim_of(vm), &error) || fail_as(vm, &error);
}

static void spawn_last_group(script_vm *vm, const unit_desc *desc, uint32_t count, bool exactly,
                             fixed facing) {
    script_spend(vm, (size_t)MIN_OF(count, LIMIT_UNITS) * STEPS_PER_UNIT_CHANGED);
    unit_id *made = calloc(MIN_OF(count, LIMIT_UNITS), sizeof *made);
    const uint64_t tried = sim_of(vm)->spots_tried;
    thaw_error error;
    if (made ? sim_spawn_all(sim_of(vm), desc, count, exactly, made, &error)
             : fail_memory(&error)) {
        for (uint32_t i = 0; i < count; i++) {
            sim_find_unit(sim_of(vm), made[i])->facing = angle_wrap(facing);
        }
        records_of(vm)->last_created = (script_value)made[count - 1];
        records_of(vm)->last_group = new_unit_group(vm, (unit_ids){made, count});
    } else {
        fail_as(vm, &error);
    }
    script_spend(vm, (sim_of(vm)->spots_tried - tried) * STEPS_PER_SPOT);
    free(made);
}

static script_value create(script_vm *vm, const script_value *args) {
    const int32_t count = args[0], style = args[2];
    unit_records *records = records_of(vm);
    records->last_created = NO_UNIT;
    records->last_group = new_unit_group(vm, (unit_ids){0});
    const script_point *point = need_player(vm, args[3]) ? need_point(vm, args[4]) : NULL;
    unit_desc desc = {.owner = (uint32_t)args[3], .object = NOT_PLACED};
    if (point && count > 0 && find_type_to_create(vm, args[1], &desc.type)) {
        if (style & CREATE_UNFINISHED) {
            mission_warn(vm, "not-implemented",
                         "c_unitCreateConstruct is not implemented, so the unit is made finished");
        }
        desc.position = point->at;
        spawn_last_group(vm, &desc, (uint32_t)count, style & CREATE_IGNORING_PLACEMENT, args[5]);
    }
    return records->last_group;
}

static script_value last_created(script_vm *vm, const script_value *args) {
    (void)args;
    return records_of(vm)->last_created;
}

static script_value last_created_group(script_vm *vm, const script_value *args) {
    (void)args;
    return records_of(vm)->last_group ? records_of(vm)->last_group
                                      : new_unit_group(vm, (unit_ids){0});
}

static script_value from_id(script_vm *vm, const script_value *args) {
    const simulation *sim = sim_of(vm);
    thaw_error error;
    const map_objects *objects = map_load_objects(sim->map, NULL, &error);
    if (!objects) {
        return fail_as(vm, &error);
    }
    const map_object *placed = objects_find(&objects->units, (uint32_t)args[0]);
    if (!placed) {
        return 0;
    }
    /* Placed units took the first slots, in order, though some may have been left out. */
    const uint32_t index = (uint32_t)(placed - objects->units.items);
    for (uint32_t slot = MIN_OF(index + 1, sim->units.count); slot-- > 0;) {
        const sim_unit *unit = &sim->units.items[slot];
        script_spend(vm, STEPS_PER_UNIT_SEEN / 4);
        if (unit->object != NOT_PLACED && unit->object <= index) {
            return unit->object < index || unit->state & UNIT_GONE ? 0 : (script_value)unit->id;
        }
    }
    return 0;
}

typedef enum fate {
    FATE_KILL,
    FATE_REMOVE,
    FATE_REVIVE
} fate;

/* The systems hear of it at once, so that the next call finds the ground free. */
static script_value seal_fate(script_vm *vm, const script_value *args) {
    static void (*const deeds[])(simulation *, sim_unit *) = {sim_kill, sim_discard, sim_revive};
    if (script_unit(vm, args[0]) && make_room_for_effects(vm)) {
        sim_remove_dead(sim_of(vm));
        sim_unit *unit = script_unit(vm, args[0]);
        if (unit) {
            deeds[native_detail(vm)](sim_of(vm), unit);
        }
        sim_remove_dead(sim_of(vm));
    }
    return 0;
}

static script_value lacks_state(script_vm *vm, const script_value *args) {
    const sim_unit *unit = script_unit(vm, args[0]);
    return unit && !(unit->state & (uint32_t)native_detail(vm));
}

static script_value get_tag(script_vm *vm, const script_value *args) {
    (void)vm;
    return args[0];
}

static script_value get_type(script_vm *vm, const script_value *args) {
    const sim_unit *unit = script_unit(vm, args[0]);
    return unit ? script_new_string(vm, span_of(unit_type_of(sim_of(vm), unit)->id)) : 0;
}

static script_value get_name(script_vm *vm, const script_value *args) {
    const sim_unit *unit = script_unit(vm, args[0]);
    return unit ? script_new_string(vm, span_of(unit_type_of(sim_of(vm), unit)->name)) : 0;
}

static script_value get_owner(script_vm *vm, const script_value *args) {
    const sim_unit *unit = script_unit(vm, args[0]);
    return unit ? (script_value)unit->owner : NEUTRAL_PLAYER;
}

/* A passenger stays its transport's. */
static script_value set_owner(script_vm *vm, const script_value *args) {
    sim_unit *unit = living_unit(vm, args[0]);
    if (unit && need_player(vm, args[1]) && !(unit->state & UNIT_CARRIED)) {
        sim_set_owner(sim_of(vm), unit, (uint32_t)args[1]);
    }
    return 0;
}

static script_value get_position(script_vm *vm, const script_value *args) {
    const sim_unit *unit = script_unit(vm, args[0]);
    const script_value made = unit ? new_point(vm, place_of_unit(sim_of(vm), unit)) : 0;
    script_point *point = script_object(vm, made, OBJECT_POINT);
    if (point) {
        point->facing = unit->facing;
        point->height = unit_height(sim_of(vm), unit);
    }
    return made;
}

static script_value set_position(script_vm *vm, const script_value *args) {
    sim_unit *unit = script_unit(vm, args[0]);
    const script_point *point = unit ? need_point(vm, args[1]) : NULL;
    if (point && !(unit->state & UNIT_GONE)) {
        sim_teleport(sim_of(vm), unit, point->at);
    }
    return 0;
}

static script_value get_facing(script_vm *vm, const script_value *args) {
    const sim_unit *unit = script_unit(vm, args[0]);
    return unit ? angle_between(0, unit->facing) : 0;
}

static slow_turn *find_turn(script_vm *vm, unit_id unit) {
    const script_value list = records_of(vm)->turns;
    slow_turn *turns = script_object(vm, list, OBJECT_RECORDS);
    script_spend(vm, SCRIPT_LIST_COUNT(vm, list, slow_turn) * 2);
    for (size_t i = 0; i < SCRIPT_LIST_COUNT(vm, list, slow_turn); i++) {
        if (turns[i].unit == unit) {
            return &turns[i];
        }
    }
    return NULL;
}

static script_value set_facing(script_vm *vm, const script_value *args) {
    sim_unit *unit = living_unit(vm, args[0]);
    if (!unit) {
        return 0;
    }
    const slow_turn wanted = {unit->id, angle_wrap(args[1]), ticks_in(args[2])};
    slow_turn *turn = find_turn(vm, unit->id);
    if (!wanted.ticks_left) {
        unit->facing = wanted.facing;
    } else if (!turn) {
        turn = script_append(vm, &records_of(vm)->turns, OBJECT_RECORDS, sizeof *turn);
    }
    if (turn) {
        *turn = wanted;
    }
    return 0;
}

/* A unit that sets off gives up its turn. */
static void step_turns(script_vm *vm) {
    unit_records *records = records_of(vm);
    if (!records->turns) {
        return;
    }
    slow_turn *turns = script_object(vm, records->turns, OBJECT_RECORDS);
    size_t kept = 0;
    for (size_t i = 0; i < SCRIPT_LIST_COUNT(vm, records->turns, slow_turn); i++) {
        slow_turn turn = turns[i];
        sim_unit *unit = sim_find_unit(sim_of(vm), turn.unit);
        if (unit && turn.ticks_left && movement_status(sim_of(vm), unit) != JOURNEY_UNDER_WAY) {
            const fixed left = angle_between(unit->facing, turn.facing);
            unit->facing = angle_wrap(unit->facing + left / (int32_t)turn.ticks_left--);
            turns[kept++] = turn;
        }
    }
    if (kept) {
        script_resize(vm, records->turns, kept * sizeof *turns);
    } else {
        records->turns = 0;
    }
}

static script_value get_height(script_vm *vm, const script_value *args) {
    const sim_unit *unit = script_unit(vm, args[0]);
    return unit ? unit_height(sim_of(vm), unit) : 0;
}

static script_value set_height(script_vm *vm, const script_value *args) {
    sim_unit *unit = living_unit(vm, args[0]);
    if (unit) {
        unit_set_height(sim_of(vm), unit, args[1], ticks_in(args[2]));
    }
    return 0;
}

static script_value set_scale(script_vm *vm, const script_value *args) {
    sim_unit *unit = living_unit(vm, args[0]);
    if (unit) {
        unit_set_scale(sim_of(vm), unit, (fixed[]){args[1] / 100, args[2] / 100, args[3] / 100});
    }
    return 0;
}

static script_value pause_all(script_vm *vm, const script_value *args) {
    simulation *sim = sim_of(vm);
    script_spend(vm, (size_t)sim->units.count * STEPS_PER_PAUSE);
    for (uint32_t slot = 0; slot < sim->units.count; slot++) {
        if (!(sim->units.items[slot].state & UNIT_DEAD)) {
            sim_pause_unit(sim, &sim->units.items[slot], args[0]);
        }
    }
    return 0;
}

static const script_native natives[] = {
    {"unitgroup UnitCreate(int, string, int, int, point, fixed)", create},
    {"unit UnitLastCreated()", last_created},
    {"unitgroup UnitLastCreatedGroup()", last_created_group},
    {"unit UnitFromId(int)", from_id},
    {"void UnitKill(unit)", seal_fate, FATE_KILL},
    {"void UnitRemove(unit)", seal_fate, FATE_REMOVE},
    {"void UnitRevive(unit)", seal_fate, FATE_REVIVE},
    {"bool UnitIsAlive(unit)", lacks_state, UNIT_DEAD},
    {"bool UnitIsValid(unit)", lacks_state, UNIT_GONE},
    {"int UnitGetTag(unit)", get_tag},
    {"string UnitGetType(unit)", get_type},
    {"text UnitGetName(unit)", get_name},
    {"int UnitGetOwner(unit)", get_owner},
    {"void UnitSetOwner(unit, int, bool)", set_owner},
    {"point UnitGetPosition(unit)", get_position},
    {"void UnitSetPosition(unit, point, bool)", set_position},
    {"fixed UnitGetFacing(unit)", get_facing},
    {"void UnitSetFacing(unit, fixed, fixed)", set_facing},
    {"fixed UnitGetHeight(unit)", get_height},
    {"void UnitSetHeight(unit, fixed, fixed)", set_height},
    {"void UnitSetScale(unit, fixed, fixed, fixed)", set_scale},
    {"void UnitPauseAll(bool)", pause_all},
};

const native_family unit_natives = {NATIVES(natives), sizeof(unit_records), .step = step_turns};
