/* M3 records: the mesh, cut into regions and drawn in batches. */
#ifndef M3_RECORDS_GEOMETRY_H
#define M3_RECORDS_GEOMETRY_H

#include "m3/records/values.h"

enum {
    M3_REGION_HIDDEN = 1 << 0,
    M3_REGION_DRAPED = 1 << 3 /* hidden only because the game draws a copy that cloth moves */
};

enum {
    M3_REGION_SCALES_UVS = 5, /* the first version that does */
    M3_USUAL_UV_SCALE = 16
};

typedef struct m3_region {
    uint32_t id, unknown_4;
    uint32_t first_vertex, vertex_count;
    uint32_t first_index, index_count; /* its indices count from `first_vertex` */
    uint16_t bone_count;
    uint16_t first_lookup, lookup_count; /* its part of the model's bone lookup */
    uint16_t unknown_30;
    uint8_t influences; /* the most that one of its vertices has */
    uint8_t unknown_33;
    uint16_t root_bone;
    uint32_t flags;
    float uv_scale, uv_offset; /* uv = stored * scale / 32768 + offset */
} m3_region;

typedef struct m3_batch {
    uint16_t flags, priority;
    uint16_t region, section, color;
    uint16_t material;       /* in the model's `materials` */
    int16_t visibility_bone; /* or -1 */
} m3_batch;

typedef struct m3_section {
    uint32_t bone;
    m3_animated_bounds bounds;
} m3_section;

typedef struct m3_division {
    m3_u16_list indices;
    LIST_OF(m3_region) regions;
    LIST_OF(m3_batch) batches;
    LIST_OF(m3_section) sections;
    uint32_t instances;
} m3_division;

extern const m3_type m3_region_type, m3_batch_type, m3_section_type, m3_division_type;

#endif
