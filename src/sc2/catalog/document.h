/* What a map or mod says of itself: DocumentHeader (binary) and DocumentInfo (XML).
 *
 * Everything read goes into the caller's arena. */
#ifndef SC2_CATALOG_DOCUMENT_H
#define SC2_CATALOG_DOCUMENT_H

#include "base/record.h"
#include "base/text.h"
#include "vfs/archive.h"

typedef struct document_dependency {
    const char *text;
} document_dependency;

typedef struct document_text {
    const char *key;   /* such as "DocInfo/Name" */
    uint8_t locale[4]; /* reversed, as in the file: "SUne" */
    const char *text;
} document_text;

typedef struct document_header {
    uint8_t magic[4];
    uint32_t version;
    uint8_t game[4];
    uint8_t unknown_12[32]; /* holds the editor's version and build */
    LIST_OF(document_dependency) dependencies;
    LIST_OF(document_text) texts;
} document_header;

/* For record_to_json and record_write, with the header's own version. */
extern const record_type document_header_record;

typedef struct document {
    bool has_header, has_info;
    document_header header;
    bytes header_rest; /* whatever follows the header's known fields */
    /* Verbatim, as "bnet:Void (Mod)/0.0/999,file:Mods/Void.SC2Mod": the header's, which are what
     * the game reads, or else DocumentInfo's. */
    text_list dependencies;
} document;

/* Either member may be absent, or both. One that is damaged is an error. */
bool document_read(const archive *source, arena *memory, document *out, thaw_error *error);

/* The header's text for `key` in `locale`, else in English, else in any locale; NULL for none. */
const char *document_find_text(const document *source, const char *key, const char *locale);

/* The "Mods/Void.SC2Mod" of a dependency; empty when it names no file. */
span document_dependency_file(const char *dependency);

#endif
