/* Follows references down from a record.
 *
 * What they point at is copied afresh for each. Record types never nest within themselves, so there
 * are no cycles, and a budget bounds what sharing can multiply. */
#include "m2/read/reading.h"

#include <inttypes.h>

#include "base/limits.h"

enum {
    ALLOCATION_OVERHEAD = 16
};

typedef struct reference {
    uint32_t count, offset;
    size_t at; /* where it stands in its own file */
} reference;

static reference next_reference(reader *in) {
    reference next = {.at = reader_tell(in)};
    next.count = read_u32(in);
    next.offset = read_u32(in);
    return next;
}

static bool fits(reference target, size_t size, const m2_region *region) {
    return target.offset + (uint64_t)target.count * size <= region->contents.size;
}

static bool refuse(reader *in, const field *source, reference target, const m2_region *region) {
    const bool elsewhere = region->file != in->file;
    return READER_FAIL(in, target.at, THAW_ERROR_TRUNCATED,
                       "\"%s\" has %" PRIu32 " items at offset %" PRIu32
                       ", which do not fit in %zu bytes%s%s",
                       source->name, target.count, target.offset, region->contents.size,
                       elsewhere ? " of " : "", elsewhere ? region->file : "");
}

static bool spend(m2_reading *self, reader *in, reference target, const record_type *type) {
    const size_t budget =
        MIN_OF(LIMIT_M2_FREE_BYTES + LIMIT_M2_GROWTH * self->loaded, LIMIT_MODEL_BYTES);
    self->spent += (size_t)target.count * type->size + ALLOCATION_OVERHEAD;
    return self->spent <= budget ||
           READER_FAIL(in, target.at, THAW_ERROR_LIMIT,
                       "the model's references come to more than %zu bytes", budget);
}

/* Keys are the same in a file and in memory. */
static bool copy_keys(m2_reading *self, reader *in, const record_type *key, reference target,
                      const m2_region *region, record_list *out) {
    if (!spend(self, in, target, key)) {
        return false;
    }
    out->items = arena_copy(&self->model->memory, region->contents.data + target.offset,
                            (size_t)target.count * key->size);
    out->count = target.count;
    return out->items || reader_fail_memory(in);
}

/* NULL where a missing file has them. */
static const m2_region *keys_of(const m2_reading *self, uint32_t timeline, bool looped) {
    if (looped) {
        return &self->region;
    }
    if (!self->timing) {
        return NULL;
    }
    if (timeline >= self->timing->sequences.count || !self->anims[timeline]) {
        return &self->region;
    }
    const m2_region *keys = &self->anims[timeline][self->key_set];
    return keys->contents.data ? keys : NULL;
}

static bool is_alias(const m2_reading *self, uint32_t timeline) {
    return self->timing && timeline < self->timing->sequences.count &&
           self->timing->sequences.items[timeline].flags & M2_SEQUENCE_ALIAS;
}

/* A track's global loop lies just before the reference to its times, and that to its values
 * just after. */
static bool follows_loop(const reader *in, reference lists, bool are_values) {
    int16_t loop;
    const size_t back = sizeof loop + (are_values ? M2_REFERENCE_SIZE : 0);
    memcpy(&loop, in->input.data + lists.at - back, sizeof loop);
    return loop >= 0;
}

static bool read_timelines(m2_reading *self, reader *in, const field *source, reference lists,
                           record_list *out) {
    const record_type *key = source->record->fields->record;
    const bool are_values = source->offset == offsetof(m2_track, value_lists);
    const bool looped = follows_loop(in, lists, are_values);
    record_list *timelines = arena_alloc_raw(&self->model->memory, lists.count, sizeof *timelines);
    if (!timelines) {
        return reader_fail_memory(in);
    }
    if (!m2_load_anims(self)) {
        in->failed = true;
        return false;
    }
    for (uint32_t i = 0; i < lists.count; i++) {
        timelines[i] = (record_list){.version = out->version};
        const reference target = next_reference(in);
        const m2_region *region = target.count ? keys_of(self, i, looped) : NULL;
        if (!region) {
            continue;
        }
        if (!fits(target, key->size, region)) {
            /* No client follows an alias's references, so an exporter may leave them stale. */
            if (looped || !is_alias(self, i)) {
                return refuse(in, source, target, region);
            }
            self->stale_alias = true;
        } else if (!copy_keys(self, in, key, target, region, &timelines[i])) {
            return false;
        }
    }
    out->items = timelines;
    out->count = lists.count;
    return true;
}

/* Where only the times or only the values of an alias were stale, both go. */
static void drop_stale_halves(const m2_reading *self, const record_list *values) {
    record_list *times = self->last_times.items, *keys = values->items;
    for (uint32_t i = 0; i < MIN_OF(self->last_times.count, values->count); i++) {
        if (is_alias(self, i) && (!times[i].count || !keys[i].count)) {
            times[i].count = keys[i].count = 0;
        }
    }
}

static bool holds_timelines(const field *source) {
    return record_is_bare(source->record) && source->record->fields->type == FIELD_REFERENCE;
}

static bool follow(m2_reading *self, reader *in, const field *source, reference target,
                   record_list *list) {
    const record_type *type = source->record;
    arena *memory = &self->model->memory;
    if (!fits(target, record_file_size(&self->codec, type, list->version), &self->region)) {
        return refuse(in, source, target, &self->region);
    }
    if (!spend(self, in, target, type) || !reader_seek(in, self->region.start + target.offset)) {
        return false;
    }
    if (holds_timelines(source)) {
        read_timelines(self, in, source, target, list);
    } else if (type->is_text) { /* this adds the zero that a careless writer left out */
        list->items = (char *)read_text_n(in, memory, target.count);
        list->count = target.count;
    } else {
        record_read_list(in, memory, &self->codec, type, list->version, target.count, list);
    }
    return reader_ok(in) && reader_seek(in, target.at + M2_REFERENCE_SIZE);
}

static bool read_reference(record_codec *codec, reader *in, arena *memory, const field *source,
                           record_list *list) {
    (void)memory;
    m2_reading *self = (m2_reading *)codec;
    const reference target = next_reference(in);
    list->version = self->model->version;
    if (!reader_ok(in) || (target.count && !follow(self, in, source, target, list))) {
        return false;
    }
    if (holds_timelines(source)) {
        if (source->offset == offsetof(m2_track, time_lists)) {
            self->last_times = *list;
        } else if (self->stale_alias) {
            drop_stale_halves(self, list);
        }
    }
    return true;
}

bool m2_decode(m2_reading *self, const m2_region *region, size_t skip, const record_type *type,
               void *item) {
    self->codec = (record_codec){M2_REFERENCE_SIZE, read_reference};
    self->region = *region;
    reader in = m2_open_region(region, self->error);
    return read_view(&in, skip) &&
           record_read(&in, &self->model->memory, &self->codec, type, self->model->version, item);
}
