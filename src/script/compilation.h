/* What the stages of the compiler share, and the stages themselves: parse, check, generate. */
#ifndef SCRIPT_COMPILATION_H
#define SCRIPT_COMPILATION_H

#include "script/tree.h"

/* A call, or another use of a function that may lead to one. */
typedef struct function_mention {
    const symbol *caller; /* NULL in a global's first value */
    const symbol *callee;
    source_spot spot;
    bool is_call;
} function_mention;

typedef struct compilation {
    const program_desc *desc;
    arena memory; /* for the tree, the symbols and the sources; freed once the program stands */
    text_table names;
    ARRAY(script_source) files;
    uint32_t mistakes;
    thaw_error *error; /* takes the first mistake */

    /* What the checker leaves for the generator. */
    ARRAY(const tree_node *) globals; /* each TREE_VARIABLE, in order */
    uint32_t global_slots;
    ARRAY(symbol *) functions;
    ARRAY(symbol *) natives;          /* only those that the source calls */
    ARRAY(function_mention) mentions; /* in the order of the source */
} compilation;

typedef struct basic_type {
    const char *name;
    value_kind kind;
} basic_type;

/* The syntax table. Nothing after the parser asks which language it has: it reads these. */
struct script_language {
    const char *name;
    const char *const *extensions; /* ends in NULL; an include implies the first */
    /* Gives a file's declarations. It reports each mistake, and goes on after it. */
    tree_node *(*parse)(compilation *unit, uint32_t file);
    const basic_type *types;    /* ends in a NULL name; a literal has the first of its kind */
    const char *const *entries; /* the functions that a host calls, in order; ends in NULL */
    /* A type that converts to and from every handle and string; or NULL. */
    const char *any_handle;
    bool values_are_conditions; /* a number, string or handle is true unless it is 0 or null */
    bool strings_are_ordered;   /* by < and its kin */
    bool numbers_take_null;     /* as 0 */
    bool names_are_reserved;    /* no local or field may have a type's or a function's */
};

/* A finding with the line, the column, the line's text and a caret. A parser's `code` starts with
 * "syntax". Past the limit on mistakes it says so once, and compilation_gave_up is true. */
void report_mistake(compilation *unit, source_spot spot, const char *code, const char *format, ...)
    PRINTF_LIKE(4, 5);
bool compilation_gave_up(const compilation *unit);
/* Gives up, with that as the error. */
void report_no_memory(compilation *unit);

/* Parses and checks the sources and all that they include. False if there was a mistake. */
bool check_program(compilation *unit);
/* NULL on failure. */
script_program *generate_program(compilation *unit);

#endif
