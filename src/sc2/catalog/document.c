#include "sc2/catalog/document.h"

#include <string.h>

#include "base/xml.h"
#include "sc2/catalog/game_strings.h"

static const field dependency_fields[] = {
    FIELD(document_dependency, text, FIELD_TEXT_Z),
};
static const record_type dependency_record = {RECORD(document_dependency, dependency_fields)};

static const field text_fields[] = {
    FIELD(document_text, key, FIELD_TEXT_U16),
    FIELD(document_text, locale, FIELD_U8),
    FIELD(document_text, text, FIELD_TEXT_U16),
};
static const record_type text_record = {RECORD(document_text, text_fields)};

static const field header_fields[] = {
    FIELD(document_header, magic, FIELD_U8),
    FIELD(document_header, version, FIELD_U32),
    FIELD(document_header, game, FIELD_U8),
    FIELD(document_header, unknown_12, FIELD_U8),
    FIELD(document_header, dependencies, FIELD_LIST, .record = &dependency_record),
    FIELD(document_header, texts, FIELD_LIST, .record = &text_record),
};
const record_type document_header_record = {RECORD(document_header, header_fields)};

static bool read_header(const archive *source, arena *memory, document *out, thaw_error *error) {
    loaded_file file;
    if (!archive_read(source, "DocumentHeader", memory, &file, error)) {
        return false;
    }
    reader in = reader_open(file.name, file.contents, error);
    reader_expect(&in, "H2CS", "a DocumentHeader");
    const uint32_t version = read_u32(&in);
    if (!reader_ok(&in) || !reader_seek(&in, 0) ||
        !record_read(&in, memory, NULL, &document_header_record, version, &out->header)) {
        return false;
    }
    out->header_rest = (bytes){file.contents.data + reader_tell(&in), reader_left(&in)};
    for (uint32_t i = 0; i < out->header.dependencies.count; i++) {
        if (!ARRAY_PUSH(memory, &out->dependencies, out->header.dependencies.items[i].text)) {
            return fail_memory(error);
        }
    }
    return true;
}

static bool read_info(const archive *source, arena *memory, document *out, thaw_error *error) {
    loaded_file file;
    if (!archive_read(source, "DocumentInfo", memory, &file, error)) {
        return false;
    }
    const xml_node *root = xml_read_tree(file.name, file.contents, memory, error);
    for (const xml_node *list = xml_child(root, "Dependencies"); list; list = xml_next(list)) {
        for (const xml_node *value = xml_child(list, "Value"); value; value = xml_next(value)) {
            if (*value->text && !ARRAY_PUSH(memory, &out->dependencies, value->text)) {
                return fail_memory(error);
            }
        }
    }
    return root != NULL;
}

bool document_read(const archive *source, arena *memory, document *out, thaw_error *error) {
    *out = (document){.has_header = archive_has(source, "DocumentHeader"),
                      .has_info = archive_has(source, "DocumentInfo")};
    if (out->has_header) {
        return read_header(source, memory, out, error);
    }
    return !out->has_info || read_info(source, memory, out, error);
}

static bool is_in_locale(const document_text *text, const char *locale) {
    const char name[] = {(char)text->locale[3], (char)text->locale[2], (char)text->locale[1],
                         (char)text->locale[0], 0};
    return locale && text_equal_nocase(name, locale);
}

const char *document_find_text(const document *source, const char *key, const char *locale) {
    const char *fallback = NULL;
    for (uint32_t i = 0; i < source->header.texts.count; i++) {
        const document_text *text = &source->header.texts.items[i];
        if (!text_equal_nocase(text->key, key)) {
            continue;
        }
        if (is_in_locale(text, locale)) {
            return text->text;
        }
        if (!fallback || is_in_locale(text, DEFAULT_LOCALE)) {
            fallback = text->text;
        }
    }
    return fallback;
}

span document_dependency_file(const char *dependency) {
    static const char scheme[] = "file:";
    /* The file comes last, and both its name and the one before it may hold commas. */
    for (const char *at = dependency; at; at = strchr(at, ',')) {
        at += strspn(at, ", \t\r\n");
        if (text_starts_nocase(at, scheme)) {
            return span_trim(span_of(at + strlen(scheme)));
        }
    }
    return span_of("");
}
