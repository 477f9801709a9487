#include "script/threads.h"

#include <stdlib.h>

#include "base/limits.h"
#include "script/machine.h"

enum {
    TURN_STEPS = 512, /* what a turn costs beyond its instructions */
    FIRST_FRAMES = 4,
    INITIALISER_SERIAL = 0,
};

static int rank_of(const thread_turn *turn) {
    return turn->stopped ? INT32_MAX : turn->held ? -1 : turn->nesting;
}

static bool goes_before(const scheduled_thread *first, const scheduled_thread *second) {
    const thread_turn *a = &first->turn, *b = &second->turn;
    if (rank_of(a) != rank_of(b)) {
        return rank_of(a) > rank_of(b);
    }
    if (a->due != b->due) {
        return a->due < b->due;
    }
    return a->order != b->order ? a->order < b->order : a->serial < b->serial;
}

static void put_at(scheduler *threads, scheduled_thread *thread, uint32_t position) {
    threads->queue.items[position] = thread;
    thread->position = position;
}

/* Moves a thread whose turn has changed to its place in the queue. */
static void requeue(scheduler *threads, scheduled_thread *thread) {
    scheduled_thread **queue = threads->queue.items;
    uint32_t at = thread->position;
    for (; at > 0 && goes_before(thread, queue[(at - 1) / 2]); at = (at - 1) / 2) {
        put_at(threads, queue[(at - 1) / 2], at);
    }
    for (uint32_t child; (child = 2 * at + 1) < threads->queue.count; at = child) {
        child += child + 1 < threads->queue.count && goes_before(queue[child + 1], queue[child]);
        if (!goes_before(queue[child], thread)) {
            break;
        }
        put_at(threads, queue[child], at);
    }
    put_at(threads, thread, at);
}

static uint64_t stack_bytes(uint64_t slots, uint64_t frames) {
    return slots * sizeof(script_value) + frames * sizeof(call_frame);
}

static bool resize_stack(script_thread *thread, size_t slots, size_t frames) {
    script_value *stack = realloc(thread->stack, slots * sizeof *stack);
    thread->stack = stack ? stack : thread->stack;
    call_frame *calls = realloc(thread->frames, frames * sizeof *calls);
    thread->frames = calls ? calls : thread->frames;
    if (stack && calls) {
        thread->stack_capacity = (uint32_t)slots;
        thread->frame_capacity = (uint32_t)frames;
    }
    return stack && calls;
}

bool thread_reserve(script_vm *vm, script_thread *thread, size_t slots, size_t frames) {
    slots = slots > thread->stack_capacity ? slots + slots / 2 : thread->stack_capacity;
    frames = frames > thread->frame_capacity ? frames * 2 : thread->frame_capacity;
    const uint64_t added =
        stack_bytes(slots - thread->stack_capacity, frames - thread->frame_capacity);
    if (!heap_charge(vm, added)) {
        return false;
    }
    if (!resize_stack(thread, slots, frames)) {
        vm->heap.size -= added;
        return machine_fail(vm, THAW_ERROR_MEMORY, "out of memory");
    }
    return true;
}

/* It goes at the end of the queue. */
static scheduled_thread *add_thread(scheduler *threads) {
    scheduled_thread *thread = calloc(1, sizeof *thread);
    if (!thread || !ARRAY_PUSH(&threads->memory, &threads->queue, thread)) {
        free(thread);
        return NULL;
    }
    thread->position = threads->queue.count - 1;
    return thread;
}

static void remove_thread(script_vm *vm, scheduled_thread *thread) {
    scheduler *threads = &vm->threads;
    scheduled_thread *last = threads->queue.items[--threads->queue.count];
    if (last != thread) {
        last->position = thread->position;
        requeue(threads, last);
    }
    vm->heap.size -= stack_bytes(thread->calls.stack_capacity, thread->calls.frame_capacity);
    free(thread->calls.stack);
    free(thread->calls.frames);
    free(thread);
}

void threads_free(script_vm *vm) {
    scheduler *threads = &vm->threads;
    while (threads->queue.count) {
        remove_thread(vm, threads->queue.items[threads->queue.count - 1]);
    }
    arena_free(&threads->memory);
    *threads = (scheduler){0};
}

static bool may_start(script_vm *vm, script_value function, uint32_t nesting) {
    if ((uint32_t)function - 1 >= vm->program->functions.count) {
        return script_fail(vm, "a thread cannot start with a null function");
    }
    if (vm->threads.queue.count == LIMIT_SCRIPT_THREADS) {
        return machine_fail(vm, THAW_ERROR_LIMIT, "there are more than %d threads",
                            LIMIT_SCRIPT_THREADS);
    }
    if (nesting > LIMIT_SCRIPT_THREAD_NESTING) {
        return machine_fail(vm, THAW_ERROR_LIMIT, "threads start one another more than %d deep",
                            LIMIT_SCRIPT_THREAD_NESTING);
    }
    return !vm->threads.out_of_steps;
}

static void hold(scheduler *threads, scheduled_thread *caller, scheduled_thread *until) {
    if (caller->held_by) {
        caller->held_by->holds = NULL;
    }
    caller->held_by = until;
    until->holds = caller;
    caller->turn.held = true;
    requeue(threads, caller);
}

bool script_start(script_vm *vm, script_value function, const script_value *args,
                  script_value context, start_mode mode) {
    scheduler *threads = &vm->threads;
    scheduled_thread *caller = mode == START_IN_TURN ? NULL : threads->running;
    const uint16_t nesting = caller ? caller->turn.nesting + 1 : 0;
    if (!may_start(vm, function, nesting)) {
        return false;
    }
    const program_function *code = &vm->program->functions.items[function - 1];
    scheduled_thread *thread = add_thread(threads);
    if (!thread) {
        return machine_fail(vm, THAW_ERROR_MEMORY, "out of memory");
    }
    const uint64_t order = threads->next_order++;
    thread->turn = (thread_turn){threads->now, order, order, vm->desc.step_limit, context, nesting};
    requeue(threads, thread);
    script_thread *calls = &thread->calls;
    if (!thread_reserve(vm, calls, code->frame_slots, FIRST_FRAMES)) {
        remove_thread(vm, thread);
        return false;
    }
    calls->frames[calls->depth++] = (call_frame){code->start, 0};
    for (; calls->top < code->parameter_count; calls->top++) {
        calls->stack[calls->top] = args ? args[calls->top] : 0;
    }
    if (caller) {
        vm->interrupted = true;
        if (mode == START_AND_WAIT) {
            hold(threads, caller, thread);
        }
    }
    return true;
}

script_value script_context(const script_vm *vm) {
    return vm->threads.running ? vm->threads.running->turn.context : 0;
}

int64_t script_now(const script_vm *vm) {
    return vm->threads.now;
}

void script_wait_until(script_vm *vm, int64_t time) {
    scheduler *threads = &vm->threads;
    scheduled_thread *thread = threads->running;
    if (thread) {
        thread->turn.due = MAX_OF(time, threads->now);
        thread->turn.order = threads->next_order++;
        thread->turn.nesting = 0;
        requeue(threads, thread);
        vm->interrupted = true;
    }
}

/* This and the next only move threads forward, past those that the loop has seen already. */
void script_wake(script_vm *vm, script_value context) {
    scheduler *threads = &vm->threads;
    const uint64_t order = threads->next_order++;
    script_spend(vm, threads->queue.count);
    for (uint32_t i = 0; i < threads->queue.count; i++) {
        scheduled_thread *thread = threads->queue.items[i];
        if (thread->turn.context == context && thread->turn.due > threads->now) {
            thread->turn.due = threads->now;
            thread->turn.order = order;
            requeue(threads, thread);
        }
    }
}

/* They end when the native has returned, so that `on_end` never runs in the middle of one. */
void script_stop(script_vm *vm, script_value context) {
    scheduler *threads = &vm->threads;
    script_spend(vm, threads->queue.count);
    for (uint32_t i = 0; i < threads->queue.count; i++) {
        scheduled_thread *thread = threads->queue.items[i];
        if (thread->turn.context == context) {
            thread->turn.stopped = true;
            requeue(threads, thread);
            vm->interrupted = true;
        }
    }
}

/* If `ended` never waited, the thread that it held still has its own turn; else it takes that of
 * `ended`. */
static void release(scheduler *threads, const scheduled_thread *ended, script_value result) {
    scheduled_thread *thread = ended->holds;
    thread->calls.stack[thread->calls.top - 1] = result;
    thread->held_by = NULL;
    thread->turn.held = false;
    if (ended->turn.nesting == 0) {
        thread->turn.nesting = 0;
        thread->turn.due = MIN_OF(ended->turn.due, threads->now);
        thread->turn.order = ended->turn.order;
        thread->turn.steps_left = ended->turn.steps_left;
    }
    requeue(threads, thread);
}

static void end_thread(script_vm *vm, scheduled_thread *thread, script_value result) {
    const thread_turn turn = thread->turn;
    if (thread->holds) {
        release(&vm->threads, thread, result);
    }
    if (thread->held_by) {
        thread->held_by->holds = NULL;
    }
    remove_thread(vm, thread);
    if (vm->desc.on_end && turn.serial != INITIALISER_SERIAL) {
        vm->desc.on_end(vm->desc.host, turn.context, result);
    }
}

/* Gives the steps that it took. */
static int64_t take_turn(script_vm *vm, scheduled_thread *thread) {
    const thread_turn before = thread->turn;
    vm->threads.running = thread;
    vm->steps_left = before.steps_left;
    vm->interrupted = false;
    thread->calls.begun = true;
    const bool returned = interpret(vm, &thread->calls);
    vm->threads.running = NULL;
    const int64_t steps = before.steps_left - vm->steps_left;
    const bool waits = thread->turn.order != before.order;
    thread->turn.steps_left = waits ? vm->desc.step_limit : vm->steps_left;
    if (vm->failed) {
        vm->failed = false;
        machine_report(vm, &thread->calls);
        end_thread(vm, thread, 0);
    } else if (returned) {
        end_thread(vm, thread, thread->calls.stack[0]);
    }
    return steps + TURN_STEPS;
}

int64_t script_next_due(const script_vm *vm) {
    if (vm->threads.queue.count == 0) {
        return SCRIPT_UNTIL_WOKEN;
    }
    const thread_turn *turn = &vm->threads.queue.items[0]->turn;
    /* NOLINTNEXTLINE(clang-analyzer-unix.Malloc): a freed thread has left the queue */
    return turn->stopped ? vm->threads.now : turn->held ? SCRIPT_UNTIL_WOKEN : turn->due;
}

static bool any_due(const script_vm *vm) {
    const int64_t due = script_next_due(vm);
    return due <= vm->threads.now && due != SCRIPT_UNTIL_WOKEN;
}

/* Nothing tells which of the threads are at fault, so all that are still due end. */
static void give_up_run(script_vm *vm) {
    const script_thread *first = &vm->threads.queue.items[0]->calls;
    vm->threads.out_of_steps = true;
    error_set(&vm->error, THAW_ERROR_LIMIT, thread_place(vm, first, first->depth - 1),
              "threads keep running without time passing, so all that were due have been ended");
    machine_report(vm, first);
    while (any_due(vm)) {
        end_thread(vm, vm->threads.queue.items[0], 0);
    }
    vm->threads.out_of_steps = false;
}

bool script_spend_between_runs(script_vm *vm, size_t steps) {
    vm->threads.spent += (int64_t)steps;
    return vm->threads.spent / LIMIT_SCRIPT_TICK_FACTOR < vm->desc.step_limit;
}

void script_renew_steps(script_vm *vm) {
    vm->threads.spent = 0;
}

void script_run(script_vm *vm, int64_t now) {
    scheduler *threads = &vm->threads;
    if (now > threads->now) {
        script_renew_steps(vm);
    }
    threads->now = MAX_OF(now, threads->now);
    if (vm->collection_due) {
        heap_collect(vm);
    }
    while (any_due(vm)) {
        scheduled_thread *thread = threads->queue.items[0];
        if (!script_spend_between_runs(vm, 0)) {
            give_up_run(vm);
        } else if (thread->turn.stopped) {
            end_thread(vm, thread, 0);
        } else {
            threads->spent += take_turn(vm, thread);
        }
    }
}

static void walk_thread(script_vm *vm, scheduled_thread *thread, state_walk *walk) {
    script_thread *calls = &thread->calls;
    /* The room counts towards the limit on memory, so it is state too. */
    uint32_t sizes[] = {calls->stack_capacity, calls->frame_capacity, calls->top, calls->depth,
                        thread->holds ? thread->holds->position + 1 : 0};
    WALK(walk, sizes);
    WALK(walk, thread->turn);
    WALK(walk, calls->begun);
    if (walk->purpose == WALK_TO_RESTORE) {
        walk->failed = walk->failed || !resize_stack(calls, sizes[0], sizes[1]);
        if (walk->failed) {
            return;
        }
        vm->heap.size += stack_bytes(sizes[0], sizes[1]);
        calls->top = sizes[2];
        calls->depth = sizes[3];
        if (sizes[4]) {
            thread->holds = vm->threads.queue.items[sizes[4] - 1];
            thread->holds->held_by = thread;
        }
    }
    walk_bytes(walk, calls->stack, calls->top * sizeof *calls->stack);
    walk_bytes(walk, calls->frames, calls->depth * sizeof *calls->frames);
}

_Static_assert(sizeof(thread_turn) == 40, "a turn has no padding");

void threads_walk(script_vm *vm, state_walk *walk) {
    scheduler *threads = &vm->threads;
    if (walk->purpose == WALK_TO_RESTORE) {
        threads_free(vm);
    }
    uint32_t count = threads->queue.count;
    WALK(walk, count);
    WALK(walk, threads->now);
    WALK(walk, threads->next_order);
    while (!walk->failed && threads->queue.count < count) {
        walk->failed = !add_thread(threads);
    }
    for (uint32_t i = 0; i < threads->queue.count; i++) {
        walk_thread(vm, threads->queue.items[i], walk);
    }
}
