#include "m3/records/geometry.h"

#include "m3/records/table.h"

static const field region_fields[] = {
    FIELD(m3_region, id, FIELD_U32),
    FIELD(m3_region, unknown_4, FIELD_U32),
    FIELD(m3_region, first_vertex, FIELD_U32),
    FIELD(m3_region, vertex_count, FIELD_U32),
    FIELD(m3_region, first_index, FIELD_U32),
    FIELD(m3_region, index_count, FIELD_U32),
    FIELD(m3_region, bone_count, FIELD_U16),
    FIELD(m3_region, first_lookup, FIELD_U16),
    FIELD(m3_region, lookup_count, FIELD_U16),
    FIELD(m3_region, unknown_30, FIELD_U16),
    FIELD(m3_region, influences, FIELD_U8),
    FIELD(m3_region, unknown_33, FIELD_U8),
    FIELD(m3_region, root_bone, FIELD_U16),
    FIELD(m3_region, flags, FIELD_U32, .since = 4),
    FIELD(m3_region, uv_scale, FIELD_F32, .since = M3_REGION_SCALES_UVS),
    FIELD(m3_region, uv_offset, FIELD_F32, .since = M3_REGION_SCALES_UVS),
};
CHUNK_TYPE(region, "REGN", 3, 5);

static const field batch_fields[] = {
    FIELD(m3_batch, flags, FIELD_U16),           FIELD(m3_batch, priority, FIELD_U16),
    FIELD(m3_batch, region, FIELD_U16),          FIELD(m3_batch, section, FIELD_U16),
    FIELD(m3_batch, color, FIELD_U16),           FIELD(m3_batch, material, FIELD_U16),
    FIELD(m3_batch, visibility_bone, FIELD_I16),
};
CHUNK_TYPE(batch, "BAT_", 1, 1);

static const field section_fields[] = {
    FIELD(m3_section, bone, FIELD_U32),
    FIELD(m3_section, bounds, ANIMATED(bounds)),
};
CHUNK_TYPE(section, "MSEC", 1, 1);

static const field division_fields[] = {
    FIELD(m3_division, indices, REFERS_TO(u16)),   FIELD(m3_division, regions, REFERS_TO(region)),
    FIELD(m3_division, batches, REFERS_TO(batch)), FIELD(m3_division, sections, REFERS_TO(section)),
    FIELD(m3_division, instances, FIELD_U32),
};
CHUNK_TYPE(division, "DIV_", 2, 2);
