/* Growable arrays in an arena. Growing moves the items but never frees the old storage. */
#ifndef BASE_ARRAY_H
#define BASE_ARRAY_H

#include "base/arena.h"

/* A zeroed array is empty. Name it with a typedef to pass it around. */
#define ARRAY(type)                                                                                \
    struct {                                                                                       \
        type *items; /* NOLINT(bugprone-macro-parentheses): a type takes none */                   \
        uint32_t count, capacity;                                                                  \
    }

/* Makes room, not zeroed, for `wanted` items in all; false when memory runs out. */
#define ARRAY_RESERVE(memory, array, wanted)                                                       \
    ((size_t)(wanted) <= (array)->capacity ||                                                      \
     array_grow(memory, &(array)->items, &(array)->capacity, wanted,                               \
                sizeof *(array)->items)) /* NOLINT(bugprone-sizeof-expression) */

/* Appends its last argument, which may be a compound literal; false when memory runs out. */
#define ARRAY_PUSH(memory, array, ...)                                                             \
    (ARRAY_RESERVE(memory, array, (size_t)(array)->count + 1)                                      \
         ? ((array)->items[(array)->count] = (__VA_ARGS__), (array)->count++, true)                \
         : false)

typedef ARRAY(const char *) text_list;

bool array_grow(arena *memory, void *items_pointer, uint32_t *capacity, size_t wanted, size_t size);

#endif
