#include "m3/records/values.h"

#include "m3/records/table.h"

const m3_type m3_opaque_type = {{.name = "opaque"}};

/* A chunk of numbers that have no names of their own. */
#define NUMBER_TYPE(name_, type_, number, tag, ...)                                                \
    static const field name_##_fields[] = {{"", 0, sizeof(type_), number}};                        \
    const m3_type m3_##name_##_type = {{RECORD(type_, name_##_fields), __VA_ARGS__}, tag}

NUMBER_TYPE(text, char, FIELD_U8, "CHAR", .is_text = true);
NUMBER_TYPE(u8, uint8_t, FIELD_U8, "U8__", );
NUMBER_TYPE(i16, int16_t, FIELD_I16, "I16_", );
NUMBER_TYPE(u16, uint16_t, FIELD_U16, "U16_", );
NUMBER_TYPE(i32, int32_t, FIELD_I32, "I32_", );
NUMBER_TYPE(u32, uint32_t, FIELD_U32, "U32_", );
NUMBER_TYPE(flag, uint32_t, FIELD_U32, "FLAG", );
NUMBER_TYPE(float, float, FIELD_F32, "REAL", );
NUMBER_TYPE(vec2, m3_vec2, FIELD_F32, "VEC2", );
NUMBER_TYPE(vec3, m3_vec3, FIELD_F32, "VEC3", );
NUMBER_TYPE(quat, m3_quat, FIELD_F32, "QUAT", );
NUMBER_TYPE(color, m3_color, FIELD_U8, "COL", );
NUMBER_TYPE(matrix, m3_matrix, FIELD_F32, "IREF", );

static const field path_fields[] = {
    FIELD(m3_path, path, REFERS_TO(text)),
};
CHUNK_TYPE(path, "SCHR", 0, 0);

static const field bounds_fields[] = {
    FIELD(m3_bounds, min, FIELD_F32),
    FIELD(m3_bounds, max, FIELD_F32),
    FIELD(m3_bounds, radius, FIELD_F32),
};
CHUNK_TYPE(bounds, "BNDS", 0, 0);

static const field link_fields[] = {
    FIELD(m3_link, interpolation, FIELD_U16),
    FIELD(m3_link, flags, FIELD_U16),
    FIELD(m3_link, id, FIELD_U32),
};
PART_TYPE(link);

#define ANIMATED_TYPE(name, tag, ...)                                                              \
    static const field animated_##name##_fields[] = {                                              \
        FIELD(m3_animated_##name, link, INLINE(link)),                                             \
        FIELD(m3_animated_##name, value, __VA_ARGS__),                                             \
        FIELD(m3_animated_##name, neutral, __VA_ARGS__),                                           \
        FIELD(m3_animated_##name, spare, FIELD_I32),                                               \
    };                                                                                             \
    CHUNK_TYPE(animated_##name, tag, 0, 0)

ANIMATED_TYPE(u16, "", FIELD_U16);
ANIMATED_TYPE(u32, "", FIELD_U32);
ANIMATED_TYPE(float, "SR32", FIELD_F32);
ANIMATED_TYPE(vec2, "", FIELD_F32);
ANIMATED_TYPE(vec3, "SVC3", FIELD_F32);
ANIMATED_TYPE(quat, "", FIELD_F32);
ANIMATED_TYPE(color, "", FIELD_U8);
ANIMATED_TYPE(bounds, "", INLINE(bounds));
