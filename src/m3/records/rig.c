#include "m3/records/rig.h"

#include "m3/records/table.h"

static const field attachment_fields[] = {
    FIELD(m3_attachment, id, FIELD_I32),
    FIELD(m3_attachment, name, REFERS_TO(text)),
    FIELD(m3_attachment, bone, FIELD_U32),
};
CHUNK_TYPE(attachment, "ATT_", 1, 1);

static const field hit_shape_fields[] = {
    FIELD(m3_hit_shape, kind, FIELD_U32),           FIELD(m3_hit_shape, bone, FIELD_I16),
    FIELD(m3_hit_shape, spare, FIELD_U16),          FIELD(m3_hit_shape, matrix, FIELD_F32),
    FIELD(m3_hit_shape, vertices, REFERS_TO(vec3)), FIELD(m3_hit_shape, indices, REFERS_TO(u16)),
    FIELD(m3_hit_shape, size, FIELD_F32),
};
CHUNK_TYPE(hit_shape, "SSGS", 1, 1);

static const field attachment_volume_fields[] = {
    FIELD(m3_attachment_volume, bone, FIELD_U32),
    FIELD(m3_attachment_volume, bone_copy, FIELD_U32),
    FIELD(m3_attachment_volume, shape, INLINE(hit_shape)),
};
CHUNK_TYPE(attachment_volume, "ATVL", 0, 0);

static const field billboard_fields[] = {
    FIELD(m3_billboard, dependants, REFERS_TO(opaque)),
    FIELD(m3_billboard, bone, FIELD_U16),
    FIELD(m3_billboard, kind, FIELD_U8),
    FIELD(m3_billboard, faces_camera, FIELD_U8),
    FIELD(m3_billboard, up, FIELD_F32),
    FIELD(m3_billboard, forward, FIELD_F32),
};
CHUNK_TYPE(billboard, "BBSC", 0, 0);

static const field light_fields[] = {
    FIELD(m3_light, kind, FIELD_U16),
    FIELD(m3_light, bone, FIELD_U16),
    FIELD(m3_light, flags, FIELD_U32),
    FIELD(m3_light, detail_cut, FIELD_U32),
    FIELD(m3_light, shadow_detail_cut, FIELD_I32),
    FIELD(m3_light, color, ANIMATED(vec3)),
    FIELD(m3_light, intensity, ANIMATED(float)),
    FIELD(m3_light, specular_color, ANIMATED(vec3)),
    FIELD(m3_light, specular_intensity, ANIMATED(float)),
    FIELD(m3_light, fade_end, ANIMATED(float)),
    FIELD(m3_light, unknown_148, FIELD_F32),
    FIELD(m3_light, fade_start, ANIMATED(float)),
    FIELD(m3_light, inner_angle, ANIMATED(float)),
    FIELD(m3_light, outer_angle, ANIMATED(float)),
};
CHUNK_TYPE(light, "LITE", 7, 7);

static const field shadow_box_fields[] = {
    FIELD(m3_shadow_box, bone, FIELD_U16),         FIELD(m3_shadow_box, spare, FIELD_U16),
    FIELD(m3_shadow_box, length, ANIMATED(float)), FIELD(m3_shadow_box, width, ANIMATED(float)),
    FIELD(m3_shadow_box, height, ANIMATED(float)),
};
CHUNK_TYPE(shadow_box, "SHBX", 0, 0);

static const field camera_fields[] = {
    FIELD(m3_camera, bone, FIELD_U32),
    FIELD(m3_camera, name, REFERS_TO(text)),
    FIELD(m3_camera, unknown_16, FIELD_U32, .before = 3),
    FIELD(m3_camera, field_of_view, ANIMATED(float), .since = 3),
    FIELD(m3_camera, is_vertical, FIELD_U32, .since = 3),
    FIELD(m3_camera, focus_kind, FIELD_U32, .since = 5),
    FIELD(m3_camera, far_clip, ANIMATED(float), .since = 3),
    FIELD(m3_camera, near_clip, ANIMATED(float), .since = 3),
    FIELD(m3_camera, shadow_clip, ANIMATED(float), .since = 3),
    FIELD(m3_camera, focus_distance, ANIMATED(float), .since = 3),
    FIELD(m3_camera, blur_start, ANIMATED(float), .since = 3),
    FIELD(m3_camera, blur_end, ANIMATED(float), .since = 3),
    FIELD(m3_camera, unknown_164, ANIMATED(float), .since = 5),
    FIELD(m3_camera, blur, ANIMATED(float), .since = 3),
    FIELD(m3_camera, unknown_224, ANIMATED(float), .since = 5),
};
CHUNK_TYPE(camera, "CAM_", 2, 5);

static const field view_volume_fields[] = {
    FIELD(m3_view_volume, bone, FIELD_U32),
    FIELD(m3_view_volume, size, ANIMATED(vec3)),
};
CHUNK_TYPE(view_volume, "VVOL", 0, 0);

static const field turret_part_fields[] = {
    FIELD(m3_turret_part, forward, FIELD_F32),
    FIELD(m3_turret_part, up, FIELD_F32, .since = 4),
    FIELD(m3_turret_part, second_up, FIELD_F32, .since = 4),
    FIELD(m3_turret_part, bone, FIELD_U16),
    FIELD(m3_turret_part, flags, FIELD_U8),
    FIELD(m3_turret_part, group, FIELD_U8),
    FIELD(m3_turret_part, yaw_limited, FIELD_U32),
    FIELD(m3_turret_part, least_yaw, FIELD_F32),
    FIELD(m3_turret_part, most_yaw, FIELD_F32),
    FIELD(m3_turret_part, yaw_weight, FIELD_F32, .since = 4),
    FIELD(m3_turret_part, pitch_limited, FIELD_U32),
    FIELD(m3_turret_part, least_pitch, FIELD_F32),
    FIELD(m3_turret_part, most_pitch, FIELD_F32),
    FIELD(m3_turret_part, pitch_weight, FIELD_F32, .since = 4),
    FIELD(m3_turret_part, unknown_132, FIELD_F32),
    FIELD(m3_turret_part, offset, FIELD_F32, .since = 4),
};
CHUNK_TYPE(turret_part, "PATU", 1, 4);

static const field turret_fields[] = {
    FIELD(m3_turret, parts, REFERS_TO(u32)),
    FIELD(m3_turret, name, REFERS_TO(text)),
};
CHUNK_TYPE(turret, "TRGD", 0, 0);
