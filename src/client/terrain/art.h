/* What the parts of a terrain share while they load: the map, its files, and what is left out. */
#ifndef CLIENT_TERRAIN_ART_H
#define CLIENT_TERRAIN_ART_H

#include "render/terrain.h"
#include "sc2/actor/model_cache.h"
#include "sc2/map/terrain_look.h"
#include "thaw/map.h"

typedef enum terrain_omission {
    OMITTED_CLIFF_MODELS = 1 << 0,
    OMITTED_CLIFF_TEXTURES = 1 << 1,
    OMITTED_RAMP_MODELS = 1 << 2,
    OMITTED_TERRAIN_OBJECTS = 1 << 3,
    OMITTED_ROAD_TEXTURES = 1 << 4,
} terrain_omission;

typedef struct terrain_art {
    const thaw_map *map;
    const map_terrain *terrain;
    terrain_look look;
    model_cache *models; /* its files are NULL without data */
    arena *memory;       /* lasts as long as the view */
    arena *scratch;
    uint32_t omitted; /* terrain_omission */
    thaw_findings *findings;
    thaw_error *error;
} terrain_art;

/* At the first mip level that fits in `side`. False for a NULL path or a missing file, and for a
 * damaged one, which is a finding. */
bool terrain_art_picture(terrain_art *art, const char *path, uint32_t side, arena *memory,
                         image *out);
/* The same for the first diffuse texture of a model, which is how cliffs and roads name theirs. */
bool terrain_art_material(terrain_art *art, const char *model, uint32_t side, arena *memory,
                          image *out);

/* One note that names what the map has and the picture lacks; none if there is nothing. */
void terrain_art_report(const terrain_art *art);

#endif
