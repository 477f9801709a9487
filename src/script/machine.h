/* The inside of a machine, shared by the interpreter, the heap and the scheduler. Stacks and frames
 * mention one another by index, never by pointer, so that they can be hashed and saved. */
#ifndef SCRIPT_MACHINE_H
#define SCRIPT_MACHINE_H

#include "script/bytecode.h"
#include "script/heap.h"
#include "script/threads.h"

struct script_vm {
    const script_program *program;
    script_value *globals;  /* program->global_slots of them, zeroed */
    uint64_t *native_calls; /* for each of program->natives; counts the recorded and the missing */
    const script_native *native; /* the one that is running */
    int64_t steps_left;          /* the scheduler fills it; the thread fails once it is below 0 */
    int64_t *meter;   /* leads to that while a native runs, so that even its reading is paid for */
    bool interrupted; /* the thread must stop running: it failed, waits or gives way */
    bool collection_due;

    script_heap heap;
    scheduler threads;
    vm_desc desc; /* with its defaults filled in */
    script_value root;
    bool failed; /* the running thread has, with this error */
    thaw_error error;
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
    LIST_OBJECT = 255,
    STRING_OBJECT = 254,
};

/* As script_fail, with a code of its own. Gives false. */
bool machine_fail(script_vm *vm, thaw_error_code code, const char *format, ...) PRINTF_LIKE(3, 4);
/* Tells the host of vm->error, with the calls of `thread`, which may be NULL. */
void machine_report(script_vm *vm, const script_thread *thread);
/* Where one of a thread's calls has come to; 0 is the outermost. */
place thread_place(const script_vm *vm, const script_thread *thread, uint32_t call);

#endif
