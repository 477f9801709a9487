/* Comparing, hashing and copying by a table of fields. */
#include <assert.h>
#include <xxhash.h>

#include "net/delta_fields.h"

const void *delta_zeros(UNUSED const delta_record *record) {
    static const max_align_t zeros[64];
    assert(record->size <= sizeof zeros);
    return zeros;
}

static bool items_equal(const delta_field *field, const void *a, const void *b) {
    const uint32_t count = field_count_of(field, a);
    bool is_equal = count == field_count_of(field, b);
    for (uint32_t i = 0; is_equal && i < count; i++) {
        is_equal = field->kind == DELTA_KIND_LIST
                       ? delta_equal(field->item, field_item(field, a, i), field_item(field, b, i))
                       : strcmp(((const char *const *)field_pointer(field, a))[i],
                                ((const char *const *)field_pointer(field, b))[i]) == 0;
    }
    return is_equal;
}

static bool grids_equal(delta_grid a, delta_grid b) {
    return same_sides(a, b) && (!grid_bytes(a) || memcmp(a.bits, b.bits, grid_bytes(a)) == 0);
}

bool field_equal(const delta_field *field, const void *a, const void *b) {
    switch (field->kind) {
    case DELTA_KIND_NUMBERS:
        return memcmp(member_at(a, field->offset), member_at(b, field->offset), field->size) == 0;
    case DELTA_KIND_TEXT:
        return strcmp(field_text(field, a), field_text(field, b)) == 0;
    case DELTA_KIND_NAMES:
    case DELTA_KIND_LIST:
        return items_equal(field, a, b);
    case DELTA_KIND_GRID:
        return grids_equal(field_grid(field, a), field_grid(field, b));
    case DELTA_KIND_APART:
        break;
    }
    return true;
}

bool delta_equal(const delta_record *record, const void *a, const void *b) {
    if (memcmp(a, b, record->size) == 0) { /* enough, but padding and pointers may differ */
        return true;
    }
    for (uint32_t i = 0; i < record->field_count; i++) {
        if (!field_equal(&record->fields[i], a, b)) {
            return false;
        }
    }
    return true;
}

static uint64_t hash_number(uint64_t number, uint64_t seed) {
    return XXH3_64bits_withSeed(&number, sizeof number, seed);
}

static uint64_t hash_text(const char *text, uint64_t seed) {
    return XXH3_64bits_withSeed(text, strlen(text), seed);
}

static uint64_t hash_field(const delta_field *field, const void *value, uint64_t seed) {
    switch (field->kind) {
    case DELTA_KIND_NUMBERS:
        return XXH3_64bits_withSeed(member_at(value, field->offset), field->size, seed);
    case DELTA_KIND_TEXT:
        return hash_text(field_text(field, value), seed);
    case DELTA_KIND_NAMES:
    case DELTA_KIND_LIST:
        for (uint32_t i = 0; i < field_count_of(field, value); i++) {
            seed = field->kind == DELTA_KIND_LIST
                       ? delta_hash(field->item, field_item(field, value, i), seed)
                       : hash_text(((const char *const *)field_pointer(field, value))[i], seed);
        }
        return hash_number(field_count_of(field, value), seed);
    case DELTA_KIND_GRID: {
        const delta_grid grid = field_grid(field, value);
        return XXH3_64bits_withSeed(grid.bits, grid_bytes(grid),
                                    hash_number((uint64_t)grid.width << 16 | grid.height, seed));
    }
    case DELTA_KIND_APART:
        break;
    }
    return seed;
}

uint64_t delta_hash(const delta_record *record, const void *value, uint64_t seed) {
    for (uint32_t i = 0; i < record->field_count; i++) {
        seed = hash_field(&record->fields[i], value, seed);
    }
    return seed;
}

static bool has_pointers(const delta_record *record) {
    for (uint32_t i = 0; i < record->field_count; i++) {
        if (record->fields[i].kind != DELTA_KIND_NUMBERS) {
            return true;
        }
    }
    return false;
}

static void *copy_list(const delta_field *field, const void *value, arena *memory, size_t most) {
    const size_t size = field_count_of(field, value) * (size_t)field->item->size;
    uint8_t *items = arena_copy(memory, field_pointer(field, value), size);
    for (size_t at = 0; items && at < size && has_pointers(field->item); at += field->item->size) {
        if (!delta_own(field->item, items + at, memory, most)) {
            return NULL;
        }
    }
    return items;
}

bool delta_own(const delta_record *record, void *value, arena *memory, size_t most_bytes) {
    for (uint32_t i = 0; i < record->field_count; i++) {
        const delta_field *field = &record->fields[i];
        const void *copy = NULL;
        if (field->kind == DELTA_KIND_TEXT) {
            copy = arena_text(memory, field_text(field, value));
        } else if (field->kind == DELTA_KIND_LIST) {
            copy = copy_list(field, value, memory, most_bytes);
        } else if (field->kind == DELTA_KIND_GRID) {
            const delta_grid grid = field_grid(field, value);
            copy = arena_copy(memory, grid.bits, grid_bytes(grid));
        } else {
            continue;
        }
        if (!copy || memory->reserved > most_bytes) {
            return false;
        }
        set_field_pointer(field, value, copy);
    }
    return true;
}
