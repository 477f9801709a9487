/* Triggers, and the record that each of their threads has as its context. */
#ifndef SC2_NATIVES_EVENTS_TRIGGERS_H
#define SC2_NATIVES_EVENTS_TRIGGERS_H

#include "sc2/natives/events/events.h"

typedef struct trigger_thread {
    script_value trigger;      /* null in the entry's thread */
    script_value older, newer; /* among those of its trigger */
    script_value loops;        /* a list: see loops.c */
    script_value data_table;
    uint32_t start_tick;
    uint32_t flags;
    script_event event;
} trigger_thread;

/* NULL while the globals get their first values. */
static inline trigger_thread *current_thread(const script_vm *vm) {
    return script_object(vm, script_context(vm), OBJECT_THREAD);
}

/* Fails the thread where it gives false. */
bool need_trigger(script_vm *vm, script_value trigger);
bool trigger_exists(const script_vm *vm, script_value trigger);
bool trigger_is_enabled(const script_vm *vm, script_value trigger);

/* Tests its conditions and runs its actions. */
void trigger_start(script_vm *vm, script_value trigger, const script_event *event, start_mode mode);

/* The mission passes on what the machine tells it. */
void trigger_thread_failed(script_vm *vm);
void trigger_thread_ended(script_vm *vm, script_value context, script_value result);

/* A trigger is on again: its events of place and property count from how things are now. */
void resume_watches(script_vm *vm, script_value trigger);

/* Takes a thread out of the action queue, if it is in it. */
void leave_trigger_queue(script_vm *vm, script_value context);
/* As script_stop. */
void stop_trigger_thread(script_vm *vm, script_value context);

#endif
