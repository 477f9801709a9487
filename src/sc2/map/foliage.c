#include "sc2/map/foliage.h"

#include <math.h>

static const layer_format format = {FOLIAGE_MEMBER, "DLFT", .version = 103, .header_size = 24};

static const field spot_fields[] = {
    FIELD(foliage_spot, x, FIELD_F32),
    FIELD(foliage_spot, y, FIELD_F32),
    FIELD(foliage_spot, kind, FIELD_U8),
};
static const record_type spot_record = {RECORD(foliage_spot, spot_fields)};

static const field body_fields[] = {FIELD(map_foliage, spots, FIELD_LIST, .record = &spot_record)};
static const record_type body_record = {RECORD(map_foliage, body_fields)};

bool foliage_read(const loaded_file *file, arena *memory, map_foliage *out, thaw_error *error) {
    reader in = reader_open(file->name, file->contents, error);
    if (!layer_read_header(&in, &format, &out->header) ||
        !record_read(&in, memory, NULL, &body_record, out->header.version, out)) {
        return false;
    }
    const size_t spot_size = record_file_size(NULL, &spot_record, out->header.version);
    for (uint32_t i = 0; i < out->spots.count; i++) {
        if (!isfinite(out->spots.items[i].x + out->spots.items[i].y)) {
            return READER_FAIL(&in, reader_tell(&in) - (out->spots.count - i) * spot_size,
                               THAW_ERROR_FORMAT, "the position of spot %u is not a number", i);
        }
    }
    return true;
}

void foliage_write(writer *out, const map_foliage *foliage) {
    layer_write_header(out, &format, &foliage->header);
    record_write(out, NULL, &body_record, foliage->header.version, foliage);
}

json_t *foliage_to_json(const map_foliage *foliage) {
    uint32_t kinds[UINT8_MAX + 1] = {0};
    for (uint32_t i = 0; i < foliage->spots.count; i++) {
        kinds[foliage->spots.items[i].kind]++;
    }
    json_t *json = layer_to_json(&format, &foliage->header);
    json = json_put(json, "count", json_integer(foliage->spots.count));
    return json_put(json, "kinds", counts_to_json(kinds, COUNT_OF(kinds), 1));
}
