/* Groups of units, in the order in which they joined. A unit leaves every group once it is gone. */
#include <stdlib.h>
#include <string.h>

#include "sc2/natives/units/common.h"
#include "sc2/sim/orders.h"

enum {
    COUNT_ALL,
    COUNT_ALIVE,
    COUNT_DEAD
};

enum {
    STEPS_PER_MEMBER = 2, /* whoever asks for a group's units is taken to go through them */
    STEPS_PER_APPEND = 64,
    STEPS_PER_SORTED = 64,
    FEW = 16, /* searches, which are not worth sorting for */
};

typedef struct unit_group {
    uint32_t departures; /* the simulation's, when those that had gone were last dropped */
    unit_id newest;      /* no unit in it has a higher id */
    unit_id units[];
} unit_group;

static size_t group_size(uint32_t count) {
    return sizeof(unit_group) + (size_t)count * sizeof(unit_id);
}

script_value new_unit_group(script_vm *vm, unit_ids units) {
    const script_value made = script_new_object(vm, OBJECT_UNIT_GROUP, group_size(units.count));
    unit_group *group = script_object(vm, made, OBJECT_UNIT_GROUP);
    for (uint32_t i = 0; group && i < units.count; i++) {
        group->units[i] = units.items[i];
        group->newest = MAX_OF(group->newest, units.items[i]);
    }
    return made;
}

static bool is_gone(const script_vm *vm, unit_id id) {
    const sim_unit *unit = sim_recall_unit(sim_of(vm), id);
    return !unit || unit->state & UNIT_GONE;
}

bool has_unit(unit_ids units, unit_id unit) {
    for (uint32_t i = 0; i < units.count; i++) {
        if (units.items[i] == unit) {
            return true;
        }
    }
    return false;
}

/* Units that are about to be searched, so many times. */
typedef struct roll {
    unit_ids units;
    bool is_sorted;
} roll;

static roll make_roll(script_vm *vm, unit_ids units, uint32_t searches) {
    const size_t size = units.count * sizeof(unit_id);
    if (searches <= FEW || units.count <= FEW) {
        script_spend(vm, (size_t)units.count * searches);
        return (roll){units};
    }
    script_spend(vm, ((size_t)units.count + searches) * STEPS_PER_SORTED);
    unit_id *sorted =
        script_object(vm, script_new_object(vm, OBJECT_RECORDS, size), OBJECT_RECORDS);
    if (!sorted) {
        return (roll){0};
    }
    qsort(memcpy(sorted, units.items, size), units.count, sizeof *sorted, compare_unit_ids);
    return (roll){{sorted, units.count}, true};
}

static bool is_on_roll(roll among, unit_id unit) {
    return among.is_sorted ? bsearch(&unit, among.units.items, among.units.count, sizeof unit,
                                     compare_unit_ids) != NULL
                           : has_unit(among.units, unit);
}

static unit_ids stored_ids(const script_vm *vm, script_value value) {
    const unit_group *group = script_object(vm, value, OBJECT_UNIT_GROUP);
    const size_t size = group ? script_object_size(vm, value) - sizeof *group : 0;
    return (unit_ids){group ? group->units : NULL, (uint32_t)(size / sizeof(unit_id))};
}

void unit_group_drop(script_vm *vm, script_value value, unit_ids unwanted) {
    unit_group *group = script_object(vm, value, OBJECT_UNIT_GROUP);
    const unit_ids units = stored_ids(vm, value);
    script_spend(vm, (size_t)units.count * STEPS_PER_MEMBER);
    const roll leavers = make_roll(vm, unwanted, units.count);
    uint32_t kept = 0;
    for (uint32_t i = 0; i < units.count; i++) {
        if (!is_gone(vm, units.items[i]) && !is_on_roll(leavers, units.items[i])) {
            group->units[kept++] = units.items[i];
        }
    }
    if (kept < units.count) {
        script_resize(vm, value, group_size(kept));
    }
}

static unit_ids current_ids(script_vm *vm, script_value group) {
    unit_group *record = script_object(vm, group, OBJECT_UNIT_GROUP);
    if (record && record->departures != sim_of(vm)->departures) {
        record->departures = sim_of(vm)->departures;
        unit_group_drop(vm, group, (unit_ids){0});
    }
    return stored_ids(vm, group);
}

unit_ids unit_group_ids(script_vm *vm, script_value group) {
    const unit_ids units = current_ids(vm, group);
    script_spend(vm, (size_t)units.count * STEPS_PER_MEMBER);
    return units;
}

bool unit_group_append(script_vm *vm, script_value group, unit_id unit) {
    const uint32_t count = stored_ids(vm, group).count;
    script_spend(vm, STEPS_PER_APPEND);
    unit_group *grown = group ? script_resize(vm, group, group_size(count + 1)) : NULL;
    if (grown) {
        grown->units[count] = unit;
        grown->newest = MAX_OF(grown->newest, unit);
    }
    return grown != NULL;
}

unit_id nearest_in_group(script_vm *vm, script_value group, fixed2 point) {
    const unit_ids units = unit_group_ids(vm, group);
    script_spend(vm, (size_t)units.count * STEPS_PER_MEMBER);
    unit_id nearest = NO_UNIT;
    uint64_t least = UINT64_MAX;
    for (uint32_t i = 0; i < units.count; i++) {
        const sim_unit *unit = sim_find_unit(sim_of(vm), units.items[i]);
        const fixed2 at = unit ? place_of_unit(sim_of(vm), unit) : point;
        const int64_t x = (int64_t)at.x - point.x, y = (int64_t)at.y - point.y;
        if (unit && (uint64_t)(x * x) + (uint64_t)(y * y) < least) {
            least = (uint64_t)(x * x) + (uint64_t)(y * y);
            nearest = unit->id;
        }
    }
    return nearest;
}

static script_value empty(script_vm *vm, const script_value *args) {
    (void)args;
    return new_unit_group(vm, (unit_ids){0});
}

static script_value copy(script_vm *vm, const script_value *args) {
    return new_unit_group(vm, unit_group_ids(vm, args[0]));
}

static script_value clear(script_vm *vm, const script_value *args) {
    if (args[0]) {
        script_resize(vm, args[0], group_size(0));
    }
    return 0;
}

/* Units mostly join in the order in which they were made, and then nothing is searched. */
void unit_group_add(script_vm *vm, script_value group, unit_ids more) {
    const unit_ids before = current_ids(vm, group);
    const unit_group *stored = script_object(vm, group, OBJECT_UNIT_GROUP);
    const unit_id newest = stored ? stored->newest : NO_UNIT;
    uint32_t searches = 0;
    for (uint32_t i = 0; i < more.count; i++) {
        searches += more.items[i] <= newest;
    }
    roll members = make_roll(vm, before, searches);
    for (uint32_t i = 0; i < more.count && !script_has_failed(vm); i++) {
        const unit_id unit = more.items[i];
        if (!is_gone(vm, unit) && (unit > newest || !is_on_roll(members, unit)) &&
            unit_group_append(vm, group, unit) && !members.is_sorted) {
            members.units.items = stored_ids(vm, group).items; /* they may have moved */
        }
    }
}

static script_value add(script_vm *vm, const script_value *args) {
    unit_group_add(vm, args[0], JUST(args[1]));
    return 0;
}

static script_value add_group(script_vm *vm, const script_value *args) {
    unit_group_add(vm, args[0], unit_group_ids(vm, args[1]));
    return 0;
}

static script_value remove_unit(script_vm *vm, const script_value *args) {
    unit_group_drop(vm, args[0], JUST(args[1]));
    return 0;
}

static script_value remove_group(script_vm *vm, const script_value *args) {
    if (args[0] == args[1]) {
        return clear(vm, args);
    }
    unit_group_drop(vm, args[0], unit_group_ids(vm, args[1]));
    return 0;
}

static script_value has(script_vm *vm, const script_value *args) {
    return has_unit(unit_group_ids(vm, args[0]), (unit_id)args[1]);
}

static bool is_counted(const script_vm *vm, unit_id unit, int32_t which) {
    return which == COUNT_ALL ||
           (sim_find_unit(sim_of(vm), unit) != NULL) == (which == COUNT_ALIVE);
}

static script_value count(script_vm *vm, const script_value *args) {
    if (args[1] == COUNT_ALL) {
        return (script_value)current_ids(vm, args[0]).count;
    }
    const unit_ids units = unit_group_ids(vm, args[0]);
    if (args[1] != COUNT_ALIVE && args[1] != COUNT_DEAD) {
        return script_fail(vm, "there is no way of counting units with the number %d", args[1]);
    }
    script_value total = 0;
    for (uint32_t i = 0; i < units.count; i++) {
        total += is_counted(vm, units.items[i], args[1]);
    }
    return total;
}

static script_value unit_at(script_vm *vm, const script_value *args) {
    const unit_ids units = current_ids(vm, args[0]);
    const uint32_t index = (uint32_t)args[1] - 1;
    const bool from_end = native_detail(vm);
    return index < units.count
               ? (script_value)units.items[from_end ? units.count - 1 - index : index]
               : 0;
}

static script_value random_unit(script_vm *vm, const script_value *args) {
    const uint32_t total = (uint32_t)count(vm, args);
    const unit_ids units = unit_group_ids(vm, args[0]);
    uint32_t skipped = total ? random_below(&sim_of(vm)->random, total) : 0;
    for (uint32_t i = 0; i < units.count; i++) {
        if (is_counted(vm, units.items[i], args[1]) && skipped-- == 0) {
            return (script_value)units.items[i];
        }
    }
    return 0;
}

static script_value nearest(script_vm *vm, const script_value *args) {
    const script_point *point = script_object(vm, args[1], OBJECT_POINT);
    return point ? (script_value)nearest_in_group(vm, args[0], point->at) : 0;
}

static script_value centre(script_vm *vm, const script_value *args) {
    const unit_ids units = unit_group_ids(vm, args[0]);
    script_spend(vm, (size_t)units.count * STEPS_PER_MEMBER);
    int64_t x = 0, y = 0;
    for (uint32_t i = 0; i < units.count; i++) {
        const fixed2 at = place_of_unit(sim_of(vm), sim_recall_unit(sim_of(vm), units.items[i]));
        x += at.x;
        y += at.y;
    }
    return units.count ? new_point(vm, (fixed2){(fixed)(x / units.count), (fixed)(y / units.count)})
                       : 0;
}

static script_value pause_all(script_vm *vm, const script_value *args) {
    const unit_ids units = unit_group_ids(vm, args[0]);
    script_spend(vm, (size_t)units.count * STEPS_PER_PAUSE);
    for (uint32_t i = 0; i < units.count; i++) {
        sim_unit *unit = sim_find_unit(sim_of(vm), units.items[i]);
        if (unit) {
            sim_pause_unit(sim_of(vm), unit, args[1]);
        }
    }
    return 0;
}

static const script_native natives[] = {
    {"unitgroup UnitGroupEmpty()", empty},
    {"unitgroup UnitGroupCopy(unitgroup)", copy},
    {"void UnitGroupClear(unitgroup)", clear},
    {"void UnitGroupAdd(unitgroup, unit)", add},
    {"void UnitGroupAddUnitGroup(unitgroup, unitgroup)", add_group},
    {"void UnitGroupRemove(unitgroup, unit)", remove_unit},
    {"void UnitGroupRemoveUnitGroup(unitgroup, unitgroup)", remove_group},
    {"bool UnitGroupHasUnit(unitgroup, unit)", has},
    {"int UnitGroupCount(unitgroup, int)", count},
    {"unit UnitGroupUnit(unitgroup, int)", unit_at},
    {"unit UnitGroupUnitFromEnd(unitgroup, int)", unit_at, true},
    {"unit UnitGroupRandomUnit(unitgroup, int)", random_unit},
    {"unit UnitGroupClosestToPoint(unitgroup, point)", nearest},
    {"unit UnitGroupNearestUnit(unitgroup, point)", nearest},
    {"point UnitGroupCenterOfGroup(unitgroup)", centre},
    {"void UnitGroupPauseAll(unitgroup, bool)", pause_all},
};

const native_family unit_group_natives = {NATIVES(natives)};
