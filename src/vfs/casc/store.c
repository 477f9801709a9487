/* Content by its key. The indices and the encoding table are sorted, and are searched in place. */
#include "vfs/casc/storage.h"

#include <inttypes.h>
#include <stdlib.h>

#include "base/file.h"

enum {
    INDEX_VERSION = 7,
    INDEX_NAME_BYTES = 5, /* the bucket and its generation */
    INDEX_HEADER_BYTES = 16,
    INDEX_ROWS_BLOCK_AT = 32,
    ROW_KEY_BYTES = 9,
    ROW_PLACE_BYTES = 5,
    ROW_BYTES = ROW_KEY_BYTES + ROW_PLACE_BYTES + 4,
    OFFSET_BITS = 30,
    ENTRY_HEADER_BYTES = 30,
    ENCODING_HEADER_BYTES = 22,
    PAGE_HEAD_BYTES = 2 * CASC_KEY_BYTES, /* its first key and its checksum */
    CONTENT_SIZE_BYTES = 5,
};

static bool open_bucket(casc_bucket *bucket, const char *path, thaw_error *error) {
    static const uint8_t widths[] = {4, ROW_PLACE_BYTES, ROW_KEY_BYTES, OFFSET_BITS};
    if (!map_file(path, "a CASC index", &bucket->file, error)) {
        return false;
    }
    reader in = reader_open(path, bucket->file, error);
    const uint32_t header_size = read_u32(&in);
    read_u32(&in); /* a checksum */
    const uint16_t version = read_u16(&in);
    read_u16(&in); /* the bucket's number */
    const uint8_t *given = read_view(&in, sizeof widths);
    if (!given) {
        return false;
    }
    if (header_size != INDEX_HEADER_BYTES || version != INDEX_VERSION ||
        memcmp(given, widths, sizeof widths) != 0) {
        return READER_FAIL(&in, 0, THAW_ERROR_UNSUPPORTED,
                           "only CASC indices of version 7 with 18-byte rows are implemented");
    }
    reader_seek(&in, INDEX_ROWS_BLOCK_AT);
    const uint32_t size = read_u32(&in);
    read_u32(&in); /* a checksum */
    bucket->rows = read_view(&in, size);
    bucket->count = size / ROW_BYTES;
    return reader_ok(&in);
}

static bool open_files(casc_store *store, arena *memory, thaw_error *error) {
    const text_list names = file_names_in(store->folder, memory);
    const char *newest[CASC_BUCKETS] = {0};
    for (uint32_t i = 0; i < names.count; i++) {
        const char *name = names.items[i], *extension = path_extension(name);
        const span stem = {name, (size_t)(extension - name)};
        const char *path = arena_format(memory, "%s/%s", store->folder, name);
        uint8_t index[INDEX_NAME_BYTES];
        int64_t number;
        if (!path) {
            return fail_memory(error);
        }
        if (text_equal_nocase(extension, ".idx") && casc_parse_hex(stem, index, sizeof index) &&
            index[0] < CASC_BUCKETS) {
            const char **held = &newest[index[0]];
            *held = !*held || text_compare_nocase(path, *held) > 0 ? path : *held;
        } else if (span_equal_nocase(stem, "data") && *extension &&
                   span_to_int(span_of(extension + 1), &number) && number >= 0 &&
                   number < CASC_DATA_FILES && !store->data[number].path &&
                   map_file(path, "a data file", &store->data[number].contents, NULL)) {
            store->data[number].path = path;
        }
    }
    for (unsigned i = 0; i < CASC_BUCKETS; i++) {
        if (!newest[i]) {
            return FAIL(error, THAW_ERROR_FORMAT, IN_FILE(store->folder),
                        "the storage lacks the index %02x*.idx", i);
        }
        if (!open_bucket(&store->buckets[i], newest[i], error)) {
            return false;
        }
    }
    return true;
}

static int compare_row(const void *key, const void *row) {
    return memcmp(key, row, ROW_KEY_BYTES);
}

static bool find_stored(const casc_store *store, const uint8_t *encoded_key, uint64_t size,
                        casc_file *out) {
    unsigned folded = 0;
    for (int i = 0; i < ROW_KEY_BYTES; i++) {
        folded ^= encoded_key[i];
    }
    const casc_bucket *bucket = &store->buckets[(folded ^ folded >> 4) % CASC_BUCKETS];
    const uint8_t *row = bsearch(encoded_key, bucket->rows, bucket->count, ROW_BYTES, compare_row);
    if (!row) {
        return false;
    }
    const uint64_t where = big_endian(row + ROW_KEY_BYTES, ROW_PLACE_BYTES);
    *out = (casc_file){(uint32_t)(where >> OFFSET_BITS),
                       (uint32_t)(where & ((1u << OFFSET_BITS) - 1)), .size = size};
    memcpy(&out->stored_size, row + ROW_KEY_BYTES + ROW_PLACE_BYTES, sizeof out->stored_size);
    return true;
}

static bool open_stream(const casc_store *store, const casc_file *file, blte *out,
                        thaw_error *error) {
    const char *path = store->data[file->data_file].path;
    if (!path) {
        return FAIL(error, THAW_ERROR_IO, IN_FILE(store->folder),
                    "data.%03" PRIu32 " is missing, empty or unreadable", file->data_file);
    }
    reader in = reader_open(path, store->data[file->data_file].contents, error);
    if (!reader_seek(&in, file->offset) ||
        !reader_require(&in, file->stored_size, 1, "bytes of a stored file")) {
        return false;
    }
    in.input.size = (size_t)file->offset + file->stored_size;
    return read_view(&in, ENTRY_HEADER_BYTES) && blte_open(in, file->size, out);
}

/* A large game's table has 200 MB. The part that is needed is stored plainly, and stays on disk. */
static bool open_encoding(casc_store *store, const casc_build *build, arena *memory,
                          thaw_error *error) {
    static const uint8_t start[] = {'E', 'N', 1, CASC_KEY_BYTES, CASC_KEY_BYTES};
    casc_file file;
    blte stream;
    bytes header;
    if (!find_stored(store, build->encoding_key, build->encoding_size, &file)) {
        return FAIL(error, THAW_ERROR_FORMAT, IN_FILE(build->config),
                    "the build's encoding table is not in the storage");
    }
    if (!open_stream(store, &file, &stream, error) ||
        !blte_view(&stream, 0, ENCODING_HEADER_BYTES, memory, &header)) {
        return false;
    }
    store->page_size = big_endian(header.data + 5, 2) << 10;
    const uint64_t page_count = big_endian(header.data + 9, 4);
    const uint64_t heads_at = ENCODING_HEADER_BYTES + big_endian(header.data + 18, 4);
    if (memcmp(header.data, start, sizeof start) != 0) {
        return READER_FAIL(&stream.in, file.offset, THAW_ERROR_FORMAT,
                           "not an encoding table of version 1 with 16-byte keys");
    }
    return blte_view(&stream, heads_at, page_count * PAGE_HEAD_BYTES, memory, &store->first_keys) &&
           blte_view(&stream, heads_at + store->first_keys.size, page_count * store->page_size,
                     memory, &store->pages);
}

bool casc_store_open(casc_store *store, const casc_build *build, arena *memory, thaw_error *error) {
    store->folder = build->data_folder;
    return open_files(store, memory, error) && open_encoding(store, build, memory, error);
}

void casc_store_close(casc_store *store) {
    for (int i = 0; i < CASC_BUCKETS; i++) {
        unmap_file(store->buckets[i].file);
    }
    for (int i = 0; i < CASC_DATA_FILES; i++) {
        unmap_file(store->data[i].contents);
    }
}

/* The last one that starts at or before the key, or else the first. */
static bytes page_of(const casc_store *store, const uint8_t *key) {
    size_t low = 0, high = store->first_keys.size / PAGE_HEAD_BYTES;
    while (high - low > 1) {
        const size_t middle = low + (high - low) / 2;
        if (memcmp(store->first_keys.data + middle * PAGE_HEAD_BYTES, key, CASC_KEY_BYTES) <= 0) {
            low = middle;
        } else {
            high = middle;
        }
    }
    return (bytes){store->pages.data + low * store->page_size, store->page_size};
}

bool casc_locate(const casc_store *store, const uint8_t *content_key, casc_file *out) {
    reader in = reader_open(NULL, page_of(store, content_key), NULL);
    for (size_t count; (count = read_u8(&in));) {
        const uint64_t size = read_big_endian(&in, CONTENT_SIZE_BYTES);
        const uint8_t *keys = read_view(&in, (1 + count) * CASC_KEY_BYTES);
        if (keys && memcmp(keys, content_key, CASC_KEY_BYTES) == 0) {
            for (size_t i = 1; i <= count; i++) {
                if (find_stored(store, keys + i * CASC_KEY_BYTES, size, out)) {
                    return true;
                }
            }
            break;
        }
    }
    return false;
}

bool casc_load(const casc_store *store, const casc_file *file, arena *memory, bytes *out,
               thaw_error *error) {
    blte stream;
    if (!open_stream(store, file, &stream, error)) {
        return false;
    }
    if (stream.size > LIMIT_FILE_BYTES) {
        return READER_FAIL(&stream.in, file->offset, THAW_ERROR_LIMIT,
                           "it unpacks to more than %d bytes", LIMIT_FILE_BYTES);
    }
    uint8_t *contents = arena_alloc_raw(memory, stream.size + 1, 1);
    if (!contents) {
        return fail_memory(error);
    }
    contents[stream.size] = 0;
    *out = (bytes){contents, stream.size};
    return blte_decode(&stream, contents);
}
