/* The MPQ container, as its reader's files share it. docs/formats/mpq.md has the layout. */
#ifndef VFS_MPQ_H
#define VFS_MPQ_H

#include "base/reader.h"
#include "vfs/backend.h"

typedef enum mpq_hash_kind {
    MPQ_HASH_SLOT,
    MPQ_HASH_CHECK_A,
    MPQ_HASH_CHECK_B,
    MPQ_HASH_KEY,
} mpq_hash_kind;

uint32_t mpq_hash(const char *name, mpq_hash_kind kind);
/* Bytes after the last whole 32-bit word are not encrypted. */
void mpq_decrypt(uint8_t *data, size_t size, uint32_t key);

enum {
    MPQ_IMPLODED = 0x100,
    MPQ_COMPRESSED = 0x200,
    MPQ_ENCRYPTED = 0x10000,
    MPQ_KEY_BY_POSITION = 0x20000,
    MPQ_PATCH = 0x100000,
    MPQ_SINGLE_UNIT = 0x1000000,
    MPQ_DELETED = 0x2000000,
};
#define MPQ_EXISTS 0x80000000u

/* Where a member is stored, and how. */
typedef struct mpq_block {
    uint64_t offset; /* from the archive's header */
    uint32_t packed_size, size, flags;
} mpq_block;

/* Unpacks the member that `in` stands at into `out`, which has room for `block->size` bytes. */
bool mpq_unpack_member(reader *in, const mpq_block *block, const char *name, size_t sector_size,
                       uint8_t *out);
/* Unpacks a table of `size` bytes that takes `stored_size` at `in`, under the key of `name`. */
bool mpq_unpack_table(reader *in, const char *name, size_t stored_size, uint8_t *out, size_t size);

#endif
