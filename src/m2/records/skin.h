/* A skin: one way to draw the model's vertices. */
#ifndef M2_RECORDS_SKIN_H
#define M2_RECORDS_SKIN_H

#include "m2/records/values.h"

typedef struct m2_skin_bones {
    uint8_t bones[4]; /* into the submesh's part of the bone lookup */
} m2_skin_bones;

typedef struct m2_submesh {
    uint16_t geoset;
    uint16_t index_start_high;
    uint16_t vertex_start;
    uint16_t vertex_count;
    uint16_t index_start;
    uint16_t index_count;
    uint16_t bone_count;
    uint16_t bone_lookup;
    uint16_t influences;
    uint16_t center_bone;
    m2_vec3 center;
    m2_vec3 sort_center;
    float sort_radius;
} m2_submesh;

/* Each `_lookup` is the first of `texture_count` places in the root's list of that name. */
typedef struct m2_batch {
    uint8_t flags;
    int8_t priority;
    uint16_t shader;
    uint16_t submesh;
    uint16_t geoset;
    int16_t color;
    uint16_t material;
    uint16_t layer;
    uint16_t texture_count;
    uint16_t texture_lookup;
    uint16_t uv_lookup;
    uint16_t weight_lookup;
    uint16_t uv_transform_lookup;
} m2_batch;

typedef struct m2_shadow_batch {
    uint8_t flags;
    uint8_t more_flags;
    uint16_t unknown;
    uint16_t submesh;
    uint16_t texture;
    uint16_t color;
    uint16_t weight;
} m2_shadow_batch;

typedef struct m2_skin {
    LIST_OF(uint16_t) vertices; /* into the model's */
    LIST_OF(uint16_t) indices;  /* into `vertices` */
    LIST_OF(m2_skin_bones) bones;
    LIST_OF(m2_submesh) submeshes;
    LIST_OF(m2_batch) batches;
    uint32_t most_bones;
    LIST_OF(m2_shadow_batch) shadow_batches;
} m2_skin;

extern const record_type m2_skin_bones_record, m2_submesh_record, m2_batch_record,
    m2_shadow_batch_record, m2_skin_record;

#endif
