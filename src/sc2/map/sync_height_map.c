#include "sc2/map/sync_height_map.h"

#include "base/limits.h"

static const layer_format format = {
    .member = SYNC_HEIGHT_MAP_MEMBER,
    .magic = "SMAP",
    .version = 102,
    .header_size = 64,
    .size_offset = 8,
    .largest_side = LIMIT_MAP_SIDE + 1,
};

bool sync_height_map_read(const loaded_file *file, arena *memory, sync_height_map *out,
                          thaw_error *error) {
    out->samples = layer_read(file, &format, sizeof *out->samples, memory, &out->header, error);
    return out->samples != NULL;
}

void sync_height_map_write(writer *out, const sync_height_map *map) {
    layer_write_header(out, &format, &map->header);
    write_bytes(out, map->samples, layer_samples(&map->header) * sizeof *map->samples);
}

json_t *sync_height_map_to_json(const sync_height_map *map) {
    int least = INT16_MAX;
    int most = INT16_MIN;
    for (size_t i = 0; i < layer_samples(&map->header); i++) {
        least = MIN_OF(least, map->samples[i].height);
        most = MAX_OF(most, map->samples[i].height);
    }
    json_t *json = layer_to_json(&format, &map->header);
    json_object_set_new(json, "min", json_float((float)least / SYNC_HEIGHT_ONE));
    json_object_set_new(json, "max", json_float((float)most / SYNC_HEIGHT_ONE));
    return json;
}
