/* Resizing lists, in storage that is never freed before the model is. */
#include "base/limits.h"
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

static span address_of(const record_list *list) {
    return (span){(const char *)&list->items, sizeof list->items};
}

/* Storage at least doubles, so that adding items one at a time wastes no more than it uses. */
static bool make_room(thaw_m2 *handle, record_list *list, uint32_t count, size_t stride) {
    const uint32_t known = table_find(&handle->storage, address_of(list));
    if (count <= (known == NO_ENTRY ? list->count : handle->capacities.items[known])) {
        return true;
    }
    arena *memory = &handle->model->memory;
    const uint32_t capacity = count > 2 * list->count ? count : 2 * list->count;
    record_list moved = *list;
    moved.items = arena_alloc_raw(memory, capacity, stride);
    if (!moved.items || !ARRAY_RESERVE(memory, &handle->capacities, handle->capacities.count + 1) ||
        table_add(&handle->storage, memory, address_of(&moved)) == NO_ENTRY) {
        return false;
    }
    handle->capacities.items[handle->capacities.count++] = capacity;
    if (list->count) {
        memcpy(moved.items, list->items, list->count * stride);
    }
    *list = moved;
    return true;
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
    if (count > LIMIT_MODEL_BYTES / before.stride) {
        return FAIL(error, THAW_ERROR_LIMIT, NOWHERE, "%s: %zu items take more than %d MiB", path,
                    count, LIMIT_MODEL_BYTES >> 20);
    }
    if (count > before.count) {
        if (!make_room(model, list, (uint32_t)count, before.stride)) {
            return fail_memory(error);
        }
        const thaw_m2_view added = {(uint8_t *)list->items + before.count * before.stride,
                                    count - before.count, before.stride, before.type};
        memset(added.data, 0, added.count * added.stride);
        m2_set_defaults(model, added);
    }
    list->count = (uint32_t)count;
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
