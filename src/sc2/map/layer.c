#include "sc2/map/layer.h"

#include "base/text.h"

enum {
    FIRST_WORD_AFTER_VERSION = 2
};

bool layer_read_header(reader *in, const layer_format *format, layer_header *out) {
    if (!reader_expect(in, format->magic, format->member) || !reader_seek(in, 0) ||
        !read_into(in, out->words, format->header_size)) {
        return false;
    }
    out->version = out->words[1];
    out->width = format->size_offset ? out->words[format->size_offset / 4] : 0;
    out->height = format->size_offset ? out->words[format->size_offset / 4 + 1] : 0;
    if (out->version == 0) {
        return READER_FAIL(in, 4, THAW_ERROR_FORMAT, "there is no version 0");
    }
    if (out->width > format->largest_side || out->height > format->largest_side) {
        return READER_FAIL(in, format->size_offset, THAW_ERROR_LIMIT,
                           "the size %ux%u is past the limit of %u on a side", out->width,
                           out->height, format->largest_side);
    }
    return true;
}

void *layer_read(const loaded_file *file, const layer_format *format, size_t sample_size,
                 arena *memory, layer_header *header, thaw_error *error) {
    reader in = reader_open(file->name, file->contents, error);
    if (!layer_read_header(&in, format, header)) {
        return NULL;
    }
    return read_array(&in, memory, layer_samples(header), sample_size, "samples");
}

void layer_write_header(writer *out, const layer_format *format, const layer_header *header) {
    layer_header whole = *header;
    memcpy(whole.words, format->magic, 4);
    whole.words[1] = header->version ? header->version : format->version;
    if (format->size_offset) {
        whole.words[format->size_offset / 4] = header->width;
        whole.words[format->size_offset / 4 + 1] = header->height;
    }
    write_bytes(out, whole.words, format->header_size);
}

json_t *unknown_to_json(size_t offset, json_t *value) {
    return json_pack("{sI so}", "offset", (json_int_t)offset, "value", value);
}

json_t *unknown_bytes_to_json(size_t offset, bytes contents) {
    return unknown_to_json(offset, json_hex(contents));
}

json_t *layer_to_json(const layer_format *format, const layer_header *header) {
    json_t *unknown = json_array();
    for (size_t i = FIRST_WORD_AFTER_VERSION; i < format->header_size / 4; i++) {
        const bool is_size = i - format->size_offset / 4 < 2;
        if (!is_size && header->words[i] != 0) {
            unknown = json_add(unknown, unknown_to_json(4 * i, json_integer(header->words[i])));
        }
    }
    json_t *json = json_pack("{sI}", "version", (json_int_t)header->version);
    if (format->size_offset) {
        json = json_put(json, "width", json_integer(header->width));
        json = json_put(json, "height", json_integer(header->height));
    }
    return json_put(json, "unknown", unknown);
}

json_t *member_record_to_json(const record_type *type, uint32_t version, const void *item,
                              size_t *offset) {
    json_t *json = record_to_json(type, version, item);
    json_t *unknown = json_array();
    /* Text and lists move every later field, so offsets come from writing the fields one by one. */
    writer so_far = {0};
    for (const field *next = type->fields; next < type->fields + type->field_count; next++) {
        json_t *value = json_object_get(json, next->name);
        if (value && text_starts_nocase(next->name, "unknown")) {
            unknown = json_add(unknown, unknown_to_json(*offset + so_far.size, json_incref(value)));
            json_object_del(json, next->name);
        }
        const record_type alone = {.fields = next, .field_count = 1, .size = type->size};
        record_write(&so_far, NULL, &alone, version, item);
    }
    *offset += so_far.size;
    writer_free(&so_far);
    return json_put(json, "unknown", unknown);
}

json_t *counts_to_json(const uint32_t *counts, size_t size, size_t least) {
    while (size > least && counts[size - 1] == 0) {
        size--;
    }
    json_t *list = json_array();
    for (size_t i = 0; i < size; i++) {
        json_array_append_new(list, json_integer(counts[i]));
    }
    return list;
}
