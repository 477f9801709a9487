/* The inside of a machine, shared by the interpreter, the heap and the scheduler. Stacks and frames
 * mention one another by index, never by pointer, so that they can be hashed and saved. */
#ifndef SCRIPT_MACHINE_H
#define SCRIPT_MACHINE_H

#include "script/bytecode.h"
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
} script_thread;

struct script_vm {
    const script_program *program;
    script_value *globals;  /* program->global_slots of them, zeroed */
    uint64_t *native_calls; /* for each of program->natives; counts the recorded and the missing */
    const script_native *native; /* the one that is running */
    int64_t steps_left;          /* the scheduler fills it; the thread fails once it is below 0 */
    bool interrupted;            /* the thread must stop running: it failed, waits or gives way */
    bool collection_due;
};

/* Runs a thread until its first function returns, which gives true and leaves the result in
 * stack[0], or until vm->interrupted, which the caller clears. A thread that a native interrupted
 * has that native's result in stack[top - 1], and can be run on. Errors go to script_fail. */
bool interpret(script_vm *vm, script_thread *thread);

/* What the interpreter needs of the rest. Each fails the thread if memory runs out. */

/* Makes room for that many slots and frames in all. */
bool thread_reserve(script_vm *vm, script_thread *thread, size_t slots, size_t frames);

/* Called if collection_due, before a native and before a join: the only safe points. */
void heap_collect(script_vm *vm);
script_value heap_join(script_vm *vm, script_value left, script_value right);

/* A language's list is an object of this kind, reached through native.h. */
enum {
    LIST_OBJECT = 255
};

#endif
