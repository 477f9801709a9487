/* Reads a path such as "skins[0].batches[2].material", a step at a time. */
#ifndef BASE_RECORD_PATH_H
#define BASE_RECORD_PATH_H

#include "base/error.h"
#include "base/text.h"

typedef struct record_path {
    const char *text, *next;
    thaw_error *error;
} record_path;

/* Takes ".name", or "name" at the start. What `has_items` needs an index first. */
bool record_path_name(record_path *in, bool has_items, span *out);
/* Takes "[index]", which must be below `count`. */
bool record_path_index(record_path *in, size_t count, size_t *out);

#endif
