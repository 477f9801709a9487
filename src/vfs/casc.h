/* The local CASC storage of an installed game, as an archive. See docs/formats/casc.md. */
#ifndef VFS_CASC_H
#define VFS_CASC_H

#include "vfs/archive.h"

/* Gives a path's FileDataID, or 0. World of Warcraft's storage names few of its own files. */
typedef struct casc_namer {
    uint32_t (*id_of)(void *context, const char *path);
    void *context;
} casc_namer;

typedef struct casc_options {
    /* In the game's folder. Default: whichever ends in "Data" and holds a storage. */
    const char *storage_folder;
    casc_namer namer;
} casc_options;

/* `folder` is the game's, its data folder, or a flavour's such as "_retail_". Where there is no
 * storage it succeeds, and `*out` is NULL. */
bool casc_open(const char *folder, casc_options options, archive **out, thaw_error *error);

#endif
