/* Versioned binary records, each described once as a table of fields in file order.
 *
 * Reading, writing, dumping and comparing all walk that table. */
#ifndef BASE_RECORD_H
#define BASE_RECORD_H

#include "base/json.h"
#include "base/reader.h"
#include "base/writer.h"

typedef enum field_type {
    /* A member larger than one number, such as float[3], is that many numbers in a row. */
    FIELD_U8,
    FIELD_U16,
    FIELD_U32,
    FIELD_U64,
    FIELD_I8,
    FIELD_I16,
    FIELD_I32,
    FIELD_F32,
    FIELD_RECORD,   /* one or more of `.record` in line, in the enclosing record's version */
    FIELD_TEXT_Z,   /* const char *; in the file, text and a zero */
    FIELD_TEXT_U16, /* const char *; in the file, a 16-bit length and text */
    FIELD_LIST,     /* a record_list of `.record`; in the file, a 32-bit count and the items */
    FIELD_REFERENCE /* a record_list that lies elsewhere in the file; the codec finds it */
} field_type;

typedef struct field {
    const char *name;
    uint32_t offset, size; /* of the member */
    field_type type;
    uint32_t since, before; /* present in versions since <= v < before; a zero `before` is open */
    const struct record_type *record;
    /* For a field that an earlier one switches on; it sees the record as read so far. */
    bool (*present)(const void *item);
} field;

#define FIELD(owner, member, ...)                                                                  \
    {                                                                                              \
        .name = #member, .offset = offsetof(owner, member), .size = sizeof(((owner *)0)->member),  \
        .type = __VA_ARGS__                                                                        \
    }

typedef struct record_type {
    const char *name;
    const field *fields;
    uint32_t field_count;
    uint32_t size; /* in memory */
    bool is_text;  /* a list of these is a string, and dumps as one */
} record_type;

#define RECORD(owner, table)                                                                       \
    .name = #owner, .fields = (table), .field_count = COUNT_OF(table), .size = sizeof(owner)

/* The member behind FIELD_LIST and FIELD_REFERENCE. `flags` and `kept` are the codec's. */
#define LIST_OF(type)                                                                              \
    struct {                                                                                       \
        type *items; /* NOLINT(bugprone-macro-parentheses): a type takes none */                   \
        uint32_t count, version, flags, kept;                                                      \
    }
typedef LIST_OF(void) record_list;

/* Records of one bare number or character, for lists of them. */
extern const record_type u8_record, u16_record, u32_record, i16_record, f32_record, char_record;

/* How a format stores FIELD_REFERENCE. Embed it first in a struct to give it state. */
typedef struct record_codec {
    uint32_t reference_size; /* in the file */
    bool (*read_reference)(struct record_codec *codec, reader *in, arena *memory,
                           const field *source, record_list *list);
    void (*write_reference)(struct record_codec *codec, writer *out, const field *source,
                            const record_list *list);
} record_codec;

/* `codec` may be NULL where there is no reference. `item` starts zeroed; absent fields stay so. */
bool record_read(reader *in, arena *memory, record_codec *codec, const record_type *type,
                 uint32_t version, void *item);
/* Checks the count, allocates, and copies in bulk where file and memory layouts are the same. */
bool record_read_list(reader *in, arena *memory, record_codec *codec, const record_type *type,
                      uint32_t version, uint32_t count, record_list *list);
void record_write(writer *out, record_codec *codec, const record_type *type, uint32_t version,
                  const void *item);
void record_write_list(writer *out, record_codec *codec, const record_type *type,
                       const record_list *list);

/* Bytes in the file; for a record with text, lists or switched fields, the least it can take. */
size_t record_file_size(const record_codec *codec, const record_type *type, uint32_t version);

/* An object with a key for each field that is present. */
json_t *record_to_json(const record_type *type, uint32_t version, const void *item);

/* Compares bit for bit. If they differ, `path` names the first place, as "bones[3].parent". */
bool record_equal(const record_type *type, uint32_t version, const void *a, const void *b,
                  writer *path);

/* For code that walks the tables. */

/* Whether the file's bytes and the struct's are the same, so that a copy reads it. */
bool record_is_plain(const record_type *type, uint32_t version);

/* A record whose only field has no name stands for that field's value. */
static inline bool record_is_bare(const record_type *type) {
    return type->field_count == 1 && !type->fields[0].name[0];
}

static inline bool field_in_version(const field *source, uint32_t version) {
    return version >= source->since && (!source->before || version < source->before);
}

static inline bool field_present(const field *source, uint32_t version, const void *item) {
    return field_in_version(source, version) && (!source->present || source->present(item));
}

/* The size of one of a field's numbers or in-line records. */
static inline size_t field_item_size(const field *source) {
    static const uint8_t number_sizes[FIELD_RECORD] = {1, 2, 4, 8, 1, 2, 4, 4};
    return source->type < FIELD_RECORD ? number_sizes[source->type] : source->record->size;
}

static inline const char *member_text(const void *member) {
    const char *text;
    memcpy(&text, member, sizeof text);
    return text ? text : "";
}

/* A list in line has the version of the record around it. */
static inline record_list member_list(const field *source, uint32_t version, const void *member) {
    record_list list;
    memcpy(&list, member, sizeof list);
    list.version = source->type == FIELD_LIST ? version : list.version;
    return list;
}

static inline void *list_item(const record_list *list, const record_type *type, size_t index) {
    return (uint8_t *)list->items + index * type->size;
}

#endif
