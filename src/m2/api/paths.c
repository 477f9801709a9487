/* Follows a path such as "skins[0].batches[2].material" through a model. */
#include "base/text.h"
#include "m2/api/api.h"

typedef struct path_reader {
    const thaw_m2 *handle;
    const char *path, *next;
    thaw_error *error;
} path_reader;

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

static bool fail_syntax(const path_reader *in, const char *wanted) {
    return FAIL(in->error, THAW_ERROR_ARGUMENT, NOWHERE, "%s: expected %s at character %td",
                in->path, wanted, in->next - in->path + 1);
}

static bool has_items(const thaw_m2_view *at) {
    return at->type.kind == THAW_M2_LIST || at->count > 1;
}

static bool enter_field(path_reader *in, thaw_m2_view *at) {
    if (has_items(at)) {
        return fail_syntax(in, "[index]");
    }
    if (in->next != in->path) {
        if (*in->next != '.') {
            return fail_syntax(in, "a dot");
        }
        in->next++;
    }
    const span name = {in->next, strcspn(in->next, ".[")};
    if (!name.size) {
        return fail_syntax(in, "a name");
    }
    in->next += name.size;
    thaw_m2_field member;
    for (size_t index = 0; thaw_m2_type_field(in->handle, &at->type, index, &member); index++) {
        if (span_equal(name, member.name)) {
            *at = (thaw_m2_view){(uint8_t *)at->data + member.offset, member.count,
                                 member.type.size, member.type};
            return true;
        }
    }
    return FAIL(in->error, THAW_ERROR_NOT_FOUND, NOWHERE, "%s: a %s %s has no field \"%.*s\"",
                in->path, thaw_m2_era_name(in->handle->model->era), at->type.name, SPAN_ARGS(name));
}

static bool enter_item(path_reader *in, thaw_m2_view *at) {
    const span digits = {in->next + 1, strspn(in->next + 1, "0123456789")};
    int64_t index;
    if (digits.data[digits.size] != ']' || !span_to_int(digits, &index)) {
        return fail_syntax(in, "[index]");
    }
    in->next = digits.data + digits.size + 1;
    *at = m2_contents(*at);
    if ((uint64_t)index >= at->count) {
        return FAIL(in->error, THAW_ERROR_NOT_FOUND, NOWHERE, "%s: there is no item %.*s, of %zu",
                    in->path, SPAN_ARGS(digits), at->count);
    }
    at->data = (uint8_t *)at->data + (size_t)index * at->stride;
    at->count = 1;
    return true;
}

bool m2_resolve(const thaw_m2 *handle, const char *path, thaw_m2_view *out, thaw_error *error) {
    if (!path) {
        return FAIL(error, THAW_ERROR_ARGUMENT, NOWHERE, "no path was given");
    }
    path_reader in = {handle, path, path, error};
    *out = (thaw_m2_view){handle->model, 1, sizeof(m2_model), m2_whole_type()};
    while (*in.next) {
        if (!(*in.next == '[' && has_items(out) ? enter_item(&in, out) : enter_field(&in, out))) {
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
