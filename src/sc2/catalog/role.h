/* What kind of thing a type is, for choosing a stand-in where its model or its record is missing.
 */
#ifndef SC2_CATALOG_ROLE_H
#define SC2_CATALOG_ROLE_H

typedef enum type_role {
    ROLE_INFANTRY,
    ROLE_VEHICLE,
    ROLE_FLYER,
    ROLE_BUILDING,
    ROLE_RESOURCE,
    ROLE_TREE,
    ROLE_ROCK,
    ROLE_PROP,
    ROLE_INVISIBLE, /* no shape: pathing blockers, sounds, lights, fog, marks on the ground */
} type_role;

/* "infantry", "vehicle"... */
const char *role_name(type_role role);

/* Guesses from the words of an id such as "AiurTreeLarge". A doodad is a tree, rock, prop or
 * invisible. */
type_role role_guess_unit(const char *id);
type_role role_guess_doodad(const char *id);

#endif
