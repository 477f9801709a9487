/* A running program: its globals, heap and threads. Use one from one thread at a time. */
#ifndef SCRIPT_VM_H
#define SCRIPT_VM_H

#include "base/state_walk.h"
#include "script/program.h"

typedef struct vm_desc {
    const script_program *program; /* borrowed */
    void *host;
    /* A thread has failed. `trace` has a line for each call, the innermost first. */
    void (*on_error)(void *host, const thaw_error *error, const char *trace);
    /* A thread has returned, failed or been stopped; in the last two the result is 0. May be NULL.
     */
    void (*on_end)(void *host, script_value context, script_value result);
    /* Zero picks the default of base/limits.h. */
    int64_t step_limit;    /* for a thread between two waits */
    uint32_t memory_limit; /* in bytes; it can only be lowered */
    /* A missing native is being called for the first time. May be NULL. */
    void (*on_missing)(void *host, const char *name);
} vm_desc;

/* Its first thread, which is ready, gives the globals their first values; `on_end` is not told
 * of that one. */
script_vm *script_vm_new(const vm_desc *desc, thaw_error *error);
void script_vm_free(script_vm *vm);

/* The one value that the host keeps alive, and through it all that it needs. */
script_value *script_root(script_vm *vm);

/* Sets the clock, and runs threads in the order in which they became due until none is. Returns at
 * once, with a few comparisons, if none is. It may collect, so it is never called from a native or
 * a callback, and a handle that the host keeps across it must be reachable from the root. */
void script_run(script_vm *vm, int64_t now);
/* All runs at one time share a limit on steps, with what the host does for them in between. False
 * once that is used up. */
bool script_spend_between_runs(script_vm *vm, size_t steps);
/* As when the clock moves. A game calls it before each tick and command, so the count is no state.
 */
void script_renew_steps(script_vm *vm);
/* When a thread is next due; SCRIPT_UNTIL_WOKEN if none will be by itself. */
int64_t script_next_due(const script_vm *vm);

/* Tells `each` of every recorded or missing native that has been called. */
void script_list_unsupported(const script_vm *vm,
                             void (*each)(void *context, const char *name, native_support support,
                                          uint64_t calls),
                             void *context);
/* Takes over those counts from another machine of the same program. */
void script_inherit_calls(script_vm *vm, const script_vm *earlier);

/* Writes a global, or a part of one such as "scores[2].best", as source would have it: a string
 * without its quotes, a handle as "null" or its number. */
bool script_read_global(const script_vm *vm, const char *path, writer *out, thaw_error *error);

/* Where such a part is kept, for reading it often. Only in Galaxy, whose arrays never move. */
bool script_find_global(script_vm *vm, const char *path, uint32_t *slot, thaw_error *error);
script_value script_global_at(const script_vm *vm, uint32_t slot);

size_t script_heap_size(const script_vm *vm); /* in bytes */

/* Between runs. A machine of the same program can restore what another saved. */
void script_walk(script_vm *vm, state_walk *walk);

#endif
