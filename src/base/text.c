#include "base/text.h"

#include <locale.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

static bool is_blank(char letter) {
    return letter == ' ' || (letter >= '\t' && letter <= '\r');
}

int text_compare_nocase(const char *a, const char *b) {
    while (*a && ascii_lower(*a) == ascii_lower(*b)) {
        a++;
        b++;
    }
    return (uint8_t)ascii_lower(*a) - (uint8_t)ascii_lower(*b);
}

bool text_equal_nocase(const char *a, const char *b) {
    return text_compare_nocase(a, b) == 0;
}

bool text_starts_nocase(const char *text, const char *prefix) {
    while (*prefix && ascii_lower(*text) == ascii_lower(*prefix)) {
        text++;
        prefix++;
    }
    return !*prefix;
}

bool text_ends_nocase(const char *text, const char *suffix) {
    const size_t length = strlen(text);
    const size_t suffix_length = strlen(suffix);
    return length >= suffix_length && text_equal_nocase(text + length - suffix_length, suffix);
}

bool text_contains_nocase(const char *text, const char *part) {
    while (!text_starts_nocase(text, part)) {
        if (!*text++) {
            return false;
        }
    }
    return true;
}

span span_of(const char *text) {
    return (span){text, strlen(text)};
}

static span span_after(span piece, size_t count) {
    return (span){piece.data + count, piece.size - count};
}

span span_trim(span piece) {
    while (piece.size && is_blank(piece.data[0])) {
        piece = span_after(piece, 1);
    }
    while (piece.size && is_blank(piece.data[piece.size - 1])) {
        piece.size--;
    }
    return piece;
}

bool span_equal(span piece, const char *text) {
    return strlen(text) == piece.size && (!piece.size || !memcmp(piece.data, text, piece.size));
}

bool span_equal_nocase(span piece, const char *text) {
    for (size_t i = 0; i < piece.size; i++) {
        if (!text[i] || ascii_lower(piece.data[i]) != ascii_lower(text[i])) {
            return false;
        }
    }
    return !text[piece.size];
}

bool span_split(span *rest, char separator, span *piece) {
    if (!rest->size) {
        return false;
    }
    const char *end = memchr(rest->data, separator, rest->size);
    const size_t length = end ? (size_t)(end - rest->data) : rest->size;
    *piece = span_trim((span){rest->data, length});
    *rest = span_after(*rest, length + (end ? 1 : 0));
    return true;
}

bool span_next_word(span *rest, span *word) {
    *rest = span_trim(*rest);
    *word = (span){rest->data, 0};
    while (word->size < rest->size && !is_blank(rest->data[word->size])) {
        word->size++;
    }
    if (word->size) {
        *rest = span_after(*rest, word->size);
    }
    return word->size > 0;
}

bool span_to_int(span piece, int64_t *out) {
    piece = span_trim(piece);
    const bool negative = piece.size && piece.data[0] == '-';
    size_t at = negative || (piece.size && piece.data[0] == '+');
    if (at == piece.size) {
        return false;
    }
    int64_t value = 0;
    for (; at < piece.size; at++) {
        const int digit = piece.data[at] - '0';
        if (digit < 0 || digit > 9 || __builtin_mul_overflow(value, 10, &value) ||
            __builtin_add_overflow(value, negative ? -digit : digit, &value)) {
            return false;
        }
    }
    *out = value;
    return true;
}

bool span_to_float(span piece, float *out) {
    piece = span_trim(piece);
    char text[128];
    if (!piece.size || piece.size >= sizeof text) {
        return false;
    }
    memcpy(text, piece.data, piece.size);
    text[piece.size] = '\0';
    const locale_t plain = newlocale(LC_ALL_MASK, "C", (locale_t)0);
    if (!plain) {
        return false;
    }
    char *end;
    const float value = strtof_l(text, &end, plain);
    freelocale(plain);
    if (end != text + piece.size || !isfinite(value)) {
        return false;
    }
    *out = value;
    return true;
}

bool lines_open(line_reader *lines, const char *file, bytes text, thaw_error *error) {
    static const char byte_order_mark[3] = "\xEF\xBB\xBF";
    *lines = (line_reader){.rest = {(const char *)text.data, text.size}};
    const uint8_t *zero = text.size ? memchr(text.data, 0, text.size) : NULL;
    if (zero) {
        return FAIL(error, THAW_ERROR_FORMAT, AT_OFFSET(file, zero - text.data),
                    "the text holds zero bytes, as UTF-16 does; save it as UTF-8");
    }
    if (text.size >= 3 && memcmp(text.data, byte_order_mark, 3) == 0) {
        lines->rest = span_after(lines->rest, 3);
    }
    return true;
}

bool lines_next(line_reader *lines, span *line) {
    const span rest = lines->rest;
    if (!rest.size) {
        return false;
    }
    size_t length = 0;
    while (length < rest.size && rest.data[length] != '\n' && rest.data[length] != '\r') {
        length++;
    }
    const bool crlf = length + 1 < rest.size && !memcmp(rest.data + length, "\r\n", 2);
    *line = (span){rest.data, length};
    lines->rest = span_after(rest, length + (length < rest.size) + crlf);
    lines->number++;
    return true;
}

const char *path_name(const char *path) {
    const char *name = path + strlen(path);
    while (name > path && name[-1] != '/' && name[-1] != '\\') {
        name--;
    }
    return name;
}

const char *path_extension(const char *path) {
    const char *dot = strrchr(path_name(path), '.');
    return dot ? dot : path + strlen(path);
}

span path_folder(const char *path) {
    const size_t length = (size_t)(path_name(path) - path);
    return (span){path, length > 1 ? length - 1 : length};
}
