/* Writes the container. A reference gives its list the next free chunk number, and chunks are
 * written in the order of their numbers. */
#include "m3/m3.h"

#include <inttypes.h>
#include <stdlib.h>

#include "base/limits.h"
#include "m3/container.h"

typedef struct pending_list {
    const m3_type *type;
    record_list list;
} pending_list;

typedef struct m3_writer {
    record_codec codec;
    const m3_model *model;
    arena scratch;
    ARRAY(pending_list) pending;
    ARRAY(m3_entry) index;
    uint32_t last_number;
    thaw_error *error;
    bool failed;
} m3_writer;

static int compare_number(const void *number, const void *kept) {
    const uint32_t wanted = *(const uint32_t *)number,
                   found = ((const m3_kept_chunk *)kept)->number;
    return (wanted > found) - (wanted < found);
}

const m3_kept_chunk *m3_find_kept(const m3_model *model, uint32_t number) {
    if (model->kept.count == 0) {
        return NULL;
    }
    return bsearch(&number, model->kept.items, model->kept.count, sizeof(m3_kept_chunk),
                   compare_number);
}

/* Returns the number of the chunk that the list will be. */
static uint32_t enqueue(m3_writer *self, const m3_type *type, const char *name, record_list list) {
    if (list.version == 0 && type->oldest > 0) {
        list.version = type->newest;
    }
    if (!type->tag[0] || list.version < type->oldest || list.version > type->newest) {
        self->failed = true;
        error_set(self->error, THAW_ERROR_ARGUMENT, IN_FILE(self->model->file),
                  "\"%s\" cannot be written in version %" PRIu32, name, list.version);
    }
    ARRAY_PUSH(&self->scratch, &self->pending, (pending_list){type, list});
    do {
        self->last_number++;
    } while (m3_find_kept(self->model, self->last_number));
    return self->last_number;
}

static void write_reference(record_codec *codec, writer *out, const field *source,
                            const record_list *list) {
    m3_writer *self = (m3_writer *)codec;
    if (list->count > 0) {
        write_u32(out, list->count);
        write_u32(out, enqueue(self, (const m3_type *)source->record, source->name, *list));
    } else {
        const m3_kept_chunk *kept = m3_find_kept(self->model, list->kept);
        write_u32(out, kept ? kept->count : 0);
        write_u32(out, kept ? kept->number : 0);
    }
    write_u32(out, list->flags);
}

static bool check_room(m3_writer *self, const writer *out, size_t more) {
    if (out->size + more > LIMIT_FILE_BYTES) {
        self->failed = true;
        error_set(self->error, THAW_ERROR_LIMIT, IN_FILE(self->model->file),
                  "the model would take more than %d bytes", LIMIT_FILE_BYTES);
    }
    return !self->failed;
}

static void start_chunk(m3_writer *self, writer *out, uint32_t tag, uint32_t count,
                        uint32_t version) {
    write_align(out, M3_ALIGNMENT, M3_PADDING);
    ARRAY_PUSH(&self->scratch, &self->index, (m3_entry){tag, (uint32_t)out->size, count, version});
    check_room(self, out, 0);
}

static void write_chunks(m3_writer *self, writer *out) {
    const m3_model *model = self->model;
    uint32_t lists_done = 0, kept_done = 0;
    while ((lists_done < self->pending.count || kept_done < model->kept.count) && !self->failed &&
           !self->scratch.failed) {
        if (kept_done < model->kept.count &&
            model->kept.items[kept_done].number <= self->index.count) {
            const m3_kept_chunk *kept = &model->kept.items[kept_done++];
            start_chunk(self, out, kept->tag, kept->count, kept->version);
            if (check_room(self, out, kept->contents.size)) {
                write_bytes(out, kept->contents.data, kept->contents.size);
            }
        } else if (lists_done < self->pending.count) {
            const pending_list next = self->pending.items[lists_done++];
            start_chunk(self, out, m3_tag_number(next.type->tag), next.list.count,
                        next.list.version);
            record_write_list(out, &self->codec, &next.type->record, &next.list);
        } else { /* an empty chunk holds the place, so that a later one keeps its number */
            start_chunk(self, out, m3_tag_number(m3_text_type.tag), 0, 0);
        }
    }
}

bool m3_write(const m3_model *model, writer *out, thaw_error *error) {
    m3_writer self = {
        .codec = {.reference_size = M3_REFERENCE_SIZE, .write_reference = write_reference},
        .model = model,
        .error = error,
    };
    const uint32_t magic = m3_tag_number("MD34");
    const record_list root = {(void *)&model->root, 1, model->version};
    start_chunk(&self, out, magic, 1, M3_HEADER_VERSION);
    write_u32(out, magic);
    write_u64(out, 0); /* where the index is and how long, once that is known */
    write_reference(&self.codec, out, &(field){.name = "model", .record = &m3_root_type.record},
                    &root);
    write_chunks(&self, out);

    write_align(out, M3_ALIGNMENT, M3_PADDING);
    const uint32_t index_place[] = {(uint32_t)out->size, self.index.count};
    writer_patch(out, sizeof magic, index_place, sizeof index_place);
    write_bytes(out, self.index.items, (size_t)self.index.count * M3_ENTRY_SIZE);
    check_room(&self, out, 0);

    const bool had_memory = !self.scratch.failed;
    arena_free(&self.scratch);
    return !self.failed && (had_memory || fail_memory(error)) && writer_ok(out, error);
}
