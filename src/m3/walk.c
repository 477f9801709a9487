#include "m3/walk.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "m3/container.h"

typedef struct walker {
    m3_visitor *visit;
    void *context;
} walker;

static void walk_record(const walker *self, m3_trail at) {
    for (uint32_t number = 0; number < at.owner->field_count; number++) {
        at.source = &at.owner->fields[number];
        at.index = M3_WHOLE;
        if (!field_present(at.source, at.version, at.record)) {
            continue;
        }
        self->visit(self->context, &at);
        const record_type *type = at.source->record;
        if (!type || record_is_bare(type)) {
            continue;
        }
        const bool in_line = at.source->type == FIELD_RECORD;
        const record_list list =
            in_line ? (record_list){m3_member(&at), at.source->size / type->size, at.version}
                    : m3_member_list(&at);
        for (uint32_t i = 0; i < list.count; i++) {
            at.index = in_line && list.count == 1 ? M3_WHOLE : i;
            walk_record(self, (m3_trail){&at, type, list.version, list_item(&list, type, i)});
        }
    }
}

void m3_walk(const m3_model *model, m3_visitor *visit, void *context) {
    walk_record(&(walker){visit, context},
                (m3_trail){NULL, &m3_root_type.record, model->version, (void *)&model->root});
}

const char *m3_texture_at(const m3_trail *at) {
    const bool in_layer = at->owner == &m3_layer_type.record;
    const bool in_buffer = at->outer && at->outer->owner == &m3_buffer_material_type.record;
    const bool is_text = at->source->record == &m3_text_type.record;
    return is_text && (in_layer || in_buffer) ? m3_string(*(const m3_text *)m3_member(at)) : "";
}

m3_trail_text m3_trail_name(const m3_trail *at) {
    m3_trail_text name = at->outer ? m3_trail_name(at->outer) : (m3_trail_text){0};
    size_t length = strlen(name.text);
    snprintf(name.text + length, sizeof name.text - length, "%s%s", length ? "." : "",
             at->source->name);
    if (at->index != M3_WHOLE) {
        length = strlen(name.text);
        snprintf(name.text + length, sizeof name.text - length, "[%" PRIu32 "]", at->index);
    }
    return name;
}

static int64_t find_origin(const m3_model *model, const void *items) {
    const m3_origin *found = model->origins.count
                                 ? bsearch(&(m3_origin){items}, model->origins.items,
                                           model->origins.count, sizeof *found, m3_compare_origins)
                                 : NULL;
    return found ? (int64_t)found->offset : -1;
}

static int64_t advance(int64_t start, uint32_t count, const record_type *type, uint32_t version) {
    const record_codec codec = {.reference_size = M3_REFERENCE_SIZE};
    return start < 0 ? -1 : start + (int64_t)(count * record_file_size(&codec, type, version));
}

int64_t m3_trail_offset(const m3_model *model, const m3_trail *at) {
    const record_list list = m3_member_list(at);
    if (at->index != M3_WHOLE && list.count) {
        return advance(find_origin(model, list.items), at->index, at->source->record, list.version);
    }
    record_type earlier = *at->owner;
    earlier.field_count = (uint32_t)(at->source - earlier.fields);
    const int64_t record =
        at->outer ? m3_trail_offset(model, at->outer) : find_origin(model, at->record);
    const int64_t start = advance(record, 1, &earlier, at->version);
    return at->index == M3_WHOLE ? start
                                 : advance(start, at->index, at->source->record, at->version);
}
