/* Catalogs: records by id, each a stack of edits that is merged only as far as it is read.
 *
 * Nothing in the XML says whether a field is a scalar or an array, so the caller says it, by
 * choosing catalog_member or catalog_array. To fill a struct, use decode.h instead.
 *
 * Any thread may call catalog_load, which takes a lock. A loaded catalog never changes and lives as
 * long as the thaw_data. A reader and its nodes belong to one thread.
 * Ids are exact; the names of catalogs, fields and indices take any letter case. */
#ifndef SC2_CATALOG_CATALOG_H
#define SC2_CATALOG_CATALOG_H

#include "base/array.h"
#include "base/text.h"
#include "sc2/catalog/data.h"

typedef struct catalog catalog;

/* One XML element, such as <CUnit id="Marine">, as a file has it. */
typedef struct catalog_entry catalog_entry;

/* What all layers say under one id. */
typedef struct catalog_record {
    const catalog *owner;
    const char *id;
    const char *class_name; /* "CActorUnit" */
    const char *parent;     /* NULL when there is none */
    bool is_template;       /* default="1": a parent for others, and not a thing in the game */
    ARRAY(const catalog_entry *) entries; /* from the bottom layer up; at least one */
} catalog_record;

/* `name` is "Unit", "Actor", "Terrain"... Parses, once, only the files that can hold it. */
const catalog *catalog_load(const thaw_data *data, const char *name, thaw_error *error);

/* NULL for a miss, or for a NULL id. */
const catalog_record *catalog_find(const catalog *source, const char *id);
/* Records in order of first appearance. */
uint32_t catalog_count(const catalog *source);
const catalog_record *catalog_at(const catalog *source, uint32_t index);

/* Whether the record's class is `class_name` or derives from it. */
bool catalog_record_is(const catalog_record *record, const char *class_name);
/* The topmost layer that touches the record. */
const data_layer *catalog_record_layer(const catalog_record *record);

/* Holds nodes and expanded text, and keeps its first error: a run of reads needs one test, at its
 * end. Start one as {.error = error}. */
typedef struct catalog_reader {
    arena memory;
    thaw_error *error;
    thaw_findings *findings; /* for node_json.h; may be NULL */
    bool failed;
} catalog_reader;

/* Releases everything that was read. False if some read failed. */
bool catalog_reader_close(catalog_reader *in);

/* One edit that took part in a value. */
typedef struct catalog_step {
    const struct catalog_edit *edit;
    const catalog_entry *entry; /* knows the file, the layer, and whose record it is */
    uint32_t rank;              /* of the entry among all that make up the record, from 0 */
} catalog_step;

/* A record, struct, array element or scalar: its edits, from class default to topmost layer. */
typedef struct catalog_node {
    struct catalog_scope *scope;
    const char *index; /* of a named element, such as "Minerals"; otherwise NULL */
    ARRAY(catalog_step) steps;
} catalog_node;

typedef ARRAY(catalog_node) catalog_list;

/* Every call below takes NULL for a record or node, and gives NULL or nothing for what is unset. */
const catalog_node *catalog_read(catalog_reader *in, const catalog_record *record);

/* A scalar or a struct. */
const catalog_node *catalog_member(const catalog_node *node, const char *name);
/* An array, after appends, indices and removals. Named elements follow the numbered ones. */
catalog_list catalog_array(const catalog_node *node, const char *name);
/* One element of an array; `index` is a number or a name. */
const catalog_node *catalog_element(const catalog_node *node, const char *name, const char *index);
/* The same, of the array `name` once it has been merged. */
const catalog_node *catalog_list_element(const catalog_list *list, const char *name,
                                         const char *index);
/* Follows a path such as "InfoArray[Train1].Time". One that is malformed fails the reader. */
const catalog_node *catalog_path(const catalog_node *node, const char *path);
/* Follows all of a path but its last name, which it hands back: for paths that end in an array. */
const catalog_node *catalog_path_parent(const catalog_node *node, const char *path,
                                        const char **name);

/* The winning value, with tokens and constants expanded. */
const char *catalog_text(const catalog_node *node);
/* The file and line of the winning edit. */
place catalog_place(const catalog_node *node);

static inline const char *catalog_member_text(const catalog_node *node, const char *name) {
    return catalog_text(catalog_member(node, name));
}

#endif
