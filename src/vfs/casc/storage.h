/* What the parts of the CASC reader share. docs/formats/casc.md has the layouts.
 *
 * A root gives a name's content key, the encoding table that key's encoded keys, and an index the
 * place of one of those in a data file, where it lies as a BLTE stream. */
#ifndef VFS_CASC_STORAGE_H
#define VFS_CASC_STORAGE_H

#include "base/reader.h"
#include "base/text.h"
#include "vfs/backend.h"
#include "vfs/casc.h"

enum {
    CASC_KEY_BYTES = 16,
    CASC_BUCKETS = 16,
    CASC_DATA_FILES = 1024, /* an index has ten bits for the number */
};
#define CASC_SIZE_UNKNOWN UINT64_MAX

static inline uint64_t big_endian(const uint8_t *data, size_t size) {
    uint64_t value = 0;
    for (size_t i = 0; i < size; i++) {
        value = value << 8 | data[i];
    }
    return value;
}

static inline uint64_t read_big_endian(reader *in, size_t size) {
    const uint8_t *data = read_view(in, size);
    return data ? big_endian(data, size) : 0;
}

/* build.c */

typedef struct casc_build {
    const char *data_folder; /* of the indices and data files; NULL where there is no storage */
    const char *config;      /* the path of the file that gave the rest */
    uint8_t root_key[CASC_KEY_BYTES];     /* a content key */
    uint8_t encoding_key[CASC_KEY_BYTES]; /* an encoded key */
    uint64_t encoding_size;
} casc_build;

bool casc_find_build(const char *folder, const char *storage_folder, arena *memory, casc_build *out,
                     thaw_error *error);
/* The whole piece must be hexadecimal digits, two for each of `size` bytes. */
bool casc_parse_hex(span digits, uint8_t *out, size_t size);

/* blte.c */

typedef struct blte {
    reader in; /* stands at the first chunk, and ends where the stream does */
    const uint8_t *table;
    uint32_t chunk_count, row_size, depth;
    uint64_t size; /* decoded */
} blte;

/* The stream is what `in` has left. One with no table of chunks needs its `size` told. */
bool blte_open(reader in, uint64_t size, blte *out);
/* Decodes all of it into `out`. */
bool blte_decode(const blte *stream, uint8_t *out);
/* A part of it: in place if it is stored plainly in one chunk, or else decoded into `memory`. */
bool blte_view(const blte *stream, uint64_t from, uint64_t size, arena *memory, bytes *out);

/* store.c */

typedef struct casc_bucket {
    bytes file;
    const uint8_t *rows;
    size_t count;
} casc_bucket;

typedef struct casc_store {
    const char *folder;
    casc_bucket buckets[CASC_BUCKETS];
    struct {
        const char *path;
        bytes contents;
    } data[CASC_DATA_FILES];
    bytes first_keys, pages; /* of the encoding table */
    size_t page_size;
} casc_store;

typedef struct casc_file {
    uint32_t data_file, offset, stored_size;
    uint64_t size;
} casc_file;

/* Close it after a failure too. */
bool casc_store_open(casc_store *store, const casc_build *build, arena *memory, thaw_error *error);
void casc_store_close(casc_store *store);
/* False for content that is not installed, as that of other languages is not. */
bool casc_locate(const casc_store *store, const uint8_t *content_key, casc_file *out);
/* A zero byte follows the contents. */
bool casc_load(const casc_store *store, const casc_file *file, arena *memory, bytes *out,
               thaw_error *error);

/* root_*.c */

typedef struct casc_listing {
    const char *folder;
    arena *memory;
    text_list *out; /* NULL to learn only whether there is anything */
    bool found, failed;
} casc_listing;

/* Takes a member of the folder. False when the listing should stop. */
bool casc_listing_add(casc_listing *listing, const char *member);

typedef struct casc_storage casc_storage;

typedef struct casc_root_kind {
    /* The root's bytes are the kind's to keep and change. Returns its own state, or NULL. */
    void *(*open)(casc_storage *storage, reader *in);
    bool (*find)(const casc_storage *storage, const char *member, casc_file *out);
    void (*list)(const casc_storage *storage, casc_listing *listing); /* may be NULL */
} casc_root_kind;

struct casc_storage {
    archive base;
    casc_store store;
    casc_namer namer;
    const casc_root_kind *kind;
    const void *root;
};

extern const casc_root_kind casc_mndx_root, casc_text_root, casc_wow_root;

/* Bob Jenkins's lookup3 of the path in capitals and with backslashes. */
uint64_t casc_name_hash(const char *member);

#endif
