/* Source text in, a checked and compiled program out. It never changes, so machines can share it.
 */
#ifndef SCRIPT_PROGRAM_H
#define SCRIPT_PROGRAM_H

#include "base/arena.h"
#include "script/native.h"

typedef struct script_language script_language;
extern const script_language galaxy_language, jass_language;

/* By a file's extension; NULL if it is neither's. */
const script_language *script_language_of(const char *path);

typedef struct script_source {
    const char *name; /* for messages */
    bytes text;
} script_source;

typedef struct program_desc {
    const script_language *language;
    const script_source *sources; /* read in this order, as one program */
    size_t source_count;
    const native_list *natives; /* of two with one name, the first counts */
    size_t native_list_count;
    /* Reads an included file into `memory`. `path` has its extension. May be NULL. */
    bool (*include)(void *context, const char *path, arena *memory, script_source *out,
                    thaw_error *error);
    void *include_context;
    thaw_findings *findings; /* takes every mistake in the source */
} program_desc;

typedef struct script_program script_program;

/* NULL on failure; where the source is at fault, `error` repeats its first mistake.
 * The natives must outlive the program. */
script_program *script_compile(const program_desc *desc, thaw_error *error);
void script_program_free(script_program *program);

/* A function that the source calls. */
typedef struct called_function {
    const char *name;
    const char *file;       /* that has its body; NULL for a native */
    native_support support; /* of a native */
    uint32_t call_sites;    /* in the files that `counts` accepted */
} called_function;

/* Tells `each` of those called from the files that `counts` accepts, and of every native that they
 * lead to, in order of name. */
bool script_list_calls(const script_program *program, bool (*counts)(void *, const char *file),
                       void (*each)(void *, const called_function *), void *context,
                       thaw_error *error);

#endif
