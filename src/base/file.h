/* Whole files on disk. */
#ifndef BASE_FILE_H
#define BASE_FILE_H

#include "base/array.h"
#include "base/error.h"

/* Reads a file or a pipe. A zero byte follows the contents, outside their size. */
bool file_read(const char *path, arena *memory, bytes *out, thaw_error *error);

/* Writes a temporary file beside `path` and renames it, so `path` is always whole. */
bool file_write(const char *path, bytes contents, thaw_error *error);

typedef struct file_entry {
    const char *path;
    bytes contents;
} file_entry;

/* All of the files or none: after a failure, those that were there are as they were. The first
 * takes its place last, so that whoever sees it finds the others. */
bool file_write_set(const file_entry *files, size_t count, thaw_error *error);

/* Makes every missing folder above `path`. */
bool file_make_parents(const char *path, thaw_error *error);

/* What lies directly in a folder, sorted; nothing if it cannot be read. */
text_list file_names_in(const char *folder, arena *memory);

bool file_is_folder(const char *path);

#endif
