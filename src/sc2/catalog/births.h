/* Which actors a unit's birth creates. The first call indexes all births. */
#ifndef SC2_CATALOG_BIRTHS_H
#define SC2_CATALOG_BIRTHS_H

#include "sc2/catalog/catalog.h"

typedef struct birth {
    const catalog_record *actor; /* a unit or missile actor */
    place where;                 /* of its event */
    bool is_unconditional;
    uint32_t merit;
} birth;

typedef ARRAY(birth) birth_list;

/* Each actor once. The list lives as long as `data`. */
bool births_of(const thaw_data *data, const char *unit, birth_list *out, thaw_error *error);

/* Sets `actor` to one of them or to NULL: one with no condition, and then the topmost layer's. */
bool actor_find_by_birth(const thaw_data *data, const char *unit, const catalog_record **actor,
                         thaw_error *error);

#endif
