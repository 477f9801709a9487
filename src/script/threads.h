/* A machine's threads, and whose turn it is. */
#ifndef SCRIPT_THREADS_H
#define SCRIPT_THREADS_H

#include "script/vm.h"

typedef struct call_frame {
    uint32_t next; /* the instruction to go on at; once begun, the one before it is under way */
    uint32_t base; /* its first register in the stack */
} call_frame;

/* A new one has one frame {function.start, 0}, room for function.frame_slots, and its arguments at
 * the bottom of its stack. It must not move while it runs. */
typedef struct script_thread {
    script_value *stack;
    /* Just the slots below this hold values: collect, hash and save no others. It and the innermost
     * frame are up to date whenever the interpreter calls out or returns. */
    uint32_t top;
    uint32_t stack_capacity;
    call_frame *frames;
    uint32_t depth, frame_capacity;
    bool begun;
} script_thread;

/* Turns go to the deepest nesting, and then by the next three members. A thread that starts another
 * at once thus only has to give way: it keeps its turn, and comes first again afterwards. */
typedef struct thread_turn {
    int64_t due;
    uint64_t order;  /* when it was started or woken, or began to wait */
    uint64_t serial; /* when it was started */
    int64_t steps_left;
    script_value context;
    uint16_t nesting; /* how many starts at once led to it; 0 once it has waited */
    bool held;        /* until another ends */
    bool stopped;     /* it ends before any other runs */
} thread_turn;

typedef struct scheduled_thread {
    script_thread calls;
    thread_turn turn;
    uint32_t position;                        /* in the queue */
    struct scheduled_thread *holds, *held_by; /* the two ends of a START_AND_WAIT */
} scheduled_thread;

typedef struct scheduler {
    ARRAY(scheduled_thread *) queue; /* every thread, as a binary heap by turn */
    arena memory;                    /* for the queue */
    scheduled_thread *running;
    int64_t now;
    uint64_t next_order;
    int64_t spent;     /* steps, since they were last renewed */
    bool out_of_steps; /* the run is being given up */
} scheduler;

void threads_free(script_vm *vm);
void threads_walk(script_vm *vm, state_walk *walk);

#endif
