/* A map's parts, for the rest of the engine. Everything returned lives as long as the map.
 *
 * Each map_load_ function reads its part once, under the map's lock, and the part never changes
 * after that: any thread may call them. The call that does the reading gets the findings.
 * A missing member is a finding; a damaged one is an error, and gives NULL. */
#ifndef SC2_MAP_MAP_H
#define SC2_MAP_MAP_H

#include "sc2/catalog/document.h"
#include "sc2/map/foliage.h"
#include "sc2/map/hard_tiles.h"
#include "sc2/map/map_info.h"
#include "sc2/map/objects.h"
#include "sc2/map/regions.h"
#include "sc2/map/terrain.h"
#include "sc2/map/texture_masks.h"
#include "thaw/map.h"
#include "vfs/archive.h"

/* In GameStrings and in DocumentHeader. */
#define MAP_NAME_KEY "DocInfo/Name"

const archive *map_archive(const thaw_map *map);
const map_info *map_get_info(const thaw_map *map);
const document *map_get_document(const thaw_map *map);
/* The one that the map was opened with; NULL for the default. */
const char *map_locale(const thaw_map *map);

const map_objects *map_load_objects(const thaw_map *map, thaw_findings *findings,
                                    thaw_error *error);
const map_terrain *map_load_terrain(const thaw_map *map, thaw_findings *findings,
                                    thaw_error *error);
/* Apart from the terrain because it is by far the largest member, and only drawing needs it. */
const texture_masks *map_load_texture_masks(const thaw_map *map, thaw_findings *findings,
                                            thaw_error *error);

/* These three are empty, with no finding, where the map lacks the member. */
const hard_tiles *map_load_hard_tiles(const thaw_map *map, thaw_findings *findings,
                                      thaw_error *error);
const map_foliage *map_load_foliage(const thaw_map *map, thaw_findings *findings,
                                    thaw_error *error);
const map_regions *map_load_regions(const thaw_map *map, thaw_findings *findings,
                                    thaw_error *error);

/* Cheaper than map_load_objects, and keeps nothing. */
bool map_count_objects(const thaw_map *map, object_counts *out, thaw_findings *findings,
                       thaw_error *error);

#endif
