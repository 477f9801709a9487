/* From an archive to a folder, and from a folder to an MPQ. */
#ifndef VFS_TRANSFER_H
#define VFS_TRANSFER_H

#include "vfs/archive.h"

/* As thaw_archive_extract, for the given members. Adds those written to `count`. */
bool archive_extract(const archive *source, const text_list *members, const char *folder,
                     size_t *count, thaw_findings *findings, thaw_error *error);

/* Writes an MPQ of the files `members`, which lie under `folder`, in that order. */
bool mpq_write(const char *path, const char *folder, const text_list *members, thaw_error *error);

#endif
