/* The lines of the built-in data's descriptions: a keyword, then words and named numbers in any
 * order, as in `box steel at 0 0 1 size 2 2 0.5 mirror`. docs/developing/built-in-data.md lists
 * them. */
#ifndef BUILTIN_STATEMENT_H
#define BUILTIN_STATEMENT_H

#include <cglm/types-struct.h>

#include "base/arena.h"
#include "base/text.h"

enum {
    STATEMENT_WORDS = 3
};

/* What a line leaves out is 0, or 1 where that changes nothing. A switch is 0 or 1. */
typedef struct statement {
    place where;
    const char *keyword;
    const char *words[STATEMENT_WORDS]; /* "" past the last */
    vec3s at, size, turn, lean;
    vec3s to;                                       /* x is NaN when it is left out */
    float sides, taper, bevel, rough, ring, mirror; /* of shapes */
    vec3s move, grow;
    float lasts, speed, once, cycles, phase, alternate; /* of animation */
    vec3s rgb;
    float team, glow;                         /* of colours */
    float aloft, sheer, outline, soft, splat; /* of a whole model or picture */
    float pitch[2], after, level, steady;     /* of tones */
} statement;

typedef bool statement_handler(void *context, const statement *line, thaw_error *error);

/* Hands each line of a file to `handle`, less blank ones and # comments. */
bool statements_read(const char *path, arena *memory, statement_handler *handle, void *context,
                     thaw_error *error);

/* REFUSE(line, error, format, ...) */
#define REFUSE(line, error, ...) FAIL(error, THAW_ERROR_FORMAT, (line)->where, __VA_ARGS__)

/* Refuses a line with more than `count` words: one of them is likely a misspelt option. */
bool statement_limit_words(const statement *line, size_t count, thaw_error *error);

/* The index of the first of `count` items of `size` bytes that is called `name`, or -1. Each item
 * starts with its name. */
int find_named(const void *items, size_t count, size_t size, const char *name);
#define FIND_IN_TABLE(table, name) find_named(table, COUNT_OF(table), sizeof *(table), name)
#define FIND_IN_ARRAY(array, name)                                                                 \
    find_named((array).items, (array).count, sizeof *(array).items, name)

#endif
