/* Listing, unpacking and packing the archive of a map or a mod. Any thread may call these. */
#ifndef THAW_ARCHIVE_H
#define THAW_ARCHIVE_H

#include "thaw/base.h"

/* What `thaw map ls --json` prints, for thaw_text_free. */
THAW_API char *thaw_archive_list_json(const char *path, thaw_findings *findings, thaw_error *error);

/* Writes the members into `folder` and never outside it; each one left out is a finding. A damaged
 * member fails the call, after the others are written. `count` gets how many were; it may be NULL.
 */
THAW_API bool thaw_archive_extract(const char *path, const char *folder, size_t *count,
                                   thaw_findings *findings, thaw_error *error);

/* Packs `folder` into an MPQ at `path`: the same bytes for the same names and contents. A failure
 * leaves `path` as it was. `count` gets the number of members; it may be NULL. */
THAW_API bool thaw_archive_pack(const char *folder, const char *path, size_t *count,
                                thaw_findings *findings, thaw_error *error);

#endif
