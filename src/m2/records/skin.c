#include "m2/records/skin.h"

static const field skin_bones_fields[] = {
    FIELD(m2_skin_bones, bones, FIELD_U8),
};
const record_type m2_skin_bones_record = {RECORD(m2_skin_bones, skin_bones_fields)};

static const field submesh_fields[] = {
    FIELD(m2_submesh, geoset, FIELD_U16),
    FIELD(m2_submesh, index_start_high, FIELD_U16),
    FIELD(m2_submesh, vertex_start, FIELD_U16),
    FIELD(m2_submesh, vertex_count, FIELD_U16),
    FIELD(m2_submesh, index_start, FIELD_U16),
    FIELD(m2_submesh, index_count, FIELD_U16),
    FIELD(m2_submesh, bone_count, FIELD_U16),
    FIELD(m2_submesh, bone_lookup, FIELD_U16),
    FIELD(m2_submesh, influences, FIELD_U16),
    FIELD(m2_submesh, center_bone, FIELD_U16),
    FIELD(m2_submesh, center, FIELD_RECORD, .record = &m2_vec3_record),
    FIELD(m2_submesh, sort_center, FIELD_RECORD, .record = &m2_vec3_record, .since = M2_TBC),
    FIELD(m2_submesh, sort_radius, FIELD_F32, .since = M2_TBC),
};
const record_type m2_submesh_record = {RECORD(m2_submesh, submesh_fields)};

static const field batch_fields[] = {
    FIELD(m2_batch, flags, FIELD_U8),
    FIELD(m2_batch, priority, FIELD_I8),
    FIELD(m2_batch, shader, FIELD_U16),
    FIELD(m2_batch, submesh, FIELD_U16),
    FIELD(m2_batch, geoset, FIELD_U16),
    FIELD(m2_batch, color, FIELD_I16),
    FIELD(m2_batch, material, FIELD_U16),
    FIELD(m2_batch, layer, FIELD_U16),
    FIELD(m2_batch, texture_count, FIELD_U16),
    FIELD(m2_batch, texture_lookup, FIELD_U16),
    FIELD(m2_batch, uv_lookup, FIELD_U16),
    FIELD(m2_batch, weight_lookup, FIELD_U16),
    FIELD(m2_batch, uv_transform_lookup, FIELD_U16),
};
const record_type m2_batch_record = {RECORD(m2_batch, batch_fields)};

static const field shadow_batch_fields[] = {
    FIELD(m2_shadow_batch, flags, FIELD_U8),    FIELD(m2_shadow_batch, more_flags, FIELD_U8),
    FIELD(m2_shadow_batch, unknown, FIELD_U16), FIELD(m2_shadow_batch, submesh, FIELD_U16),
    FIELD(m2_shadow_batch, texture, FIELD_U16), FIELD(m2_shadow_batch, color, FIELD_U16),
    FIELD(m2_shadow_batch, weight, FIELD_U16),
};
const record_type m2_shadow_batch_record = {RECORD(m2_shadow_batch, shadow_batch_fields)};

static const field skin_fields[] = {
    FIELD(m2_skin, vertices, FIELD_REFERENCE, .record = &u16_record),
    FIELD(m2_skin, indices, FIELD_REFERENCE, .record = &u16_record),
    FIELD(m2_skin, bones, FIELD_REFERENCE, .record = &m2_skin_bones_record),
    FIELD(m2_skin, submeshes, FIELD_REFERENCE, .record = &m2_submesh_record),
    FIELD(m2_skin, batches, FIELD_REFERENCE, .record = &m2_batch_record),
    FIELD(m2_skin, most_bones, FIELD_U32),
    FIELD(m2_skin, shadow_batches, FIELD_REFERENCE, .record = &m2_shadow_batch_record,
          .since = M2_CATA),
};
const record_type m2_skin_record = {RECORD(m2_skin, skin_fields)};
