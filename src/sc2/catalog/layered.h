/* The members of a loaded catalog, shared by the code that layers it and the code that reads it. */
#ifndef SC2_CATALOG_LAYERED_H
#define SC2_CATALOG_LAYERED_H

#include "base/table.h"
#include "sc2/catalog/entries.h"

/* Records by name. One that a layer removed stays, with no entries. */
typedef struct record_map {
    text_table names;
    ARRAY(catalog_record) records;
} record_map;

const catalog_record *record_map_find(const record_map *map, span name);

/* Another name for an index of one field: in Collide, Ground is Land2. */
typedef struct index_alias {
    const char *field_name, *alias, *index;
} index_alias;

typedef struct struct_default {
    const char *field_name;
    const catalog_record *defaults;
} struct_default;

struct catalog {
    record_map records, defaults, constants; /* `defaults` is by class or struct name */
    ARRAY(const catalog_record *) listed;
    ARRAY(index_alias) aliases;
    ARRAY(struct_default) struct_defaults;
};

/* One record as it is being read. */
typedef struct catalog_scope {
    catalog_reader *reader;
    const catalog_record *record;
    catalog_node root;
} catalog_scope;

/* Each keeps the reader's first error. */
void scope_fail(const catalog_scope *scope, thaw_error_code code, place where, const char *format,
                ...) PRINTF_LIKE(4, 5);
void scope_fail_memory(const catalog_scope *scope);

static inline place step_place(const catalog_step *step) {
    return AT_LINE(step->entry->file, step->edit->line);
}

/* Whether an attribute of this name sets a token, and so is not a field. */
bool scope_declares_token(const catalog_scope *scope, const char *name);

/* A token or constant that went into a value. */
typedef struct substitution {
    span name; /* with its marks: "##Race##", "$Death" */
    const char *value;
    const catalog_entry *entry; /* that set it; NULL for ##id## and ##parent## */
} substitution;

typedef ARRAY(substitution) substitution_list;

/* The step's value with ##token## and $constant replaced; NULL on failure. `made`, which may be
 * NULL, gains each definition that was used. */
const char *scope_expand(const catalog_scope *scope, const catalog_step *step,
                         substitution_list *made);

/* The index that a constant makes `index` stand for in the field `name`, or else `index`. */
const char *scope_true_index(const catalog_scope *scope, const char *name, const char *index);

typedef enum array_action {
    ARRAY_APPEND,
    ARRAY_EDIT,    /* some members of an element */
    ARRAY_REPLACE, /* an element's value, or a hole */
    ARRAY_REMOVE,
    ARRAY_SHIFT,  /* a hole before the element closed; the step is the removal */
    ARRAY_IGNORE, /* a removal of nothing, or a negative index */
} array_action;

typedef struct array_event {
    array_action action;
    catalog_step step;
    const char *name; /* the index, where it is no position */
    uint32_t position, new_position;
} array_event;

typedef ARRAY(array_event) array_history;

/* catalog_array, which also tells `history` what happened, unless that is NULL. */
catalog_list node_merge_array(const catalog_node *node, const char *name, array_history *history);

/* The last step that gives a value, or NULL. */
const catalog_step *node_winning_step(const catalog_node *node);

/* The fields that some edit of the node names, in order of first appearance. */
text_table node_field_names(const catalog_node *node);

/* Cuts "Name" or "Name[index]", and the dot after it, off the front of `*rest`, which becomes NULL
 * at the end of the path. False if it is neither. */
bool path_cut_segment(char **rest, const char **name, const char **index);

/* Whether `edit` sets the field `name`, whose catalog_key is `key`. */
static inline bool edit_sets(const catalog_scope *scope, const catalog_edit *edit, const char *name,
                             uint32_t key) {
    return edit->key == key && text_equal_nocase(edit->name, name) &&
           !(edit->may_be_token && scope_declares_token(scope, name));
}

#endif
