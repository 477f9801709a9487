/* BLTE: a table of chunks, each stored in the way that its first byte names. */
#include "vfs/casc/storage.h"

#include <inttypes.h>
#include <libdeflate.h>

#include "base/limits.h"

enum {
    SHORT_HEADER_BYTES = 8,
    TABLE_AT = 12,
    ONE_CHECKSUM = 0x0F,
    TWO_CHECKSUMS = 0x10,
    BEST_DEFLATE_RATIO = 1032,
};

typedef struct chunk {
    size_t at, stored_size; /* in the data file */
    uint64_t from, size;    /* in the decoded stream */
} chunk;

/* The chunk after `before`. */
static chunk chunk_at(const blte *stream, uint32_t index, chunk before) {
    if (!stream->table) {
        return (chunk){stream->in.at, reader_left(&stream->in), 0, stream->size};
    }
    const uint8_t *row = stream->table + (size_t)index * stream->row_size;
    return (chunk){index ? before.at + before.stored_size : stream->in.at, big_endian(row, 4),
                   before.from + before.size, big_endian(row + 4, 4)};
}

static bool read_table(blte *stream, size_t start, uint64_t header_size) {
    reader *in = &stream->in;
    const uint8_t kind = read_u8(in);
    stream->chunk_count = (uint32_t)read_big_endian(in, 3);
    stream->row_size = 8 + CASC_KEY_BYTES * (kind == TWO_CHECKSUMS ? 2 : 1);
    const size_t table_size = (size_t)stream->chunk_count * stream->row_size;
    if ((kind != ONE_CHECKSUM && kind != TWO_CHECKSUMS) || header_size != TABLE_AT + table_size) {
        return READER_FAIL(in, start, THAW_ERROR_FORMAT, "the BLTE header contradicts itself");
    }
    stream->table = read_view(in, table_size);
    if (!stream->table) {
        return false;
    }
    chunk last = {in->at};
    for (uint32_t i = 0; i < stream->chunk_count; i++) {
        last = chunk_at(stream, i, last);
    }
    const uint64_t size = last.from + last.size;
    if (stream->size != CASC_SIZE_UNKNOWN && stream->size != size) {
        return READER_FAIL(in, start, THAW_ERROR_FORMAT,
                           "the BLTE chunks come to %" PRIu64 " bytes, not %" PRIu64, size,
                           stream->size);
    }
    stream->size = size;
    return reader_require(in, last.at + last.stored_size - in->at, 1, "bytes of BLTE chunks");
}

bool blte_open(reader in, uint64_t size, blte *out) {
    const size_t start = in.at;
    reader_expect(&in, "BLTE", "a BLTE stream");
    const uint64_t header_size = read_big_endian(&in, 4);
    *out = (blte){.in = in, .chunk_count = 1, .size = size};
    if (!reader_ok(&in) || (header_size && !read_table(out, start, header_size))) {
        return false;
    }
    return out->size / BEST_DEFLATE_RATIO <= reader_left(&out->in) ||
           READER_FAIL(&in, start, THAW_ERROR_FORMAT,
                       "the BLTE stream is too short for the size that is given for it");
}

static bool inflate_chunk(reader *in, uint8_t *out, size_t size) {
    struct libdeflate_decompressor *inflater = libdeflate_alloc_decompressor();
    if (!inflater) {
        return reader_fail_memory(in);
    }
    const enum libdeflate_result result = libdeflate_zlib_decompress(
        inflater, in->input.data + in->at, reader_left(in), out, size, NULL);
    libdeflate_free_decompressor(inflater);
    return result == LIBDEFLATE_SUCCESS ||
           READER_FAIL(in, in->at, THAW_ERROR_FORMAT, "a zlib chunk is damaged");
}

static bool decode_nested(reader *in, uint32_t depth, uint8_t *out, uint64_t size) {
    blte inner;
    if (depth > LIMIT_BLTE_DEPTH) {
        return READER_FAIL(in, in->at, THAW_ERROR_LIMIT, "BLTE streams nest more than %d deep",
                           LIMIT_BLTE_DEPTH);
    }
    if (!blte_open(*in, size, &inner)) {
        return false;
    }
    inner.depth = depth;
    return blte_decode(&inner, out);
}

static bool decode_chunk(const blte *stream, chunk part, uint8_t *out) {
    reader in = stream->in;
    in.at = part.at;
    in.input.size = part.at + part.stored_size;
    const uint8_t mode = read_u8(&in);
    switch (mode) {
    case 'N':
        return reader_left(&in) == part.size
                   ? read_into(&in, out, part.size)
                   : READER_FAIL(&in, part.at, THAW_ERROR_FORMAT, "a plain chunk has another size");
    case 'Z':
        return inflate_chunk(&in, out, part.size);
    case 'F':
        return decode_nested(&in, stream->depth + 1, out, part.size);
    case '4':
        return READER_FAIL(&in, part.at, THAW_ERROR_UNSUPPORTED, "LZ4 chunks are not implemented");
    case 'E':
        return READER_FAIL(&in, part.at, THAW_ERROR_UNSUPPORTED,
                           "encrypted chunks are not implemented");
    default:
        return READER_FAIL(&in, part.at, THAW_ERROR_FORMAT, "no kind of chunk starts with 0x%02X",
                           mode);
    }
}

bool blte_decode(const blte *stream, uint8_t *out) {
    chunk part = {0};
    for (uint32_t i = 0; i < stream->chunk_count; i++) {
        part = chunk_at(stream, i, part);
        if (!decode_chunk(stream, part, out + part.from)) {
            return false;
        }
    }
    return true;
}

bool blte_view(const blte *stream, uint64_t from, uint64_t size, arena *memory, bytes *out) {
    reader in = stream->in;
    if (from > stream->size || size > stream->size - from || !size) {
        return READER_FAIL(&in, in.at, THAW_ERROR_TRUNCATED,
                           "the BLTE stream lacks the %" PRIu64 " bytes at %" PRIu64, size, from);
    }
    uint32_t index = 0;
    chunk first = chunk_at(stream, index, (chunk){0});
    while (first.from + first.size <= from) {
        first = chunk_at(stream, ++index, first);
    }
    uint32_t end = index + 1;
    chunk last = first;
    while (last.from + last.size < from + size) {
        last = chunk_at(stream, end++, last);
    }
    const uint8_t *stored = in.input.data + first.at;
    if (end == index + 1 && first.stored_size == first.size + 1 && *stored == 'N') {
        *out = (bytes){stored + 1 + (from - first.from), size};
        return true;
    }
    const uint64_t covered = last.from + last.size - first.from;
    if (covered > LIMIT_FILE_BYTES) {
        return READER_FAIL(&in, first.at, THAW_ERROR_LIMIT, "it unpacks to more than %d bytes",
                           LIMIT_FILE_BYTES);
    }
    uint8_t *decoded = arena_alloc_raw(memory, covered, 1);
    if (!decoded) {
        return reader_fail_memory(&in);
    }
    for (chunk part = first; decode_chunk(stream, part, decoded + (part.from - first.from));
         part = chunk_at(stream, index, part)) {
        if (++index == end) {
            *out = (bytes){decoded + (from - first.from), size};
            return true;
        }
    }
    return false;
}
