/* The few definitions that every file needs. */
#ifndef BASE_COMMON_H
#define BASE_COMMON_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))
#define UNUSED __attribute__((unused)) /* a parameter that a hook's type demands */
#define PRINTF_LIKE(format_at, first_at) __attribute__((format(printf, format_at, first_at)))

/* These evaluate their arguments twice. */
#define MIN_OF(a, b) ((a) < (b) ? (a) : (b))
#define MAX_OF(a, b) ((a) > (b) ? (a) : (b))
#define CLAMP(value, low, high) MIN_OF(MAX_OF(value, low), high)

enum {
    CACHE_LINE = 64
};

/* A view of bytes that someone else owns. */
typedef struct bytes {
    const uint8_t *data;
    size_t size;
} bytes;

#endif
