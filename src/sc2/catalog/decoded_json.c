/* A decoded struct as JSON, through the table that decoded it. */
#include "sc2/catalog/decode.h"

#include <string.h>

#include "base/fixed.h"

static json_t *number_json(catalog_type type, const void *number) {
    if (type == CATALOG_FLOAT || type == CATALOG_COLOR) {
        return json_float(*(const float *)number);
    }
    const int32_t value = *(const int32_t *)number;
    return type == CATALOG_FIXED ? json_real(fixed_to_double(value)) : json_integer(value);
}

static json_t *numbers_json(const catalog_field *field, const uint8_t *member) {
    if (field->size == sizeof(int32_t)) {
        return number_json(field->type, member);
    }
    json_t *array = json_array();
    for (size_t at = 0; at < field->size; at += sizeof(int32_t)) {
        array = json_add(array, number_json(field->type, member + at));
    }
    return array;
}

static json_t *flags_json(const char *const *names, uint32_t flags) {
    json_t *array = json_array();
    for (uint32_t bit = 0; names[bit]; bit++) {
        array = flags >> bit & 1 ? json_add(array, json_string(names[bit])) : array;
    }
    return array;
}

static json_t *structs_json(const catalog_struct *element, const void *member) {
    catalog_structs items;
    memcpy(&items, member, sizeof items);
    json_t *array = json_array();
    for (uint32_t i = 0; i < items.count; i++) {
        array =
            json_add(array, catalog_decoded_json(element->table, items.items + i * element->size));
    }
    return array;
}

static json_t *member_json(const catalog_field *field, const void *member) {
    switch (field->type) {
    case CATALOG_BOOL:
        return json_boolean(*(const bool *)member);
    case CATALOG_TEXT:
    case CATALOG_LINK:
    case CATALOG_STRING:
        return json_text(*(const char *const *)member);
    case CATALOG_ENUM:
        return json_string(field->names[*(const int *)member]);
    case CATALOG_FLAGS:
        return flags_json(field->names, *(const uint32_t *)member);
    case CATALOG_LIST:
        return json_texts(member);
    case CATALOG_STRUCTS:
        return structs_json(field->element, member);
    default:
        return numbers_json(field, member);
    }
}

json_t *catalog_decoded_json(catalog_table table, const void *decoded) {
    json_t *object = json_object();
    for (const catalog_field *field = table.fields; field < table.fields + table.count; field++) {
        if (field->type != CATALOG_EACH) {
            const void *member = (const uint8_t *)decoded + field->offset;
            object = json_put(object, field->key, member_json(field, member));
        }
    }
    return object;
}
