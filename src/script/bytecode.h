/* A compiled program, and the instructions that it is made of. */
#ifndef SCRIPT_BYTECODE_H
#define SCRIPT_BYTECODE_H

#include "script/call_graph.h"
#include "script/tree.h"

/* Every instruction is 16 bytes: an opcode and the operands a, b, c and d. Types are settled when
 * compiling, so values carry no tag and any constant fits in an operand. Below,
 *
 *   A, B, C, D  are the registers that a, b, c, d name. Registers are the slots of a call's frame:
 *               its parameters, its locals (arrays and structs in place), then temporaries.
 *   G[n], R[n]  are the globals, and the registers again.
 *   jump        goes d instructions on.
 *
 * Temporaries are a stack, so that all below the first free one hold a value. A call's arguments
 * are on top, from A: they become the callee's first registers, and its result replaces them.
 *
 * Each instruction run is a step. They are counted only where control moves: a call pays for its
 * whole function, and a jump or a return gives back d.
 *
 * A reference is 0 for null, 1 + n for G[n], and ~n for slot n of the thread's stack. */
#define SCRIPT_OPCODES(X)                                                                          \
    X(MOVE)          /* A = B */                                                                   \
    X(CONSTANT)      /* A = b */                                                                   \
    X(CLEAR)         /* b registers from A = 0 */                                                  \
    X(GET_GLOBAL)    /* A = G[b] */                                                                \
    X(SET_GLOBAL)    /* G[b] = A */                                                                \
    X(GET_GLOBAL_AT) /* A = G[b + C], where C must be below d */                                   \
    X(SET_GLOBAL_AT)                                                                               \
    X(GET_LOCAL_AT) /* A = R[b + C], likewise */                                                   \
    X(SET_LOCAL_AT)                                                                                \
    X(GET_THROUGH) /* A = the slot c after that which B refers to */                               \
    X(SET_THROUGH)                                                                                 \
    X(GET_THROUGH_AT) /* A = the slot C after it, where C must be below d */                       \
    X(SET_THROUGH_AT)                                                                              \
    X(GET_ITEM)    /* A = item C of the list B */                                                  \
    X(SET_ITEM)    /* item C of the list B = A; B changes if it was null */                        \
    X(SCALE_INDEX) /* A = B * c, where B must be below d */                                        \
    X(ADD_INDEX)   /* A += B * c, likewise */                                                      \
    X(REFER_LOCAL) /* A = a reference to R[b] */                                                   \
    X(REFER_AFTER) /* A = a reference to the slot C after that which B refers to */                \
                                                                                                   \
    X(ADD) /* A = B + C; these wrap around, and serve fixed point too where they can */            \
    X(SUBTRACT)                                                                                    \
    X(MULTIPLY)                                                                                    \
    X(DIVIDE)                                                                                      \
    X(REMAINDER)                                                                                   \
    X(SHIFT_LEFT)                                                                                  \
    X(SHIFT_RIGHT)                                                                                 \
    X(BIT_AND)                                                                                     \
    X(BIT_OR)                                                                                      \
    X(BIT_XOR)                                                                                     \
    X(ADD_CONSTANT) /* A = B + c */                                                                \
    X(MULTIPLY_CONSTANT)                                                                           \
    X(DIVIDE_CONSTANT) /* in these two c is above 0 */                                             \
    X(REMAINDER_CONSTANT)                                                                          \
    X(SHIFT_LEFT_CONSTANT)                                                                         \
    X(SHIFT_RIGHT_CONSTANT)                                                                        \
    X(BIT_AND_CONSTANT)                                                                            \
    X(BIT_OR_CONSTANT)                                                                             \
    X(BIT_XOR_CONSTANT)                                                                            \
    X(MULTIPLY_FIXED)                                                                              \
    X(DIVIDE_FIXED)                                                                                \
    X(ADD_FLOAT)                                                                                   \
    X(SUBTRACT_FLOAT)                                                                              \
    X(MULTIPLY_FLOAT)                                                                              \
    X(DIVIDE_FLOAT)                                                                                \
    X(TO_FLOAT)       /* A = B */                                                                  \
    X(COMPARE_FLOATS) /* A = the order of B to C, if it is in the set d, or else 0 */              \
    X(COMPARE_STRINGS)                                                                             \
    X(JOIN) /* A = the strings B and C; d registers are in use */                                  \
                                                                                                   \
    X(JUMP)                                                                                        \
    X(IF_EQUAL) /* jump if A == B */                                                               \
    X(IF_NOT_EQUAL)                                                                                \
    X(IF_LESS)                                                                                     \
    X(IF_NOT_LESS)                                                                                 \
    X(IF_GREATER)                                                                                  \
    X(IF_NOT_GREATER)                                                                              \
    X(IF_EQUAL_CONSTANT) /* jump if A == b */                                                      \
    X(IF_NOT_EQUAL_CONSTANT)                                                                       \
    X(IF_LESS_CONSTANT)                                                                            \
    X(IF_NOT_LESS_CONSTANT)                                                                        \
    X(IF_GREATER_CONSTANT)                                                                         \
    X(IF_NOT_GREATER_CONSTANT)                                                                     \
    X(COUNT_IF_LESS) /* A += c, and then as the same test without COUNT_ */                        \
    X(COUNT_IF_NOT_GREATER)                                                                        \
    X(COUNT_IF_LESS_CONSTANT)                                                                      \
    X(COUNT_IF_NOT_GREATER_CONSTANT)                                                               \
    X(CALL)            /* functions[b] */                                                          \
    X(CALL_VALUE)      /* the function in B, with c arguments */                                   \
    X(CALL_NATIVE)     /* natives[b], with c arguments; d is whether the result is used */         \
    X(RETURN)          /* A */                                                                     \
    X(RETURN_CONSTANT) /* b; in these two d is how much of the function is left */

#define OPCODE_NAME(name) OP_##name,
typedef enum opcode {
    SCRIPT_OPCODES(OPCODE_NAME)
} opcode;

typedef enum order_set {
    ORDER_BELOW = 1 << 0,
    ORDER_SAME = 1 << 1,
    ORDER_ABOVE = 1 << 2,
    ORDER_NONE = 1 << 3, /* a float is not a number */
} order_set;

typedef struct instruction {
    uint32_t op : 8, a : 24;
    int32_t b, c, d;
} instruction;

/* The value of functions[n] is n + 1. */
typedef struct program_function {
    const char *name;
    uint32_t file;
    uint32_t start, length; /* in the code, where functions lie in the order of their list */
    uint32_t parameter_count;
    uint32_t frame_slots; /* at least 1 */
} program_function;

typedef struct program_native {
    const char *name;
    const script_native *native; /* NULL for one that the host does not know */
    native_support support;
} program_native;

/* Where the instructions from `start` up to the next entry's came from. */
typedef struct program_line {
    uint32_t start, file, line;
} program_line;

typedef struct program_type {
    value_kind kind;
    uint32_t slots;
    uint32_t length;                  /* an array's elements, or a struct's fields */
    const struct program_type *inner; /* of an array or a list */
    const struct program_variable *fields;
} program_type;

/* A global or a field. */
typedef struct program_variable {
    const char *name;
    const program_type *type;
    uint32_t slot;
} program_variable;

struct script_program {
    arena memory; /* holds all of it, this struct too */
    const script_language *language;
    ARRAY(instruction) code;
    ARRAY(program_line) lines;
    text_list files;

    ARRAY(program_function) functions; /* as the compilation's, and then the initialiser */
    uint32_t initialiser;              /* the one that gives the globals their first values */
    ARRAY(program_native) natives;     /* as the compilation's */

    /* The value of strings[n] is n + 1, so the heap's handles must be others. Each is distinct,
     * and followed by a zero. */
    ARRAY(span) strings;

    ARRAY(program_variable) globals;
    uint32_t global_slots;

    text_table function_names; /* of those with a body; beside it, their values */
    ARRAY(script_value) named_functions;

    call_graph calls;
};

/* These give what instruction number `at` belongs to. */
const program_function *program_function_at(const script_program *program, uint32_t at);
const program_line *program_line_at(const script_program *program, uint32_t at);

/* The value of a function that has a body; 0 if there is none of that name. */
script_value program_find_function(const script_program *program, span name);

#endif
