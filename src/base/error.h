/* Filling a thaw_error. Each returns false, so `return FAIL(...)` ends a function. */
#ifndef BASE_ERROR_H
#define BASE_ERROR_H

#include <stdarg.h>

#include "base/common.h"
#include "thaw/base.h"

/* Where in an input something is. `file` may be NULL. */
typedef struct place {
    const char *file;
    uint32_t line;
    int64_t offset;
    uint32_t column; /* only findings keep these two */
    const char *excerpt;
} place;

#define NOWHERE ((place){NULL, 0, -1})
#define IN_FILE(file) ((place){file, 0, -1})
#define AT_LINE(file, line) ((place){file, line, -1})
#define AT_OFFSET(file, offset) ((place){file, 0, (int64_t)(offset)})

static inline place error_place(const thaw_error *error) {
    return (place){error->file, error->line, error->offset};
}

/* Writes the start of a message, such as "file:12: ", into `text` and returns it. */
const char *place_text(place where, char *text, size_t size);

void error_set(thaw_error *error, thaw_error_code code, place where, const char *format, ...)
    PRINTF_LIKE(4, 5);
void error_set_v(thaw_error *error, thaw_error_code code, place where, const char *format,
                 va_list arguments);

/* Lets the compiler and the analyser see that a failure is false. */
static inline bool failed(void) {
    return false;
}

/* FAIL(error, code, where, format, ...) */
#define FAIL(...) (error_set(__VA_ARGS__), failed())

static inline bool fail_memory(thaw_error *error) {
    return FAIL(error, THAW_ERROR_MEMORY, NOWHERE, "out of memory");
}

/* Reports errno, as THAW_ERROR_NOT_FOUND or THAW_ERROR_IO: "cannot `action`: reason". */
void error_set_system(thaw_error *error, const char *file, const char *action);
#define FAIL_SYSTEM(error, file, action) (error_set_system(error, file, action), failed())

/* Copies a caller's `_desc` into a zeroed one of today's size. Refuses one with no size set. */
bool desc_copy(void *ours, size_t our_size, const void *theirs, thaw_error *error);

#endif
