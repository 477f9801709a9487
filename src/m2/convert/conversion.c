#include "m2/convert/conversion.h"

static void list_once(m2_conversion *job, m2_loss loss) {
    for (uint32_t i = 0; i < job->losses.count; i++) {
        const m2_loss *known = &job->losses.items[i];
        if (known->severity == loss.severity && strcmp(known->code, loss.code) == 0 &&
            strcmp(known->path, loss.path) == 0) {
            return;
        }
    }
    (void)ARRAY_PUSH(&job->model->memory, &job->losses, loss);
}

void m2_lose(m2_conversion *job, const char *code, const char *path, const char *reason) {
    list_once(job, (m2_loss){THAW_SEVERITY_WARNING, code, path, reason});
}

void m2_restate(m2_conversion *job, const char *code, const char *path, const char *reason) {
    list_once(job, (m2_loss){THAW_SEVERITY_NOTE, code, path, reason});
}

bool m2_new_list(m2_conversion *job, void *list, uint32_t count, size_t item_size) {
    void *items = arena_alloc(&job->model->memory, count, item_size);
    const record_list made = {items, items ? count : 0, job->to};
    memcpy(list, &made, sizeof made);
    return items != NULL;
}

const char *m2_trail_path(m2_conversion *job, const m2_trail *trail) {
    if (!trail->outer) {
        return trail->name;
    }
    const char *outer = m2_trail_path(job, trail->outer);
    const char *path = arena_format(&job->model->memory, "%s[].%s", outer, trail->name);
    return path ? path : outer;
}
