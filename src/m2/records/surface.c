#include "m2/records/surface.h"

static const field vertex_fields[] = {
    FIELD(m2_vertex, position, FIELD_RECORD, .record = &m2_vec3_record),
    FIELD(m2_vertex, weights, FIELD_U8),
    FIELD(m2_vertex, bones, FIELD_U8),
    FIELD(m2_vertex, normal, FIELD_RECORD, .record = &m2_vec3_record),
    FIELD(m2_vertex, uv, FIELD_RECORD, .record = &m2_vec2_record),
};
const record_type m2_vertex_record = {RECORD(m2_vertex, vertex_fields)};

static const field texture_fields[] = {
    FIELD(m2_texture, type, FIELD_U32),
    FIELD(m2_texture, flags, FIELD_U32),
    FIELD(m2_texture, path, FIELD_REFERENCE, .record = &char_record),
};
const record_type m2_texture_record = {RECORD(m2_texture, texture_fields)};

static const field material_fields[] = {
    FIELD(m2_material, flags, FIELD_U16),
    FIELD(m2_material, blend, FIELD_U16),
};
const record_type m2_material_record = {RECORD(m2_material, material_fields)};

static const field color_fields[] = {
    FIELD(m2_color, color, FIELD_RECORD, .record = &m2_vec3_track),
    FIELD(m2_color, alpha, FIELD_RECORD, .record = &m2_i16_track),
};
const record_type m2_color_record = {RECORD(m2_color, color_fields)};

static const field weight_fields[] = {
    FIELD(m2_weight, weight, FIELD_RECORD, .record = &m2_i16_track),
};
const record_type m2_weight_record = {RECORD(m2_weight, weight_fields)};

static const field flipbook_fields[] = {
    FIELD(m2_flipbook, frame, FIELD_RECORD, .record = &m2_u16_track),
};
const record_type m2_flipbook_record = {RECORD(m2_flipbook, flipbook_fields)};

static const field uv_transform_fields[] = {
    FIELD(m2_uv_transform, translation, FIELD_RECORD, .record = &m2_vec3_track),
    FIELD(m2_uv_transform, rotation, FIELD_RECORD, .record = &m2_quat_track),
    FIELD(m2_uv_transform, scale, FIELD_RECORD, .record = &m2_vec3_track),
};
const record_type m2_uv_transform_record = {RECORD(m2_uv_transform, uv_transform_fields)};
