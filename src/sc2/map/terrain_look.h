/* What a map's ground, cliffs and water look like: by the catalogs where they say, and otherwise by
 * the words in each id, so that a map reads well with none of the game's art. */
#ifndef SC2_MAP_TERRAIN_LOOK_H
#define SC2_MAP_TERRAIN_LOOK_H

#include "image/image.h"
#include "sc2/map/terrain.h"

struct thaw_data;

typedef enum ground_pattern {
    PATTERN_SOIL,
    PATTERN_GRASS,
    PATTERN_DUNES,
    PATTERN_ROCK,
    PATTERN_CRACKS,
    PATTERN_TILES,
    PATTERN_BRICKS,
    PATTERN_PANELS,
    PATTERN_GRATING,
} ground_pattern;

typedef struct texture_look {
    const char *file; /* in the data's assets; NULL when they do not have it */
    rgba color;       /* these two stand in for the file */
    ground_pattern pattern;
} texture_look;

typedef struct cliff_look {
    rgba color;
    bool built; /* masonry or metal, and not rock */
    /* What the paths of its pieces start with, and the model with their material; or NULL. */
    const char *piece_prefix, *material;
} cliff_look;

typedef struct water_look {
    rgba color; /* alpha is its opacity where it is deep */
    float height;
    bool lava;
} water_look;

/* A CLight's first time of day. What it does not say is zero. */
typedef struct light_look {
    float direction[3];       /* in which the key light shines */
    float key[3], ambient[3]; /* red, green and blue, before the exposure */
    float exposure;
} light_look;

/* Numbered as in the terrain's description and its list of water. */
typedef struct terrain_look {
    texture_look textures[TERRAIN_TEXTURES];
    cliff_look cliffs[TERRAIN_CLIFF_SETS];
    const water_look *waters;
    rgba haze; /* of the depths, and beyond the map */
    light_look light;
    bool fog, normal_maps, waves; /* whether the data has these for the map */
} terrain_look;

/* `data` may be NULL. The same ids always give the same look. */
bool terrain_look_choose(const map_terrain *terrain, const struct thaw_data *data, arena *memory,
                         terrain_look *out, thaw_error *error);

typedef struct road_look {
    const char *material; /* the model whose texture it wears, or NULL */
    float repeat_length;  /* in cells */
    bool rails;
} road_look;

/* For a CTile id. */
bool road_look_choose(const char *id, const struct thaw_data *data, arena *memory, road_look *out,
                      thaw_error *error);

#endif
