#include "script/bytecode.h"

/* The last of `count` records whose start, the first of which is at `starts`, is not past `at`. */
static uint32_t last_starting_by(const uint32_t *starts, size_t record_size, uint32_t count,
                                 uint32_t at) {
    const size_t stride = record_size / sizeof *starts;
    uint32_t low = 0;
    while (count > 1) {
        const uint32_t half = count / 2;
        low += starts[(low + half) * stride] <= at ? half : 0;
        count -= half;
    }
    return low;
}

const program_function *program_function_at(const script_program *program, uint32_t at) {
    const program_function *all = program->functions.items;
    return all + last_starting_by(&all->start, sizeof *all, program->functions.count, at);
}

const program_line *program_line_at(const script_program *program, uint32_t at) {
    const program_line *all = program->lines.items;
    return all + last_starting_by(&all->start, sizeof *all, program->lines.count, at);
}

script_value program_find_function(const script_program *program, span name) {
    const uint32_t number = table_find(&program->function_names, name);
    return number == NO_ENTRY ? 0 : program->named_functions.items[number];
}
