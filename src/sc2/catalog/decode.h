/* Fills a struct from a catalog record, by a table with one line for each field:
 *
 *     static const catalog_field unit_fields[] = {
 *         CATALOG_FIELD(unit_type, "LifeMax", life_max, CATALOG_FIXED),
 *         CATALOG_FIELD(unit_type, "CostResource[Minerals]", minerals, CATALOG_INT),
 *         CATALOG_FIELD(unit_type, "Mover", mover, CATALOG_LINK, .catalog = "Mover"),
 *         CATALOG_FIELD(unit_type, "FlagArray", flags, CATALOG_FLAGS, .names = flag_names),
 *         CATALOG_FIELD(unit_type, "AbilArray", abilities, CATALOG_LIST, .item = "Link"),
 *         CATALOG_NESTED("CardLayouts", decode_card_layout),
 *     };
 *
 * A field that is unset leaves its member as it was, so the caller presets any defaults. So does a
 * value that is not of its type, which is also a finding, "bad-catalog-value". */
#ifndef SC2_CATALOG_DECODE_H
#define SC2_CATALOG_DECODE_H

#include "base/json.h"
#include "sc2/catalog/catalog.h"

typedef enum catalog_type {
    CATALOG_FIXED, /* fixed, or an array of them from "1,2" */
    CATALOG_FLOAT, /* float, or an array of them from "1,2,3"; a single number fills them all */
    CATALOG_INT,   /* int32_t, or an array of them */
    CATALOG_BOOL,  /* bool */
    CATALOG_COLOR, /* float[4], red, green, blue and alpha to 1, from "A,R,G,B" or "R,G,B" to 255 */
    CATALOG_TEXT,  /* const char * */
    CATALOG_LINK,  /* const char *: an id in `.catalog`, or NULL for an empty one */
    CATALOG_STRING, /* const char *: the localised text behind a key, where there is one */
    CATALOG_ENUM,   /* an enum: the position of the value in `.names` */

    /* The rest read an array. */
    CATALOG_FLAGS, /* uint32_t: bit N is the element that `.names[N]` names */
    CATALOG_LIST,  /* text_list: each element's value, or its member `.item`; none that is empty */
    CATALOG_STRUCTS, /* an ARRAY of the struct that `.element` describes */
    CATALOG_EACH,    /* `.each` is called for every element; see CATALOG_NESTED */
} catalog_type;

typedef struct catalog_decoder {
    const thaw_data *data;
    arena *memory; /* takes the decoded text and lists */
    thaw_findings *findings;
    thaw_error *error;
} catalog_decoder;

typedef struct catalog_field {
    const char *path; /* as for catalog_path */
    const char *key;  /* in JSON: the member's name */
    uint32_t offset, size;
    catalog_type type;
    const char *catalog;
    const char *const *names; /* ends in NULL */
    const char *item;
    const struct catalog_struct *element;
    bool (*each)(const catalog_decoder *decoder, const catalog_node *element, void *owner);
} catalog_field;

#define CATALOG_FIELD(owner, field_path, member, ...)                                              \
    {                                                                                              \
        .path = (field_path), .key = #member, .offset = offsetof(owner, member),                   \
        .size = sizeof(((owner *)0)->member), .type = __VA_ARGS__                                  \
    }
#define CATALOG_NESTED(field_path, callback)                                                       \
    { .path = (field_path), .type = CATALOG_EACH, .each = (callback) }

typedef struct catalog_table {
    const catalog_field *fields;
    size_t count;
} catalog_table;

#define CATALOG_TABLE(fields) ((catalog_table){fields, COUNT_OF(fields)})

typedef struct catalog_struct {
    catalog_table table;
    size_t size;
    const void *preset; /* what each element starts as */
} catalog_struct;

/* For `.element`. The arguments after the table initialise the preset. */
#define CATALOG_STRUCT(type, fields, ...)                                                          \
    (&(const catalog_struct){{fields, COUNT_OF(fields)}, sizeof(type), &(const type){__VA_ARGS__}})

/* What the member behind CATALOG_STRUCTS is to code that knows no type. */
typedef ARRAY(uint8_t) catalog_structs;

/* Decodes record `id` of a catalog into `out`. No such record, or a NULL id, is no error: `out` is
 * left alone. `found`, which may be NULL, is set to the record or to NULL. */
bool catalog_decode(const catalog_decoder *decoder, const char *catalog_name, const char *id,
                    catalog_table table, void *out, const catalog_record **found);

/* Decodes a node, as a callback does with its element. */
bool catalog_decode_node(const catalog_decoder *decoder, const catalog_node *node,
                         catalog_table table, void *out);

/* The decoded struct, by the same table. Fields with a callback are left out. */
json_t *catalog_decoded_json(catalog_table table, const void *decoded);

#endif
