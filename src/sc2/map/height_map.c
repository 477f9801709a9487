#include "sc2/map/height_map.h"

#include <math.h>

#include "base/limits.h"

static const layer_format format = {
    .member = HEIGHT_MAP_MEMBER,
    .magic = "HMAP",
    .version = 101,
    .header_size = 32,
    .size_offset = 8,
    .largest_side = LIMIT_MAP_SIDE + 1,
};

bool height_map_read(const loaded_file *file, arena *memory, height_map *out, thaw_error *error) {
    out->samples = layer_read(file, &format, sizeof *out->samples, memory, &out->header, error);
    return out->samples != NULL;
}

void height_map_write(writer *out, const height_map *map) {
    layer_write_header(out, &format, &map->header);
    write_bytes(out, map->samples, layer_samples(&map->header) * sizeof *map->samples);
}

json_t *height_map_to_json(const height_map *map, const float *heights) {
    uint32_t levels[16] = {0};
    float least = INFINITY;
    float most = -INFINITY;
    for (size_t i = 0; i < layer_samples(&map->header); i++) {

        least = MIN_OF(least, heights[i]);
        most = MAX_OF(most, heights[i]);
        levels[MIN_OF(map->samples[i].level, COUNT_OF(levels) - 1)]++;
    }
    json_t *json = layer_to_json(&format, &map->header);
    json_object_set_new(json, "min", json_float(least));
    json_object_set_new(json, "max", json_float(most));
    json_object_set_new(json, "masks", counts_to_json(levels, COUNT_OF(levels), 4));
    return json;
}
