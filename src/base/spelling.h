/* Finds the names that a mistyped one may have meant:
 *
 *     spelling near = {.typed = "Marnie"};
 *     for (...) { spelling_consider(&near, name); }
 *     FAIL(..., "no unit \"%s\"%s", near.typed, spelling_hint(&near));
 */
#ifndef BASE_SPELLING_H
#define BASE_SPELLING_H

#include "base/text.h"

enum {
    SPELLING_CHOICES = 3,
    SPELLING_LONGEST_NAME = 96, /* longer ones are never suggested */
};

typedef struct spelling {
    const char *typed;
    /* The nearest names so far, all equally near, in order of arrival. They are not copied. */
    const char *choices[SPELLING_CHOICES];
    uint32_t count, distance;
    char hint[SPELLING_CHOICES * (SPELLING_LONGEST_NAME + 6) + 24];
} spelling;

/* A name is near when it differs in letter case, or by a few letters added, dropped, changed or
 * swapped (one in three, and three at most), or, failing those, when it contains what was typed. */
void spelling_consider(spelling *near, const char *name);

/* The end of a message: `; did you mean "A" or "B"?`, or "" when nothing is near. */
const char *spelling_hint(spelling *near);

#endif
