/* Vertices, and what colours them. */
#ifndef M2_RECORDS_SURFACE_H
#define M2_RECORDS_SURFACE_H

#include "m2/records/track.h"

typedef struct m2_vertex {
    m2_vec3 position;
    uint8_t weights[4];
    uint8_t bones[4];
    m2_vec3 normal;
    m2_vec2 uv[2];
} m2_vertex;

typedef struct m2_texture {
    uint32_t type; /* 0 for the file at `path`; otherwise the game chooses one */
    uint32_t flags;
    LIST_OF(char) path; /* its count includes a final zero */
} m2_texture;

typedef struct m2_material {
    uint16_t flags;
    uint16_t blend;
} m2_material;

typedef struct m2_color {
    m2_track color;
    m2_track alpha; /* 32767 is 1 */
} m2_color;

typedef struct m2_weight {
    m2_track weight;
} m2_weight;

typedef struct m2_flipbook {
    m2_track frame;
} m2_flipbook;

typedef struct m2_uv_transform {
    m2_track translation;
    m2_track rotation;
    m2_track scale;
} m2_uv_transform;

extern const record_type m2_vertex_record, m2_texture_record, m2_material_record, m2_color_record,
    m2_weight_record, m2_flipbook_record, m2_uv_transform_record;

#endif
