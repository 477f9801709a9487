/* Memory by lifetime: many allocations, one free. A zeroed arena is ready for use. */
#ifndef BASE_ARENA_H
#define BASE_ARENA_H

#include <stdarg.h>

#include "base/common.h"

typedef struct arena {
    struct arena_block *blocks;
    uint8_t *next;
    size_t left;
    size_t reserved; /* bytes taken from the system so far */
    size_t pace;     /* the next block's size, which one huge allocation no more than doubles */
    bool failed;     /* some allocation has failed; a run of them needs one test at its end */
} arena;

/* Each returns NULL when memory runs out, never for a size of 0. Storage is 16-byte aligned. */
void *arena_alloc(arena *memory, size_t count, size_t size);     /* zeroed */
void *arena_alloc_raw(arena *memory, size_t count, size_t size); /* for the caller to fill */
void *arena_copy(arena *memory, const void *data, size_t size);
char *arena_text(arena *memory, const char *text);
char *arena_text_n(arena *memory, const char *text, size_t length);
char *arena_format(arena *memory, const char *format, ...) PRINTF_LIKE(2, 3);
char *arena_format_v(arena *memory, const char *format, va_list arguments);

#define ARENA_NEW(memory, type, count) ((type *)arena_alloc(memory, count, sizeof(type)))

/* Drops every allocation but keeps one block, for scratch memory that is used again and again. */
void arena_reset(arena *memory);
/* The arena may lie in its own storage, as it does in a struct that owns it. */
void arena_free(arena *memory);

#endif
