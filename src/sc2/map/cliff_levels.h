/* The t3SyncCliffLevel member: each cell's cliff level, with the steps that ramps take between. */
#ifndef SC2_MAP_CLIFF_LEVELS_H
#define SC2_MAP_CLIFF_LEVELS_H

#include "sc2/map/layer.h"

#define CLIFF_LEVELS_MEMBER "t3SyncCliffLevel"

enum {
    CLIFF_LEVEL_ONE = 64, /* a cell holds its level times this */
    CLIFF_RAMP_STEP = 8,  /* a ramp climbs by this from one cell to the next */
};

typedef struct cliff_levels {
    layer_header header;
    uint16_t *cells;
} cliff_levels;

static inline bool cliff_is_ramp(uint16_t cell) {
    return cell % CLIFF_LEVEL_ONE != 0;
}

bool cliff_levels_read(const loaded_file *file, arena *memory, cliff_levels *out,
                       thaw_error *error);
void cliff_levels_write(writer *out, const cliff_levels *levels);
json_t *cliff_levels_to_json(const cliff_levels *levels);

#endif
