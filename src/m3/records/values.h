/* What M3 records are built from: chunk types, plain values and animated ones.
 *
 * Members are in file order. One named unknown_N lies at byte N and is written back as read. */
#ifndef M3_RECORDS_VALUES_H
#define M3_RECORDS_VALUES_H

#include "base/record.h"

/* A record, and the chunks that hold lists of it. Every `.record` in an M3 table is one of these.
 */
typedef struct m3_type {
    record_type record;
    char tag[5];             /* in reading order; empty for what is never a chunk of its own */
    uint32_t oldest, newest; /* the versions that the table describes */
} m3_type;

/* The count takes in a final zero. */
typedef LIST_OF(const char) m3_text;

static inline m3_text m3_text_of(const char *text) {
    return (m3_text){.items = text, .count = (uint32_t)strlen(text) + 1};
}

static inline const char *m3_string(m3_text text) {
    return text.count ? text.items : "";
}

typedef struct m3_path {
    m3_text path;
} m3_path;

typedef struct m3_vec2 {
    float x, y;
} m3_vec2;

typedef struct m3_vec3 {
    float x, y, z;
} m3_vec3;

typedef struct m3_quat {
    float x, y, z, w;
} m3_quat;

typedef struct m3_color {
    uint8_t b, g, r, a;
} m3_color;

typedef struct m3_matrix {
    float columns[4][4];
} m3_matrix;

typedef struct m3_bounds {
    m3_vec3 min, max;
    float radius;
} m3_bounds;

typedef LIST_OF(uint8_t) m3_u8_list;
typedef LIST_OF(uint16_t) m3_u16_list;
typedef LIST_OF(uint32_t) m3_u32_list;
typedef LIST_OF(int32_t) m3_i32_list;
typedef LIST_OF(m3_vec3) m3_vec3_list;

enum {
    M3_STEP,
    M3_LINEAR
};

enum {
    M3_HAS_TRACKS = 6 /* the flags of a link that some clip drives */
};

/* Joins an animated value to the tracks that carry its id. */
typedef struct m3_link {
    uint16_t interpolation, flags;
    uint32_t id;
} m3_link;

/* `value` holds where no track drives it. `neutral` is the value that would change nothing. */
#define M3_ANIMATED(type)                                                                          \
    struct {                                                                                       \
        m3_link link;                                                                              \
        type value, neutral;                                                                       \
        int32_t spare;                                                                             \
    }
typedef M3_ANIMATED(uint16_t) m3_animated_u16;
typedef M3_ANIMATED(uint32_t) m3_animated_u32;
typedef M3_ANIMATED(float) m3_animated_float;
typedef M3_ANIMATED(m3_vec2) m3_animated_vec2;
typedef M3_ANIMATED(m3_vec3) m3_animated_vec3;
typedef M3_ANIMATED(m3_quat) m3_animated_quat;
typedef M3_ANIMATED(m3_color) m3_animated_color;
typedef M3_ANIMATED(m3_bounds) m3_animated_bounds;

/* Matches no chunk, so whatever a reference of this type leads to is kept as bytes. */
extern const m3_type m3_opaque_type;

extern const m3_type m3_text_type, m3_path_type, m3_u8_type, m3_i16_type, m3_u16_type, m3_i32_type,
    m3_u32_type, m3_flag_type, m3_float_type, m3_vec2_type, m3_vec3_type, m3_quat_type,
    m3_color_type, m3_matrix_type, m3_bounds_type, m3_link_type;
extern const m3_type m3_animated_u16_type, m3_animated_u32_type, m3_animated_float_type,
    m3_animated_vec2_type, m3_animated_vec3_type, m3_animated_quat_type, m3_animated_color_type,
    m3_animated_bounds_type;

#endif
