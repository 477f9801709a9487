/* Follows a path such as "skins[0].batches[2].material" through a model. */
#include "base/record_path.h"
#include "m2/api/api.h"

thaw_m2_view m2_contents(thaw_m2_view found) {
    if (found.type.kind != THAW_M2_LIST) {
        return found;
    }
    const record_list *list = found.data;
    thaw_m2_view items = {list->items, list->count};
    thaw_m2_type_element(&found.type, &items.type);
    items.stride = items.type.size;
    return items;
}

static bool has_items(const thaw_m2_view *at) {
    return at->type.kind == THAW_M2_LIST || at->count > 1;
}

static bool enter_field(const thaw_m2 *handle, record_path *in, thaw_m2_view *at) {
    span name = {0};
    if (!record_path_name(in, has_items(at), &name)) {
        return false;
    }
    thaw_m2_field member;
    for (size_t index = 0; thaw_m2_type_field(handle, &at->type, index, &member); index++) {
        if (span_equal(name, member.name)) {
            *at = (thaw_m2_view){(uint8_t *)at->data + member.offset, member.count,
                                 member.type.size, member.type};
            return true;
        }
    }
    return FAIL(in->error, THAW_ERROR_NOT_FOUND, NOWHERE, "%s: a %s %s has no field \"%.*s\"",
                in->text, thaw_m2_era_name(handle->model->era), at->type.name, SPAN_ARGS(name));
}

static bool enter_item(record_path *in, thaw_m2_view *at) {
    size_t index = 0;
    *at = m2_contents(*at);
    if (!record_path_index(in, at->count, &index)) {
        return false;
    }
    at->data = (uint8_t *)at->data + index * at->stride;
    at->count = 1;
    return true;
}

bool m2_resolve(const thaw_m2 *handle, const char *path, thaw_m2_view *out, thaw_error *error) {
    if (!path) {
        return FAIL(error, THAW_ERROR_ARGUMENT, NOWHERE, "no path was given");
    }
    record_path in = {path, path, error};
    *out = (thaw_m2_view){handle->model, 1, sizeof(m2_model), m2_whole_type()};
    while (*in.next) {
        if (!(*in.next == '[' && has_items(out) ? enter_item(&in, out)
                                                : enter_field(handle, &in, out))) {
            return false;
        }
    }
    return true;
}

bool thaw_m2_get(thaw_m2 *model, const char *path, thaw_m2_view *out, thaw_error *error) {
    thaw_m2_view found;
    if (!m2_resolve(model, path, &found, error)) {
        return false;
    }
    *out = m2_contents(found);
    return true;
}
