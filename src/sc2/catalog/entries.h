/* The first step: one catalog file as generic entries. It knows no field and no other file. */
#ifndef SC2_CATALOG_ENTRIES_H
#define SC2_CATALOG_ENTRIES_H

#include "sc2/catalog/catalog.h"
#include "sc2/catalog/classes.h"

/* An element or an attribute, which mean the same. An edit's descendants follow it in memory. */
typedef struct catalog_edit {
    const char *name;
    const char *index, *value; /* NULL when not given */
    uint32_t key;              /* catalog_key of the name */
    uint32_t line;
    uint32_t descendants;
    bool removed;
    bool may_be_token; /* an attribute of the entry itself */
} catalog_edit;

#define FOR_EACH_CHILD(child, parent)                                                              \
    for (const catalog_edit *child = (parent) + 1; /* NOLINT(bugprone-macro-parentheses) */        \
         (child) <= (parent) + (parent)->descendants; (child) += (child)->descendants + 1)

/* A hash that ignores letter case, to pass over other names quickly. */
static inline uint32_t catalog_key(const char *name) {
    uint32_t key = 0;
    for (; *name; name++) {
        key = key * 31 + ((uint8_t)*name | 0x20);
    }
    return key;
}

typedef struct catalog_token {
    const char *name;
    const char *value; /* NULL when it is only declared */
    bool declared;     /* by <?token?>, rather than set by an attribute */
} catalog_token;

typedef enum entry_type {
    ENTRY_RECORD,
    ENTRY_CLASS_DEFAULT,
    ENTRY_STRUCT_DEFAULT,
    ENTRY_CONSTANT,
} entry_type;

struct catalog_entry {
    entry_type type;
    int kind;                /* of a record or a class default; NO_KIND where no catalog takes it */
    const char *id, *parent; /* NULL when not given */
    const char *default_value; /* likewise */
    const catalog_edit *root;  /* has the class's name and the entry's line */
    const catalog_token *tokens;
    uint32_t token_count;
    const char *file;
    const data_layer *layer;
};

typedef ARRAY(catalog_entry) entry_list;

/* Appends the file's entries to `out`. They keep no pointer into `file`. */
bool entries_parse(const loaded_file *file, const data_layer *layer, arena *memory, entry_list *out,
                   thaw_error *error);

/* Marks the catalogs that a file may add to, by a search that is far quicker than parsing.
 * With `shares_constants`, one that has a constant adds to them all. */
void entries_skim(bytes text, bool shares_constants, bool may_hold[CATALOG_KIND_COUNT]);

#endif
