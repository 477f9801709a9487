#include "base/writer.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Room for `size` more bytes and a final zero, or NULL. */
static uint8_t *extend(writer *out, size_t size) {
    if (out->failed || size > PTRDIFF_MAX / 4) {
        out->failed = true;
        return NULL;
    }
    if (size >= out->capacity - out->size) {
        const size_t capacity = MAX_OF(out->capacity * 2, out->size + size + 256);
        uint8_t *data = realloc(out->data, capacity);
        if (!data) {
            out->failed = true;
            return NULL;
        }
        out->data = data;
        out->capacity = capacity;
    }
    out->size += size;
    return out->data + out->size - size;
}

void write_bytes(writer *out, const void *data, size_t size) {
    uint8_t *room = extend(out, size);
    if (room && size) {
        memcpy(room, data, size);
    }
}

void write_fill(writer *out, uint8_t value, size_t count) {
    uint8_t *room = extend(out, count);
    if (room) {
        memset(room, value, count);
    }
}

void write_align(writer *out, size_t alignment, uint8_t fill) {
    write_fill(out, fill, (alignment - out->size % alignment) % alignment);
}

void write_text(writer *out, const char *text) {
    write_bytes(out, text, strlen(text));
}

void write_format(writer *out, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const int length = vsnprintf(NULL, 0, format, arguments);
    va_end(arguments);
    char *room = (char *)extend(out, length < 0 ? SIZE_MAX : (size_t)length);
    if (room) {
        va_start(arguments, format);
        vsnprintf(room, (size_t)length + 1, format, arguments);
        va_end(arguments);
    }
}

void writer_patch(writer *out, size_t offset, const void *data, size_t size) {
    if (size && offset <= out->size && size <= out->size - offset) {
        memcpy(out->data + offset, data, size);
    }
}

char *writer_take_text(writer *out, thaw_error *error) {
    write_u8(out, 0);
    if (!writer_ok(out, error)) {
        writer_free(out);
        return NULL;
    }
    char *text = (char *)out->data;
    *out = (writer){0};
    return text;
}

void writer_free(writer *out) {
    free(out->data);
    *out = (writer){0};
}

void thaw_text_free(char *text) {
    free(text);
}
