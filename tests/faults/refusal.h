/* What the tests of limits share. Given a `thaw` as its argument, as by tests/check-limits, each
 * runs that one under a cap on memory, and adds the cases that are slow under a sanitizer. */
#ifndef FAULTS_REFUSAL_H
#define FAULTS_REFUSAL_H

#include "support/test.h"

/* With NULL, the build's own runs, uncapped. */
void cap_thaw(const char *path);
void only_when_capped(void);

/* The command fails, and prints `limit`. */
void require_refusal(const char *input, const char *limit, const char *const *arguments);
#define assert_refused(limit, ...)                                                                 \
    require_refusal(NULL, limit, (const char *const[]){__VA_ARGS__, NULL})

/* In `piece`, @ stands for its number from 0, and $ for the next. */
const char *repeated(const char *before, const char *piece, int count, const char *after);
/* A copy of the blank map, with one member added or replaced. */
const char *map_with(const char *member, const char *text);

#endif
