/* A map of open, level ground for players 1 and 2, in a temporary folder. */
#ifndef BENCH_FLAT_MAP_H
#define BENCH_FLAT_MAP_H

#include "base/writer.h"

/* Returns its path. It depends on `mod`, with `unit_catalog` on top. */
const char *flat_map_write(uint32_t side, const char *mod, const char *unit_catalog);
/* Scatters units of a type over it, in place of any that it has. */
void flat_map_place(const char *folder, uint32_t side, const char *unit_type, uint32_t count);
/* Writes a member, and empties `contents`. */
void flat_map_save(const char *folder, const char *member, writer *contents);
void flat_map_remove(const char *folder);

#endif
