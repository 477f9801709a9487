/* Turning an MPQ's stored sectors back into bytes. */
#include "vfs/mpq.h"

#include <bzlib.h>
#include <libdeflate.h>

#include "base/text.h"

enum {
    METHOD_ZLIB = 0x02,
    METHOD_BZIP2 = 0x10,
    METHOD_LZMA = 0x12,
    METHOD_SPARSE = 0x20,
};

typedef struct unpacker {
    reader *in;
    uint32_t flags, key;
    arena scratch;
    struct libdeflate_decompressor *inflater;
} unpacker;

static const char *method_name(uint8_t method) {
    if (method == METHOD_LZMA) {
        return "LZMA";
    }
    if (method & 0xC0) {
        return "ADPCM";
    }
    if (method & 0x08) {
        return "PKWARE implode";
    }
    return method & 0x01 ? "Huffman" : "an unknown";
}

/* Runs of literal bytes and of zeros, after a big-endian size that the block table also gives. */
static bool expand_sparse(bytes packed, uint8_t *out, size_t size) {
    reader in = reader_open(NULL, packed, NULL);
    read_u32(&in);
    for (size_t at = 0; at < size && reader_ok(&in);) {
        const uint8_t run = read_u8(&in);
        const size_t length = MIN_OF((size_t)(run & 0x7F) + (run & 0x80 ? 1 : 3), size - at);
        if (run & 0x80) {
            read_into(&in, out + at, length);
        } else {
            memset(out + at, 0, length);
        }
        at += length;
    }
    return reader_ok(&in);
}

/* Returns how many bytes it gave, or SIZE_MAX. */
static size_t decompress(unpacker *work, uint8_t method, bytes packed, uint8_t *out, size_t room) {
    if (method == METHOD_BZIP2) {
        unsigned size = (unsigned)room;
        const int result = BZ2_bzBuffToBuffDecompress((char *)out, &size, (char *)packed.data,
                                                      (unsigned)packed.size, 0, 0);
        return result == BZ_OK ? size : SIZE_MAX;
    }
    work->inflater = work->inflater ? work->inflater : libdeflate_alloc_decompressor();
    if (!work->inflater) {
        reader_fail_memory(work->in);
        return SIZE_MAX;
    }
    size_t size;
    const enum libdeflate_result result =
        libdeflate_zlib_decompress(work->inflater, packed.data, packed.size, out, room, &size);
    return result == LIBDEFLATE_SUCCESS ? size : SIZE_MAX;
}

/* A compressed sector starts with a byte that names its methods. */
static bool expand(unpacker *work, size_t at, bytes sector, uint8_t *out, size_t size) {
    const uint8_t methods = work->flags & MPQ_IMPLODED ? 0x08 : sector.data[0];
    const uint8_t method = methods & ~METHOD_SPARSE;
    if (method != METHOD_ZLIB && method != METHOD_BZIP2 && methods != METHOD_SPARSE) {
        return READER_FAIL(work->in, at, THAW_ERROR_UNSUPPORTED,
                           "%s compression (method 0x%02X) is not implemented",
                           method_name(methods), methods);
    }
    bytes packed = {sector.data + 1, sector.size - 1};
    bool whole;
    if (!(methods & METHOD_SPARSE)) {
        whole = decompress(work, method, packed, out, size) == size;
    } else {
        if (method) {
            uint8_t *between = arena_alloc_raw(&work->scratch, size, 1);
            if (!between) {
                return reader_fail_memory(work->in);
            }
            packed = (bytes){between, decompress(work, method, packed, between, size)};
        }
        whole = packed.size != SIZE_MAX && expand_sparse(packed, out, size);
    }
    return whole || READER_FAIL(work->in, at, THAW_ERROR_FORMAT, "the compressed data is damaged");
}

/* The next `size` bytes, decrypted if need be. */
static const uint8_t *read_plain(unpacker *work, size_t size, uint32_t key) {
    if (!(work->flags & MPQ_ENCRYPTED)) {
        return read_view(work->in, size);
    }
    uint8_t *copy = read_array(work->in, &work->scratch, size, 1, "encrypted bytes");
    if (copy) {
        mpq_decrypt(copy, size, key);
    }
    return copy;
}

/* A sector that compression would not have shrunk is stored as it is. */
static bool unpack_sector(unpacker *work, uint32_t number, size_t stored_size, uint8_t *out,
                          size_t size) {
    const size_t at = reader_tell(work->in);
    const uint8_t *stored = read_plain(work, MIN_OF(stored_size, size), work->key + number);
    if (!stored) {
        return false;
    }
    if (stored_size >= size) {
        memcpy(out, stored, size);
        return true;
    }
    if (!stored_size) {
        return READER_FAIL(work->in, at, THAW_ERROR_FORMAT, "sector %u is empty", number);
    }
    return expand(work, at, (bytes){stored, stored_size}, out, size);
}

static bool unpack_sectors(unpacker *work, size_t sector_size, uint8_t *out, size_t size) {
    const size_t start = reader_tell(work->in);
    const size_t count = (size + sector_size - 1) / sector_size;
    const bool has_offsets = work->flags & (MPQ_COMPRESSED | MPQ_IMPLODED);
    const size_t table_size = has_offsets ? (count + 1) * sizeof(uint32_t) : 0;
    const uint8_t *table = read_plain(work, table_size, work->key - 1);
    reader offsets = reader_open(NULL, (bytes){table, table_size}, NULL);
    size_t from = table && has_offsets ? read_u32(&offsets) : 0;
    for (uint32_t i = 0; i < count && reader_ok(work->in); i++) {
        const size_t length = MIN_OF(sector_size, size - i * sector_size);
        const size_t to = has_offsets ? read_u32(&offsets) : from + length;
        if (to < from) {
            return READER_FAIL(work->in, start, THAW_ERROR_FORMAT, "the sector table is damaged");
        }
        if (reader_seek(work->in, start + from)) {
            unpack_sector(work, i, to - from, out + i * sector_size, length);
        }
        from = to;
    }
    return reader_ok(work->in);
}

static bool finish(unpacker *work) {
    libdeflate_free_decompressor(work->inflater);
    arena_free(&work->scratch);
    return reader_ok(work->in);
}

bool mpq_unpack_member(reader *in, const mpq_block *block, const char *name, size_t sector_size,
                       uint8_t *out) {
    unpacker work = {in, block->flags, mpq_hash(path_name(name), MPQ_HASH_KEY)};
    if (block->flags & MPQ_KEY_BY_POSITION) {
        work.key = (work.key + (uint32_t)block->offset) ^ block->size;
    }
    if (block->flags & MPQ_PATCH) {
        return READER_FAIL(in, reader_tell(in), THAW_ERROR_UNSUPPORTED,
                           "incremental patch members are not implemented");
    }
    if (block->flags & MPQ_SINGLE_UNIT) {
        unpack_sector(&work, 0, block->packed_size, out, block->size);
    } else if (block->size) {
        unpack_sectors(&work, sector_size, out, block->size);
    }
    return finish(&work);
}

bool mpq_unpack_table(reader *in, const char *name, size_t stored_size, uint8_t *out, size_t size) {
    unpacker work = {in, MPQ_ENCRYPTED, mpq_hash(name, MPQ_HASH_KEY)};
    unpack_sector(&work, 0, stored_size, out, size);
    return finish(&work);
}
