/* What the parts of the bytecode generator share. Memory that runs out is noticed at the end. */
#ifndef SCRIPT_GENERATE_GENERATOR_H
#define SCRIPT_GENERATE_GENERATOR_H

#include "script/bytecode.h"
#include "script/compilation.h"

/* Jumps that wait for their target: 1 + the last one's number, or 0. Each has the rest in its d. */
typedef uint32_t jump_list;

typedef struct loop_exits {
    jump_list breaks, continues;
} loop_exits;

typedef ARRAY(uint32_t) offset_list;

typedef struct generator {
    compilation *unit;
    script_program *program;
    ARRAY(instruction) code;
    ARRAY(program_line) lines;
    offset_list *line_starts;    /* for each file */
    script_value *string_values; /* for each name; 0 until it is used as a string */
    uint32_t last_target;        /* no jump leads further than this instruction */
    source_spot spot;            /* what is being compiled */

    /* Of the function that is being compiled. */
    int32_t first_free, frame_slots;
    loop_exits *loop;
    jump_list returns;
} generator;

/* emit.c */
void emit(generator *g, opcode op, int32_t a, int32_t b, int32_t c, int32_t d);
void emit_move(generator *g, int32_t to, int32_t from);
void emit_jump(generator *g, opcode op, int32_t a, int32_t b, jump_list *list);
void aim_jumps(generator *g, jump_list list, uint32_t target);
/* Aims them at the next instruction. */
void land_jumps(generator *g, jump_list list);
/* Takes the first free register, which must have just been given a value. */
static inline int32_t claim_register(generator *g) {
    return g->first_free++;
}
script_value string_constant(generator *g, name_id text);

/* places.c: where a variable, or a part of one, is. */

typedef enum place_root {
    ROOT_GLOBALS,
    ROOT_FRAME,
    ROOT_REFERENCE,
} place_root;

enum {
    NO_REGISTER = -1
};

typedef struct value_place {
    place_root root;
    int32_t reference; /* a register, for ROOT_REFERENCE */
    int32_t offset;    /* in slots from the root */
    int32_t index;     /* a register that adds to the offset, or NO_REGISTER */
    int32_t bound;     /* what the index has yet to be checked against */
    int32_t item;      /* a register that picks an item of the list there, or NO_REGISTER */
} value_place;

/* Evaluates the indices of a name, an element or a field. They may claim registers. */
value_place find_place(generator *g, const tree_node *node);
value_place place_of_variable(const symbol *variable);
void load_place(generator *g, value_place from, int32_t target);
void store_place(generator *g, value_place to, int32_t source);
void refer_to_place(generator *g, value_place to, int32_t target);

/* expressions.c. A target is written last, so it may be an operand or the first free register. */

bool constant_value(generator *g, const tree_node *node, script_value *value);
void generate_value(generator *g, const tree_node *node, int32_t target);
/* Into a newly claimed register. */
int32_t push_value(generator *g, const tree_node *node);
/* The same, unless it is a local, which is in one already. */
int32_t generate_operand(generator *g, const tree_node *node);
/* target = left `which` right, in the right side's type. */
void generate_arithmetic(generator *g, operation which, int32_t left, const tree_node *right,
                         int32_t target);
/* Calls with the registers from `first` up. The result is in `first`, which is free again. */
void emit_call(generator *g, const symbol *callee, int32_t first, bool result_used);
/* Gives the unclaimed register that has the result. */
int32_t generate_call(generator *g, const tree_node *node, bool result_used);

/* conditions.c: jumps if the node's truth is `when`, and otherwise goes on. */
void generate_branch(generator *g, const tree_node *node, bool when, jump_list *jumps);

/* statements.c */
void generate_body(generator *g, const tree_node *statements);
void generate_store(generator *g, value_place to, const tree_node *value);

#endif
