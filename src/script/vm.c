#include "script/vm.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "base/limits.h"
#include "script/machine.h"

enum {
    TRACED_CALLS = 32
};

script_vm *script_vm_new(const vm_desc *desc, thaw_error *error) {
    script_vm *vm = calloc(1, sizeof *vm);
    if (!vm) {
        fail_memory(error);
        return NULL;
    }
    const script_program *program = vm->program = desc->program;
    vm->desc = *desc;
    vm->desc.step_limit = desc->step_limit ? desc->step_limit : LIMIT_SCRIPT_STEPS;
    if (desc->memory_limit == 0 || desc->memory_limit > LIMIT_SCRIPT_HEAP_BYTES) {
        vm->desc.memory_limit = LIMIT_SCRIPT_HEAP_BYTES;
    }
    vm->desc.on_error = NULL; /* until the machine stands, errors are the caller's */
    vm->globals = calloc((size_t)program->global_slots + 1, sizeof *vm->globals);
    vm->native_calls = calloc((size_t)program->natives.count + 1, sizeof *vm->native_calls);
    heap_plan_collection(vm);
    if (!(vm->globals && vm->native_calls
              ? script_start(vm, (script_value)program->initialiser + 1, NULL, 0, START_IN_TURN)
              : fail_memory(&vm->error))) {
        if (error) {
            *error = vm->error;
        }
        script_vm_free(vm);
        return NULL;
    }
    vm->desc.on_error = desc->on_error;
    return vm;
}

void script_vm_free(script_vm *vm) {
    if (vm) {
        threads_free(vm);
        heap_free(&vm->heap);
        free(vm->globals);
        free(vm->native_calls);
        free(vm);
    }
}

void *script_host(const script_vm *vm) {
    return vm->desc.host;
}

const script_native *script_current_native(const script_vm *vm) {
    return vm->native;
}

void script_inherit_calls(script_vm *vm, const script_vm *earlier) {
    memcpy(vm->native_calls, earlier->native_calls,
           vm->program->natives.count * sizeof *vm->native_calls);
}

void script_spend(script_vm *vm, size_t steps) {
    vm->steps_left -= (int64_t)steps;
}

script_value *script_root(script_vm *vm) {
    return &vm->root;
}

script_value script_function(const script_vm *vm, span name, uint32_t parameter_count) {
    const script_value function = program_find_function(vm->program, name);
    return function && vm->program->functions.items[function - 1].parameter_count == parameter_count
               ? function
               : 0;
}

static uint32_t instruction_under_way(const script_thread *thread, uint32_t call) {
    return thread->frames[call].next - thread->begun;
}

place thread_place(const script_vm *vm, const script_thread *thread, uint32_t call) {
    const program_line *line = program_line_at(vm->program, instruction_under_way(thread, call));
    return AT_LINE(vm->program->files.items[line->file], line->line);
}

place script_place(const script_vm *vm) {
    const scheduled_thread *thread = vm->threads.running;
    return thread ? thread_place(vm, &thread->calls, thread->calls.depth - 1) : NOWHERE;
}

static void write_trace(const script_vm *vm, const script_thread *thread, writer *out) {
    const uint32_t untraced = thread->depth - MIN_OF(thread->depth, TRACED_CALLS);
    for (uint32_t call = thread->depth; call-- > untraced;) {
        const place where = thread_place(vm, thread, call);
        write_format(out, "  in %s (%s:%" PRIu32 ")\n",
                     program_function_at(vm->program, instruction_under_way(thread, call))->name,
                     where.file, where.line);
    }
    if (untraced) {
        write_format(out, "  and %" PRIu32 " more\n", untraced);
    }
}

void machine_report(script_vm *vm, const script_thread *thread) {
    if (!vm->desc.on_error) {
        return;
    }
    writer trace = {0};
    if (thread) {
        write_trace(vm, thread, &trace);
    }
    write_u8(&trace, 0);
    const thaw_error error = vm->error; /* the host may fail again while it reads this */
    vm->desc.on_error(vm->desc.host, &error, trace.failed ? "" : (const char *)trace.data);
    writer_free(&trace);
}

/* A thread's first error is the cause of any that follow. */
static void fail_with(script_vm *vm, thaw_error_code code, const char *format, va_list arguments) {
    if (!vm->threads.running) {
        error_set_v(&vm->error, code, NOWHERE, format, arguments);
        machine_report(vm, NULL);
    } else if (!vm->failed) {
        error_set_v(&vm->error, code, script_place(vm), format, arguments);
        vm->failed = vm->interrupted = true;
    }
}

bool machine_fail(script_vm *vm, thaw_error_code code, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    fail_with(vm, code, format, arguments);
    va_end(arguments);
    return false;
}

script_value script_fail(script_vm *vm, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    fail_with(vm, THAW_ERROR_FORMAT, format, arguments);
    va_end(arguments);
    return 0;
}

bool script_has_failed(const script_vm *vm) {
    return vm->failed;
}

void script_list_unsupported(const script_vm *vm,
                             void (*each)(void *context, const char *name, native_support support,
                                          uint64_t calls),
                             void *context) {
    for (uint32_t i = 0; i < vm->program->natives.count; i++) {
        const program_native *native = &vm->program->natives.items[i];
        if (vm->native_calls[i] && native->support != NATIVE_IMPLEMENTED) {
            each(context, native->name, native->support, vm->native_calls[i]);
        }
    }
}

void script_walk(script_vm *vm, state_walk *walk) {
    walk_bytes(walk, vm->globals, vm->program->global_slots * sizeof *vm->globals);
    walk_bytes(walk, vm->native_calls, vm->program->natives.count * sizeof *vm->native_calls);
    WALK(walk, vm->root);
    heap_walk(vm, walk);
    threads_walk(vm, walk);
}
