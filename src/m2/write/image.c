#include "m2/write/image.h"

enum {
    ALIGNMENT = 16
};

typedef struct reference {
    uint32_t count, offset;
} reference;

static const record_codec sizes = {.reference_size = sizeof(reference)};

static size_t fill_record(const m2_image *image, size_t at, const record_type *type,
                          const void *item);

static reference start_list(writer *out, uint32_t count) {
    if (!count) {
        return (reference){0};
    }
    write_align(out, ALIGNMENT, 0);
    return (reference){count, (uint32_t)out->size};
}

static reference append_plain(writer *out, const record_type *type, const record_list *list) {
    const reference where = start_list(out, list->count);
    write_bytes(out, list->items, (size_t)list->count * type->size);
    if (type->is_text && list->count && ((const char *)list->items)[list->count - 1]) {
        write_u8(out, 0); /* clients read up to a zero, whatever the count */
    }
    return where;
}

static reference append_list(const m2_image *image, const record_type *type,
                             const record_list *list) {
    if (record_is_plain(type, image->version)) {
        return append_plain(image->out, type, list);
    }
    const reference where = start_list(image->out, list->count);
    size_t at = image->out->size;
    write_fill(image->out, 0, list->count * record_file_size(&sizes, type, image->version));
    for (size_t i = 0; i < list->count && !image->out->failed; i++) {
        at = fill_record(image, at, type, list_item(list, type, i));
    }
    return where;
}

static bool same_keys(const record_type *key, const record_list *a, const record_list *b) {
    return a->count == b->count &&
           (!a->count || memcmp(a->items, b->items, (size_t)a->count * key->size) == 0);
}

/* A track's lists of times or of values. As in the clients' files, an alias with its target's keys
 * points at them; the target may come later, so aliases wait for a second pass. */
static reference append_timelines(const m2_image *image, const m2_track *track,
                                  const record_type *key, const record_list *list) {
    writer *out = image->out;
    const reference where = start_list(out, list->count);
    const size_t table = out->size;
    write_fill(out, 0, list->count * sizeof(reference));
    const record_list *timelines = list->items;
    const uint32_t home_count = track->global_loop < 0 ? image->home_count : 0;
    for (int aliases = 0; aliases < 2; aliases++) {
        for (uint32_t i = 0; i < list->count && !out->failed; i++) {
            const m2_key_home home = i < home_count ? image->homes[i] : (m2_key_home){NULL, i};
            if (aliases != (home.played != i)) {
                continue;
            }
            reference keys;
            if (aliases && home.played < list->count &&
                same_keys(key, &timelines[i], &timelines[home.played])) {
                memcpy(&keys, out->data + table + home.played * sizeof keys, sizeof keys);
            } else {
                keys = append_plain(home.sections ? &home.sections[image->section] : out, key,
                                    &timelines[i]);
            }
            writer_patch(out, table + i * sizeof keys, &keys, sizeof keys);
        }
    }
    return where;
}

/* Fills the room at `at` and returns its end. */
static size_t fill_record(const m2_image *image, size_t at, const record_type *type,
                          const void *item) {
    for (const field *source = type->fields; source < type->fields + type->field_count; source++) {
        if (!field_present(source, image->version, item)) {
            continue;
        }
        const uint8_t *member = (const uint8_t *)item + source->offset;
        if (source->type == FIELD_RECORD) {
            for (size_t part = 0; part < source->size; part += source->record->size) {
                at = fill_record(image, at, source->record, member + part);
            }
        } else if (source->type == FIELD_REFERENCE) {
            const record_list list = member_list(source, image->version, member);
            const reference where =
                image->version >= M2_WRATH && m2_is_track(type)
                    ? append_timelines(image, item, source->record->fields->record, &list)
                    : append_list(image, source->record, &list);
            writer_patch(image->out, at, &where, sizeof where);
            at += sizeof where;
        } else {
            writer_patch(image->out, at, member, source->size);
            at += source->size;
        }
    }
    return at;
}

void m2_image_write(const m2_image *image, const record_type *type, const void *item,
                    size_t padding) {
    const size_t at = image->out->size;
    write_fill(image->out, 0, record_file_size(&sizes, type, image->version) + padding);
    fill_record(image, at, type, item);
    write_align(image->out, ALIGNMENT, 0);
}
