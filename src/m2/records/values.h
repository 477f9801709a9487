/* The small values that M2 records and keys are made of. */
#ifndef M2_RECORDS_VALUES_H
#define M2_RECORDS_VALUES_H

#include "base/record.h"
#include "m2/era.h"

typedef struct m2_vec2 {
    float x;
    float y;
} m2_vec2;

typedef struct m2_vec3 {
    float x;
    float y;
    float z;
} m2_vec3;

typedef struct m2_quat {
    float x;
    float y;
    float z;
    float w;
} m2_quat;

/* A negative part stands for (part + 32768) / 32767, and any other for (part - 32767) / 32767. */
typedef struct m2_packed_quat {
    int16_t x;
    int16_t y;
    int16_t z;
    int16_t w;
} m2_packed_quat;

typedef struct m2_float_spline {
    float value;
    float in_tangent;
    float out_tangent;
} m2_float_spline;

typedef struct m2_vec3_spline {
    m2_vec3 value;
    m2_vec3 in_tangent;
    m2_vec3 out_tangent;
} m2_vec3_spline;

typedef struct m2_range {
    uint32_t first;
    uint32_t last;
} m2_range;

typedef struct m2_bounds {
    m2_vec3 min;
    m2_vec3 max;
    float radius;
} m2_bounds;

extern const record_type m2_vec2_record, m2_vec3_record, m2_quat_record, m2_packed_quat_record,
    m2_float_spline_record, m2_vec3_spline_record, m2_range_record, m2_bounds_record;

#endif
