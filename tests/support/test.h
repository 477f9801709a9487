/* cmocka, and what many tests need: scratch folders, the corpus, and running the command. */
#ifndef SUPPORT_TEST_H
#define SUPPORT_TEST_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "base/array.h"
#include "base/json.h"

/* What main returns when the whole program is skipped, as a corpus test is with no corpus. */
enum {
    TEST_SKIPPED = 77
};

/* Everything that these helpers return lives until the program ends. They fail the test. */
arena *test_memory(void);
const char *test_format(const char *format, ...) PRINTF_LIKE(1, 2);
bytes test_bytes(const char *text);

/* Fails with the error's text unless `succeeded`, which may be a pointer. */
#define assert_ok(succeeded, error) test_require((succeeded) ? true : false, error)
#define assert_contains(text, part) test_require_part(text, part)
void test_require_part(const char *text, const char *part);
_Noreturn void test_fail_with(const thaw_error *error);

static inline void test_require(bool succeeded, const thaw_error *error) {
    if (!succeeded) {
        test_fail_with(error);
    }
}

size_t count_parts(const char *text, const char *part);
size_t count_findings(const thaw_findings *findings, const char *code);

/* The next number of a seeded sequence, for property tests. */
uint32_t test_random(uint64_t *state);

const char *source_path(const char *relative);
const char *build_path(const char *relative);
/* NULL when there is no corpus: THAW_CORPUS, or else ../shared/corpus beside the checkout. */
const char *corpus_path(const char *relative);

/* A new empty folder, removed when the program ends. */
const char *scratch_folder(void);
/* These make the folders on the way, and return the file's path. */
const char *put_bytes(const char *folder, const char *name, bytes contents);
const char *put_text(const char *folder, const char *name, const char *text);
bytes get_bytes(const char *path);

/* A tab-separated file with a header line, as an array of objects of strings. */
json_t *read_table(const char *path);
const char *table_cell(const json_t *row, const char *column);

typedef struct run_result {
    int status; /* 128 and the signal's number when one ended it */
    const char *out, *err;
} run_result;

/* Runs a program with `input` (or NULL) on stdin. `arguments` ends in NULL. */
run_result run_program(const char *input, const char *const *arguments);
#define run_thaw(input, ...)                                                                       \
    run_program(input, (const char *const[]){build_path("thaw"), __VA_ARGS__, NULL})
/* Line `index` of `text`, from 0, as JSON. */
json_t *json_line(const char *text, size_t index);

typedef struct mpq_member {
    const char *name;
    bytes contents;
} mpq_member;

/* Packs an MPQ with StormLib and returns its path. */
const char *put_mpq(const char *folder, const char *name, const mpq_member *members, size_t count);

#endif
