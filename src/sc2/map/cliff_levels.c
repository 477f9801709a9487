#include "sc2/map/cliff_levels.h"

#include "base/limits.h"

static const layer_format format = {
    .member = CLIFF_LEVELS_MEMBER,
    .magic = "CLIF",
    .version = 100,
    .header_size = 32,
    .size_offset = 8,
    .largest_side = LIMIT_MAP_SIDE,
};

bool cliff_levels_read(const loaded_file *file, arena *memory, cliff_levels *out,
                       thaw_error *error) {
    out->cells = layer_read(file, &format, sizeof *out->cells, memory, &out->header, error);
    return out->cells != NULL;
}

void cliff_levels_write(writer *out, const cliff_levels *levels) {
    layer_write_header(out, &format, &levels->header);
    write_bytes(out, levels->cells, layer_samples(&levels->header) * sizeof *levels->cells);
}

json_t *cliff_levels_to_json(const cliff_levels *levels) {
    uint32_t counts[UINT16_MAX / CLIFF_LEVEL_ONE + 1] = {0};
    uint32_t ramp_cells = 0;
    for (size_t i = 0; i < layer_samples(&levels->header); i++) {
        if (cliff_is_ramp(levels->cells[i])) {
            ramp_cells++;
        } else {
            counts[levels->cells[i] / CLIFF_LEVEL_ONE]++;
        }
    }
    json_t *json = layer_to_json(&format, &levels->header);
    json_object_set_new(json, "levels", counts_to_json(counts, COUNT_OF(counts), 4));
    json_object_set_new(json, "rampCells", json_integer(ramp_cells));
    return json;
}
