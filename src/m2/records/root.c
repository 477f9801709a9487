#include "m2/records/root.h"

static bool has_combiners(const void *item) {
    return ((const m2_root *)item)->flags & M2_FLAG_COMBINERS;
}

static const field root_fields[] = {
    FIELD(m2_root, name, FIELD_REFERENCE, .record = &char_record),
    FIELD(m2_root, flags, FIELD_U32),
    FIELD(m2_root, global_loops, FIELD_REFERENCE, .record = &u32_record),
    FIELD(m2_root, sequences, FIELD_REFERENCE, .record = &m2_sequence_record),
    FIELD(m2_root, sequence_lookup, FIELD_REFERENCE, .record = &i16_record),
    FIELD(m2_root, fallbacks, FIELD_REFERENCE, .record = &m2_fallback_record, .before = M2_WRATH),
    FIELD(m2_root, bones, FIELD_REFERENCE, .record = &m2_bone_record),
    FIELD(m2_root, key_bone_lookup, FIELD_REFERENCE, .record = &i16_record),
    FIELD(m2_root, vertices, FIELD_REFERENCE, .record = &m2_vertex_record),
    FIELD(m2_root, skins, FIELD_REFERENCE, .record = &m2_skin_record, .before = M2_WRATH),
    FIELD(m2_root, skin_count, FIELD_U32, .since = M2_WRATH),
    FIELD(m2_root, colors, FIELD_REFERENCE, .record = &m2_color_record),
    FIELD(m2_root, textures, FIELD_REFERENCE, .record = &m2_texture_record),
    FIELD(m2_root, weights, FIELD_REFERENCE, .record = &m2_weight_record),
    FIELD(m2_root, flipbooks, FIELD_REFERENCE, .record = &m2_flipbook_record, .before = M2_WRATH),
    FIELD(m2_root, uv_transforms, FIELD_REFERENCE, .record = &m2_uv_transform_record),
    FIELD(m2_root, replaceable_lookup, FIELD_REFERENCE, .record = &i16_record),
    FIELD(m2_root, materials, FIELD_REFERENCE, .record = &m2_material_record),
    FIELD(m2_root, bone_lookup, FIELD_REFERENCE, .record = &u16_record),
    FIELD(m2_root, texture_lookup, FIELD_REFERENCE, .record = &u16_record),
    FIELD(m2_root, uv_lookup, FIELD_REFERENCE, .record = &i16_record),
    FIELD(m2_root, weight_lookup, FIELD_REFERENCE, .record = &u16_record),
    FIELD(m2_root, uv_transform_lookup, FIELD_REFERENCE, .record = &i16_record),
    FIELD(m2_root, bounds, FIELD_RECORD, .record = &m2_bounds_record),
    FIELD(m2_root, collision_bounds, FIELD_RECORD, .record = &m2_bounds_record),
    FIELD(m2_root, collision_indices, FIELD_REFERENCE, .record = &u16_record),
    FIELD(m2_root, collision_vertices, FIELD_REFERENCE, .record = &m2_vec3_record),
    FIELD(m2_root, collision_normals, FIELD_REFERENCE, .record = &m2_vec3_record),
    FIELD(m2_root, attachments, FIELD_REFERENCE, .record = &m2_attachment_record),
    FIELD(m2_root, attachment_lookup, FIELD_REFERENCE, .record = &i16_record),
    FIELD(m2_root, events, FIELD_REFERENCE, .record = &m2_event_record),
    FIELD(m2_root, lights, FIELD_REFERENCE, .record = &m2_light_record),
    FIELD(m2_root, cameras, FIELD_REFERENCE, .record = &m2_camera_record),
    FIELD(m2_root, camera_lookup, FIELD_REFERENCE, .record = &i16_record),
    FIELD(m2_root, ribbons, FIELD_REFERENCE, .record = &m2_ribbon_record),
    FIELD(m2_root, particles, FIELD_REFERENCE, .record = &m2_particle_record),
    FIELD(m2_root, combiners, FIELD_REFERENCE, .record = &u16_record, .since = M2_TBC,
          .present = has_combiners),
};
const record_type m2_root_record = {RECORD(m2_root, root_fields)};
