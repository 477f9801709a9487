#include "script/machine_fixture.h"

enum {
    LINK_OBJECT = 1
};

static void print(void *context, span line) {
    write_format(&((test_machine *)context)->log, "%.*s|", SPAN_ARGS(line));
}

static void on_error(void *host, const thaw_error *error, const char *trace) {
    char text[THAW_ERROR_TEXT_SIZE];
    write_format(&((test_machine *)host)->errors, "%s\n%s|",
                 thaw_error_text(error, text, sizeof text), trace);
}

static void on_end(void *host, script_value context, script_value result) {
    if (context) {
        write_format(&((test_machine *)host)->ends, "%d=%d|", context, result);
    }
}

static script_value log_line(script_vm *vm, const script_value *args) {
    print(script_host(vm), script_string(vm, args[0]));
    return 0;
}

static script_value sleep_for(script_vm *vm, const script_value *args) {
    script_wait_until(vm, args[0] < 0 ? SCRIPT_UNTIL_WOKEN : script_now(vm) + args[0]);
    return 0;
}

static script_value now(script_vm *vm, const script_value *args) {
    (void)args;
    return (script_value)script_now(vm);
}

static script_value start(script_vm *vm, const script_value *args) {
    return script_start(vm, script_function(vm, script_string(vm, args[0]), 0), NULL, args[1],
                        (start_mode)args[2]);
}

static script_value wake_or_stop(script_vm *vm, const script_value *args) {
    (script_current_native(vm)->detail ? script_stop : script_wake)(vm, args[0]);
    return 0;
}

static script_value where(script_vm *vm, const script_value *args) {
    (void)args;
    const place at = script_place(vm);
    return script_new_string(vm, span_of(test_format("%s:%u", at.file, at.line)));
}

static script_value new_link(script_vm *vm, const script_value *args) {
    const script_value link = script_new_object(vm, LINK_OBJECT, 2 * sizeof *args);
    script_value *fields = script_object(vm, link, LINK_OBJECT);
    if (fields) {
        fields[0] = args[0];
        fields[1] = args[1];
    }
    return link;
}

static script_value link_field(script_vm *vm, const script_value *args) {
    const script_value *fields = script_object(vm, args[0], LINK_OBJECT);
    return fields ? fields[script_current_native(vm)->detail] : script_fail(vm, "not a link");
}

static const script_native natives[] = {
    {"void Log(string)", log_line},
    {"void Sleep(int)", sleep_for},
    {"int Now()", now},
    {"int Start(string, int, int)", start},
    {"void Wake(int)", wake_or_stop, false},
    {"void Stop(int)", wake_or_stop, true},
    {"string Where()", where},
    {"handle Link(handle, string)", new_link},
    {"handle Next(handle)", link_field, 0},
    {"string Label(handle)", link_field, 1},
    {"void Beep()", now, 0, NATIVE_RECORDED},
    {"int Absent()", NULL, 0, NATIVE_MISSING},
};

test_machine *machine_with(const char *name, const char *source, vm_desc limits) {
    const native_list galaxy[] = {
        {natives, COUNT_OF(natives)}, galaxy_maths, galaxy_conversions, galaxy_strings};
    const native_list jass[] = {jass_values, jass_tables, jass_triggers};
    const script_language *language = script_language_of(name);
    const bool is_jass = language == &jass_language;
    const script_source file = {name, test_bytes(source)};
    const program_desc desc = {language,
                               &file,
                               1,
                               is_jass ? jass : galaxy,
                               is_jass ? COUNT_OF(jass) : COUNT_OF(galaxy),
                               .findings = thaw_findings_new()};
    thaw_error error;
    test_machine *machine = ARENA_NEW(test_memory(), test_machine, 1);
    machine->printing = (jass_host){print, machine};
    machine->program = script_compile(&desc, &error);
    thaw_findings_free(desc.findings);
    assert_ok(machine->program, &error);
    machine->vm = script_vm_new(&(vm_desc){machine->program, machine, on_error, on_end,
                                           limits.step_limit, limits.memory_limit},
                                &error);
    assert_ok(machine->vm, &error);
    const script_value entry = script_function(machine->vm, span_of("main"), 0);
    assert_true(script_start(machine->vm, entry, NULL, 0, START_AT_ONCE));
    return machine;
}

test_machine *machine_run(const char *source) {
    test_machine *machine = machine_with("test.galaxy", source, (vm_desc){0});
    script_run(machine->vm, 0);
    return machine;
}

void machine_free(test_machine *machine) {
    assert_string_equal(machine_take(&machine->errors), "");
    script_vm_free(machine->vm);
    script_program_free(machine->program);
    writer_free(&machine->log);
    writer_free(&machine->ends);
}

const char *machine_take(writer *written) {
    const char *text =
        test_format("%.*s", (int)written->size, written->size ? (const char *)written->data : "");
    writer_free(written);
    return text;
}

const char *machine_global(const test_machine *machine, const char *path) {
    writer out = {0};
    thaw_error error;
    return script_read_global(machine->vm, path, &out, &error) ? machine_take(&out)
                                                               : test_format("%s", error.message);
}
