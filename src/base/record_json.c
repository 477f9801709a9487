#include "base/record.h"

#define RETURN_NUMBER(type, convert)                                                               \
    do {                                                                                           \
        type value;                                                                                \
        memcpy(&value, data, sizeof value);                                                        \
        return convert(value);                                                                     \
    } while (0)

static json_t *item_to_json(const field *source, uint32_t version, const uint8_t *data) {
    switch (source->type) {
    case FIELD_U8:
        RETURN_NUMBER(uint8_t, json_integer);
    case FIELD_U16:
        RETURN_NUMBER(uint16_t, json_integer);
    case FIELD_U32:
        RETURN_NUMBER(uint32_t, json_integer);
    case FIELD_U64: /* JSON integers are signed here; the bits are the same */
        RETURN_NUMBER(int64_t, json_integer);
    case FIELD_I8:
        RETURN_NUMBER(int8_t, json_integer);
    case FIELD_I16:
        RETURN_NUMBER(int16_t, json_integer);
    case FIELD_I32:
        RETURN_NUMBER(int32_t, json_integer);
    case FIELD_F32:
        RETURN_NUMBER(float, json_float);
    default:
        return record_to_json(source->record, version, data);
    }
}

static json_t *list_to_json(const record_type *type, record_list list) {
    if (type->is_text) {
        return json_text_n(list.items, list.count ? strnlen(list.items, list.count) : 0);
    }
    json_t *array = json_array();
    for (size_t i = 0; i < list.count; i++) {
        array = json_add(array, record_to_json(type, list.version, list_item(&list, type, i)));
    }
    return array;
}

static json_t *field_to_json(const field *source, uint32_t version, const uint8_t *member) {
    if (source->type == FIELD_TEXT_Z || source->type == FIELD_TEXT_U16) {
        return json_text(member_text(member));
    }
    if (source->type == FIELD_LIST || source->type == FIELD_REFERENCE) {
        return list_to_json(source->record, member_list(source, version, member));
    }
    const size_t step = field_item_size(source);
    if (step == source->size) {
        return item_to_json(source, version, member);
    }
    json_t *array = json_array();
    for (size_t at = 0; at < source->size; at += step) {
        array = json_add(array, item_to_json(source, version, member + at));
    }
    return array;
}

json_t *record_to_json(const record_type *type, uint32_t version, const void *item) {
    if (record_is_bare(type)) {
        return field_to_json(type->fields, version, item);
    }
    json_t *object = json_object();
    for (const field *at = type->fields; at < type->fields + type->field_count; at++) {
        if (field_present(at, version, item)) {
            const uint8_t *member = (const uint8_t *)item + at->offset;
            object = json_put(object, at->name, field_to_json(at, version, member));
        }
    }
    return object;
}
