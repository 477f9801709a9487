/* Whether two games start from the same files: what a replay and a guest are checked by.
 *
 * Only the names and bytes of the members that a game's rules read count. Where the files lie,
 * whether they are packed, and their art do not. */
#ifndef SC2_SERVER_IDENTITY_H
#define SC2_SERVER_IDENTITY_H

#include "thaw/data.h"
#include "thaw/map.h"

/* Raise it whenever the same map, seed and commands come to another hash. */
enum {
    SIMULATION_VERSION = 3
};

typedef struct game_identity {
    uint64_t map;  /* its terrain, objects, scripts and own catalogs */
    uint64_t data; /* the catalogs and scripts of the layers under the map, in order */
} game_identity;

bool game_identify(const thaw_map *map, const thaw_data *data, game_identity *out,
                   thaw_error *error);

#endif
