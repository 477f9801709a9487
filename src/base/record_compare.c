#include "base/record.h"

/* Each step appends to the path, and takes that back if nothing below it differs. */
static bool items_equal(const record_type *type, const record_list *a, const record_list *b,
                        writer *path) {
    if (a->count != b->count || (a->count && a->version != b->version) || a->flags != b->flags ||
        a->kept != b->kept) {
        return false;
    }
    if (!a->count || (record_is_plain(type, a->version) &&
                      memcmp(a->items, b->items, (size_t)a->count * type->size) == 0)) {
        return true;
    }
    if (type->is_text) {
        return false;
    }
    const size_t mark = path->size;
    for (size_t i = 0; i < a->count; i++) {
        write_format(path, "[%zu]", i);
        if (!record_equal(type, a->version, list_item(a, type, i), list_item(b, type, i), path)) {
            return false;
        }
        path->size = mark;
    }
    return true;
}

static bool fields_equal(const field *source, uint32_t version, const uint8_t *a, const uint8_t *b,
                         writer *path) {
    if (source->type < FIELD_RECORD) {
        return memcmp(a, b, source->size) == 0;
    }
    if (source->type == FIELD_TEXT_Z || source->type == FIELD_TEXT_U16) {
        return strcmp(member_text(a), member_text(b)) == 0;
    }
    if (source->type != FIELD_RECORD) {
        const record_list ours = member_list(source, version, a);
        const record_list theirs = member_list(source, version, b);
        return items_equal(source->record, &ours, &theirs, path);
    }
    const uint32_t count = source->size / source->record->size;
    if (count == 1) {
        return record_equal(source->record, version, a, b, path);
    }
    return items_equal(source->record, &(record_list){(void *)a, count, version},
                       &(record_list){(void *)b, count, version}, path);
}

bool record_equal(const record_type *type, uint32_t version, const void *a, const void *b,
                  writer *path) {
    const size_t mark = path->size;
    for (const field *at = type->fields; at < type->fields + type->field_count; at++) {
        if (!field_present(at, version, a)) {
            continue;
        }
        write_text(path, mark && at->name[0] ? "." : "");
        write_text(path, at->name);
        if (!fields_equal(at, version, (const uint8_t *)a + at->offset,
                          (const uint8_t *)b + at->offset, path)) {
            return false;
        }
        path->size = mark;
    }
    return true;
}
