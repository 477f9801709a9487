#include "net/delta_fields.h"

static void write_numbers(bit_writer *to, const delta_field *field, const void *old,
                          const void *now) {
    const uint32_t unused_bits = 64 - 8 * field->width;
    for (uint32_t at = field->offset; at < field->offset + field->size; at += field->width) {
        const uint64_t change =
            (number_at(now, at, field->width) - number_at(old, at, field->width)) << unused_bits;
        const uint64_t folded = change >> 63 ? ~(change << 1) : change << 1;
        bits_write_number(to, folded >> unused_bits, field->usual);
    }
}

static void write_whole_text(bit_writer *to, const char *text) {
    bits_write_bytes(to, (bytes){(const uint8_t *)text, strlen(text)});
}

static void write_names(bit_writer *to, const delta_field *field, const void *old,
                        const void *now) {
    const char *const *names = field_pointer(field, now);
    const uint32_t known = field_count_of(field, old), count = field_count_of(field, now);
    bits_write_number(to, count - known, 0);
    for (uint32_t i = known; i < count; i++) {
        write_whole_text(to, names[i]);
    }
}

static void write_step(bit_writer *to, list_step step, uint32_t *kept) {
    bits_write_number(to, step, 0);
    bits_write_number(to, *kept, 0);
    *kept = 0;
}

static void write_list(bit_writer *to, const delta_field *field, const void *old, const void *now) {
    const delta_record *record = field->item;
    const uint32_t old_count = field_count_of(field, old), count = field_count_of(field, now);
    bits_write_number(to, count, USUAL_COUNT_BITS);
    uint32_t kept = 0;
    for (uint32_t passed = 0, done = 0; done < count;) {
        const void *was = passed < old_count ? field_item(field, old, passed) : NULL;
        const void *item = field_item(field, now, done);
        const int order = was ? compare_keys(record, was, item) : 1;
        if (order < 0) {
            write_step(to, STEP_REMOVE, &kept);
        } else if (order > 0) {
            write_step(to, STEP_ADD, &kept);
            delta_write(to, record, done ? field_item(field, now, done - 1) : NULL, item);
        } else if (delta_equal(record, was, item)) {
            kept++;
        } else {
            write_step(to, STEP_CHANGE, &kept);
            delta_write(to, record, was, item);
        }
        passed += order <= 0;
        done += order >= 0;
    }
    bits_write_number(to, STEP_END, 0);
}

/* The first bit from `at` on that has, or has not, flipped; else the end of the last byte. */
static uint32_t find_bit(const uint8_t *old, delta_grid now, uint32_t at, bool flipped) {
    const uint32_t size = grid_bytes(now);
    for (; at / 8 < size; at = (at | 7) + 1) {
        const uint8_t flips = now.bits[at / 8] ^ (old ? old[at / 8] : 0);
        const uint32_t found = (uint32_t)(flipped ? flips : flips ^ UINT8_MAX) >> at % 8;
        if (found) {
            return at + (uint32_t)__builtin_ctz(found);
        }
    }
    return size * 8;
}

static void write_grid(bit_writer *to, delta_grid old, delta_grid now) {
    const bool is_resized = !same_sides(old, now);
    const uint8_t *before = is_resized ? NULL : old.bits;
    bits_write_number(to, is_resized, 0);
    if (is_resized) {
        bits_write_number(to, now.width, USUAL_COUNT_BITS);
        bits_write_number(to, now.height, USUAL_COUNT_BITS);
    }
    for (uint32_t end = 0;;) {
        const uint32_t start = find_bit(before, now, end, true);
        if (start == grid_bytes(now) * 8) {
            break;
        }
        bits_write_number(to, start - end + 1, USUAL_GAP_BITS);
        end = find_bit(before, now, start, false);
        bits_write_number(to, end - start - 1, 0);
    }
    bits_write_number(to, 0, USUAL_GAP_BITS);
}

static bool has_changed(const delta_field *field, const void *old, const void *now) {
    if (field->kind == DELTA_KIND_NUMBERS && field->size == field->width) {
        return number_at(old, field->offset, field->width) !=
               number_at(now, field->offset, field->width);
    }
    return field->kind == DELTA_KIND_NAMES ? field_count_of(field, now) > field_count_of(field, old)
                                           : !field_equal(field, old, now);
}

void delta_write(bit_writer *to, const delta_record *record, const void *old, const void *now) {
    old = old ? old : delta_zeros(record);
    for (uint32_t i = 0, passed = 0; i < record->field_count; i++) {
        const delta_field *field = &record->fields[i];
        if (!has_changed(field, old, now)) {
            continue;
        }
        bits_write_number(to, i + 1 - passed, USUAL_FIELD_STEP_BITS);
        passed = i + 1;
        switch (field->kind) {
        case DELTA_KIND_NUMBERS:
            write_numbers(to, field, old, now);
            break;
        case DELTA_KIND_TEXT:
            write_whole_text(to, field_text(field, now));
            break;
        case DELTA_KIND_NAMES:
            write_names(to, field, old, now);
            break;
        case DELTA_KIND_LIST:
            write_list(to, field, old, now);
            break;
        case DELTA_KIND_GRID:
            write_grid(to, field_grid(field, old), field_grid(field, now));
            break;
        case DELTA_KIND_APART:
            break;
        }
    }
    bits_write_number(to, 0, USUAL_FIELD_STEP_BITS);
}
