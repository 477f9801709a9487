/* Writes made-up CASC storages. Keys are not MD5 and checksums are zero, as the reader allows. */
#ifndef VFS_CASC_WRITER_H
#define VFS_CASC_WRITER_H

#include "support/test.h"

typedef enum fake_root {
    ROOT_MNDX,
    ROOT_TEXT,
    ROOT_WOW_6,
    ROOT_WOW_8,
    ROOT_WOW_10,
    ROOT_WOW_11,
    ROOT_KINDS
} fake_root;

/* NOLINTNEXTLINE(clang-analyzer-optin.performance.Padding): in the order that tests give them */
typedef struct fake_file {
    const char *name; /* in a WoW root from 8.2, NULL leaves out its hash */
    bytes contents;
    uint32_t id, locales, flags;
    /* Each chunk's mode; "z" and "n" are one chunk with no table. By default "ZNF". */
    const char *chunks;
    bool is_absent;        /* listed, but not installed */
    uint32_t claimed_size; /* in the encoding table; by default the true one */
} fake_file;

/* In MNDX a name's package is its first three parts, or else its folder. */
bytes fake_root_bytes(fake_root kind, const fake_file *files, size_t count);
/* Writes `game`/`data`/{config,data}, and returns the build's key. */
const char *put_storage(const char *game, const char *data, bytes root, const fake_file *files,
                        size_t count);
/* A new folder with a storage and its .build.info. */
const char *put_install(fake_root kind, const fake_file *files, size_t count);

#endif
