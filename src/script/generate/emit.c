/* Appending instructions, with the lines that they came from. */
#include "script/generate/generator.h"

static void find_line_starts(arena *memory, bytes text, offset_list *starts) {
    bool room = ARRAY_PUSH(memory, starts, 0);
    for (size_t at = 0; room && at < text.size; at++) {
        const uint8_t letter = text.data[at];
        if (letter == '\n' ||
            (letter == '\r' && (at + 1 == text.size || text.data[at + 1] != '\n'))) {
            room = ARRAY_PUSH(memory, starts, (uint32_t)at + 1);
        }
    }
}

static bool is_on_line(const offset_list *starts, uint32_t offset, uint32_t line) {
    return starts->items[line - 1] <= offset &&
           (line == starts->count || offset < starts->items[line]);
}

static void note_line(generator *g) {
    const source_spot spot = g->spot;
    offset_list *starts = &g->line_starts[spot.file];
    if (starts->count == 0) {
        find_line_starts(&g->unit->memory, g->unit->files.items[spot.file].text, starts);
    }
    if (starts->count == 0) { /* memory has run out */
        return;
    }
    if (g->lines.count > 0) {
        const program_line last = g->lines.items[g->lines.count - 1];
        if (last.file == spot.file && is_on_line(starts, spot.offset, last.line)) {
            return;
        }
    }
    uint32_t line = 1;
    for (uint32_t left = starts->count; left > 1; left -= left / 2) {
        line += starts->items[line - 1 + left / 2] <= spot.offset ? left / 2 : 0;
    }
    (void)ARRAY_PUSH(&g->unit->memory, &g->lines, (program_line){g->code.count, spot.file, line});
}

void emit(generator *g, opcode op, int32_t a, int32_t b, int32_t c, int32_t d) {
    note_line(g);
    g->frame_slots = MAX_OF(g->frame_slots, g->first_free + 1);
    (void)ARRAY_PUSH(&g->unit->memory, &g->code, (instruction){op, (uint32_t)a, b, c, d});
}

void emit_move(generator *g, int32_t to, int32_t from) {
    if (to != from) {
        emit(g, OP_MOVE, to, from, 0, 0);
    }
}

/* The test that also adds to its register; the same one if there is none. */
static opcode counting_form(opcode test) {
    switch (test) {
    case OP_IF_LESS:
        return OP_COUNT_IF_LESS;
    case OP_IF_NOT_GREATER:
        return OP_COUNT_IF_NOT_GREATER;
    case OP_IF_LESS_CONSTANT:
        return OP_COUNT_IF_LESS_CONSTANT;
    case OP_IF_NOT_GREATER_CONSTANT:
        return OP_COUNT_IF_NOT_GREATER_CONSTANT;
    default:
        return test;
    }
}

void emit_jump(generator *g, opcode op, int32_t a, int32_t b, jump_list *list) {
    instruction *last = g->code.count > g->last_target ? &g->code.items[g->code.count - 1] : NULL;
    if (last && last->op == OP_ADD_CONSTANT && last->a == a && last->b == a &&
        counting_form(op) != op) {
        *last = (instruction){counting_form(op), last->a, b, last->c, (int32_t)*list};
    } else {
        emit(g, op, a, b, 0, (int32_t)*list);
    }
    *list = g->code.count;
}

void aim_jumps(generator *g, jump_list list, uint32_t target) {
    while (list != 0 && !g->unit->memory.failed) {
        instruction *jump = &g->code.items[list - 1];
        const jump_list rest = (jump_list)jump->d;
        jump->d = (int32_t)(target - list);
        list = rest;
    }
}

void land_jumps(generator *g, jump_list list) {
    if (list != 0) {
        g->last_target = g->code.count;
        aim_jumps(g, list, g->code.count);
    }
}

script_value string_constant(generator *g, name_id text) {
    script_program *program = g->program;
    if (g->string_values[text] == 0) {
        span copy = g->unit->names.entries.items[text];
        copy.data = arena_copy(&program->memory, copy.data, copy.size + 1);
        (void)ARRAY_PUSH(&program->memory, &program->strings, copy);
        g->string_values[text] = (script_value)program->strings.count;
    }
    return g->string_values[text];
}
