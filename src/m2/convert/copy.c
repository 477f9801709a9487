/* A deep copy of a model. Each function is given a shallow copy, and makes it own its parts. */
#include "m2/convert/conversion.h"

#define OWN_ITEMS(model, list) own_items(model, list, sizeof *(list)->items)

static record_list own_items(m2_model *model, void *member, size_t item_size) {
    record_list list;
    memcpy(&list, member, sizeof list);
    list.items = list.count ? arena_copy(&model->memory, list.items, list.count * item_size) : NULL;
    list.count = list.items ? list.count : 0;
    memcpy(member, &list, sizeof list);
    return list;
}

static void own_record(m2_model *model, const record_type *type, uint8_t *item);

static void own_list(m2_model *model, const record_type *type, void *member) {
    const record_list list = own_items(model, member, type->size);
    if (list.count && !record_is_plain(type, model->version)) {
        for (uint32_t i = 0; i < list.count; i++) {
            own_record(model, type, list_item(&list, type, i));
        }
    }
}

static void own_record(m2_model *model, const record_type *type, uint8_t *item) {
    for (const field *at = type->fields; at < type->fields + type->field_count; at++) {
        if (at->type == FIELD_REFERENCE && m2_has_field(at, model->version)) {
            own_list(model, at->record, item + at->offset);
        } else if (at->type == FIELD_RECORD && m2_has_field(at, model->version)) {
            own_record(model, at->record, item + at->offset);
        }
    }
}

static void own_bytes(m2_model *model, bytes *view) {
    view->data = view->size ? arena_copy(&model->memory, view->data, view->size) : NULL;
}

static void own_chunks(m2_model *model, m2_chunks *chunks) {
    const m2_chunks shared = *chunks;
    *chunks = (m2_chunks){0};
    for (uint32_t i = 0; i < shared.count; i++) {
        m2_chunk chunk = shared.items[i];
        own_bytes(model, &chunk.contents);
        (void)ARRAY_PUSH(&model->memory, chunks, chunk);
    }
}

static void own_companions(m2_model *model) {
    own_list(model, &m2_skin_record, &model->lod_skins);
    for (m2_skeleton **link = &model->skeleton; *link; link = &(*link)->parent) {
        *link = arena_copy(&model->memory, *link, sizeof **link);
        if (!*link) {
            return;
        }
        OWN_ITEMS(model, &(*link)->name);
        own_chunks(model, &(*link)->chunks);
    }
    OWN_ITEMS(model, &model->bone_files);
    for (uint32_t i = 0; i < model->bone_files.count; i++) {
        m2_bone_file *file = &model->bone_files.items[i];
        OWN_ITEMS(model, &file->bones);
        OWN_ITEMS(model, &file->matrices);
        own_chunks(model, &file->chunks);
    }
    own_bytes(model, &model->physics);
}

m2_model *m2_copy(const m2_model *source) {
    m2_model *model = m2_new(source->era);
    if (!model) {
        return NULL;
    }
    const arena memory = model->memory;
    *model = *source;
    model->memory = memory;
    model->file = source->file ? arena_text(&model->memory, source->file) : NULL;
    own_record(model, &m2_root_record, (uint8_t *)&model->root);
    own_companions(model);
    own_chunks(model, &model->chunks);
    OWN_ITEMS(model, &model->skin_ids);
    OWN_ITEMS(model, &model->texture_ids);
    OWN_ITEMS(model, &model->bone_file_ids);
    OWN_ITEMS(model, &model->anim_ids);
    model->missing = (text_list){0};
    for (uint32_t i = 0; i < source->missing.count; i++) {
        const char *name = arena_text(&model->memory, source->missing.items[i]);
        (void)ARRAY_PUSH(&model->memory, &model->missing, name);
    }
    if (model->memory.failed) {
        m2_free(model);
        return NULL;
    }
    return model;
}
