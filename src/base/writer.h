/* A growing buffer of little-endian bytes or text. A zeroed writer is ready for use.
 *
 * It remembers a failed allocation, so writes need one test at their end. */
#ifndef BASE_WRITER_H
#define BASE_WRITER_H

#include "base/error.h"

typedef struct writer {
    uint8_t *data;
    size_t size, capacity;
    bool failed;
} writer;

void write_bytes(writer *out, const void *data, size_t size);
void write_fill(writer *out, uint8_t value, size_t count);
/* Pads with `fill` up to a multiple of `alignment`. */
void write_align(writer *out, size_t alignment, uint8_t fill);
/* Neither writes a final zero. */
void write_text(writer *out, const char *text);
void write_format(writer *out, const char *format, ...) PRINTF_LIKE(2, 3);
/* Overwrites bytes that were written earlier. */
void writer_patch(writer *out, size_t offset, const void *data, size_t size);

#define DEFINE_WRITE(name, type)                                                                   \
    static inline void name(writer *out, type value) {                                             \
        write_bytes(out, &value, sizeof value);                                                    \
    }
DEFINE_WRITE(write_u8, uint8_t)
DEFINE_WRITE(write_u16, uint16_t)
DEFINE_WRITE(write_u32, uint32_t)
DEFINE_WRITE(write_u64, uint64_t)
DEFINE_WRITE(write_i16, int16_t)
DEFINE_WRITE(write_f32, float)
#undef DEFINE_WRITE

static inline bytes writer_bytes(const writer *out) {
    return (bytes){out->data, out->size};
}

static inline bool writer_ok(const writer *out, thaw_error *error) {
    return !out->failed || fail_memory(error);
}

/* Hands the buffer over as text for thaw_text_free, or NULL on failure. Empties the writer. */
char *writer_take_text(writer *out, thaw_error *error);
void writer_free(writer *out);

#endif
