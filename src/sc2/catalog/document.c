#include "sc2/catalog/document.h"

#include <expat.h>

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

/* DocumentInfo is the one file with text between its tags, which base/xml.h does not pass on. */
typedef struct info_parser {
    arena *memory;
    text_list *dependencies;
    bool in_dependencies, out_of_memory;
    writer text;
} info_parser;

static void start_info_element(void *context, const char *name, const char **attributes) {
    (void)attributes;
    info_parser *info = context;
    info->in_dependencies |= text_equal_nocase(name, "Dependencies");
    info->text.size = 0;
}

static void add_info_text(void *context, const char *text, int size) {
    info_parser *info = context;
    write_bytes(&info->text, text, (size_t)size);
}

static void end_info_element(void *context, const char *name) {
    info_parser *info = context;
    info->in_dependencies &= !text_equal_nocase(name, "Dependencies");
    if (info->in_dependencies && info->text.size > 0 && text_equal_nocase(name, "Value")) {
        const span value = span_trim((span){(const char *)info->text.data, info->text.size});
        const char *copy = arena_text_n(info->memory, value.data, value.size);
        info->out_of_memory |= !copy || !ARRAY_PUSH(info->memory, info->dependencies, copy);
    }
}

static bool read_info(const archive *source, arena *memory, document *out, thaw_error *error) {
    loaded_file file;
    /* The first pass refuses what thaw refuses in any XML, and says where. */
    if (!archive_read(source, "DocumentInfo", memory, &file, error) ||
        !xml_parse(file.name, file.contents, &(xml_handlers){0}, NULL, error)) {
        return false;
    }
    XML_Parser parser = XML_ParserCreate("UTF-8");
    if (!parser) {
        return fail_memory(error);
    }
    info_parser info = {.memory = memory, .dependencies = &out->dependencies};
    XML_SetUserData(parser, &info);
    XML_SetElementHandler(parser, start_info_element, end_info_element);
    XML_SetCharacterDataHandler(parser, add_info_text);
    XML_Parse(parser, (const char *)file.contents.data, (int)file.contents.size, true);
    XML_ParserFree(parser);
    const bool complete = !info.out_of_memory && !info.text.failed;
    writer_free(&info.text);
    return complete || fail_memory(error);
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
