#include "sc2/catalog/decode.h"

#include <string.h>

#include "base/findings.h"
#include "base/fixed.h"

enum {
    MOST_NUMBERS = 16, /* in one member */
};

/* fixed, int32_t, an enum and float are all of this size. */
typedef union number {
    int32_t integer;
    float real;
} number;

static bool parse_number(span text, catalog_type type, number *out) {
    if (type == CATALOG_FIXED) {
        return span_to_fixed(text, &out->integer);
    }
    if (type == CATALOG_FLOAT) {
        return span_to_float(text, &out->real);
    }
    int64_t whole = 0;
    const bool parsed = span_to_int(text, &whole);
    out->integer = (int32_t)CLAMP(whole, INT32_MIN, INT32_MAX);
    return parsed;
}

/* How many numbers there were; 0 if the text is anything but up to `most` of them. */
static size_t parse_numbers(const char *text, catalog_type type, number *out, size_t most) {
    size_t count = 0;
    for (span rest = span_of(text), piece; span_split(&rest, ',', &piece); count++) {
        if (count == most || !parse_number(piece, type, &out[count])) {
            return 0;
        }
    }
    return count;
}

static bool store_numbers(const char *text, const catalog_field *field, void *member) {
    number numbers[MOST_NUMBERS];
    const size_t wanted = MIN_OF(field->size / sizeof(number), COUNT_OF(numbers));
    size_t count = parse_numbers(text, field->type, numbers, wanted);
    if (count == 1 && field->type == CATALOG_FLOAT) {
        for (; count < wanted; count++) {
            numbers[count] = numbers[0];
        }
    }
    if (count == wanted) {
        memcpy(member, numbers, count * sizeof(number));
    }
    return count == wanted;
}

static bool store_color(const char *text, float *color) {
    number numbers[4];
    const size_t count = parse_numbers(text, CATALOG_FLOAT, numbers, COUNT_OF(numbers));
    if (count < 3) {
        return false;
    }
    for (size_t i = 0; i < 3; i++) {
        color[i] = numbers[count - 3 + i].real / 255;
    }
    color[3] = count == 4 ? numbers[0].real / 255 : 1;
    return true;
}

static bool store_bool(const char *text, bool *member) {
    number value;
    if (!parse_number(span_of(text), CATALOG_INT, &value)) {
        return false;
    }
    *member = value.integer != 0;
    return true;
}

static bool store_enum(const char *text, const char *const *names, void *member) {
    for (int32_t i = 0; names[i]; i++) {
        if (span_equal_nocase(span_trim(span_of(text)), names[i])) {
            memcpy(member, &i, sizeof i);
            return true;
        }
    }
    return false;
}

/* False when the text is not of the field's type. */
static bool store_scalar(const char *text, const catalog_field *field, void *member) {
    switch (field->type) {
    case CATALOG_BOOL:
        return store_bool(text, member);
    case CATALOG_COLOR:
        return store_color(text, member);
    case CATALOG_ENUM:
        return store_enum(text, field->names, member);
    default:
        return store_numbers(text, field, member);
    }
}

static void report_bad_value(const catalog_decoder *decoder, const catalog_field *field,
                             const catalog_node *node) {
    report(decoder->findings, THAW_SEVERITY_WARNING, "bad-catalog-value", catalog_place(node),
           "\"%s\" is not a value that %s can have, and is ignored", catalog_text(node),
           field->path);
}

static bool store_text(const catalog_decoder *decoder, const char *text, const catalog_field *field,
                       const char **member) {
    if (field->type == CATALOG_LINK && !*text) {
        *member = NULL;
        return true;
    }
    if (field->type == CATALOG_STRING &&
        !data_find_text(decoder->data, text, &text, decoder->error)) {
        return false;
    }
    return !text || (*member = arena_text(decoder->memory, text)) || fail_memory(decoder->error);
}

static bool decode_scalar(const catalog_decoder *decoder, const catalog_node *node,
                          const catalog_field *field, void *member) {
    const char *text = catalog_text(node);
    if (!text) {
        return true;
    }
    if (field->type == CATALOG_TEXT || field->type == CATALOG_LINK ||
        field->type == CATALOG_STRING) {
        return store_text(decoder, text, field, member);
    }
    if (*text && !store_scalar(text, field, member)) {
        report_bad_value(decoder, field, node);
    }
    return true;
}

static void decode_flags(const catalog_decoder *decoder, const catalog_node *parent,
                         const char *name, const catalog_field *field, uint32_t *flags) {
    const catalog_list elements = catalog_array(parent, name);
    for (uint32_t bit = 0; field->names[bit]; bit++) {
        const catalog_node *element = catalog_list_element(&elements, name, field->names[bit]);
        const char *text = catalog_text(element);
        bool is_set = *flags >> bit & 1;
        if (text && !store_bool(text, &is_set)) {
            report_bad_value(decoder, field, element);
        }
        *flags = (*flags & ~(1U << bit)) | (uint32_t)is_set << bit;
    }
}

static bool decode_list(const catalog_decoder *decoder, catalog_list elements,
                        const catalog_field *field, text_list *list) {
    for (uint32_t i = 0; i < elements.count; i++) {
        const catalog_node *element = &elements.items[i];
        const char *text = catalog_text(field->item ? catalog_path(element, field->item) : element);
        if (!text || !*text) {
            continue;
        }
        text = arena_text(decoder->memory, text);
        if (!text || !ARRAY_PUSH(decoder->memory, list, text)) {
            return fail_memory(decoder->error);
        }
    }
    return true;
}

static bool decode_structs(const catalog_decoder *decoder, catalog_list elements,
                           const catalog_struct *element, void *member) {
    const catalog_structs array = {arena_alloc_raw(decoder->memory, elements.count, element->size),
                                   elements.count, elements.count};
    if (!array.items) {
        return fail_memory(decoder->error);
    }
    for (uint32_t i = 0; i < elements.count; i++) {
        void *item = memcpy(array.items + i * element->size, element->preset, element->size);
        if (!catalog_decode_node(decoder, &elements.items[i], element->table, item)) {
            return false;
        }
    }
    memcpy(member, &array, sizeof array);
    return true;
}

static bool decode_field(const catalog_decoder *decoder, const catalog_node *node,
                         const catalog_field *field, void *out) {
    void *member = (uint8_t *)out + field->offset;
    if (field->type < CATALOG_FLAGS) {
        return decode_scalar(decoder, catalog_path(node, field->path), field, member);
    }
    const char *name;
    const catalog_node *parent = catalog_path_parent(node, field->path, &name);
    if (field->type == CATALOG_FLAGS) {
        decode_flags(decoder, parent, name, field, member);
        return true;
    }
    const catalog_list elements = catalog_array(parent, name);
    if (field->type == CATALOG_LIST) {
        return decode_list(decoder, elements, field, member);
    }
    if (field->type == CATALOG_STRUCTS) {
        return decode_structs(decoder, elements, field->element, member);
    }
    for (uint32_t i = 0; i < elements.count; i++) {
        if (!field->each(decoder, &elements.items[i], out)) {
            return false;
        }
    }
    return true;
}

bool catalog_decode_node(const catalog_decoder *decoder, const catalog_node *node,
                         catalog_table table, void *out) {
    for (size_t i = 0; node && i < table.count; i++) {
        if (!decode_field(decoder, node, &table.fields[i], out)) {
            return false;
        }
    }
    return true;
}

bool catalog_decode(const catalog_decoder *decoder, const char *catalog_name, const char *id,
                    catalog_table table, void *out, const catalog_record **found) {
    const catalog *source = id ? catalog_load(decoder->data, catalog_name, decoder->error) : NULL;
    const catalog_record *record = source ? catalog_find(source, id) : NULL;
    if (found) {
        *found = record;
    }
    if (!record) {
        return source || !id;
    }
    catalog_reader in = {.error = decoder->error};
    const bool decoded = catalog_decode_node(decoder, catalog_read(&in, record), table, out);
    return catalog_reader_close(&in) && decoded;
}
