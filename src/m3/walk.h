/* Visits every field of an M3 model, and says where one is: by path, and by offset in the file. */
#ifndef M3_WALK_H
#define M3_WALK_H

#include "m3/m3.h"

#define M3_WHOLE UINT32_MAX

/* A field of one record, and the way to it from the root. It lasts as long as the visit. */
typedef struct m3_trail {
    const struct m3_trail *outer; /* NULL in the root */
    const record_type *owner;
    uint32_t version;
    void *record;
    const field *source;
    uint32_t index; /* of one of the field's items, or M3_WHOLE */
} m3_trail;

typedef void m3_visitor(void *context, const m3_trail *at);

/* Goes in file order, and visits a field before what is in it. Plain numbers in a list or an array
 * get no visits of their own. */
void m3_walk(const m3_model *model, m3_visitor *visit, void *context);

static inline void *m3_member(const m3_trail *at) {
    return (uint8_t *)at->record + at->source->offset;
}

/* Empty unless the field is a reference. */
static inline record_list m3_member_list(const m3_trail *at) {
    return at->source->type == FIELD_REFERENCE ? member_list(at->source, 0, m3_member(at))
                                               : (record_list){0};
}

static inline m3_trail m3_item(const m3_trail *at, uint32_t index) {
    m3_trail item = *at;
    item.index = index;
    return item;
}

/* The texture that the field names; "" for any other field. */
const char *m3_texture_at(const m3_trail *at);

typedef struct m3_trail_text {
    char text[160];
} m3_trail_text;

/* Such as "bones[12].parent". */
m3_trail_text m3_trail_name(const m3_trail *at);

/* -1 unless m3_read_damaged read that part of the model. */
int64_t m3_trail_offset(const m3_model *model, const m3_trail *at);

#endif
