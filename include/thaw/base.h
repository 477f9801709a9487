/* What every part of thaw shares: errors, findings and returned text.
 *
 * The library never prints, exits or aborts. A call that can fail returns false or NULL and fills
 * the caller's `thaw_error`, which may be NULL. Separate handles work on separate threads.
 * A `_desc` struct starts with its own size, and a zero member takes its default.
 * A `_free` function releases a handle with all that it owns, and does nothing for NULL. */
#ifndef THAW_BASE_H
#define THAW_BASE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
#define THAW_API extern "C" __attribute__((visibility("default")))
#else
#define THAW_API __attribute__((visibility("default")))
#endif

/* The kind of a failure. */
typedef enum thaw_error_code {
    THAW_OK,
    THAW_ERROR_NOT_FOUND,   /* no such file, member or id */
    THAW_ERROR_IO,          /* the system refused a read or a write */
    THAW_ERROR_FORMAT,      /* the input is not what it should be */
    THAW_ERROR_TRUNCATED,   /* the input ends too early */
    THAW_ERROR_UNSUPPORTED, /* valid, but not implemented */
    THAW_ERROR_LIMIT,       /* past one of the documented limits */
    THAW_ERROR_MEMORY,
    THAW_ERROR_ARGUMENT, /* the caller's mistake */
} thaw_error_code;

/* Why a call failed, and where in which file. */
typedef struct thaw_error {
    thaw_error_code code;
    uint32_t line;   /* from 1; 0 when there is none */
    int64_t offset;  /* in bytes; -1 when there is none */
    char file[1024]; /* empty when there is none */
    char message[512];
} thaw_error;

/* Enough for anything that thaw_error_text writes. */
#define THAW_ERROR_TEXT_SIZE 1600

/* Writes "file:line: message" or "file: at offset N: message" into `text` and returns it. */
THAW_API const char *thaw_error_text(const thaw_error *error, char *text, size_t size);

/* How much a finding matters. */
typedef enum thaw_severity {
    THAW_SEVERITY_NOTE,
    THAW_SEVERITY_WARNING,
    THAW_SEVERITY_ERROR,
} thaw_severity;

/* Something wrong with an input that did not stop the work. */
typedef struct thaw_finding {
    thaw_severity severity;
    uint32_t line;    /* from 1; 0 when there is none */
    int64_t offset;   /* in bytes; -1 when there is none */
    const char *code; /* stable, such as "missing-dependency" */
    const char *file; /* empty when there is none */
    const char *message;
    uint32_t column;     /* in characters, from 1; 0 when there is none */
    const char *excerpt; /* the line, and under it a caret at the column; NULL when there is none */
} thaw_finding;

/* A list that calls append to; pass NULL to drop findings. Use one from one thread at a time. */
typedef struct thaw_findings thaw_findings;

/* An empty list; NULL if memory ran out. */
THAW_API thaw_findings *thaw_findings_new(void);
/* 0 for NULL. */
THAW_API size_t thaw_findings_count(const thaw_findings *findings);
/* NULL past the end. The finding lives as long as the list. */
THAW_API const thaw_finding *thaw_findings_get(const thaw_findings *findings, size_t index);
THAW_API void thaw_findings_free(thaw_findings *findings);

/* "note", "warning" or "error". */
THAW_API const char *thaw_severity_name(thaw_severity severity);

/* Releases a `char *` that a thaw function returned. */
THAW_API void thaw_text_free(char *text);

/* Such as "0.1.0". */
THAW_API const char *thaw_version(void);

#endif
