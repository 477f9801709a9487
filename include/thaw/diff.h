/* What differs in meaning between two maps or mods. */
#ifndef THAW_DIFF_H
#define THAW_DIFF_H

#include "thaw/base.h"

/* What to compare. */
typedef struct thaw_diff_desc {
    size_t size;                /* sizeof(thaw_diff_desc) */
    const char *before, *after; /* archives or folders; NULL is one with no members */
    thaw_findings *findings;
} thaw_diff_desc;

/* What `thaw map diff --json` prints, for thaw_text_free. */
THAW_API char *thaw_diff_json(const thaw_diff_desc *desc, thaw_error *error);

#endif
