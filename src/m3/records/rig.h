/* M3 records for what hangs on bones: attachments, shapes, lights, cameras and turrets. */
#ifndef M3_RECORDS_RIG_H
#define M3_RECORDS_RIG_H

#include "m3/records/values.h"

typedef struct m3_attachment {
    int32_t id;   /* -1 */
    m3_text name; /* such as "Ref_Origin" */
    uint32_t bone;
} m3_attachment;

typedef enum m3_shape_kind {
    M3_SHAPE_BOX,
    M3_SHAPE_SPHERE,
    M3_SHAPE_CAPSULE,
} m3_shape_kind;

typedef struct m3_hit_shape {
    uint32_t kind; /* m3_shape_kind */
    int16_t bone;
    uint16_t spare;
    float matrix[16];
    m3_vec3_list vertices;
    m3_u16_list indices;
    float size[3];
} m3_hit_shape;

typedef struct m3_attachment_volume {
    uint32_t bone, bone_copy;
    m3_hit_shape shape;
} m3_attachment_volume;

typedef struct m3_billboard {
    record_list dependants;
    uint16_t bone;
    uint8_t kind, faces_camera;
    float up[4], forward[4];
} m3_billboard;

typedef struct m3_light {
    uint16_t kind, bone;
    uint32_t flags, detail_cut;
    int32_t shadow_detail_cut;
    m3_animated_vec3 color;
    m3_animated_float intensity;
    m3_animated_vec3 specular_color;
    m3_animated_float specular_intensity, fade_end;
    float unknown_148;
    m3_animated_float fade_start, inner_angle, outer_angle;
} m3_light;

typedef struct m3_shadow_box {
    uint16_t bone, spare;
    m3_animated_float length, width, height;
} m3_shadow_box;

typedef struct m3_camera {
    uint32_t bone;
    m3_text name;
    uint32_t unknown_16[33];
    m3_animated_float field_of_view;
    uint32_t is_vertical;
    uint32_t focus_kind;
    m3_animated_float far_clip, near_clip, shadow_clip, focus_distance, blur_start, blur_end;
    m3_animated_float unknown_164[2];
    m3_animated_float blur;
    m3_animated_float unknown_224[2];
} m3_camera;

typedef struct m3_view_volume {
    uint32_t bone;
    m3_animated_vec3 size;
} m3_view_volume;

typedef struct m3_turret_part {
    float forward[16];
    float up[4], second_up[4];
    uint16_t bone;
    uint8_t flags, group;
    uint32_t yaw_limited;
    float least_yaw, most_yaw;
    float yaw_weight;
    uint32_t pitch_limited;
    float least_pitch, most_pitch;
    float pitch_weight;
    float unknown_132[2];
    float offset[3];
} m3_turret_part;

typedef struct m3_turret {
    m3_u32_list parts;
    m3_text name;
} m3_turret;

extern const m3_type m3_attachment_type, m3_hit_shape_type, m3_attachment_volume_type,
    m3_billboard_type, m3_light_type, m3_shadow_box_type, m3_camera_type, m3_view_volume_type,
    m3_turret_part_type, m3_turret_type;

#endif
