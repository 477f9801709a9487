/* The loops of older maps, whose counters are hidden. Each thread has a stack of them. */
#include <string.h>

#include "sc2/natives/events/triggers.h"
#include "sc2/natives/values.h"

typedef enum loop_kind {
    LOOP_INTEGERS,
    LOOP_PLAYERS,
    LOOP_UNITS
} loop_kind;

typedef struct hidden_loop {
    int32_t kind, is_done;
    int32_t at, last;
    script_value items; /* a copy of the group, which the body may change; null for integers */
} hidden_loop;

static script_value begin(script_vm *vm, int32_t first, int32_t last, script_value items) {
    trigger_thread *thread = current_thread(vm);
    if (!thread) {
        return script_fail(vm, "a loop cannot begin while the globals get their first values");
    }
    hidden_loop *loop = script_append(vm, &thread->loops, OBJECT_RECORDS, sizeof *loop);
    if (loop) {
        *loop = (hidden_loop){native_detail(vm), first > last, first, last, items};
    }
    return 0;
}

static script_value begin_over(script_vm *vm, const uint32_t *items, uint32_t count) {
    const script_value copy =
        count ? script_new_object(vm, OBJECT_RECORDS, count * sizeof *items) : 0;
    if (copy) {
        memcpy(script_object(vm, copy, OBJECT_RECORDS), items, count * sizeof *items);
    }
    return begin(vm, 0, copy ? (int32_t)count - 1 : -1, copy);
}

static script_value begin_integers(script_vm *vm, const script_value *args) {
    return begin(vm, args[0], args[1], 0);
}

static script_value begin_players(script_vm *vm, const script_value *args) {
    uint32_t players[32], count = 0;
    for (uint32_t bits = player_group_bits(vm, args[0]); bits; bits &= bits - 1) {
        players[count++] = (uint32_t)__builtin_ctz(bits);
    }
    return begin_over(vm, players, count);
}

static script_value begin_units(script_vm *vm, const script_value *args) {
    const unit_ids units = unit_group_ids(vm, args[0]);
    return begin_over(vm, units.items, units.count);
}

/* Of the running native's kind; NULL if there is none. */
static hidden_loop *innermost(const script_vm *vm) {
    const trigger_thread *thread = current_thread(vm);
    const script_value list = thread ? thread->loops : 0;
    hidden_loop *loops = script_object(vm, list, OBJECT_RECORDS);
    for (size_t i = SCRIPT_LIST_COUNT(vm, list, hidden_loop); i-- > 0;) {
        if (loops[i].kind == native_detail(vm)) {
            return &loops[i];
        }
    }
    return NULL;
}

static script_value step(script_vm *vm, const script_value *args) {
    (void)args;
    hidden_loop *loop = innermost(vm);
    if (loop) {
        loop->is_done = loop->at >= loop->last;
        loop->at += !loop->is_done;
    }
    return 0;
}

static script_value is_done(script_vm *vm, const script_value *args) {
    (void)args;
    const hidden_loop *loop = innermost(vm);
    return !loop || loop->is_done;
}

static script_value current(script_vm *vm, const script_value *args) {
    (void)args;
    const hidden_loop *loop = innermost(vm);
    if (!loop) {
        mission_warn(vm, "no-loop", "%.*s is called outside its loop",
                     SPAN_ARGS(current_native_name(vm)));
    }
    if (!loop || loop->is_done) {
        return 0;
    }
    const script_value *items = script_object(vm, loop->items, OBJECT_RECORDS);
    return items ? items[loop->at] : loop->at;
}

/* Any loop inside it that a `return` left open ends too. */
static script_value end(script_vm *vm, const script_value *args) {
    (void)args;
    const hidden_loop *loop = innermost(vm);
    if (loop) {
        const script_value list = current_thread(vm)->loops;
        const hidden_loop *first = script_object(vm, list, OBJECT_RECORDS);
        script_resize(vm, list, (size_t)(loop - first) * sizeof *loop);
    }
    return 0;
}

static const script_native natives[] = {
    {"void IntLoopBegin(int, int)", begin_integers, LOOP_INTEGERS},
    {"void IntLoopStep()", step, LOOP_INTEGERS},
    {"bool IntLoopDone()", is_done, LOOP_INTEGERS},
    {"int IntLoopCurrent()", current, LOOP_INTEGERS},
    {"void IntLoopEnd()", end, LOOP_INTEGERS},
    {"void PlayerGroupLoopBegin(playergroup)", begin_players, LOOP_PLAYERS},
    {"void PlayerGroupLoopStep()", step, LOOP_PLAYERS},
    {"bool PlayerGroupLoopDone()", is_done, LOOP_PLAYERS},
    {"int PlayerGroupLoopCurrent()", current, LOOP_PLAYERS},
    {"void PlayerGroupLoopEnd()", end, LOOP_PLAYERS},
    {"void UnitGroupLoopBegin(unitgroup)", begin_units, LOOP_UNITS},
    {"void UnitGroupLoopStep()", step, LOOP_UNITS},
    {"bool UnitGroupLoopDone()", is_done, LOOP_UNITS},
    {"unit UnitGroupLoopCurrent()", current, LOOP_UNITS},
    {"void UnitGroupLoopEnd()", end, LOOP_UNITS},
};

const native_family loop_natives = {NATIVES(natives)};
