/* The field tables and the paths of thaw/m3.h. */
#include "base/record_path.h"
#include "m3/m3.h"
#include "model/model.h"
#include "thaw/m3.h"

static const thaw_m3_type numbers[FIELD_RECORD] = {
    [FIELD_U8] = {THAW_M3_U8, "u8", 1},    [FIELD_U16] = {THAW_M3_U16, "u16", 2},
    [FIELD_U32] = {THAW_M3_U32, "u32", 4}, [FIELD_I8] = {THAW_M3_I8, "i8", 1},
    [FIELD_I16] = {THAW_M3_I16, "i16", 2}, [FIELD_I32] = {THAW_M3_I32, "i32", 4},
    [FIELD_F32] = {THAW_M3_F32, "f32", 4},
};

static thaw_m3_type type_of(const record_type *record, uint32_t version) {
    if (record->is_text) {
        return (thaw_m3_type){THAW_M3_CHAR, "char", 1};
    }
    if (record_is_bare(record)) {
        thaw_m3_type number = numbers[record->fields->type];
        number.size = record->size;
        return number;
    }
    return (thaw_m3_type){THAW_M3_RECORD, record->name + strlen("m3_"), record->size, record,
                          version};
}

/* A list's `table` is that of its items. */
static thaw_m3_type type_of_field(const field *source, uint32_t version) {
    if (source->type == FIELD_REFERENCE) {
        return (thaw_m3_type){THAW_M3_LIST, "list", sizeof(record_list), source->record};
    }
    return source->type == FIELD_RECORD ? type_of(source->record, version) : numbers[source->type];
}

bool thaw_m3_type_field(const thaw_m3_type *type, size_t index, thaw_m3_field *out) {
    const record_type *record = type->table;
    for (uint32_t at = 0; type->kind == THAW_M3_RECORD && at < record->field_count; at++) {
        const field *source = &record->fields[at];
        if (field_in_version(source, type->version) && source->record != &m3_opaque_type.record &&
            index-- == 0) {
            const thaw_m3_type own = type_of_field(source, type->version);
            *out = (thaw_m3_field){
                source->name, own, source->offset,
                own.kind == THAW_M3_LIST ? 1 : source->size / field_item_size(source)};
            return true;
        }
    }
    return false;
}

bool thaw_m3_type_element(const thaw_m3_type *type, thaw_m3_type *out) {
    if (type->kind != THAW_M3_LIST) {
        return false;
    }
    const m3_type *item = type->table;
    *out = type_of(&item->record, item->newest);
    return true;
}

/* The items, if `found` is a list; otherwise `found`. A list with no version takes the newest. */
static thaw_m3_view contents_of(thaw_m3_view found) {
    if (found.type.kind != THAW_M3_LIST) {
        return found;
    }
    const record_list *list = found.data;
    const m3_type *item = found.type.table;
    const bool has_version = list->version >= item->oldest && list->version <= item->newest &&
                             (list->count || list->version);
    return (thaw_m3_view){list->items, list->count, item->record.size,
                          type_of(&item->record, has_version ? list->version : item->newest)};
}

static bool take_step(record_path *in, thaw_m3_view *at) {
    const bool has_items = at->type.kind == THAW_M3_LIST || at->count > 1;
    if (has_items && *in->next == '[') {
        size_t index = 0;
        const thaw_m3_view all = contents_of(*at);
        if (!record_path_index(in, all.count, &index)) {
            return false;
        }
        *at = (thaw_m3_view){(uint8_t *)all.data + index * all.stride, 1, all.stride, all.type};
        return true;
    }
    span name = {0};
    if (!record_path_name(in, has_items, &name)) {
        return false;
    }
    thaw_m3_field own;
    for (size_t index = 0; thaw_m3_type_field(&at->type, index, &own); index++) {
        /* A field's own name may have a dot, as "middle.size" has. */
        const size_t length = strlen(own.name);
        if (strncmp(name.data, own.name, length) == 0 && strcspn(name.data + length, ".[") == 0) {
            in->next = name.data + length;
            *at = (thaw_m3_view){(uint8_t *)at->data + own.offset, own.count, own.type.size,
                                 own.type};
            return true;
        }
    }
    return FAIL(in->error, THAW_ERROR_NOT_FOUND, NOWHERE, "%s: this %s has no field \"%.*s\"",
                in->text, at->type.name, SPAN_ARGS(name));
}

/* A list is itself here, not its items. */
static bool resolve(thaw_model *model, const char *path, thaw_m3_view *out, thaw_error *error) {
    if (!model_require_m3(model, error)) {
        return false;
    }
    m3_model *records = model->records;
    *out = (thaw_m3_view){&records->root, 1, sizeof records->root,
                          type_of(&m3_root_type.record, records->version)};
    if (!path) {
        return FAIL(error, THAW_ERROR_ARGUMENT, NOWHERE, "no path was given");
    }
    for (record_path in = {path, path, error}; *in.next;) {
        if (!take_step(&in, out)) {
            return false;
        }
    }
    return true;
}

bool thaw_m3_get(thaw_model *model, const char *path, thaw_m3_view *out, thaw_error *error) {
    thaw_m3_view found;
    if (!resolve(model, path, &found, error)) {
        return false;
    }
    *out = contents_of(found);
    return true;
}

bool thaw_m3_resize(thaw_model *model, const char *path, size_t count, thaw_m3_view *out,
                    thaw_error *error) {
    thaw_m3_view found;
    if (!resolve(model, path, &found, error)) {
        return false;
    }
    if (found.type.kind != THAW_M3_LIST) {
        return FAIL(error, THAW_ERROR_ARGUMENT, NOWHERE, "%s: a %s is not a list", path,
                    found.type.name);
    }
    record_list *list = found.data;
    const thaw_m3_view before = contents_of(found);
    if (!list_resize(&model->resized, &model->memory, path, list, count, before.stride, error)) {
        return false;
    }
    if (count) {
        list->version = before.type.version;
        list->kept = 0;
    }
    if (out) {
        *out = contents_of(found);
    }
    return true;
}
