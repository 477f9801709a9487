/* XML through Expat, with thaw's errors and limits.
 *
 * A file may be UTF-8, UTF-16 or any one-byte encoding that it declares. Handlers get UTF-8. */
#ifndef BASE_XML_H
#define BASE_XML_H

#include "base/arena.h"
#include "base/text.h"
#include "base/writer.h"

typedef struct xml_parser xml_parser;

typedef struct xml_element {
    const char *name;
    const char **attributes; /* name, value, name, value, ..., NULL */
    uint32_t depth;          /* 0 for the root */
    xml_parser *parser;
} xml_element;

/* Each may be NULL. One that returns false stops the parse, and has filled the error itself. */
typedef struct xml_handlers {
    bool (*start)(void *context, const xml_element *element);
    bool (*end)(void *context, uint32_t depth);
    bool (*instruction)(void *context, xml_parser *parser, const char *target, const char *data);
    bool (*text)(void *context, span piece); /* one run of text may come in several pieces */
} xml_handlers;

/* Streams a document: for the large ones. */
bool xml_parse(const char *file, bytes text, const xml_handlers *handlers, void *context,
               thaw_error *error);
/* The line of the event being handled. */
uint32_t xml_line(xml_parser *parser);

typedef struct xml_node {
    const char *name;
    const char **attributes;
    const char *text; /* between its tags, trimmed; empty where it has children */
    uint32_t line;
    struct xml_node *first_child, *next;
} xml_node;

/* Reads a document's elements into a tree: for the small ones. NULL on failure. */
const xml_node *xml_read_tree(const char *file, bytes text, arena *memory, thaw_error *error);

/* These match names in any letter case. They give NULL for a miss, and take a NULL node. */
const char *xml_attribute(const char **attributes, const char *name);
const xml_node *xml_child(const xml_node *parent, const char *name);
const xml_node *xml_next(const xml_node *node); /* the next sibling of the same name */

/* Writes text for an attribute or an element. What XML cannot hold, such as a control character or
 * a byte that is not UTF-8, becomes U+FFFD. */
void xml_write_text(writer *out, span text);

#endif
