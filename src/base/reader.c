#include "base/reader.h"

#include <inttypes.h>

void reader_set_error(reader *in, size_t offset, thaw_error_code code, const char *format, ...) {
    if (in->failed) {
        return;
    }
    in->failed = true;
    va_list arguments;
    va_start(arguments, format);
    error_set_v(in->error, code, AT_OFFSET(in->file, offset), format, arguments);
    va_end(arguments);
}

void reader_ran_out(reader *in, size_t wanted) {
    reader_set_error(in, in->at, THAW_ERROR_TRUNCATED,
                     "the data ends early: %zu bytes are needed, but %zu are left", wanted,
                     reader_left(in));
}

bool reader_fail_memory(reader *in) {
    return READER_FAIL(in, in->at, THAW_ERROR_MEMORY, "out of memory");
}

bool reader_seek(reader *in, uint64_t offset) {
    if (offset > in->input.size) {
        return READER_FAIL(in, in->at, THAW_ERROR_TRUNCATED,
                           "offset %" PRIu64 " lies past the end, at %zu", offset, in->input.size);
    }
    in->at = (size_t)offset;
    return reader_ok(in);
}

bool reader_require(reader *in, uint64_t count, size_t size, const char *what) {
    const size_t room = size ? reader_left(in) / size : SIZE_MAX;
    if (count > room) {
        return READER_FAIL(in, in->at, THAW_ERROR_TRUNCATED,
                           "%s: %" PRIu64 " are listed, but only %zu fit", what, count, room);
    }
    return reader_ok(in);
}

bool reader_expect(reader *in, const char *magic, const char *what) {
    const size_t at = in->at;
    const size_t size = strlen(magic);
    const uint8_t *found = read_view(in, size);
    if (!found || memcmp(found, magic, size) == 0) {
        return reader_ok(in);
    }
    char shown[9] = {0};
    for (size_t i = 0; i < MIN_OF(size, sizeof shown - 1); i++) {
        shown[i] = found[i] >= ' ' && found[i] <= '~' ? (char)found[i] : '?';
    }
    return READER_FAIL(in, at, THAW_ERROR_FORMAT, "not %s: it starts with \"%s\"", what, shown);
}

void *read_array(reader *in, arena *memory, uint64_t count, size_t size, const char *what) {
    if (!reader_require(in, count, size, what)) {
        return NULL;
    }
    void *copy = arena_copy(memory, read_view(in, count * size), count * size);
    if (!copy) {
        reader_fail_memory(in);
    }
    return copy;
}

const char *read_text_n(reader *in, arena *memory, size_t length) {
    const char *text = (const char *)read_view(in, length);
    const char *copy = text ? arena_text_n(memory, text, length) : "";
    if (!copy) {
        reader_fail_memory(in);
    }
    return copy ? copy : "";
}

const char *read_text(reader *in, arena *memory) {
    const size_t length =
        reader_left(in) ? strnlen((const char *)in->input.data + in->at, reader_left(in)) : 0;
    const char *text = read_text_n(in, memory, length);
    read_u8(in);
    return reader_ok(in) ? text : "";
}
