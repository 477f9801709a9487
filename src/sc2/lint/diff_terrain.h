/* Which cells of a terrain layer differ between two maps. */
#ifndef SC2_LINT_DIFF_TERRAIN_H
#define SC2_LINT_DIFF_TERRAIN_H

#include "sc2/map/terrain.h"

/* Two maps of one size. */
typedef struct terrain_pair {
    map_terrain sides[2];
} terrain_pair;

bool terrain_diff_knows(const char *member);
/* Appends to `changes` if any cell differs. `files` is that member in both maps. */
bool terrain_diff(const terrain_pair *pair, const char *member, const loaded_file files[2],
                  json_t *changes, thaw_error *error);

#endif
