/* Where World of Warcraft's files come from: folders, a client's archives, and a listfile.
 *
 * Later mounts win. Once it is set up, several threads may read through one. */
#ifndef THAW_FILES_H
#define THAW_FILES_H

#include "thaw/base.h"

/* A stack of mounts, and the paths of FileDataIDs. */
typedef struct thaw_files thaw_files;

/* With nothing mounted. */
THAW_API thaw_files *thaw_files_new(thaw_error *error);
THAW_API void thaw_files_free(thaw_files *files);

/* A folder of game files, one MPQ, or a client's folder: its CASC storage, or its MPQs in patch
 * order. */
THAW_API bool thaw_files_mount(thaw_files *files, const char *path, thaw_error *error);
/* Lines of "ID;PATH", as the community keeps them. */
THAW_API bool thaw_files_add_listfile(thaw_files *files, const char *path, thaw_error *error);

#endif
