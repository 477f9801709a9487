/* The action queue, in which threads take turns: the way that missions keep speeches apart. */
#include <string.h>

#include "sc2/natives/events/triggers.h"

typedef struct queue_state {
    script_value active;  /* a thread's context */
    script_value waiting; /* a list of them */
    int32_t paused;
} queue_state;

enum {
    QUEUE_RETAIN,
    QUEUE_REMOVE,
    QUEUE_KILL
};

static queue_state *state_of(const script_vm *vm) {
    return family_state(vm, FAMILY_TRIGGER_QUEUE);
}

static size_t waiting_count(const script_vm *vm) {
    return SCRIPT_LIST_COUNT(vm, state_of(vm)->waiting, script_value);
}

static script_value take_waiting(script_vm *vm, size_t index) {
    const script_value list = state_of(vm)->waiting;
    script_value *threads = script_object(vm, list, OBJECT_RECORDS);
    const script_value taken = threads[index];
    const size_t left = waiting_count(vm) - 1;
    memmove(threads + index, threads + index + 1, (left - index) * sizeof *threads);
    script_resize(vm, list, left * sizeof *threads);
    return taken;
}

static void advance(script_vm *vm) {
    queue_state *queue = state_of(vm);
    if (!queue->active && !queue->paused && waiting_count(vm) > 0) {
        queue->active = take_waiting(vm, 0);
        script_wake(vm, queue->active);
    }
}

void leave_trigger_queue(script_vm *vm, script_value context) {
    queue_state *queue = state_of(vm);
    const script_value *threads = script_object(vm, queue->waiting, OBJECT_RECORDS);
    for (size_t i = 0; i < waiting_count(vm); i++) {
        if (threads[i] == context) {
            take_waiting(vm, i);
            return;
        }
    }
    if (queue->active == context) {
        queue->active = 0;
        advance(vm);
    }
}

static script_value enter(script_vm *vm, const script_value *args) {
    (void)args;
    queue_state *queue = state_of(vm);
    const script_value self = script_context(vm);
    if (queue->active == self || (!queue->active && !queue->paused)) {
        queue->active = self;
        return 0;
    }
    script_value *last = script_append(vm, &queue->waiting, OBJECT_RECORDS, sizeof *last);
    if (last) {
        *last = self;
        script_wait_until(vm, SCRIPT_UNTIL_WOKEN);
    }
    return 0;
}

static script_value leave(script_vm *vm, const script_value *args) {
    (void)args;
    leave_trigger_queue(vm, script_context(vm));
    return 0;
}

static script_value is_empty(script_vm *vm, const script_value *args) {
    (void)args;
    return !state_of(vm)->active && waiting_count(vm) == 0;
}

static script_value set_paused(script_vm *vm, const script_value *args) {
    state_of(vm)->paused = args[0];
    advance(vm);
    return 0;
}

static script_value clear(script_vm *vm, const script_value *args) {
    queue_state *queue = state_of(vm);
    while (waiting_count(vm) > 0) {
        stop_trigger_thread(vm, take_waiting(vm, waiting_count(vm) - 1));
    }
    const script_value active = queue->active;
    if (args[0] != QUEUE_RETAIN) {
        queue->active = 0;
    }
    if (args[0] == QUEUE_KILL && active) {
        stop_trigger_thread(vm, active);
    }
    return 0;
}

static const script_native natives[] = {
    {"void TriggerQueueEnter()", enter},      {"void TriggerQueueExit()", leave},
    {"bool TriggerQueueIsEmpty()", is_empty}, {"void TriggerQueuePause(bool)", set_paused},
    {"void TriggerQueueClear(int)", clear},
};

const native_family trigger_queue_natives = {NATIVES(natives), sizeof(queue_state)};
