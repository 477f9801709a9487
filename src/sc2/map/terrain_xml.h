/* The t3Terrain.xml member: height quantisation, textures, cliff sets, cliff tiles and ramps. */
#ifndef SC2_MAP_TERRAIN_XML_H
#define SC2_MAP_TERRAIN_XML_H

#include "base/array.h"
#include "sc2/map/height_map.h"

#define TERRAIN_XML_MEMBER "t3Terrain.xml"

enum {
    TERRAIN_TEXTURE_SETS = 8,
    TERRAIN_TEXTURES = 64, /* mask layer n of set s is texture 8 * s + n */
    TERRAIN_CLIFF_SETS = 16,
    TERRAIN_BLOCK_SIDE = 8, /* cells that share a texture set */
    CLIFF_TILE_SIDE = 2,    /* cells */
};

typedef struct cliff_tile {
    uint32_t index; /* row by row, in tiles */
    uint32_t flags;
    uint32_t cliff_set; /* below TERRAIN_CLIFF_SETS */
    uint32_t variation;
} cliff_tile;

/* A rectangle that reaches `width` each way along `right`, and `height` each way along `up`. */
typedef struct ramp_box {
    fixed up[2], right[2], center[2];
    fixed width, height;
} ramp_box;

typedef struct terrain_ramp {
    uint32_t direction;             /* 0 to 3 are straight, 4 to 7 diagonal */
    uint32_t low_level, high_level; /* cliff levels */
    uint32_t cliff_set;
    ramp_box middle;                                     /* the slope; its `up` points uphill */
    ramp_box base;                                       /* the line along its top */
    ramp_box left_low, left_high, right_low, right_high; /* the cliff pieces at its sides */
} terrain_ramp;

/* Names are catalog ids, and empty where there is none. */
typedef struct terrain_xml {
    uint32_t version; /* 0 when the map lacks the member */
    const char *tile_set;
    height_quantization quantization;
    const char *texture_sets[TERRAIN_TEXTURE_SETS];
    const char *textures[TERRAIN_TEXTURES];
    const char *cliff_sets[TERRAIN_CLIFF_SETS];
    ARRAY(uint8_t) block_texture_sets; /* row by row; blocks past the end use set 0 */
    ARRAY(cliff_tile) cliff_tiles;     /* only those that the file lists */
    ARRAY(terrain_ramp) ramps;
} terrain_xml;

/* What a map without the member has. */
void terrain_xml_init(terrain_xml *out);
bool terrain_xml_read(const loaded_file *file, arena *memory, terrain_xml *out, thaw_error *error);
json_t *terrain_xml_to_json(const terrain_xml *terrain);

#endif
