/* The t3SyncHeightMap member: the ground as game logic sees it, rounded off across cliff faces. */
#ifndef SC2_MAP_SYNC_HEIGHT_MAP_H
#define SC2_MAP_SYNC_HEIGHT_MAP_H

#include "sc2/map/layer.h"

#define SYNC_HEIGHT_MAP_MEMBER "t3SyncHeightMap"

enum {
    SYNC_HEIGHT_ONE = 256
};

typedef struct sync_height_sample {
    int16_t height; /* in steps of 1 / SYNC_HEIGHT_ONE */
    uint16_t level;
} sync_height_sample;

/* One sample for each cell corner. */
typedef struct sync_height_map {
    layer_header header;
    sync_height_sample *samples;
} sync_height_map;

bool sync_height_map_read(const loaded_file *file, arena *memory, sync_height_map *out,
                          thaw_error *error);
void sync_height_map_write(writer *out, const sync_height_map *map);
json_t *sync_height_map_to_json(const sync_height_map *map);

#endif
