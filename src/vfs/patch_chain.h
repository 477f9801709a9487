/* The MPQs of a World of Warcraft client, Vanilla to Mists, in the order that they stack. */
#ifndef VFS_PATCH_CHAIN_H
#define VFS_PATCH_CHAIN_H

#include "base/array.h"
#include "base/error.h"

typedef enum chain_stage {
    CHAIN_BASE,
    CHAIN_LOCALE,
    CHAIN_PATCH,  /* patch, patch-2, patch-A, patch-enUS-2 and the like, by name */
    CHAIN_UPDATE, /* wow-update-*, by build */
} chain_stage;

typedef struct chain_link {
    const char *path;
    const char *folder; /* where else in an update the game's tree may start; or NULL */
    chain_stage stage;
    int64_t rank; /* within the stage */
} chain_link;

typedef ARRAY(chain_link) patch_chain;

/* `folder` is a client's or its Data folder; for another the chain is empty. The last link wins. */
bool patch_chain_find(const char *folder, arena *memory, patch_chain *out, thaw_error *error);

#endif
