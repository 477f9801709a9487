/* Whole files on disk. */
#ifndef BASE_FILE_H
#define BASE_FILE_H

#include "base/arena.h"
#include "base/error.h"

/* Reads a file or a pipe. A zero byte follows the contents, outside their size. */
bool file_read(const char *path, arena *memory, bytes *out, thaw_error *error);

/* Writes a temporary file beside `path` and renames it, so `path` is always whole. */
bool file_write(const char *path, bytes contents, thaw_error *error);

/* Makes every missing folder above `path`. */
bool file_make_parents(const char *path, thaw_error *error);

bool file_is_folder(const char *path);

#endif
