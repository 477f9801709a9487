#include "sc2/map/cell_flags.h"

#include "base/limits.h"

static const layer_format format = {
    .member = CELL_FLAGS_MEMBER,
    .magic = "LFCT",
    .version = 102,
    .header_size = 32,
    .size_offset = 24,
    .largest_side = LIMIT_MAP_SIDE,
};

bool cell_flags_read(const loaded_file *file, arena *memory, cell_flags *out, thaw_error *error) {
    out->cells = layer_read(file, &format, sizeof *out->cells, memory, &out->header, error);
    return out->cells != NULL;
}

void cell_flags_write(writer *out, const cell_flags *flags) {
    layer_write_header(out, &format, &flags->header);
    write_bytes(out, flags->cells, layer_samples(&flags->header));
}

json_t *cell_flags_to_json(const cell_flags *flags) {
    uint32_t counts[UINT8_MAX + 1] = {0};
    for (size_t i = 0; i < layer_samples(&flags->header); i++) {
        counts[flags->cells[i]]++;
    }
    json_t *json = layer_to_json(&format, &flags->header);
    json_object_set_new(json, "counts", counts_to_json(counts, COUNT_OF(counts), 4));
    return json;
}
