/* Resizing lists, in storage that is never freed before the model is. */
#include "m2/api/api.h"

/* Members whose zero would be a link, or would move a sequence's keys out to an .anim file. */
static void set_own_defaults(const record_type *record, void *item) {
    if (m2_is_track(record)) {
        ((m2_track *)item)->global_loop = -1;
    } else if (record == &m2_sequence_record) {
        ((m2_sequence *)item)->flags = M2_SEQUENCE_INSIDE;
        ((m2_sequence *)item)->next_variation = -1;
    } else if (record == &m2_bone_record) {
        ((m2_bone *)item)->key_bone = -1;
        ((m2_bone *)item)->parent = -1;
    } else if (record == &m2_batch_record) {
        ((m2_batch *)item)->color = -1;
    } else if (record == &m2_light_record) {
        ((m2_light *)item)->bone = -1;
    }
}

static bool is_compound(thaw_m2_kind kind) {
    return kind == THAW_M2_RECORD || kind == THAW_M2_TRACK || kind == THAW_M2_LIST;
}

void m2_set_defaults(const thaw_m2 *handle, thaw_m2_view items) {
    if (!items.count || !is_compound(items.type.kind)) {
        return;
    }
    uint8_t *first = items.data;
    if (items.type.kind == THAW_M2_LIST) {
        ((record_list *)items.data)->version = handle->model->version;
    } else {
        set_own_defaults(items.type.table, first);
    }
    thaw_m2_field member;
    for (size_t index = 0; thaw_m2_type_field(handle, &items.type, index, &member); index++) {
        m2_set_defaults(handle, (thaw_m2_view){first + member.offset, member.count,
                                               member.type.size, member.type});
    }
    for (size_t index = 1; index < items.count; index++) {
        memcpy(first + index * items.stride, first, items.stride);
    }
}

bool thaw_m2_resize(thaw_m2 *model, const char *path, size_t count, thaw_m2_view *out,
                    thaw_error *error) {
    thaw_m2_view found;
    if (!m2_resolve(model, path, &found, error)) {
        return false;
    }
    if (found.type.kind != THAW_M2_LIST) {
        return FAIL(error, THAW_ERROR_ARGUMENT, NOWHERE, "%s: a %s is not a list", path,
                    found.type.name);
    }
    record_list *list = found.data;
    const thaw_m2_view before = m2_contents(found);
    if (!list_resize(&model->resized, &model->model->memory, path, list, count, before.stride,
                     error)) {
        return false;
    }
    if (count > before.count) {
        const thaw_m2_view added = {(uint8_t *)list->items + before.count * before.stride,
                                    count - before.count, before.stride, before.type};
        m2_set_defaults(model, added);
    }
    list->version = model->model->version;
    m2_root *root = &model->model->root;
    if (found.data == &root->skins && model->model->version >= M2_WRATH) {
        root->skin_count = root->skins.count;
    }
    if (out) {
        *out = m2_contents(found);
    }
    return true;
}
