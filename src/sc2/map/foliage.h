/* The t3FluffDoodad member: the grass and pebbles that the editor scatters over the textures. */
#ifndef SC2_MAP_FOLIAGE_H
#define SC2_MAP_FOLIAGE_H

#include "sc2/map/layer.h"

#define FOLIAGE_MEMBER "t3FluffDoodad"

typedef struct foliage_spot {
    float x, y;   /* finite */
    uint8_t kind; /* a guess: the texture whose CTerrainTex names the models */
} foliage_spot;

typedef struct map_foliage {
    layer_header header;
    LIST_OF(foliage_spot) spots;
} map_foliage;

bool foliage_read(const loaded_file *file, arena *memory, map_foliage *out, thaw_error *error);
void foliage_write(writer *out, const map_foliage *foliage);
json_t *foliage_to_json(const map_foliage *foliage);

#endif
