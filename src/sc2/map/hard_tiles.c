#include "sc2/map/hard_tiles.h"

#include <math.h>

static const layer_format format = {HARD_TILES_MEMBER, "HRDT", .version = 102, .header_size = 24};

static const field point_fields[] = {
    FIELD(road_point, position, FIELD_F32),      FIELD(road_point, normal, FIELD_F32),
    FIELD(road_point, handle_before, FIELD_F32), FIELD(road_point, handle_after, FIELD_F32),
    FIELD(road_point, width, FIELD_F32),         FIELD(road_point, wing_width, FIELD_F32),
    FIELD(road_point, is_first, FIELD_U8),       FIELD(road_point, is_last, FIELD_U8),
};
static const record_type point_record = {RECORD(road_point, point_fields)};

static const field road_fields[] = {
    FIELD(road, points, FIELD_LIST, .record = &point_record),
    FIELD(road, unknown_before_tile, FIELD_U8),
    FIELD(road, tile, FIELD_TEXT_Z),
    FIELD(road, unknown_after_tile, FIELD_U32),
};
static const record_type road_record = {RECORD(road, road_fields)};

static const field body_fields[] = {FIELD(hard_tiles, roads, FIELD_LIST, .record = &road_record)};
static const record_type body_record = {RECORD(hard_tiles, body_fields)};

static bool is_finite(const road_point *point) {
    float sum = point->width + point->wing_width;
    for (size_t i = 0; i < 3; i++) {
        sum += point->position[i] + point->normal[i] + point->handle_before[i] +
               point->handle_after[i];
    }
    return isfinite(sum);
}

bool hard_tiles_read(const loaded_file *file, arena *memory, hard_tiles *out, thaw_error *error) {
    reader in = reader_open(file->name, file->contents, error);
    if (!layer_read_header(&in, &format, &out->header) ||
        !record_read(&in, memory, NULL, &body_record, out->header.version, out)) {
        return false;
    }
    for (uint32_t i = 0; i < out->roads.count; i++) {
        const road *next = &out->roads.items[i];
        for (uint32_t point = 0; point < next->points.count; point++) {
            if (!is_finite(&next->points.items[point])) {
                return FAIL(error, THAW_ERROR_FORMAT, IN_FILE(file->name),
                            "point %u of road %u has a value that is not a number", point, i);
            }
        }
    }
    return true;
}

void hard_tiles_write(writer *out, const hard_tiles *tiles) {
    layer_write_header(out, &format, &tiles->header);
    record_write(out, NULL, &body_record, tiles->header.version, tiles);
}

json_t *hard_tiles_to_json(const hard_tiles *tiles) {
    json_t *roads = json_array();
    size_t offset = format.header_size + sizeof(uint32_t);
    for (uint32_t i = 0; i < tiles->roads.count; i++) {
        roads = json_add(roads, member_record_to_json(&road_record, tiles->header.version,
                                                      &tiles->roads.items[i], &offset));
    }
    return json_put(layer_to_json(&format, &tiles->header), "roads", roads);
}
