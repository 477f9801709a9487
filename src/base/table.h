/* Interned strings: a set that numbers each distinct text from 0, in order of arrival.
 *
 * Keep values in an array beside it, under the same numbers, to make a map. A zeroed table is
 * empty. Several threads may search one that nobody adds to. */
#ifndef BASE_TABLE_H
#define BASE_TABLE_H

#include "base/array.h"
#include "base/text.h"

#define NO_ENTRY UINT32_MAX

typedef struct text_table {
    ARRAY(span) entries; /* each is followed by a zero */
    struct text_table_slot *slots;
    uint32_t slot_count;
    bool loose; /* set before the first add: letter case and the kind of slash do not matter */
} text_table;

/* The text's number, after copying it into `memory` if it is new; NO_ENTRY when memory runs out. */
uint32_t table_add(text_table *table, arena *memory, span text);
uint32_t table_find(const text_table *table, span text);

static inline const char *table_text(const text_table *table, uint32_t number) {
    return table->entries.items[number].data;
}

#endif
