#include "base/error.h"

#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>

void error_set_v(thaw_error *error, thaw_error_code code, place where, const char *format,
                 va_list arguments) {
    if (!error) {
        return;
    }
    /* Built aside, as the arguments may point into the error that they replace. */
    thaw_error made = {.code = code, .line = where.line, .offset = where.offset};
    snprintf(made.file, sizeof made.file, "%s", where.file ? where.file : "");
    vsnprintf(made.message, sizeof made.message, format, arguments);
    *error = made;
}

void error_set(thaw_error *error, thaw_error_code code, place where, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    error_set_v(error, code, where, format, arguments);
    va_end(arguments);
}

void error_set_system(thaw_error *error, const char *file, const char *action) {
    const int number = errno;
    const bool missing = number == ENOENT || number == ENOTDIR;
    char buffer[128];
    error_set(error, missing ? THAW_ERROR_NOT_FOUND : THAW_ERROR_IO, IN_FILE(file), "cannot %s: %s",
              action, strerror_r(number, buffer, sizeof buffer));
}

const char *place_text(place where, char *text, size_t size) {
    if (!where.file || !where.file[0]) {
        snprintf(text, size, "%s", "");
    } else if (where.column) {
        snprintf(text, size, "%s:%" PRIu32 ":%" PRIu32 ": ", where.file, where.line, where.column);
    } else if (where.line) {
        snprintf(text, size, "%s:%" PRIu32 ": ", where.file, where.line);
    } else if (where.offset >= 0) {
        snprintf(text, size, "%s: at offset %" PRId64 ": ", where.file, where.offset);
    } else {
        snprintf(text, size, "%s: ", where.file);
    }
    return text;
}

const char *thaw_error_text(const thaw_error *error, char *text, size_t size) {
    if (size == 0) {
        return text;
    }
    const size_t used = strlen(place_text(error_place(error), text, size));
    snprintf(text + used, size - used, "%s", error->message);
    return text;
}

bool desc_copy(void *ours, size_t our_size, const void *theirs, thaw_error *error) {
    size_t their_size = 0;
    if (theirs) {
        memcpy(&their_size, theirs, sizeof their_size);
    }
    if (their_size < sizeof their_size) {
        return FAIL(error, THAW_ERROR_ARGUMENT, NOWHERE, "set `size` to the size of the desc");
    }
    memset(ours, 0, our_size);
    memcpy(ours, theirs, MIN_OF(our_size, their_size));
    return true;
}
