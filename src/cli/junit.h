/* Test results as JUnit XML, which CI services show. A zeroed suite is empty. */
#ifndef CLI_JUNIT_H
#define CLI_JUNIT_H

#include "base/text.h"
#include "base/writer.h"

typedef struct junit_case {
    const char *name;
    span faults;    /* a line for each; none if it passed */
    bool is_broken; /* it could not run, as opposed to failing */
    double seconds;
} junit_case;

typedef struct junit_suite {
    writer cases;
    uint32_t tests, failures, errors;
} junit_suite;

void junit_add(junit_suite *suite, const junit_case *result);
/* Writes the file, unless `path` is NULL, and frees the suite. */
bool junit_finish(junit_suite *suite, const char *name, const char *path, thaw_error *error);

#endif
