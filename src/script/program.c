#include "script/program.h"

#include "script/bytecode.h"
#include "script/compilation.h"

script_program *script_compile(const program_desc *desc, thaw_error *error) {
    compilation unit = {.desc = desc, .error = error};
    script_program *program = check_program(&unit) ? generate_program(&unit) : NULL;
    if (program && !call_graph_build(&program->calls, &unit, &program->memory)) {
        fail_memory(error);
        script_program_free(program);
        program = NULL;
    }
    arena_free(&unit.memory);
    return program;
}

bool script_list_calls(const script_program *program, bool (*counts)(void *, const char *file),
                       void (*each)(void *, const called_function *), void *context,
                       thaw_error *error) {
    return call_graph_list(&program->calls, counts, each, context) || fail_memory(error);
}

void script_program_free(script_program *program) {
    if (program) {
        arena_free(&program->memory);
    }
}
