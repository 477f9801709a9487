/* Reads the container by following references down from the root.
 *
 * A chunk is decoded afresh for each reference to it. Record types never nest within themselves,
 * so there are no cycles, and a budget bounds what sharing can multiply. */
#include "m3/m3.h"

#include <inttypes.h>
#include <stdlib.h>

#include "base/findings.h"
#include "base/limits.h"
#include "m3/container.h"

typedef struct chunk {
    m3_entry entry;
    uint32_t room; /* bytes up to whatever follows it */
    bool decoded, kept;
} chunk;

typedef struct m3_reader {
    record_codec codec;
    reader in;
    m3_model *model;
    thaw_findings *findings;
    arena scratch;
    chunk *chunks;
    uint32_t chunk_count, index_offset, root;
    ARRAY(uint32_t) kept;
    size_t budget, spent;
    bool reads_on; /* past broken references */
} m3_reader;

static bool spend(m3_reader *self, uint64_t size, size_t at) {
    if (size > self->budget - self->spent) {
        return READER_FAIL(&self->in, at, THAW_ERROR_LIMIT,
                           "the model's references come to more than %zu bytes", self->budget);
    }
    self->spent += size;
    return true;
}

static int compare_places(const void *a, const void *b) {
    const uint64_t left = *(const uint64_t *)a, right = *(const uint64_t *)b;
    return (left > right) - (left < right);
}

/* No size is stored, so a chunk reaches to the next one, the index or the end of the file. */
static bool measure_chunks(m3_reader *self) {
    uint64_t *places = arena_alloc_raw(&self->scratch, self->chunk_count, sizeof *places);
    if (!places) {
        return reader_fail_memory(&self->in);
    }
    bool sorted = true;
    for (uint32_t i = 0; i < self->chunk_count; i++) {
        places[i] = (uint64_t)self->chunks[i].entry.offset << 32 | i;
        sorted = sorted && (i == 0 || places[i - 1] < places[i]);
    }
    if (!sorted) {
        qsort(places, self->chunk_count, sizeof *places, compare_places);
    }
    uint32_t end = (uint32_t)self->in.input.size, start = end;
    for (uint32_t i = self->chunk_count; i-- > 0;) {
        chunk *item = &self->chunks[(uint32_t)places[i]];
        if (item->entry.offset < start) {
            end = start;
            start = item->entry.offset;
        }
        item->room = (start <= self->index_offset ? MIN_OF(end, self->index_offset) : end) - start;
    }
    return true;
}

static bool read_index(m3_reader *self) {
    reader *in = &self->in;
    if (!reader_seek(in, self->index_offset) ||
        !reader_require(in, self->chunk_count, M3_ENTRY_SIZE, "index entries")) {
        return false;
    }
    self->chunks = ARENA_NEW(&self->scratch, chunk, self->chunk_count);
    if (!self->chunks) {
        return reader_fail_memory(&self->in);
    }
    for (uint32_t i = 0; i < self->chunk_count; i++) {
        m3_entry *entry = &self->chunks[i].entry;
        read_into(in, entry, M3_ENTRY_SIZE);
        if (entry->offset > in->input.size) {
            return READER_FAIL(in, reader_tell(in) - M3_ENTRY_SIZE, THAW_ERROR_TRUNCATED,
                               "chunk %" PRIu32 " (%s) starts past the end of the file", i,
                               m3_tag_name(entry->tag).letters);
        }
    }
    return measure_chunks(self);
}

static bool keep(m3_reader *self, uint32_t number) {
    if (self->chunks[number].kept) {
        return true;
    }
    self->chunks[number].kept = true;
    return ARRAY_PUSH(&self->scratch, &self->kept, number) || reader_fail_memory(&self->in);
}

static bool describes(const m3_type *type, const m3_entry *entry) {
    return type->tag[0] && m3_tag_number(type->tag) == entry->tag &&
           entry->version >= type->oldest && entry->version <= type->newest;
}

int m3_compare_origins(const void *a, const void *b) {
    const uintptr_t left = (uintptr_t)((const m3_origin *)a)->items;
    const uintptr_t right = (uintptr_t)((const m3_origin *)b)->items;
    return (left > right) - (left < right);
}

static bool note_origin(m3_reader *self, const void *items, uint32_t offset) {
    return !self->reads_on ||
           ARRAY_PUSH(&self->model->memory, &self->model->origins, (m3_origin){items, offset}) ||
           reader_fail_memory(&self->in);
}

static bool decode(m3_reader *self, chunk *from, const m3_type *type, uint32_t count,
                   record_list *list) {
    reader *in = &self->in;
    const size_t return_to = reader_tell(in);
    const m3_entry *entry = &from->entry;
    if (!spend(self, (uint64_t)count * type->record.size + M3_ALIGNMENT,
               return_to - M3_REFERENCE_SIZE) ||
        !reader_seek(in, entry->offset)) {
        return false;
    }
    if (type->record.is_text) { /* this adds the zero that a careless writer left out */
        *list = (record_list){(char *)read_text_n(in, &self->model->memory, count), count};
    } else {
        record_read_list(in, &self->model->memory, &self->codec, &type->record, entry->version,
                         count, list);
    }
    const size_t used = reader_tell(in) - entry->offset;
    if (reader_ok(in) && used > from->room && !from->decoded) {
        report(self->findings, THAW_SEVERITY_WARNING, "overlapping-chunk",
               AT_OFFSET(in->file, entry->offset),
               "a %s chunk needs %zu bytes, but the next chunk starts after %" PRIu32, type->tag,
               used, from->room);
    }
    from->decoded |= count == entry->count; /* else the whole is kept as well */
    return reader_ok(in) && note_origin(self, list->items, entry->offset) &&
           reader_seek(in, return_to);
}

/* The chunk that a reference at `at` names; or NULL, with the error in `in`. */
static chunk *follow(m3_reader *self, reader *in, const char *name, size_t at, uint32_t count,
                     uint32_t number) {
    if (number == 0 || number >= self->chunk_count) {
        reader_set_error(in, at, THAW_ERROR_FORMAT,
                         "\"%s\" refers to chunk %" PRIu32 ", but the index has %" PRIu32
                         " entries and the first is the header",
                         name, number, self->chunk_count);
        return NULL;
    }
    chunk *target = &self->chunks[number];
    if (count > target->entry.count) {
        reader_set_error(
            in, at, THAW_ERROR_FORMAT,
            "\"%s\" has %" PRIu32 " records, but chunk %" PRIu32 " (%s) holds %" PRIu32, name,
            count, number, m3_tag_name(target->entry.tag).letters, target->entry.count);
        return NULL;
    }
    return target;
}

static chunk *follow_or_report(m3_reader *self, const char *name, size_t at, uint32_t count,
                               uint32_t number) {
    thaw_error cause;
    reader trial = reader_open(self->in.file, self->in.input, &cause);
    chunk *target = follow(self, &trial, name, at, count, number);
    if (!target) {
        report_error(self->findings, THAW_SEVERITY_ERROR, "broken-reference", &cause);
    }
    return target;
}

static bool read_reference(record_codec *codec, reader *in, arena *memory, const field *source,
                           record_list *list) {
    (void)memory;
    m3_reader *self = (m3_reader *)codec;
    const m3_type *type = (const m3_type *)source->record;
    const size_t at = reader_tell(in);
    const uint32_t count = read_u32(in);
    const uint32_t number = read_u32(in);
    const uint32_t flags = read_u32(in);
    if (count > 0 && reader_ok(in)) {
        chunk *target = self->reads_on ? follow_or_report(self, source->name, at, count, number)
                                       : follow(self, in, source->name, at, count, number);
        if (!target) {
            list->kept = UINT32_MAX;
        } else if (describes(type, &target->entry)) {
            decode(self, target, type, count, list);
        } else {
            if (type != &m3_opaque_type && !target->kept) {
                report(self->findings, THAW_SEVERITY_WARNING, "unknown-record",
                       AT_OFFSET(in->file, at),
                       "\"%s\" is %s version %" PRIu32 ", which is kept but not read", source->name,
                       m3_tag_name(target->entry.tag).letters, target->entry.version);
            }
            list->kept = number;
            keep(self, number);
        }
    }
    list->flags = flags;
    return reader_ok(in);
}

static bool holds_only_numbers(uint32_t tag) {
    static const char *const tags[] = {"CHAR", "U8__", "I16_", "U16_", "I32_",
                                       "U32_", "U64_", "FLAG", "REAL", "COL",
                                       "VEC2", "VEC3", "VEC4", "QUAT", "BNDS"};
    for (size_t i = 0; i < COUNT_OF(tags); i++) {
        if (m3_tag_number(tags[i]) == tag) {
            return true;
        }
    }
    return false;
}

/* A kept chunk may share one that was decoded, and that will be written under another number. So
 * whatever looks like a reference keeps its target too; a false match only costs a spare copy. */
static bool keep_targets(m3_reader *self, const chunk *holder) {
    reader words =
        reader_open(NULL, (bytes){self->in.input.data + holder->entry.offset, holder->room}, NULL);
    uint32_t count = 0;
    while (reader_left(&words) >= 2 * sizeof(uint32_t)) {
        const uint32_t number = read_u32(&words);
        if (count > 0 && number > 0 && number < self->chunk_count && number != self->root &&
            self->chunks[number].entry.count == count && !keep(self, number)) {
            return false;
        }
        count = number;
    }
    return true;
}

static bool copy_kept_chunk(m3_reader *self, uint32_t number) {
    const chunk *from = &self->chunks[number];
    arena *memory = &self->model->memory;
    const size_t size = ((size_t)from->room + M3_ALIGNMENT - 1) / M3_ALIGNMENT * M3_ALIGNMENT;
    uint8_t *data = arena_alloc_raw(memory, size, 1);
    const m3_kept_chunk copy = {
        from->entry.tag, number, from->entry.count, from->entry.version, {data, size}};
    if (!data || !ARRAY_PUSH(memory, &self->model->kept, copy)) {
        return reader_fail_memory(&self->in);
    }
    memset(data + from->room, M3_PADDING, size - from->room);
    return reader_seek(&self->in, from->entry.offset) && read_into(&self->in, data, from->room);
}

static bool keep_the_rest(m3_reader *self) {
    for (uint32_t i = 1; i < self->chunk_count; i++) {
        if (!self->chunks[i].decoded && self->chunks[i].entry.count > 0 && !keep(self, i)) {
            return false;
        }
    }
    for (uint32_t i = 0; i < self->kept.count; i++) { /* the list grows meanwhile */
        const chunk *item = &self->chunks[self->kept.items[i]];
        if (!spend(self, item->room, item->entry.offset) ||
            (!holds_only_numbers(item->entry.tag) && !keep_targets(self, item))) {
            return false;
        }
    }
    for (uint32_t i = 1; self->kept.count > 0 && i < self->chunk_count; i++) {
        if (self->chunks[i].kept && !copy_kept_chunk(self, i)) {
            return false;
        }
    }
    return true;
}

static bool read_root(m3_reader *self, size_t reference_at) {
    reader *in = &self->in;
    chunk *root = follow(self, in, "model", reference_at, 1, self->root);
    if (!root) {
        return false;
    }
    const m3_entry *entry = &root->entry;
    if (entry->tag != m3_tag_number(m3_root_type.tag)) {
        return READER_FAIL(in, reference_at, THAW_ERROR_FORMAT, "the root chunk is %s, not MODL",
                           m3_tag_name(entry->tag).letters);
    }
    if (!describes(&m3_root_type, entry)) {
        return READER_FAIL(in, entry->offset, THAW_ERROR_UNSUPPORTED,
                           "MODL version %" PRIu32 " is not implemented; %" PRIu32 " to %" PRIu32
                           " are",
                           entry->version, m3_root_type.oldest, m3_root_type.newest);
    }
    root->decoded = true;
    self->model->version = entry->version;
    return note_origin(self, &self->model->root, entry->offset) && reader_seek(in, entry->offset) &&
           record_read(in, &self->model->memory, &self->codec, &m3_root_type.record, entry->version,
                       &self->model->root);
}

static bool read_model(m3_reader *self) {
    reader *in = &self->in;
    if (in->input.size >= 4 && memcmp(in->input.data, "33DM", 4) == 0) {
        return READER_FAIL(in, 0, THAW_ERROR_UNSUPPORTED,
                           "MD33, the model format of the game's beta, is not implemented");
    }
    if (in->input.size > LIMIT_FILE_BYTES) {
        return READER_FAIL(in, 0, THAW_ERROR_LIMIT, "the file has more than %d bytes",
                           LIMIT_FILE_BYTES);
    }
    reader_expect(in, "43DM", "an M3 model");
    self->index_offset = read_u32(in);
    self->chunk_count = read_u32(in);
    const size_t reference_at = reader_tell(in);
    read_u32(in);
    self->root = read_u32(in);
    return reader_ok(in) && read_index(self) && read_root(self, reference_at) &&
           keep_the_rest(self);
}

static bool fill(m3_model *model, bytes contents, bool reads_on, thaw_findings *findings,
                 thaw_error *error) {
    m3_reader self = {
        .codec = {.reference_size = M3_REFERENCE_SIZE, .read_reference = read_reference},
        .in = reader_open(model->file, contents, error),
        .model = model,
        .findings = findings,
        .budget = MIN_OF(LIMIT_M3_FREE_BYTES + LIMIT_M3_GROWTH * contents.size, LIMIT_MODEL_BYTES),
        .reads_on = reads_on,
    };
    const bool done = read_model(&self);
    arena_free(&self.scratch);
    if (model->origins.count) {
        qsort(model->origins.items, model->origins.count, sizeof(m3_origin), m3_compare_origins);
    }
    return done;
}

static m3_model *read_new(const char *file, bytes contents, bool reads_on, thaw_findings *findings,
                          thaw_error *error) {
    arena memory = {0};
    m3_model *model = ARENA_NEW(&memory, m3_model, 1);
    if (!model) {
        fail_memory(error);
        return NULL;
    }
    model->memory = memory;
    model->file = file ? arena_text(&model->memory, file) : NULL;
    if (!fill(model, contents, reads_on, findings, error)) {
        m3_free(model);
        return NULL;
    }
    return model;
}

m3_model *m3_read(const char *file, bytes contents, thaw_findings *findings, thaw_error *error) {
    return read_new(file, contents, false, findings, error);
}

m3_model *m3_read_damaged(const char *file, bytes contents, thaw_findings *findings,
                          thaw_error *error) {
    return read_new(file, contents, true, findings, error);
}

bool m3_read_into(m3_model *model, bytes contents, thaw_findings *findings, thaw_error *error) {
    return fill(model, contents, false, findings, error);
}

void m3_free(m3_model *model) {
    if (model) {
        arena_free(&model->memory);
    }
}
