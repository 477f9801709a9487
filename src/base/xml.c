#include "base/xml.h"

#include <errno.h>
#include <iconv.h>
#include <string.h>

#define XML_DTD /* or Expat does not declare its limits on entities */
#include <expat.h>

#include "base/json.h"
#include "base/limits.h"
#include "base/writer.h"

/* Expat counts lines a character at a time, which adds a third to a parse. This goes from one line
 * feed to the next instead, in files where that gives the same number. */
typedef struct line_counter {
    const char *next_feed; /* the first that is not counted, or the end; NULL leaves it to Expat */
    uint32_t number;
} line_counter;

struct xml_parser {
    XML_Parser expat;
    const char *file;
    span text; /* what Expat is given */
    line_counter lines;
    const xml_handlers *handlers;
    void *context;
    thaw_error *error;
    uint32_t skipped_lines; /* before `text` */
    uint32_t depth, elements, entities;
    bool stopped; /* Expat may deliver a few more events after it is told to stop */
};

static const char *find_feed(span text, const char *from) {
    const char *end = text.data + text.size;
    const char *feed = memchr(from, '\n', (size_t)(end - from));
    return feed ? feed : end;
}

static bool is_utf16(span text) {
    return memchr(text.data, 0, MIN_OF(text.size, 4)) != NULL;
}

/* With no branch, so that it is vectorised. */
static bool has_bare_return(span text) {
    uint8_t found = 0;
    for (size_t i = 1; i < text.size; i++) {
        found |= (text.data[i - 1] == '\r') & (text.data[i] != '\n');
    }
    return found;
}

static uint32_t expat_line(const xml_parser *parser) {
    return parser->skipped_lines + (uint32_t)XML_GetCurrentLineNumber(parser->expat);
}

uint32_t xml_line(xml_parser *parser) {
    line_counter *lines = &parser->lines;
    if (!lines->next_feed) {
        return expat_line(parser);
    }
    const char *event = parser->text.data + XML_GetCurrentByteIndex(parser->expat);
    while (lines->next_feed < event) {
        lines->next_feed = find_feed(parser->text, lines->next_feed + 1);
        lines->number++;
    }
    return lines->number;
}

static place here(xml_parser *parser) {
    return AT_LINE(parser->file, xml_line(parser));
}

static void stop(xml_parser *parser) {
    parser->stopped = true;
    XML_StopParser(parser->expat, XML_FALSE);
}

static bool fail_too_many_elements(thaw_error *error, place where) {
    return FAIL(error, THAW_ERROR_LIMIT, where, "more elements than the limit of %d",
                LIMIT_XML_ELEMENTS);
}

/* Reading up to the limit takes seconds, so a file that could pass it has its tags counted first.
 */
static bool has_too_many_tags(span text) {
    if (text.size <= LIMIT_XML_ELEMENTS * strlen("<a/>")) {
        return false;
    }
    const size_t width = is_utf16(text) ? 2 : 1;
    uint32_t count = 0;
    for (size_t i = width; i < text.size; i++) {
        count += (text.data[i - width] == '<') & (text.data[i] >= 'A');
    }
    return count > LIMIT_XML_ELEMENTS;
}

static void on_start(void *user, const char *name, const char **attributes) {
    xml_parser *parser = user;
    const xml_element element = {name, attributes, parser->depth++, parser};
    if (parser->stopped) {
        return;
    }
    if (element.depth == LIMIT_XML_DEPTH) {
        error_set(parser->error, THAW_ERROR_LIMIT, here(parser),
                  "elements nest deeper than the limit of %d", LIMIT_XML_DEPTH);
        stop(parser);
    } else if (++parser->elements > LIMIT_XML_ELEMENTS) {
        fail_too_many_elements(parser->error, here(parser));
        stop(parser);
    } else if (parser->handlers->start && !parser->handlers->start(parser->context, &element)) {
        stop(parser);
    }
}

static void on_end(void *user, const char *name) {
    (void)name;
    xml_parser *parser = user;
    parser->depth--;
    if (!parser->stopped && parser->handlers->end &&
        !parser->handlers->end(parser->context, parser->depth)) {
        stop(parser);
    }
}

static void on_instruction(void *user, const char *target, const char *data) {
    xml_parser *parser = user;
    if (!parser->stopped && parser->handlers->instruction &&
        !parser->handlers->instruction(parser->context, parser, target, data)) {
        stop(parser);
    }
}

static void on_text(void *user, const char *text, int size) {
    xml_parser *parser = user;
    if (!parser->stopped && !parser->handlers->text(parser->context, (span){text, (size_t)size})) {
        stop(parser);
    }
}

/* Before 2.7, Expat recurses once for each entity in a chain, until the stack ends. */
static void on_entity(void *user, const char *name, int is_parameter, const char *value, int size,
                      const char *base, const char *system_id, const char *public_id,
                      const char *notation) {
    (void)name, (void)is_parameter, (void)value, (void)size;
    (void)base, (void)system_id, (void)public_id, (void)notation;
    xml_parser *parser = user;
    if (!parser->stopped && ++parser->entities > LIMIT_XML_ENTITIES) {
        error_set(parser->error, THAW_ERROR_LIMIT, here(parser),
                  "more entities than the limit of %d", LIMIT_XML_ENTITIES);
        stop(parser);
    }
}

/* Expat goes over these for every element, and counts none of that as growth. */
static void on_attribute_list(void *user, const char *element, const char *name, const char *type,
                              const char *usual, int is_required) {
    (void)name, (void)type, (void)usual, (void)is_required;
    xml_parser *parser = user;
    if (!parser->stopped) {
        error_set(parser->error, THAW_ERROR_UNSUPPORTED, here(parser),
                  "<!ATTLIST %s> is not supported; write the attributes out", element);
        stop(parser);
    }
}

/* Fills in each byte's code point, or -1. False unless iconv knows a one-byte encoding `name`. */
static bool map_bytes(const char *name, int map[256]) {
    iconv_t converter = iconv_open("WCHAR_T", name);
    if ((intptr_t)converter == -1) {
        return false;
    }
    bool one_byte = true;
    for (int i = 0; one_byte && i < 256; i++) {
        char byte = (char)i;
        wchar_t letter = -1;
        char *in = &byte, *out = (char *)&letter;
        size_t in_left = 1, out_left = sizeof letter;
        one_byte =
            iconv(converter, &in, &in_left, &out, &out_left) != (size_t)-1 || errno == EILSEQ;
        iconv(converter, NULL, NULL, &out, &out_left); /* some hold a letter back for its accents */
        map[i] = letter;
    }
    iconv_close(converter);
    return one_byte;
}

static int on_encoding(void *user, const char *name, XML_Encoding *encoding) {
    xml_parser *parser = user;
    if (map_bytes(name, encoding->map)) {
        return XML_STATUS_OK;
    }
    error_set(parser->error, THAW_ERROR_FORMAT, here(parser),
              "the encoding \"%s\" is not supported; save the file as UTF-8", name);
    parser->stopped = true;
    return XML_STATUS_ERROR;
}

/* XML allows nothing before its declaration, but people leave blank lines there. */
static void skip_leading_blanks(xml_parser *parser) {
    const span all = parser->text;
    const size_t width = is_utf16(all) ? 2 : 1;
    const uint8_t *at = (const uint8_t *)all.data, *end = at + all.size;
    const bool is_big_endian = width == 2 && (at[0] == 0 || at[0] == 0xFE);
    if (end - at >= 3 && memcmp(at, "\xEF\xBB\xBF", 3) == 0) {
        at += 3;
    } else if (end - at >= 2 && width == 2 && at[0] >= 0xFE) {
        at += 2;
    }
    for (; (size_t)(end - at) >= 2 * width; at += width) {
        const uint8_t letter = at[is_big_endian], next = at[width + is_big_endian];
        if (!letter || !strchr(" \t\r\n", letter) || (width == 2 && at[!is_big_endian])) {
            return;
        }
        parser->skipped_lines += letter == '\n' || (letter == '\r' && next != '\n');
        parser->text = (span){(const char *)at + width, (size_t)(end - at) - width};
    }
}

static void explain_failure(const xml_parser *parser) {
    const enum XML_Error cause = XML_GetErrorCode(parser->expat);
    if (cause == XML_ERROR_AMPLIFICATION_LIMIT_BREACH) {
        error_set(parser->error, THAW_ERROR_LIMIT, AT_LINE(parser->file, expat_line(parser)),
                  "entities expand the text past the limit of %d times its size", LIMIT_XML_GROWTH);
        return;
    }
    const size_t at = (size_t)XML_GetCurrentByteIndex(parser->expat);
    const bool at_odd_byte = cause == XML_ERROR_INVALID_TOKEN && !is_utf16(parser->text) &&
                             at < parser->text.size && (uint8_t)parser->text.data[at] >= 0x80;
    error_set(parser->error, cause == XML_ERROR_NO_MEMORY ? THAW_ERROR_MEMORY : THAW_ERROR_FORMAT,
              AT_LINE(parser->file, expat_line(parser)), "bad XML: %s%s", XML_ErrorString(cause),
              at_odd_byte ? "; is the file in the encoding that it declares, or else UTF-8?" : "");
}

/* With no handler for them, Expat loads no external entity. */
bool xml_parse(const char *file, bytes text, const xml_handlers *handlers, void *context,
               thaw_error *error) {
    if (has_too_many_tags((span){(const char *)text.data, text.size})) {
        return fail_too_many_elements(error, IN_FILE(file));
    }
    xml_parser parser = {
        .expat = XML_ParserCreate(NULL),
        .file = file,
        .text = {text.size ? (const char *)text.data : "", text.size},
        .handlers = handlers,
        .context = context,
        .error = error,
    };
    if (!parser.expat) {
        return fail_memory(error);
    }
    skip_leading_blanks(&parser);
    if (!is_utf16(parser.text) && !has_bare_return(parser.text)) {
        parser.lines =
            (line_counter){find_feed(parser.text, parser.text.data), parser.skipped_lines + 1};
    }
    XML_SetUserData(parser.expat, &parser);
    XML_SetElementHandler(parser.expat, on_start, on_end);
    XML_SetProcessingInstructionHandler(parser.expat, on_instruction);
    XML_SetCharacterDataHandler(parser.expat, handlers->text ? on_text : NULL);
    XML_SetUnknownEncodingHandler(parser.expat, on_encoding, &parser);
    XML_SetEntityDeclHandler(parser.expat, on_entity);
    XML_SetAttlistDeclHandler(parser.expat, on_attribute_list);
    XML_SetBillionLaughsAttackProtectionActivationThreshold(parser.expat, LIMIT_XML_FREE_BYTES);
    XML_SetBillionLaughsAttackProtectionMaximumAmplification(parser.expat, LIMIT_XML_GROWTH);
    /* In one piece, because Expat counts the lines of every piece but the last. */
    _Static_assert(LIMIT_FILE_BYTES <= INT32_MAX, "Expat takes the size as an int");
    const bool parsed =
        XML_Parse(parser.expat, parser.text.data, (int)parser.text.size, true) == XML_STATUS_OK;
    if (!parsed && !parser.stopped) {
        explain_failure(&parser);
    }
    XML_ParserFree(parser.expat);
    return parsed && !parser.stopped;
}

typedef struct tree_builder {
    arena *memory;
    thaw_error *error;
    xml_node *root;
    xml_node *leaf;                       /* the open node, until it has a child */
    writer text;                          /* of the leaf */
    xml_node **link[LIMIT_XML_DEPTH + 1]; /* where the next node of each depth goes */
} tree_builder;

static bool add_node(void *context, const xml_element *element) {
    tree_builder *tree = context;
    size_t count = 0;
    while (element->attributes[count]) {
        count++;
    }
    xml_node *node = ARENA_NEW(tree->memory, xml_node, 1);
    const char **attributes = ARENA_NEW(tree->memory, const char *, count + 1);
    if (!node || !attributes) {
        return fail_memory(tree->error);
    }
    for (size_t i = 0; i < count; i++) {
        attributes[i] = arena_text(tree->memory, element->attributes[i]);
    }
    *node = (xml_node){arena_text(tree->memory, element->name), attributes, "",
                       xml_line(element->parser)};
    tree->leaf = node;
    tree->text.size = 0;
    *tree->link[element->depth] = node;
    tree->link[element->depth] = &node->next;
    tree->link[element->depth + 1] = &node->first_child;
    return !tree->memory->failed || fail_memory(tree->error);
}

static bool add_text(void *context, span piece) {
    tree_builder *tree = context;
    if (tree->leaf) {
        write_bytes(&tree->text, piece.data, piece.size);
    }
    return writer_ok(&tree->text, tree->error);
}

static bool close_node(void *context, uint32_t depth) {
    (void)depth;
    tree_builder *tree = context;
    if (tree->leaf && tree->text.size > 0) {
        const span text = span_trim((span){(const char *)tree->text.data, tree->text.size});
        tree->leaf->text = arena_text_n(tree->memory, text.data, text.size);
    }
    tree->leaf = NULL;
    return !tree->memory->failed || fail_memory(tree->error);
}

const xml_node *xml_read_tree(const char *file, bytes text, arena *memory, thaw_error *error) {
    tree_builder tree = {memory, error, .link = {&tree.root}};
    const xml_handlers handlers = {.start = add_node, .end = close_node, .text = add_text};
    const bool parsed = xml_parse(file, text, &handlers, &tree, error);
    writer_free(&tree.text);
    return parsed ? tree.root : NULL;
}

const char *xml_attribute(const char **attributes, const char *name) {
    for (; attributes && *attributes; attributes += 2) {
        if (text_equal_nocase(attributes[0], name)) {
            return attributes[1];
        }
    }
    return NULL;
}

static const xml_node *first_named(const xml_node *node, const char *name) {
    while (node && !text_equal_nocase(node->name, name)) {
        node = node->next;
    }
    return node;
}

const xml_node *xml_child(const xml_node *parent, const char *name) {
    return parent ? first_named(parent->first_child, name) : NULL;
}

const xml_node *xml_next(const xml_node *node) {
    return node ? first_named(node->next, node->name) : NULL;
}

void xml_write_text(writer *out, span text) {
    json_t *valid = json_text_n(text.data, text.size);
    out->failed |= !valid;
    for (size_t i = 0; i < json_string_length(valid); i++) {
        const char *rest = json_string_value(valid) + i;
        const bool is_noncharacter = !strncmp(rest, "\xEF\xBF", 2) && (uint8_t)rest[2] >= 0xBE;
        if (*rest && strchr("&<>\"\t\n\r", *rest)) {
            write_format(out, "&#%d;", *rest);
        } else if ((uint8_t)*rest < ' ' || is_noncharacter) {
            write_text(out, "\xEF\xBF\xBD");
            i += is_noncharacter ? 2 : 0;
        } else {
            write_u8(out, (uint8_t)*rest);
        }
    }
    json_decref(valid);
}
