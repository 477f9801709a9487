#include "m2/walk.h"

#include <inttypes.h>
#include <stdio.h>

static bool is_track_in(const field *member, uint32_t version) {
    return member->type == FIELD_RECORD && field_in_version(member, version) &&
           m2_is_track(member->record);
}

static bool has_tracks(const record_type *type, uint32_t version) {
    for (uint32_t at = 0; at < type->field_count; at++) {
        if (is_track_in(&type->fields[at], version)) {
            return true;
        }
    }
    return false;
}

static bool walk_family(const m2_model *model, const field *family, m2_track_visitor *visitor,
                        void *context) {
    const record_type *type = family->record;
    const record_list list =
        member_list(family, model->version, (const uint8_t *)&model->root + family->offset);
    for (uint32_t index = 0; index < list.count; index++) {
        uint8_t *item = list_item(&list, type, index);
        for (uint32_t at = 0; at < type->field_count; at++) {
            const field *member = &type->fields[at];
            if (!is_track_in(member, model->version)) {
                continue;
            }
            char path[96];
            (void)snprintf(path, sizeof path, "%s[%" PRIu32 "].%s", family->name, index,
                           member->name);
            void *track = item + member->offset;
            const m2_track_visit visit = {track, member->record, path, family, index, member};
            if (!visitor(context, &visit)) {
                return false;
            }
        }
    }
    return true;
}

bool m2_walk_tracks(const m2_model *model, m2_track_visitor *visitor, void *context) {
    for (uint32_t at = 0; at < m2_root_record.field_count; at++) {
        const field *family = &m2_root_record.fields[at];
        if (family->type == FIELD_REFERENCE && field_in_version(family, model->version) &&
            has_tracks(family->record, model->version) &&
            !walk_family(model, family, visitor, context)) {
            return false;
        }
    }
    return true;
}
