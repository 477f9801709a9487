/* Reaching a field through its descriptor, for the files of the delta coder. */
#ifndef NET_DELTA_FIELDS_H
#define NET_DELTA_FIELDS_H

#include "net/delta.h"

typedef enum list_step {
    STEP_CHANGE,
    STEP_ADD,
    STEP_REMOVE,
    STEP_END, /* the other old items are kept */
} list_step;

enum {
    USUAL_FIELD_STEP_BITS = 1,
    USUAL_COUNT_BITS = 4,
    USUAL_GAP_BITS = 5,
};

/* Stands for a record of any kind whose every member is zero. */
const void *delta_zeros(const delta_record *record);
bool field_equal(const delta_field *field, const void *a, const void *b);

static inline const void *member_at(const void *value, size_t offset) {
    return (const uint8_t *)value + offset;
}

static inline void set_member(void *value, size_t offset, const void *data, size_t size) {
    memcpy((uint8_t *)value + offset, data, size);
}

static inline uint64_t number_at(const void *value, size_t offset, uint32_t width) {
    const void *at = member_at(value, offset);
    return width == 4   ? *(const uint32_t *)at
           : width == 1 ? *(const uint8_t *)at
           : width == 2 ? *(const uint16_t *)at
                        : *(const uint64_t *)at;
}

static inline uint32_t field_count_of(const delta_field *field, const void *value) {
    return (uint32_t)number_at(value, field->count_offset, sizeof(uint32_t));
}

static inline const void *field_pointer(const delta_field *field, const void *value) {
    const void *pointer;
    memcpy((void *)&pointer, member_at(value, field->offset), sizeof pointer);
    return pointer;
}

static inline void set_field_pointer(const delta_field *field, void *value, const void *pointer) {
    set_member(value, field->offset, (const void *)&pointer, sizeof pointer);
}

static inline const char *field_text(const delta_field *field, const void *value) {
    const char *text = field_pointer(field, value);
    return text ? text : "";
}

static inline const void *field_item(const delta_field *field, const void *value, size_t index) {
    return member_at(field_pointer(field, value), index * field->item->size);
}

static inline delta_grid field_grid(const delta_field *field, const void *value) {
    delta_grid grid;
    memcpy(&grid, member_at(value, field->offset), sizeof grid);
    return grid;
}

static inline uint32_t grid_bytes(delta_grid grid) {
    return ((uint32_t)grid.width * grid.height + 7) / 8;
}

static inline bool same_sides(delta_grid a, delta_grid b) {
    return a.width == b.width && a.height == b.height;
}

static inline int compare_keys(const delta_record *record, const void *a, const void *b) {
    for (const delta_field *key = record->fields; key < record->fields + record->key_count; key++) {
        const uint64_t first = number_at(a, key->offset, key->width);
        const uint64_t second = number_at(b, key->offset, key->width);
        if (first != second) {
            return first < second ? -1 : 1;
        }
    }
    return 0;
}

#endif
