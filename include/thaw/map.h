/* A StarCraft II map: an archive or an unpacked folder.
 *
 * Opening reads only the map's identity; objects and terrain load when a call first needs them,
 * and that call gets their findings. Several threads may use one map. */
#ifndef THAW_MAP_H
#define THAW_MAP_H

#include "thaw/base.h"

/* An open map, and the parts of it that have been loaded. */
typedef struct thaw_map thaw_map;
struct thaw_data;

/* Which map to open. */
typedef struct thaw_map_desc {
    size_t size;             /* sizeof(thaw_map_desc) */
    const char *path;        /* default: the built-in demo mission */
    const char *locale;      /* of the name; default "enUS", or else one that the map has */
    thaw_findings *findings; /* used during the call only */
} thaw_map_desc;

/* Cells from left and bottom up to, but not including, right and top. */
typedef struct thaw_map_area {
    uint32_t left, bottom, right, top;
} thaw_map_area;

/* Keeps no pointer into `desc`. */
THAW_API thaw_map *thaw_map_open(const thaw_map_desc *desc, thaw_error *error);
THAW_API void thaw_map_free(thaw_map *map);

/* Text lives as long as the map. */
THAW_API const char *thaw_map_path(const thaw_map *map);
THAW_API const char *thaw_map_name(const thaw_map *map);
THAW_API const char *thaw_map_theme(const thaw_map *map);  /* the fog style, such as "Dark" */
THAW_API const char *thaw_map_planet(const thaw_map *map); /* the tile set */
THAW_API uint32_t thaw_map_width(const thaw_map *map);
THAW_API uint32_t thaw_map_height(const thaw_map *map);
/* The part that units can enter. */
THAW_API thaw_map_area thaw_map_playable(const thaw_map *map);

/* What was placed on a map. */
typedef enum thaw_object_kind {
    THAW_OBJECT_UNIT,
    THAW_OBJECT_DOODAD,
    THAW_OBJECT_POINT,
    THAW_OBJECT_CAMERA,
} thaw_object_kind;

/* Something placed in the editor. Its text lives as long as the map. New members go at the end. */
typedef struct thaw_map_object {
    const char *type; /* a unit's or a doodad's catalog id, or a point's kind, such as "StartLoc" */
    const char *name; /* may be empty */
    uint32_t id;
    uint32_t owner; /* 0 is neutral */
    double x, y, z;
    double rotation; /* radians counter-clockwise; at 0 a model faces -Y */
    double scale[3];
    uint32_t variation;
    int32_t resources; /* -1 for the unit type's own amount */
} thaw_map_object;

/* The objects of one kind, in file order. Writes at most `capacity` records of `object_size`, which
 * is sizeof(thaw_map_object), and sets `count` to how many there are. */
THAW_API bool thaw_map_objects(const thaw_map *map, thaw_object_kind kind, thaw_map_object *objects,
                               size_t capacity, size_t object_size, size_t *count,
                               thaw_findings *findings, thaw_error *error);

/* What `thaw map info --json` and `thaw map dump --json` print, for thaw_text_free.
 * `data` is the game data opened for this map; with NULL the dump has no `catalog`. */
THAW_API char *thaw_map_info_json(const thaw_map *map, thaw_findings *findings, thaw_error *error);
THAW_API char *thaw_map_dump_json(const thaw_map *map, const struct thaw_data *data,
                                  thaw_findings *findings, thaw_error *error);

#endif
