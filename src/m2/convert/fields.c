/* The part of a conversion that the field tables decide alone. */
#include "m2/convert/conversion.h"

/* A member can have several rows in its table, one for each type that it has had. */
static bool has_member(const record_type *type, const field *member, uint32_t version) {
    for (const field *at = type->fields; at < type->fields + type->field_count; at++) {
        if (at->offset == member->offset && m2_has_field(at, version)) {
            return true;
        }
    }
    return false;
}

static bool is_unset(const field *member, const uint8_t *value) {
    if (member->type == FIELD_REFERENCE) {
        return !member_list(member, 0, value).count;
    }
    for (uint32_t i = 0; i < member->size; i++) {
        if (value[i]) {
            return false;
        }
    }
    return true;
}

static void settle_record(m2_conversion *job, const record_type *type, uint8_t *item,
                          const m2_trail *outer);

static void settle_list(m2_conversion *job, const record_type *type, void *member,
                        const m2_trail *trail) {
    record_list list;
    memcpy(&list, member, sizeof list);
    list.version = job->to;
    memcpy(member, &list, sizeof list);
    if (list.count && !(record_is_plain(type, job->from) && record_is_plain(type, job->to))) {
        for (uint32_t i = 0; i < list.count; i++) {
            settle_record(job, type, list_item(&list, type, i), trail);
        }
    }
}

static void settle_record(m2_conversion *job, const record_type *type, uint8_t *item,
                          const m2_trail *outer) {
    for (const field *at = type->fields; at < type->fields + type->field_count; at++) {
        const m2_trail trail = {outer, at->name};
        uint8_t *value = item + at->offset;
        if (m2_has_field(at, job->to)) {
            if (at->type == FIELD_REFERENCE) {
                settle_list(job, at->record, value, &trail);
            } else if (at->type == FIELD_RECORD) {
                settle_record(job, at->record, value, &trail);
            }
        } else if (!has_member(type, at, job->to) && !is_unset(at, value)) {
            if (m2_has_field(at, job->from)) {
                m2_lose(job, "lost-field", m2_trail_path(job, &trail),
                        "the target has no such field");
            }
            memset(value, 0, at->size);
        }
    }
}

void m2_settle_fields(m2_conversion *job) {
    m2_model *model = job->model;
    model->root.skin_count = 0; /* older headers imply it, so it is never lost */
    settle_record(job, &m2_root_record, (uint8_t *)&model->root, NULL);
    model->root.skin_count = job->to >= M2_WRATH ? model->root.skins.count : 0;
    settle_list(job, &m2_skin_record, &model->lod_skins, &(m2_trail){NULL, "lod_skins"});
    model->version = job->to;
    model->era = job->era;
}
