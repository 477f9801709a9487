/* Writes a struct as its differences from an older one. One table of its fields drives writing,
 * reading, copying, comparing and hashing.
 *
 *     record    for each changed field, how many fields further on it is and its change; then 0
 *     numbers   for each, the difference, wrapped to its width, with the sign in the lowest bit
 *     text      its bytes
 *     names     how many are new, and their texts
 *     list      the count; then steps, each with how many old items are kept before it. A changed
 *               item is a record against its old self, an added one against the item before it
 *     grid      the sides; then runs of flipped bits, each as a gap and a length; then 0
 *
 * So what has not changed costs nothing. */
#ifndef NET_DELTA_H
#define NET_DELTA_H

#include "net/delta_bits.h"

typedef enum delta_kind {
    DELTA_KIND_NUMBERS,
    DELTA_KIND_TEXT,  /* NULL counts as empty, and is read as that */
    DELTA_KIND_NAMES, /* texts in a table that only grows */
    DELTA_KIND_LIST,
    DELTA_KIND_GRID,
    DELTA_KIND_APART, /* a list that travels some other way, and is ignored here */
} delta_kind;

typedef struct delta_grid {
    const uint8_t *bits; /* with no gap between rows */
    uint16_t width, height;
} delta_grid;

typedef struct delta_field {
    const char *name;
    delta_kind kind;
    uint32_t offset, size;
    uint32_t width;        /* of each number, in bytes */
    uint32_t usual;        /* how many bits a number's difference tends to have */
    uint32_t count_offset; /* of the uint32_t that counts a list or names */
    uint32_t most;         /* the largest number, count or side; 0 lets a number be any */
    uint32_t index_below;  /* for an index: the offset of its table's count in the reader's root */
    const struct delta_record *item;
} delta_field;

/* Fields that often change come first, and names before any index into them. */
typedef struct delta_record {
    const char *name;
    uint32_t size;
    const delta_field *fields;
    uint32_t field_count;
    /* Its first so many fields, single numbers, rise through a list and tell which item is which.
     * With none, items are matched by their places. */
    uint32_t key_count;
    bool (*is_sound)(const void *item); /* for what no field can say; may be NULL */
} delta_record;

/* These fill the braces of a field; more designators may follow them. */
#define DELTA_MEMBER(type, member, of_kind)                                                        \
    .name = #member, .kind = (of_kind), .offset = offsetof(type, member),                          \
    .size = sizeof(__typeof__(((type *)0)->member))
#define DELTA_NUMBERS(type, member, each)                                                          \
    DELTA_MEMBER(type, member, DELTA_KIND_NUMBERS), .width = sizeof(each)
#define DELTA_NUMBER(type, member) DELTA_NUMBERS(type, member, ((type *)0)->member)
#define DELTA_TEXT(type, member) DELTA_MEMBER(type, member, DELTA_KIND_TEXT)
#define DELTA_GRID(type, member) DELTA_MEMBER(type, member, DELTA_KIND_GRID)
#define DELTA_COUNTED(type, member, count, of_kind)                                                \
    DELTA_MEMBER(type, member, of_kind), .count_offset = offsetof(type, count)
#define DELTA_NAMES(type, member, count) DELTA_COUNTED(type, member, count, DELTA_KIND_NAMES)
#define DELTA_APART(type, member, count) DELTA_COUNTED(type, member, count, DELTA_KIND_APART)
#define DELTA_LIST(type, member, count, record)                                                    \
    DELTA_COUNTED(type, member, count, DELTA_KIND_LIST), .item = &(record)
/* Likewise for a record. */
#define DELTA_RECORD(type, table) #type, sizeof(type), table, COUNT_OF(table)

/* `old` may be NULL, for one of zeros. Of its names only the counts are used. */
void delta_write(bit_writer *to, const delta_record *record, const void *old, const void *now);

typedef struct delta_reader {
    bit_reader bits;
    arena *memory;
    const void *root; /* where indices find the counts of their tables */
} delta_reader;

/* Changes `value`, the old one or zeros, into the new one, which shares with the old what has not
 * changed. Nothing that the tables rule out gets through. */
bool delta_read(delta_reader *from, const delta_record *record, void *value);

/* Gives `value` copies of all that it points to, but for names. False where memory runs out or the
 * arena comes to hold more than `most_bytes`. */
bool delta_own(const delta_record *record, void *value, arena *memory, size_t most_bytes);
bool delta_equal(const delta_record *record, const void *a, const void *b);
uint64_t delta_hash(const delta_record *record, const void *value, uint64_t seed);

#endif
