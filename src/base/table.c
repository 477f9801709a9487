#include "base/table.h"

#include <string.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

#include "base/relocate.h"

typedef struct text_table_slot {
    uint32_t hash;
    uint32_t entry; /* its number and one; 0 in a free slot */
} table_slot;

static char fold(char letter) {
    return letter == '\\' ? '/' : ascii_lower(letter);
}

static uint32_t hash_text(const text_table *table, span text) {
    if (!table->loose) {
        return (uint32_t)XXH3_64bits(text.data, text.size);
    }
    uint64_t hash = 0;
    char folded[128];
    for (size_t at = 0; at < text.size; at += sizeof folded) {
        const size_t size = MIN_OF(sizeof folded, text.size - at);
        for (size_t i = 0; i < size; i++) {
            folded[i] = fold(text.data[at + i]);
        }
        hash = XXH3_64bits_withSeed(folded, size, hash);
    }
    return (uint32_t)hash;
}

static bool same_text(const text_table *table, span a, span b) {
    if (a.size != b.size) {
        return false;
    }
    if (!table->loose) {
        return !a.size || memcmp(a.data, b.data, a.size) == 0;
    }
    size_t at = 0;
    while (at < a.size && fold(a.data[at]) == fold(b.data[at])) {
        at++;
    }
    return at == a.size;
}

/* The slot that holds `text`, or the free one where it belongs. */
static table_slot *find_slot(const text_table *table, span text, uint32_t hash) {
    for (uint32_t at = hash;; at++) {
        table_slot *slot = &table->slots[at & (table->slot_count - 1)];
        if (!slot->entry ||
            (slot->hash == hash && same_text(table, table->entries.items[slot->entry - 1], text))) {
            return slot;
        }
    }
}

static bool grow(text_table *table, arena *memory) {
    const uint32_t count = MAX_OF(table->slot_count * 2, 16);
    table_slot *slots = ARENA_NEW(memory, table_slot, count);
    if (!slots) {
        return false;
    }
    for (uint32_t i = 0; i < table->slot_count; i++) {
        if (table->slots[i].entry) {
            uint32_t at = table->slots[i].hash & (count - 1);
            while (slots[at].entry) {
                at = (at + 1) & (count - 1);
            }
            slots[at] = table->slots[i];
        }
    }
    table->slots = slots;
    table->slot_count = count;
    return true;
}

uint32_t table_add(text_table *table, arena *memory, span text) {
    if (table->entries.count >= table->slot_count / 2 && !grow(table, memory)) {
        return NO_ENTRY;
    }
    const uint32_t hash = hash_text(table, text);
    table_slot *slot = find_slot(table, text, hash);
    if (!slot->entry) {
        const char *copy = arena_text_n(memory, text.data, text.size);
        if (!copy || !ARRAY_PUSH(memory, &table->entries, (span){copy, text.size})) {
            return NO_ENTRY;
        }
        *slot = (table_slot){hash, table->entries.count};
    }
    return slot->entry - 1;
}

uint32_t table_find(const text_table *table, span text) {
    /* A free slot's 0, less one, is NO_ENTRY. */
    return table->slot_count ? find_slot(table, text, hash_text(table, text))->entry - 1 : NO_ENTRY;
}

void table_relocate(text_table *table, arena *memory) {
    RELOCATE_ARRAY(memory, table->entries);
    RELOCATE(memory, table->slots, table->slot_count);
}
