#include "scripts.h"

#include "script/library/library.h"

enum {
    STEP_LIMIT = 20000,
    MEMORY_LIMIT = 1 << 20,
};

/* The linker sends every call of script_vm_new here, a server's too. */
/* NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): the linker's names */
script_vm *__real_script_vm_new(const vm_desc *desc, thaw_error *error);
script_vm *__wrap_script_vm_new(const vm_desc *desc, thaw_error *error);

script_vm *__wrap_script_vm_new(const vm_desc *desc, thaw_error *error) {
    vm_desc limited = *desc;
    limited.step_limit = STEP_LIMIT;
    limited.memory_limit = MEMORY_LIMIT;
    return __real_script_vm_new(&limited, error);
}
/* NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */

static void drop_line(UNUSED void *context, UNUSED span line) {
}

static void drop_error(UNUSED void *host, UNUSED const thaw_error *error,
                       UNUSED const char *trace) {
}

void run_script(program_desc desc, bytes source, void (*run)(script_vm *vm)) {
    const script_source file = {"script", source};
    desc.sources = &file;
    desc.source_count = 1;
    desc.findings = thaw_findings_new();
    script_program *program = script_compile(&desc, NULL);
    jass_host host = {drop_line};
    script_vm *vm = program ? script_vm_new(&(vm_desc){program, &host, drop_error}, NULL) : NULL;
    if (vm) {
        const script_value entry = script_function(vm, span_of("main"), 0);
        if (entry) {
            script_start(vm, entry, NULL, 0, START_AT_ONCE);
        }
        run(vm);
        script_walk(vm, &(state_walk){WALK_TO_HASH});
    }
    script_vm_free(vm);
    script_program_free(program);
    thaw_findings_free(desc.findings);
}
