#include "script/evaluate.h"

#include <stdio.h>
#include <string.h>

#include "script/library/library.h"

static script_value note(script_vm *vm, const script_value *args) {
    evaluation *run = script_host(vm);
    const size_t used = strlen(run->notes);
    (void)snprintf(run->notes + used, sizeof run->notes - used, "%d ", args[0]);
    return args[0];
}

static script_value pause_once(script_vm *vm, const script_value *args) {
    (void)args;
    script_wait_until(vm, script_now(vm) + 1);
    return 0;
}

static const script_native galaxy_natives[] = {
    {"int Note(int)", note},
    {"void Pause()", pause_once},
    {"int Absent()", .support = NATIVE_MISSING},
};
static const script_native jass_natives[] = {{"integer Note(integer)", note}};

static void keep_error(void *host, const thaw_error *error, const char *trace) {
    evaluation *run = host;
    run->error = test_format("%u: %s", error->line, error->message);
    run->trace = test_format("%s", trace);
}

static void keep_result(void *host, script_value context, script_value result) {
    (void)context;
    ((evaluation *)host)->result = result;
}

static void count_missing(void *context, const char *name, native_support support, uint64_t calls) {
    (void)name, (void)support;
    ((evaluation *)context)->missing_calls += calls;
}

evaluation evaluate_with(const script_language *language, const char *source,
                         const script_value *arguments, uint32_t argument_count) {
    const native_list for_galaxy[] = {{galaxy_natives, COUNT_OF(galaxy_natives)},
                                      galaxy_conversions};
    const native_list for_jass = {jass_natives, COUNT_OF(jass_natives)};
    const bool is_jass = language == &jass_language;
    const script_source file = {"test", test_bytes(source)};
    thaw_error error;
    script_program *program =
        script_compile(&(program_desc){language, &file, 1, is_jass ? &for_jass : for_galaxy,
                                       is_jass ? 1 : COUNT_OF(for_galaxy)},
                       &error);
    if (!program) {
        fail_msg("%u: %s in\n%s", error.line, error.message, source);
    }
    evaluation run = {0};
    script_vm *vm = script_vm_new(
        &(vm_desc){program, &run, keep_error, keep_result, .step_limit = 1000000}, &error);
    assert_ok(vm, &error);
    assert_true(script_start(vm, script_function(vm, span_of("Main"), argument_count), arguments, 0,
                             START_IN_TURN));
    while (script_next_due(vm) != SCRIPT_UNTIL_WOKEN) {
        script_run(vm, script_next_due(vm));
    }
    script_list_unsupported(vm, count_missing, &run);
    script_vm_free(vm);
    script_program_free(program);
    return run;
}
