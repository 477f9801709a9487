/* Which fields, tokens and words of actor events hold ids, and of which catalog. The XML does not
 * say; the table comes from how each field's values resolve in Blizzard's data. */
#ifndef SC2_CATALOG_LINKS_TABLE_H
#define SC2_CATALOG_LINKS_TABLE_H

#include "sc2/catalog/catalog.h"

/* What it means when the id is of no record. */
typedef enum link_need {
    LINK_NEEDED,  /* the game looks the record up, and fails */
    LINK_MATCHED, /* the id is only compared with others, and never matches */
    LINK_LOOSE,   /* nothing: the field may hold other names too */
} link_need;

typedef enum link_form {
    LINK_WHOLE,
    LINK_COMMAND,   /* "BarracksTrain,Train1" */
    LINK_WORDS,     /* ids with blanks between */
    LINK_REFERENCE, /* "Unit,Marine,LifeMax", which names its own catalog */
} link_form;

typedef struct link_rule {
    const char *target; /* a catalog */
    /* Those whose records have the fields: catalogs or, with their C, exact classes.
     * EVENT_TRIGGER, EVENT_TERM and EVENT_MESSAGE stand for the parts of an actor's event. */
    const char *owners;
    /* "Name" at any depth, "Struct.Name", ".Name" of the record itself, or "*Ending". */
    const char *fields;
    link_need need;
    link_form form;
} link_rule;

#define EVENT_TRIGGER "trigger" /* UnitBirth.Marine */
#define EVENT_TERM "term"       /* MorphTo Marine */
#define EVENT_MESSAGE "message" /* Create Marine */

/* The first rule that fits, or NULL. `owner` is a catalog or a part of an event; `class_name` and
 * `struct_name` may be empty. */
const link_rule *link_rule_find(const char *owner, const char *class_name, const char *struct_name,
                                span name);

#endif
