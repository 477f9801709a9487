/* Assembles a program: its functions, and what it keeps of the compilation's names and types. */
#include "base/error.h"
#include "script/generate/generator.h"

static const char *keep_name(generator *g, name_id name) {
    return arena_text(&g->program->memory, table_text(&g->unit->names, name));
}

static void begin_function(generator *g, source_spot spot) {
    g->spot = spot;
    g->first_free = g->frame_slots = 0;
    g->returns = 0;
}

static void end_function(generator *g, program_function function) {
    emit(g, OP_RETURN_CONSTANT, 0, 0, 0, 0);
    land_jumps(g, g->returns);
    function.length = g->code.count - function.start;
    function.frame_slots = (uint32_t)g->frame_slots;
    (void)ARRAY_PUSH(&g->program->memory, &g->program->functions, function);
}

/* Of two static functions with one name, the first is the one that is found by it. */
static void publish_function(script_program *program, span name, script_value value) {
    if (table_add(&program->function_names, &program->memory, name) ==
        program->named_functions.count) {
        (void)ARRAY_PUSH(&program->memory, &program->named_functions, value);
    }
}

static void generate_function(generator *g, const symbol *function) {
    const tree_node *definition = function->definition;
    const uint32_t start = g->code.count;
    const source_spot spot = definition ? definition->spot : function->spot;
    begin_function(g, spot);
    if (definition) {
        for (const tree_node *each = definition->second; each; each = each->next) {
            each->symbol->number = claim_register(g);
        }
        generate_body(g, definition->third);
        publish_function(g->program, g->unit->names.entries.items[function->name],
                         function->number + 1);
    }
    end_function(g, (program_function){keep_name(g, function->name), spot.file, start,
                                       .parameter_count = function->parameter_count});
}

static void generate_initialiser(generator *g) {
    const uint32_t start = g->code.count;
    begin_function(g, (source_spot){0});
    for (uint32_t i = 0; i < g->unit->globals.count; i++) {
        const tree_node *global = g->unit->globals.items[i];
        if (global->second) {
            g->spot = global->spot;
            generate_store(g, place_of_variable(global->symbol), global->second);
            g->first_free = 0;
        }
    }
    g->program->initialiser = g->program->functions.count;
    end_function(g, (program_function){"(globals)", .start = start});
}

/* Each type is copied once, and from a queue, since types may nest very deeply. */
typedef struct type_copy {
    const script_type *original;
    program_type *copy;
} type_copy;

typedef struct type_queue {
    text_table seen; /* the originals' addresses */
    ARRAY(type_copy) copies;
} type_queue;

static const program_type *keep_type(generator *g, type_queue *queue, const script_type *type) {
    const uintptr_t address = (uintptr_t)type;
    const uint32_t number =
        table_add(&queue->seen, &g->unit->memory, (span){(const char *)&address, sizeof address});
    if (number == queue->copies.count) {
        program_type *copy = ARENA_NEW(&g->program->memory, program_type, 1);
        (void)(copy && ARRAY_PUSH(&g->unit->memory, &queue->copies, (type_copy){type, copy}));
    }
    return number < queue->copies.count ? queue->copies.items[number].copy : NULL;
}

static program_variable keep_variable(generator *g, type_queue *queue, const symbol *variable) {
    return (program_variable){keep_name(g, variable->name), keep_type(g, queue, variable->type),
                              (uint32_t)variable->number};
}

static void fill_type(generator *g, type_queue *queue, const script_type *type, program_type *out) {
    *out = (program_type){type->kind, type->slots, type->length};
    if (type->kind == KIND_ARRAY || type->kind == KIND_LIST) {
        out->inner = keep_type(g, queue, type->inner);
    } else if (type->kind == KIND_STRUCT) {
        ARRAY(program_variable) fields = {0};
        for (const symbol *field = type->fields; field; field = field->next) {
            (void)ARRAY_PUSH(&g->program->memory, &fields, keep_variable(g, queue, field));
        }
        out->fields = fields.items;
        out->length = fields.count;
    }
}

static void keep_globals(generator *g) {
    script_program *program = g->program;
    type_queue queue = {0};
    for (uint32_t i = 0; i < g->unit->globals.count; i++) {
        const symbol *global = g->unit->globals.items[i]->symbol;
        (void)ARRAY_PUSH(&program->memory, &program->globals, keep_variable(g, &queue, global));
    }
    for (uint32_t i = 0; i < queue.copies.count; i++) {
        fill_type(g, &queue, queue.copies.items[i].original, queue.copies.items[i].copy);
    }
    program->global_slots = g->unit->global_slots;
}

static void keep_natives_and_files(generator *g) {
    script_program *program = g->program;
    for (uint32_t i = 0; i < g->unit->natives.count; i++) {
        const symbol *each = g->unit->natives.items[i];
        const native_support support =
            each->native && each->native->run ? each->native->support : NATIVE_MISSING;
        (void)ARRAY_PUSH(&program->memory, &program->natives,
                         (program_native){keep_name(g, each->name), each->native, support});
    }
    for (uint32_t i = 0; i < g->unit->files.count; i++) {
        (void)ARRAY_PUSH(&program->memory, &program->files,
                         arena_text(&program->memory, g->unit->files.items[i].name));
    }
}

/* These grew in the compilation's memory, so that the program keeps only their last size. */
static void keep_code(generator *g) {
    script_program *program = g->program;
    program->code.count = g->code.count;
    program->code.items =
        arena_copy(&program->memory, g->code.items, g->code.count * sizeof(instruction));
    program->lines.count = g->lines.count;
    program->lines.items =
        arena_copy(&program->memory, g->lines.items, g->lines.count * sizeof(program_line));
}

static bool fill_program(compilation *unit, script_program *program) {
    generator g = {
        .unit = unit,
        .program = program,
        .line_starts = ARENA_NEW(&unit->memory, offset_list, unit->files.count),
        .string_values = ARENA_NEW(&unit->memory, script_value, unit->names.entries.count),
    };
    if (!g.line_starts || !g.string_values) {
        return fail_memory(unit->error);
    }
    for (uint32_t i = 0; i < unit->functions.count; i++) {
        generate_function(&g, unit->functions.items[i]);
    }
    generate_initialiser(&g);
    keep_globals(&g);
    keep_natives_and_files(&g);
    if (!unit->memory.failed) {
        keep_code(&g);
    }
    return !(unit->memory.failed || program->memory.failed) || fail_memory(unit->error);
}

script_program *generate_program(compilation *unit) {
    arena memory = {0};
    script_program *program = ARENA_NEW(&memory, script_program, 1);
    if (!program) {
        fail_memory(unit->error);
        return NULL;
    }
    *program = (script_program){.memory = memory, .language = unit->desc->language};
    if (!fill_program(unit, program)) {
        arena_free(&program->memory);
        return NULL;
    }
    return program;
}
