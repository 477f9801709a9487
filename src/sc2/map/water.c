#include "sc2/map/water.h"

#include <math.h>

enum {
    WATER_VERSION = 110,
    HEADER_SIZE = 32,
    HEADER_PADDING = 20,
};

static const field area_fields[] = {
    FIELD(water_area, name, FIELD_U8),    FIELD(water_area, left, FIELD_F32),
    FIELD(water_area, bottom, FIELD_F32), FIELD(water_area, right, FIELD_F32),
    FIELD(water_area, top, FIELD_F32),
};
static const record_type area_record = {RECORD(water_area, area_fields)};

bool water_read(const loaded_file *file, arena *memory, map_water *out, thaw_error *error) {
    reader in = reader_open(file->name, file->contents, error);
    reader_expect(&in, "WATR", WATER_MEMBER);
    out->version = read_u32(&in);
    const uint32_t count = read_u32(&in);
    read_view(&in, HEADER_PADDING);
    record_list areas = {0};
    if (!reader_ok(&in) ||
        !record_read_list(&in, memory, NULL, &area_record, out->version, count, &areas)) {
        return false;
    }
    out->areas.items = areas.items;
    out->areas.count = areas.count;
    for (uint32_t i = 0; i < count; i++) {
        const water_area *area = &out->areas.items[i];
        if (!memchr(area->name, 0, sizeof area->name) ||
            !isfinite(area->left + area->bottom + area->right + area->top)) {
            return READER_FAIL(&in, HEADER_SIZE + i * sizeof *area, THAW_ERROR_FORMAT,
                               "water area %u has no proper name and rectangle", i);
        }
    }
    return true;
}

void water_write(writer *out, const map_water *water) {
    write_text(out, "WATR");
    write_u32(out, water->version ? water->version : WATER_VERSION);
    write_u32(out, water->areas.count);
    write_fill(out, 0, HEADER_PADDING);
    for (uint32_t i = 0; i < water->areas.count; i++) {
        record_write(out, NULL, &area_record, water->version, &water->areas.items[i]);
    }
}

json_t *water_to_json(const map_water *water) {
    json_t *areas = json_array();
    for (uint32_t i = 0; i < water->areas.count; i++) {
        const water_area *area = &water->areas.items[i];
        const float bounds[] = {area->left, area->bottom, area->right, area->top};
        json_array_append_new(areas, json_pack("{so so}", "name", json_text(area->name), "bounds",
                                               json_floats(bounds, COUNT_OF(bounds))));
    }
    return json_pack("{sI so}", "version", (json_int_t)water->version, "areas", areas);
}
