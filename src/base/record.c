#include "base/record.h"

#define NUMBER_RECORD(record_name, type, kind, ...)                                                \
    const record_type record_name = {#type, &(const field){"", 0, sizeof(type), kind}, 1,          \
                                     sizeof(type), __VA_ARGS__}

NUMBER_RECORD(u8_record, uint8_t, FIELD_U8, false);
NUMBER_RECORD(u16_record, uint16_t, FIELD_U16, false);
NUMBER_RECORD(u32_record, uint32_t, FIELD_U32, false);
NUMBER_RECORD(i16_record, int16_t, FIELD_I16, false);
NUMBER_RECORD(f32_record, float, FIELD_F32, false);
NUMBER_RECORD(char_record, char, FIELD_U8, true);

size_t record_file_size(const record_codec *codec, const record_type *type, uint32_t version) {
    size_t size = 0;
    for (const field *at = type->fields; at < type->fields + type->field_count; at++) {
        if (!field_in_version(at, version) || at->present) {
            continue;
        }
        switch (at->type) {
        case FIELD_RECORD:
            size += at->size / at->record->size * record_file_size(codec, at->record, version);
            break;
        case FIELD_TEXT_Z:
            size += 1;
            break;
        case FIELD_TEXT_U16:
            size += sizeof(uint16_t);
            break;
        case FIELD_LIST:
            size += sizeof(uint32_t);
            break;
        case FIELD_REFERENCE:
            size += codec->reference_size;
            break;
        default:
            size += at->size;
        }
    }
    return size;
}

bool record_is_plain(const record_type *type, uint32_t version) {
    size_t offset = 0;
    for (const field *at = type->fields; at < type->fields + type->field_count; at++) {
        const bool plain = at->type == FIELD_RECORD ? record_is_plain(at->record, version)
                                                    : at->type < FIELD_RECORD;
        if (!plain || at->present || !field_in_version(at, version) || at->offset != offset) {
            return false;
        }
        offset += at->size;
    }
    return offset == type->size;
}

static void read_field(reader *in, arena *memory, record_codec *codec, const field *source,
                       uint32_t version, uint8_t *member) {
    const char *text;
    record_list list = {0};
    switch (source->type) {
    case FIELD_RECORD:
        for (size_t at = 0; at < source->size; at += source->record->size) {
            record_read(in, memory, codec, source->record, version, member + at);
        }
        break;
    case FIELD_TEXT_Z:
    case FIELD_TEXT_U16:
        text = source->type == FIELD_TEXT_Z ? read_text(in, memory)
                                            : read_text_n(in, memory, read_u16(in));
        memcpy(member, &text, sizeof text);
        break;
    case FIELD_LIST:
        record_read_list(in, memory, codec, source->record, version, read_u32(in), &list);
        memcpy(member, &list, sizeof list);
        break;
    case FIELD_REFERENCE:
        codec->read_reference(codec, in, memory, source, &list);
        memcpy(member, &list, sizeof list);
        break;
    default:
        read_into(in, member, source->size);
    }
}

bool record_read(reader *in, arena *memory, record_codec *codec, const record_type *type,
                 uint32_t version, void *item) {
    for (const field *at = type->fields; at < type->fields + type->field_count; at++) {
        if (field_present(at, version, item)) {
            read_field(in, memory, codec, at, version, (uint8_t *)item + at->offset);
        }
    }
    return reader_ok(in);
}

bool record_read_list(reader *in, arena *memory, record_codec *codec, const record_type *type,
                      uint32_t version, uint32_t count, record_list *list) {
    uint8_t *items = NULL;
    if (record_is_plain(type, version)) {
        items = read_array(in, memory, count, type->size, type->name);
    } else if (reader_require(in, count, record_file_size(codec, type, version), type->name)) {
        items = arena_alloc(memory, count, type->size);
        if (!items) {
            return reader_fail_memory(in);
        }
        for (size_t i = 0; i < count && reader_ok(in); i++) {
            record_read(in, memory, codec, type, version, items + i * type->size);
        }
    }
    list->items = items;
    list->count = reader_ok(in) ? count : 0;
    list->version = version;
    return reader_ok(in);
}

static void write_field(writer *out, record_codec *codec, const field *source, uint32_t version,
                        const uint8_t *member) {
    record_list list;
    switch (source->type) {
    case FIELD_RECORD:
        for (size_t at = 0; at < source->size; at += source->record->size) {
            record_write(out, codec, source->record, version, member + at);
        }
        break;
    case FIELD_TEXT_Z:
        write_bytes(out, member_text(member), strlen(member_text(member)) + 1);
        break;
    case FIELD_TEXT_U16: {
        const size_t length = strnlen(member_text(member), UINT16_MAX);
        write_u16(out, (uint16_t)length);
        write_bytes(out, member_text(member), length);
        break;
    }
    case FIELD_LIST:
        list = member_list(source, version, member);
        write_u32(out, list.count);
        record_write_list(out, codec, source->record, &list);
        break;
    case FIELD_REFERENCE:
        list = member_list(source, version, member);
        codec->write_reference(codec, out, source, &list);
        break;
    default:
        write_bytes(out, member, source->size);
    }
}

void record_write(writer *out, record_codec *codec, const record_type *type, uint32_t version,
                  const void *item) {
    for (const field *at = type->fields; at < type->fields + type->field_count; at++) {
        if (field_present(at, version, item)) {
            write_field(out, codec, at, version, (const uint8_t *)item + at->offset);
        }
    }
}

void record_write_list(writer *out, record_codec *codec, const record_type *type,
                       const record_list *list) {
    if (record_is_plain(type, list->version)) {
        write_bytes(out, list->items, (size_t)list->count * type->size);
        return;
    }
    for (size_t i = 0; i < list->count; i++) {
        record_write(out, codec, type, list->version, list_item(list, type, i));
    }
}
