/* thaw/m2.h's calls on whole models. */
#include "m2/api/api.h"

thaw_m2 *m2_wrap(m2_model *model, thaw_error *error) {
    thaw_m2 *handle = model ? ARENA_NEW(&model->memory, thaw_m2, 1) : NULL;
    if (handle) {
        handle->model = model;
    } else if (model) {
        m2_free(model);
        fail_memory(error);
    }
    return handle;
}

bool m2_check_era(thaw_m2_era era, bool may_be_any, thaw_error *error) {
    return thaw_m2_era_name(era) || (may_be_any && era == THAW_M2_ERA_ANY) ||
           FAIL(error, THAW_ERROR_ARGUMENT, NOWHERE, "%d is not an era", (int)era);
}

thaw_m2 *thaw_m2_new(thaw_m2_era era, thaw_error *error) {
    if (!m2_check_era(era, false, error)) {
        return NULL;
    }
    thaw_m2 *handle = m2_wrap(m2_new(era), error);
    if (!handle) {
        fail_memory(error);
        return NULL;
    }
    m2_set_defaults(handle, (thaw_m2_view){handle->model, 1, sizeof(m2_model), m2_whole_type()});
    return handle;
}

void thaw_m2_free(thaw_m2 *model) {
    m2_free(model ? model->model : NULL);
}

thaw_m2 *thaw_m2_read(const thaw_m2_read_desc *desc, thaw_error *error) {
    thaw_m2_read_desc ours;
    if (!desc_copy(&ours, sizeof ours, desc, error) || !m2_check_era(ours.era, true, error)) {
        return NULL;
    }
    if (!ours.files || (!ours.path && !ours.id)) {
        error_set(error, THAW_ERROR_ARGUMENT, NOWHERE, "reading needs files, and a path or an id");
        return NULL;
    }
    const m2_read_options options = {
        .era = ours.era, .allow_partial = ours.allow_partial, .findings = ours.findings};
    return m2_wrap(m2_read(ours.files, (file_key){ours.path, ours.id}, &options, error), error);
}

thaw_m2 *thaw_m2_read_skin(const void *data, size_t size, thaw_m2_era era, thaw_error *error) {
    if (!m2_check_era(era, true, error)) {
        return NULL;
    }
    return m2_wrap(m2_read_skin(NULL, (bytes){data, size}, era, error), error);
}

thaw_m2 *thaw_m2_read_skeleton(const void *data, size_t size, thaw_error *error) {
    return m2_wrap(m2_read_skeleton(NULL, (bytes){data, size}, error), error);
}

thaw_m2_era thaw_m2_get_era(const thaw_m2 *model) {
    return model->model->era;
}

uint32_t thaw_m2_get_version(const thaw_m2 *model) {
    return model->model->version;
}

const char *thaw_m2_missing(const thaw_m2 *model, size_t index) {
    const text_list *missing = &model->model->missing;
    return index < missing->count ? missing->items[index] : NULL;
}

bool thaw_m2_validate(const thaw_m2 *model, thaw_findings *findings, thaw_error *error) {
    return m2_validate(model->model, findings, error);
}

bool thaw_m2_write(const thaw_m2 *model, const char *path, thaw_error *error) {
    return path ? m2_write(model->model, path, error)
                : FAIL(error, THAW_ERROR_ARGUMENT, NOWHERE, "writing needs a path");
}

bool thaw_m2_equal(const thaw_m2 *a, const thaw_m2 *b, thaw_findings *findings) {
    return m2_equal(a->model, b->model, findings);
}
