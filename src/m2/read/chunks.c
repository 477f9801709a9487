/* Chunked files: a tag in reading order, a size, and a payload with no padding. */
#include "m2/read/reading.h"

#include <inttypes.h>

#include "base/limits.h"

enum {
    TAG_SIZE = 4
};

reader m2_open_region(const m2_region *region, thaw_error *error) {
    const bytes file = {region->contents.data - region->start,
                        region->start + region->contents.size};
    reader in = reader_open(region->file, file, error);
    in.at = region->start;
    return in;
}

bool m2_region_starts(const m2_region *region, const char *tag) {
    return region->contents.size >= TAG_SIZE && memcmp(region->contents.data, tag, TAG_SIZE) == 0;
}

static bool is_tag(const char *tag) {
    for (int i = 0; i < TAG_SIZE; i++) {
        if (tag[i] < ' ' || tag[i] > '~') {
            return false;
        }
    }
    return true;
}

bool m2_split_chunks(m2_reading *self, reader *in, m2_found_chunks *out) {
    while (reader_ok(in) && reader_left(in)) {
        const size_t at = reader_tell(in);
        m2_found_chunk chunk = {0};
        read_into(in, chunk.tag, TAG_SIZE);
        const uint32_t size = read_u32(in);
        if (!is_tag(chunk.tag)) {
            return READER_FAIL(in, at, THAW_ERROR_FORMAT, "a chunk's tag is not four letters");
        }
        if (size > reader_left(in)) {
            return READER_FAIL(in, at, THAW_ERROR_TRUNCATED,
                               "chunk %s has %" PRIu32 " bytes, but only %zu are left", chunk.tag,
                               size, reader_left(in));
        }
        if (out->count == LIMIT_M2_CHUNKS) {
            return READER_FAIL(in, at, THAW_ERROR_LIMIT, "the file has more than %d chunks",
                               LIMIT_M2_CHUNKS);
        }
        chunk.payload = (m2_region){.file = in->file, .start = reader_tell(in)};
        chunk.payload.contents = (bytes){read_view(in, size), size};
        if (!ARRAY_PUSH(&self->scratch, out, chunk)) {
            return reader_fail_memory(in);
        }
    }
    return reader_ok(in);
}

const m2_region *m2_take_chunk(m2_found_chunks *chunks, const char *tag) {
    for (uint32_t i = 0; i < chunks->count; i++) {
        if (strcmp(chunks->items[i].tag, tag) == 0) {
            chunks->items[i].decoded = true;
            return &chunks->items[i].payload;
        }
    }
    return NULL;
}

bool m2_take_list(m2_reading *self, m2_found_chunks *chunks, const char *tag, size_t size,
                  void *list) {
    const m2_region *payload = m2_take_chunk(chunks, tag);
    if (!payload) {
        return true;
    }
    const bytes contents = payload->contents;
    if (contents.size % size) {
        return FAIL(self->error, THAW_ERROR_FORMAT, AT_OFFSET(payload->file, payload->start),
                    "chunk %s has %zu bytes, which is not a multiple of %zu", tag, contents.size,
                    size);
    }
    const record_list copy = {arena_copy(&self->model->memory, contents.data, contents.size),
                              (uint32_t)(contents.size / size), self->model->version};
    memcpy(list, &copy, sizeof copy);
    return copy.items || fail_memory(self->error);
}

bool m2_keep_chunks(m2_reading *self, const m2_found_chunks *chunks, m2_chunks *out) {
    arena *memory = &self->model->memory;
    for (uint32_t i = 0; i < chunks->count; i++) {
        const m2_found_chunk *found = &chunks->items[i];
        const bytes contents = found->payload.contents;
        m2_chunk kept = {0};
        memcpy(kept.tag, found->tag, sizeof kept.tag);
        if (!found->decoded) {
            kept.contents =
                (bytes){arena_copy(memory, contents.data, contents.size), contents.size};
        }
        if (memory->failed || !ARRAY_PUSH(memory, out, kept)) {
            return fail_memory(self->error);
        }
    }
    return true;
}
