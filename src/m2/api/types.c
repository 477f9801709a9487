/* The field tables, as thaw/m2.h shows them. */
#include "m2/api/api.h"
#include "m2/companions.h"

static bool is_chunked(const void *model) {
    return ((const m2_model *)model)->chunked;
}

/* The whole model shows the root's fields, and then these. */
static const field model_fields[] = {
    {"skins", offsetof(m2_model, root.skins), sizeof(record_list), FIELD_REFERENCE,
     .since = M2_WRATH, .record = &m2_skin_record},
    FIELD(m2_model, lod_skins, FIELD_REFERENCE, .record = &m2_skin_record, .present = is_chunked),
    FIELD(m2_model, bone_files, FIELD_REFERENCE, .record = &m2_bone_file_record,
          .since = M2_MULTI_TEXTURE),
    FIELD(m2_model, skin_ids, FIELD_REFERENCE, .record = &u32_record, .present = is_chunked),
    FIELD(m2_model, texture_ids, FIELD_REFERENCE, .record = &u32_record, .present = is_chunked),
    FIELD(m2_model, bone_file_ids, FIELD_REFERENCE, .record = &u32_record, .present = is_chunked),
    FIELD(m2_model, anim_ids, FIELD_REFERENCE, .record = &m2_anim_id_record, .present = is_chunked),
    FIELD(m2_model, physics_id, FIELD_U32, .present = is_chunked),
};
static const record_type model_record = {RECORD(m2_model, model_fields)};

static const thaw_m2_type numbers[FIELD_RECORD] = {
    [FIELD_U8] = {THAW_M2_U8, "u8", 1},    [FIELD_U16] = {THAW_M2_U16, "u16", 2},
    [FIELD_U32] = {THAW_M2_U32, "u32", 4}, [FIELD_I8] = {THAW_M2_I8, "i8", 1},
    [FIELD_I16] = {THAW_M2_I16, "i16", 2}, [FIELD_I32] = {THAW_M2_I32, "i32", 4},
    [FIELD_F32] = {THAW_M2_F32, "f32", 4},
};

/* A list's `table` is that of its items. */
static thaw_m2_type number_or_list(const field *source) {
    return source->type < FIELD_RECORD
               ? numbers[source->type]
               : (thaw_m2_type){THAW_M2_LIST, "list", sizeof(record_list), source->record};
}

static thaw_m2_type type_of(const record_type *record) {
    if (!record) {
        return (thaw_m2_type){THAW_M2_NONE, "none"};
    }
    if (record->is_text) {
        return (thaw_m2_type){THAW_M2_CHAR, "char", 1};
    }
    if (record_is_bare(record)) {
        return number_or_list(record->fields);
    }
    return (thaw_m2_type){m2_is_track(record) ? THAW_M2_TRACK : THAW_M2_RECORD,
                          record->name + strlen("m2_"), record->size, record};
}

thaw_m2_type m2_whole_type(void) {
    return type_of(&model_record);
}

void thaw_m2_type_element(const thaw_m2_type *type, thaw_m2_type *out) {
    *out = type_of(type->kind == THAW_M2_LIST    ? type->table
                   : type->kind == THAW_M2_TRACK ? m2_track_values(type->table)
                                                 : NULL);
}

/* skin_count only follows the list of skins. A list that a flag switches on is always shown. */
static bool is_shown(const m2_model *model, const record_type *record, const field *source) {
    if (record == &model_record) {
        return field_present(source, model->version, model);
    }
    return field_in_version(source, model->version) &&
           (record != &m2_root_record || source->offset != offsetof(m2_root, skin_count));
}

/* Counts `*index` down by each field that it passes. */
static bool find_shown(const m2_model *model, const record_type *record, size_t *index,
                       thaw_m2_field *out) {
    for (uint32_t at = 0; at < record->field_count; at++) {
        const field *source = &record->fields[at];
        if (is_shown(model, record, source) && (*index)-- == 0) {
            const thaw_m2_type type =
                source->type == FIELD_RECORD ? type_of(source->record) : number_or_list(source);
            *out = (thaw_m2_field){
                source->name, type, source->offset,
                type.kind == THAW_M2_LIST ? 1 : source->size / field_item_size(source)};
            return true;
        }
    }
    return false;
}

bool thaw_m2_type_field(const thaw_m2 *model, const thaw_m2_type *type, size_t index,
                        thaw_m2_field *out) {
    if (type->kind != THAW_M2_RECORD && type->kind != THAW_M2_TRACK) {
        return false;
    }
    if (type->table == &model_record && find_shown(model->model, &m2_root_record, &index, out)) {
        out->offset += offsetof(m2_model, root);
        return true;
    }
    return find_shown(model->model, type->table, &index, out);
}
