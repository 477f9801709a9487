/* The one bounds-checked little-endian reader.
 *
 * It keeps its first error and from then on yields zeros, so plain reads need no test each.
 * Check reader_ok before a value sizes, indexes or repeats anything. */
#ifndef BASE_READER_H
#define BASE_READER_H

#include <string.h>

#include "base/arena.h"
#include "base/error.h"

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "bulk arrays are copied as they are");

typedef struct reader {
    bytes input;
    size_t at;
    const char *file;
    thaw_error *error;
    bool failed;
} reader;

static inline reader reader_open(const char *file, bytes input, thaw_error *error) {
    return (reader){.input = input, .file = file, .error = error};
}

static inline bool reader_ok(const reader *in) {
    return !in->failed;
}

static inline size_t reader_tell(const reader *in) {
    return in->at;
}

static inline size_t reader_left(const reader *in) {
    return in->input.size - in->at;
}

void reader_set_error(reader *in, size_t offset, thaw_error_code code, const char *format, ...)
    PRINTF_LIKE(4, 5);
/* READER_FAIL(in, offset, code, format, ...) is false. */
#define READER_FAIL(...) (reader_set_error(__VA_ARGS__), failed())

void reader_ran_out(reader *in, size_t wanted);
bool reader_fail_memory(reader *in);
bool reader_seek(reader *in, uint64_t offset);
/* Fails unless `count` items of `size` bytes remain; the product may be of any size. */
bool reader_require(reader *in, uint64_t count, size_t size, const char *what);
/* Fails unless the next bytes are `magic`, as in "not `what`: it starts with ...". */
bool reader_expect(reader *in, const char *magic, const char *what);

/* The next `size` bytes in place, with any alignment; NULL on failure. */
static inline const uint8_t *read_view(reader *in, size_t size) {
    if (in->failed || size > reader_left(in)) {
        reader_ran_out(in, size);
        return NULL;
    }
    in->at += size;
    return in->input.data + in->at - size;
}

static inline bool read_into(reader *in, void *out, size_t size) {
    const uint8_t *data = read_view(in, size);
    if (data) {
        memcpy(out, data, size);
    } else {
        memset(out, 0, size);
    }
    return !in->failed;
}

#define DEFINE_READ(name, type)                                                                    \
    static inline type name(reader *in) {                                                          \
        type value;                                                                                \
        read_into(in, &value, sizeof value);                                                       \
        return value;                                                                              \
    }
DEFINE_READ(read_u8, uint8_t)
DEFINE_READ(read_u16, uint16_t)
DEFINE_READ(read_u32, uint32_t)
DEFINE_READ(read_u64, uint64_t)
DEFINE_READ(read_f32, float)
#undef DEFINE_READ

/* An aligned copy of `count` numbers of `size` bytes; NULL on failure. */
void *read_array(reader *in, arena *memory, uint64_t count, size_t size, const char *what);
/* Copies of text that ends in a zero, and of `length` bytes of text. Both give "" on failure. */
const char *read_text(reader *in, arena *memory);
const char *read_text_n(reader *in, arena *memory, size_t length);

#endif
