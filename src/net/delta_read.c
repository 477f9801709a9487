#include <inttypes.h>

#include "net/delta_fields.h"

static bool is_ok(const delta_reader *from) {
    return reader_ok(&from->bits.in);
}

/* NULL on failure, also on an earlier one. */
static void *allocate(delta_reader *from, size_t count, size_t size) {
    void *storage = is_ok(from) ? arena_alloc_raw(from->memory, count, size) : NULL;
    if (!storage) {
        reader_fail_memory(&from->bits.in);
    }
    return storage;
}

static void read_numbers(delta_reader *from, const delta_field *field, void *value) {
    for (uint32_t at = field->offset; at < field->offset + field->size; at += field->width) {
        const uint64_t folded = bits_read_number(&from->bits, field->usual);
        const uint64_t number =
            number_at(value, at, field->width) + (folded & 1 ? ~(folded >> 1) : folded >> 1);
        set_member(value, at, &number, field->width);
    }
}

static const char *read_whole_text(delta_reader *from) {
    const bytes data = bits_read_bytes(&from->bits);
    char *text = allocate(from, data.size + 1, 1);
    if (!text || !data.size) {
        return "";
    }
    memcpy(text, data.data, data.size);
    text[data.size] = '\0';
    return strlen(text) == data.size || BITS_FAIL(&from->bits, "a text has a zero in it") ? text
                                                                                          : "";
}

static void read_names(delta_reader *from, const delta_field *field, void *value) {
    const char *const *old = field_pointer(field, value);
    const uint32_t known = field_count_of(field, value);
    const uint32_t count =
        known + bits_read_up_to(&from->bits, 0, field->most - known, field->name);
    const char **names = (const char **)allocate(from, count, sizeof *names);
    for (uint32_t i = 0; names && i < count && is_ok(from); i++) {
        names[i] = i < known ? old[i] : read_whole_text(from);
    }
    set_field_pointer(field, value, (const void *)names);
    set_member(value, field->count_offset, &count, sizeof count);
}

/* A list on its way from old to new. */
typedef struct list_change {
    const delta_field *field;
    const void *old; /* the record that has the old list */
    uint8_t *items;
    uint32_t old_count, count;
    uint32_t passed, done; /* of each */
} list_change;

static bool advance(delta_reader *from, list_change *list, uint64_t passed, uint64_t done) {
    if (passed > list->old_count - list->passed || done > list->count - list->done) {
        return BITS_FAIL(&from->bits, "the changes to %s do not fit its count", list->field->name);
    }
    list->passed += (uint32_t)passed;
    list->done += (uint32_t)done;
    return is_ok(from);
}

static bool keep_items(delta_reader *from, list_change *list, uint64_t count) {
    const size_t size = list->field->item->size;
    if (!advance(from, list, count, count)) {
        return false;
    }
    if (count) {
        memcpy(list->items + (list->done - count) * size,
               field_item(list->field, list->old, list->passed - count), count * size);
    }
    return true;
}

static bool take_step(delta_reader *from, list_change *list, list_step step) {
    const delta_record *record = list->field->item;
    uint8_t *item = list->items + (size_t)list->done * record->size;
    if (step == STEP_REMOVE) {
        return advance(from, list, 1, 0);
    }
    if (step == STEP_CHANGE) {
        return keep_items(from, list, 1) && delta_read(from, record, item);
    }
    if (!advance(from, list, 0, 1)) {
        return false;
    }
    memcpy(item, list->done > 1 ? item - record->size : delta_zeros(record), record->size);
    return delta_read(from, record, item);
}

static bool check_order(delta_reader *from, const list_change *list) {
    const delta_record *record = list->field->item;
    for (size_t i = 1; record->key_count && i < list->count; i++) {
        const uint8_t *item = list->items + i * record->size;
        if (compare_keys(record, item - record->size, item) >= 0) {
            return BITS_FAIL(&from->bits, "%s is not in rising order", list->field->name);
        }
    }
    return true;
}

static void read_list(delta_reader *from, const delta_field *field, void *value) {
    list_change list = {field, value, .old_count = field_count_of(field, value)};
    list.count = bits_read_up_to(&from->bits, USUAL_COUNT_BITS, field->most, field->name);
    list.items = allocate(from, list.count, field->item->size);
    if (!list.items) {
        return;
    }
    for (list_step step;
         (step = bits_read_up_to(&from->bits, 0, STEP_END, field->name)) != STEP_END;) {
        if (!keep_items(from, &list, bits_read_number(&from->bits, 0)) ||
            !take_step(from, &list, step)) {
            return;
        }
    }
    if (keep_items(from, &list, list.count - list.done) && check_order(from, &list)) {
        set_field_pointer(field, value, list.items);
        set_member(value, field->count_offset, &list.count, sizeof list.count);
    }
}

static void read_grid(delta_reader *from, const delta_field *field, void *value) {
    bit_reader *in = &from->bits;
    delta_grid grid = field_grid(field, value);
    if (bits_read_up_to(in, 0, 1, field->name)) {
        grid.bits = NULL;
        grid.width = (uint16_t)bits_read_up_to(in, USUAL_COUNT_BITS, field->most, field->name);
        grid.height = (uint16_t)bits_read_up_to(in, USUAL_COUNT_BITS, field->most, field->name);
    }
    const uint32_t size = grid_bytes(grid);
    uint8_t *bits = allocate(from, size, 1);
    if (!bits || (!grid.width != !grid.height && !BITS_FAIL(in, "%s has no area", field->name))) {
        return;
    }
    grid.bits = grid.bits ? memcpy(bits, grid.bits, size) : memset(bits, 0, size);
    for (uint32_t at = 0, gap;
         (gap = bits_read_up_to(in, USUAL_GAP_BITS, size * 8 - at, field->name)) != 0;) {
        at += gap - 1;
        const uint32_t last = at + bits_read_up_to(in, 0, size * 8 - at - 1, field->name);
        for (; at <= last; at++) {
            bits[at / 8] ^= (uint8_t)(1U << at % 8);
        }
    }
    set_member(value, field->offset, &grid, sizeof grid);
}

static bool check_numbers(delta_reader *from, const delta_record *record, const delta_field *field,
                          const void *value) {
    const uint64_t bound = field->index_below
                               ? number_at(from->root, field->index_below, sizeof(uint32_t))
                               : (uint64_t)field->most + 1;
    for (uint32_t at = field->offset; at < field->offset + field->size; at += field->width) {
        const uint64_t number = number_at(value, at, field->width);
        if (number >= bound) {
            return BITS_FAIL(&from->bits, "%s.%s is %" PRIu64 ", but must be below %" PRIu64,
                             record->name, field->name, number, bound);
        }
    }
    return true;
}

/* Looks at unchanged fields too, since even the zeros that a record starts from may be wrong. */
static bool finish_record(delta_reader *from, const delta_record *record, void *value) {
    for (uint32_t i = 0; i < record->field_count; i++) {
        const delta_field *field = &record->fields[i];
        if (field->kind == DELTA_KIND_TEXT) {
            set_field_pointer(field, value, field_text(field, value));
        } else if (field->kind == DELTA_KIND_NUMBERS && (field->most || field->index_below) &&
                   !check_numbers(from, record, field, value)) {
            return false;
        }
    }
    return !record->is_sound || record->is_sound(value) ||
           BITS_FAIL(&from->bits, "no %s can be like this one", record->name);
}

bool delta_read(delta_reader *from, const delta_record *record, void *value) {
    for (uint32_t passed = 0, step;
         (step = bits_read_up_to(&from->bits, USUAL_FIELD_STEP_BITS, record->field_count - passed,
                                 record->name)) != 0;) {
        passed += step;
        const delta_field *field = &record->fields[passed - 1];
        switch (field->kind) {
        case DELTA_KIND_NUMBERS:
            read_numbers(from, field, value);
            break;
        case DELTA_KIND_TEXT:
            set_field_pointer(field, value, read_whole_text(from));
            break;
        case DELTA_KIND_NAMES:
            read_names(from, field, value);
            break;
        case DELTA_KIND_LIST:
            read_list(from, field, value);
            break;
        case DELTA_KIND_GRID:
            read_grid(from, field, value);
            break;
        case DELTA_KIND_APART:
            return BITS_FAIL(&from->bits, "%s does not belong here", field->name);
        }
    }
    return is_ok(from) && finish_record(from, record, value);
}
