/* UTF-8 text. Letter case is ASCII's, and nothing depends on the locale. */
#ifndef BASE_TEXT_H
#define BASE_TEXT_H

#include "base/error.h"

/* A piece of text with no final zero. Print it with "%.*s" and SPAN_ARGS. */
typedef struct span {
    const char *data;
    size_t size;
} span;

#define SPAN_ARGS(piece) (int)(piece).size, (piece).data

static inline char ascii_lower(char letter) {
    return letter >= 'A' && letter <= 'Z' ? (char)(letter + ('a' - 'A')) : letter;
}

int text_compare_nocase(const char *a, const char *b);
bool text_equal_nocase(const char *a, const char *b);
bool text_starts_nocase(const char *text, const char *prefix);
bool text_ends_nocase(const char *text, const char *suffix);
bool text_contains_nocase(const char *text, const char *part);

span span_of(const char *text);
span span_trim(span piece);
bool span_equal(span piece, const char *text);
bool span_equal_nocase(span piece, const char *text);
/* Takes the trimmed piece before the next `separator` off `rest`; false when none is left. */
bool span_split(span *rest, char separator, span *piece);
/* Takes the next run of non-blank bytes off `rest`; false when none is left. */
bool span_next_word(span *rest, span *word);

/* The whole piece, less blanks around it, must be one decimal number; a float must be finite. */
bool span_to_int(span piece, int64_t *out);
bool span_to_float(span piece, float *out);

/* Walks the lines of a text file: BOM or none; LF, CRLF or CR. */
typedef struct line_reader {
    span rest;
    uint32_t number; /* of the line last returned, from 1 */
} line_reader;

/* Refuses text with zero bytes, such as UTF-16, and says so. */
bool lines_open(line_reader *lines, const char *file, bytes text, thaw_error *error);
bool lines_next(line_reader *lines, span *line);

/* Paths take either slash. These return pieces of `path`. */
const char *path_name(const char *path);      /* "c.m3" of "a/b\c.m3" */
const char *path_extension(const char *path); /* ".m3", or "" */
span path_folder(const char *path);           /* "a/b", or empty */

#endif
