/* Every id that a record names: its parent, and those in its fields, tokens and actor events. */
#ifndef SC2_CATALOG_LINKS_H
#define SC2_CATALOG_LINKS_H

#include "base/table.h"
#include "sc2/catalog/entries.h"
#include "sc2/catalog/links_table.h"

/* Its text lasts only for the visit. */
typedef struct catalog_link {
    const catalog_record *record;
    const char *field; /* "WeaponArray[0].Link", "On[3].Terms", a token's name, or "parent" */
    int target_kind;
    const char *id;
    link_need need;
    const catalog_entry *writer; /* the record's own, a parent's or a class default */
    place where;
    bool is_parent;
    bool is_inherited;
    bool is_pattern; /* written with a token, so each heir has an id of its own */
} catalog_link;

/* Start one as {.visit = f, .context = c, .in.error = error}. It belongs to one thread. */
typedef struct link_walk {
    bool (*visit)(void *context, const catalog_link *link); /* false, with the error set, stops */
    void *context;
    catalog_reader in;

    arena memory;
    text_table asked; /* the rules that were looked up so far */
    ARRAY(const link_rule *) answers;
} link_walk;

/* Visits the links of the merged record: none that is overridden, removed or empty. */
bool links_walk(link_walk *walk, const catalog_record *record);
/* False if the walk failed at some point. */
bool links_close(link_walk *walk);

#endif
