/* What a member says, free of how it is written: named items, each with named values. Two sets of
 * facts are compared by those names, so order and layout make no difference. */
#ifndef SC2_LINT_DIFF_FACTS_H
#define SC2_LINT_DIFF_FACTS_H

#include "base/json.h"
#include "base/table.h"
#include "vfs/archive.h"

typedef struct fact_item {
    text_table fields;
    text_list values;        /* by the fields' numbers */
    text_table repeated;     /* paths of XML elements that are told apart only by their order */
    ARRAY(uint32_t) repeats; /* how many of each so far */
} fact_item;

/* Running out of memory shows in `memory->failed`. */
typedef struct facts {
    arena *memory;
    bool has_numbers; /* "1.0, 2" is the same value as "1,2" */
    text_table names;
    ARRAY(fact_item *) items;
} facts;

/* Finds or adds an item; NULL when memory runs out, which facts_set takes. */
fact_item *facts_item(facts *all, const char *name);
/* Replaces an earlier value. */
void facts_set(facts *all, fact_item *item, const char *field, span value);
bool facts_same_numbers(const char *first, const char *second);

/* Appends to `changes` an object for each item that differs. `member` may be NULL. */
bool facts_compare(const facts *before, const facts *after, const char *section, const char *member,
                   json_t *changes);

typedef enum xml_dialect {
    DIALECT_PLAIN,   /* children of the root that have an id are items */
    DIALECT_SET,     /* the order of the root's children means nothing */
    DIALECT_OBJECTS, /* Objects, in either spelling */
    DIALECT_CATALOG,
} xml_dialect;

bool facts_from_xml(facts *all, const loaded_file *file, xml_dialect dialect, thaw_error *error);

#endif
