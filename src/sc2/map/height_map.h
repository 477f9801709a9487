/* The t3HeightMap member: the ground as it is drawn, one sample for each cell corner. */
#ifndef SC2_MAP_HEIGHT_MAP_H
#define SC2_MAP_HEIGHT_MAP_H

#include "base/fixed.h"
#include "sc2/map/layer.h"

#define HEIGHT_MAP_MEMBER "t3HeightMap"

typedef struct height_sample {
    uint16_t adjustment, base; /* quantised: the sculpted part and the cliff level's part */
    uint16_t level;            /* the cliff level: 0 is the void, ground is 1 to 3 */
} height_sample;

typedef struct height_map {
    layer_header header;
    height_sample *samples;
} height_map;

/* From t3Terrain.xml. Each part of a sample is its number times `scale`, less `bias`. */
typedef struct height_quantization {
    float scale, bias;
} height_quantization;

static inline float height_of_sample(height_sample sample, height_quantization quantization) {
    return (float)(sample.adjustment + sample.base) * quantization.scale - 2 * quantization.bias;
}

bool height_map_read(const loaded_file *file, arena *memory, height_map *out, thaw_error *error);
void height_map_write(writer *out, const height_map *map);
/* `heights` has the height of each sample. */
json_t *height_map_to_json(const height_map *map, const float *heights);

#endif
