#include "base/xml.h"

#include <expat.h>
#include <string.h>

#include "base/limits.h"
#include "base/text.h"

struct xml_parser {
    XML_Parser expat;
    const char *file;
    const xml_handlers *handlers;
    void *context;
    thaw_error *error;
    uint32_t depth;
    bool stopped; /* Expat may deliver a few more events after it is told to stop */
};

uint32_t xml_line(const xml_parser *parser) {
    return (uint32_t)XML_GetCurrentLineNumber(parser->expat);
}

static place here(const xml_parser *parser) {
    return AT_LINE(parser->file, xml_line(parser));
}

static void stop(xml_parser *parser) {
    parser->stopped = true;
    XML_StopParser(parser->expat, XML_FALSE);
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

/* Expat bounds what entities may expand to by itself, and loads no external one. */
bool xml_parse(const char *file, bytes text, const xml_handlers *handlers, void *context,
               thaw_error *error) {
    xml_parser parser = {XML_ParserCreate(NULL), file, handlers, context, error};
    if (!parser.expat) {
        return fail_memory(error);
    }
    XML_SetUserData(parser.expat, &parser);
    XML_SetElementHandler(parser.expat, on_start, on_end);
    XML_SetProcessingInstructionHandler(parser.expat, on_instruction);
    _Static_assert(LIMIT_FILE_BYTES <= INT32_MAX, "Expat takes the size as an int");
    const bool parsed =
        XML_Parse(parser.expat, (const char *)text.data, (int)text.size, true) == XML_STATUS_OK;
    if (!parsed && !parser.stopped) {
        const enum XML_Error cause = XML_GetErrorCode(parser.expat);
        error_set(error, cause == XML_ERROR_NO_MEMORY ? THAW_ERROR_MEMORY : THAW_ERROR_FORMAT,
                  here(&parser), "bad XML: %s", XML_ErrorString(cause));
    }
    XML_ParserFree(parser.expat);
    return parsed && !parser.stopped;
}

typedef struct tree_builder {
    arena *memory;
    thaw_error *error;
    xml_node *root;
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
    *node =
        (xml_node){arena_text(tree->memory, element->name), attributes, xml_line(element->parser)};
    *tree->link[element->depth] = node;
    tree->link[element->depth] = &node->next;
    tree->link[element->depth + 1] = &node->first_child;
    return !tree->memory->failed || fail_memory(tree->error);
}

const xml_node *xml_read_tree(const char *file, bytes text, arena *memory, thaw_error *error) {
    tree_builder tree = {memory, error, .link = {&tree.root}};
    const xml_handlers handlers = {.start = add_node};
    return xml_parse(file, text, &handlers, &tree, error) ? tree.root : NULL;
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
