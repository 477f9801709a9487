#include "m2/records/values.h"

static const field vec2_fields[] = {
    FIELD(m2_vec2, x, FIELD_F32),
    FIELD(m2_vec2, y, FIELD_F32),
};
const record_type m2_vec2_record = {RECORD(m2_vec2, vec2_fields)};

static const field vec3_fields[] = {
    FIELD(m2_vec3, x, FIELD_F32),
    FIELD(m2_vec3, y, FIELD_F32),
    FIELD(m2_vec3, z, FIELD_F32),
};
const record_type m2_vec3_record = {RECORD(m2_vec3, vec3_fields)};

static const field quat_fields[] = {
    FIELD(m2_quat, x, FIELD_F32),
    FIELD(m2_quat, y, FIELD_F32),
    FIELD(m2_quat, z, FIELD_F32),
    FIELD(m2_quat, w, FIELD_F32),
};
const record_type m2_quat_record = {RECORD(m2_quat, quat_fields)};

static const field packed_quat_fields[] = {
    FIELD(m2_packed_quat, x, FIELD_I16),
    FIELD(m2_packed_quat, y, FIELD_I16),
    FIELD(m2_packed_quat, z, FIELD_I16),
    FIELD(m2_packed_quat, w, FIELD_I16),
};
const record_type m2_packed_quat_record = {RECORD(m2_packed_quat, packed_quat_fields)};

static const field float_spline_fields[] = {
    FIELD(m2_float_spline, value, FIELD_F32),
    FIELD(m2_float_spline, in_tangent, FIELD_F32),
    FIELD(m2_float_spline, out_tangent, FIELD_F32),
};
const record_type m2_float_spline_record = {RECORD(m2_float_spline, float_spline_fields)};

static const field vec3_spline_fields[] = {
    FIELD(m2_vec3_spline, value, FIELD_RECORD, .record = &m2_vec3_record),
    FIELD(m2_vec3_spline, in_tangent, FIELD_RECORD, .record = &m2_vec3_record),
    FIELD(m2_vec3_spline, out_tangent, FIELD_RECORD, .record = &m2_vec3_record),
};
const record_type m2_vec3_spline_record = {RECORD(m2_vec3_spline, vec3_spline_fields)};

static const field range_fields[] = {
    FIELD(m2_range, first, FIELD_U32),
    FIELD(m2_range, last, FIELD_U32),
};
const record_type m2_range_record = {RECORD(m2_range, range_fields)};

static const field bounds_fields[] = {
    FIELD(m2_bounds, min, FIELD_RECORD, .record = &m2_vec3_record),
    FIELD(m2_bounds, max, FIELD_RECORD, .record = &m2_vec3_record),
    FIELD(m2_bounds, radius, FIELD_F32),
};
const record_type m2_bounds_record = {RECORD(m2_bounds, bounds_fields)};
