/* M3 records: every kind of material, and the layers that they are made of. */
#ifndef M3_RECORDS_MATERIAL_H
#define M3_RECORDS_MATERIAL_H

#include "m3/records/values.h"

enum {
    M3_LAYER_WRAP_U = 1 << 2,
    M3_LAYER_WRAP_V = 1 << 3,
    M3_LAYER_INVERT = 1 << 4,
    M3_LAYER_CLAMP = 1 << 5,
    M3_LAYER_ADD = 1 << 6,
    M3_LAYER_MULTIPLY = 1 << 7,
    M3_LAYER_SOLID = 1 << 10 /* shows `color` and no texture */
};

/* Other values project the texture, from a plane or the screen. */
typedef enum m3_uv_source {
    M3_UV_SET_0,
    M3_UV_SET_1,
    M3_UV_REFLECTED_CUBE,
    M3_UV_REFLECTED_SPHERE,
    M3_UV_FLIPBOOK = 6,
    M3_UV_CUBE,
    M3_UV_SPHERE,
    M3_UV_SET_2,
    M3_UV_SET_3,
} m3_uv_source;

typedef enum m3_channels {
    M3_CHANNELS_RGB,
    M3_CHANNELS_RGBA, /* in a diffuse layer, team colour shows where alpha is low */
    M3_CHANNELS_ALPHA,
    M3_CHANNELS_RED,
    M3_CHANNELS_GREEN,
    M3_CHANNELS_BLUE,
} m3_channels;

typedef enum m3_fresnel {
    M3_FRESNEL_OFF,
    M3_FRESNEL_EDGES,
    M3_FRESNEL_MIDDLE,
} m3_fresnel;

typedef struct m3_layer {
    uint32_t id;
    m3_text texture;
    m3_animated_color color;
    uint32_t flags;
    uint32_t uv_source; /* m3_uv_source */
    uint32_t channels;  /* m3_channels */
    m3_animated_float multiply, add;
    uint32_t noise_kind;
    float noise_amplitude, noise_frequency;
    int32_t video_source;
    uint32_t video_rate, video_first_frame;
    int32_t video_last_frame;
    uint32_t video_mode, video_synchronised;
    m3_animated_u32 video_playing, video_restart;
    uint32_t flipbook_rows, flipbook_columns;
    m3_animated_u16 flipbook_frame;
    m3_animated_vec2 uv_offset;
    m3_animated_vec3 uv_angles;
    m3_animated_vec2 uv_scale;
    m3_animated_float w_offset, w_scale;
    m3_animated_float strength; /* multiplies alpha */
    m3_animated_vec3 triplanar_offset, triplanar_scale;
    int32_t uv_shared_with;
    uint32_t fresnel; /* m3_fresnel */
    float fresnel_exponent, fresnel_least, fresnel_range;
    float fresnel_offset[3], fresnel_mask[3];
    float fresnel_yaw, fresnel_pitch;
    float uv_density;
} m3_layer;

/* One layer, or none. */
typedef LIST_OF(m3_layer) m3_layer_list;

typedef enum m3_material_kind {
    M3_MATERIAL_STANDARD = 1,
    M3_MATERIAL_DISPLACEMENT,
    M3_MATERIAL_COMPOSITE,
    M3_MATERIAL_TERRAIN,
    M3_MATERIAL_VOLUME,
    M3_MATERIAL_HAIR,
    M3_MATERIAL_CREEP,
    M3_MATERIAL_VOLUME_NOISE,
    M3_MATERIAL_SPLAT,
    M3_MATERIAL_REFLECTION,
    M3_MATERIAL_LENS_FLARE,
    M3_MATERIAL_BUFFER,
} m3_material_kind;

typedef struct m3_material {
    uint32_t kind;  /* m3_material_kind */
    uint32_t index; /* in the model's list for that kind */
} m3_material;

enum {
    M3_NEEDS_VERTEX_COLOR = 1 << 2,
    M3_NEEDS_VERTEX_ALPHA = 1 << 3
};

enum {
    M3_STANDARD_VERTEX_COLOR = 1 << 0,
    M3_STANDARD_VERTEX_ALPHA = 1 << 1,
    M3_STANDARD_TWO_SIDED = 1 << 3,
    M3_STANDARD_UNSHADED = 1 << 4,
    M3_STANDARD_NO_SHADOW = 1 << 5
};
/* From version 17, clear on geometry that only particles are emitted from. */
#define M3_STANDARD_VISIBLE 0x80000000u

typedef enum m3_blend {
    M3_BLEND_OPAQUE,
    M3_BLEND_ALPHA,
    M3_BLEND_ADD,
    M3_BLEND_ALPHA_ADD,
    M3_BLEND_MULTIPLY,
    M3_BLEND_MULTIPLY_2X,
} m3_blend;

typedef enum m3_combine {
    M3_COMBINE_MULTIPLY,
    M3_COMBINE_MULTIPLY_2X,
    M3_COMBINE_ADD,
    M3_COMBINE_MIX,
    M3_COMBINE_TEAM_EMISSIVE,
    M3_COMBINE_TEAM_DIFFUSE,
    M3_COMBINE_ADD_OPAQUE,
} m3_combine;

typedef struct m3_standard_material {
    m3_text name;
    uint32_t needs; /* M3_NEEDS_... */
    uint32_t flags; /* M3_STANDARD_... */
    uint32_t blend; /* m3_blend */
    int32_t priority;
    uint32_t render_targets;
    float shininess, soft_depth;
    uint32_t alpha_test; /* 0 to 255 */
    float specular_scale, emissive_scale;
    float environment_scale, environment_diffuse, environment_specular;
    m3_layer_list diffuse, decal, specular;
    m3_layer_list gloss;
    m3_layer_list emissive, emissive_2, environment, environment_mask, alpha, alpha_2;
    m3_layer_list normal, height, light_map, occlusion;
    m3_layer_list detail_mask, detail_mask_2, detail_normal, detail_normal_2;
    uint32_t category;
    uint32_t decal_combine, emissive_combine, emissive_2_combine; /* m3_combine */
    uint32_t specular_mode;
    m3_animated_float parallax_height, motion_blur;
    LIST_OF(m3_animated_float) detail_weights;
} m3_standard_material;

typedef struct m3_displacement_material {
    m3_text name;
    uint32_t unknown_12;
    m3_animated_float strength;
    m3_layer_list normal, mask;
    uint32_t flags;
    int32_t priority;
} m3_displacement_material;

typedef struct m3_composite_part {
    uint32_t material;
    m3_animated_float opacity;
} m3_composite_part;

typedef struct m3_composite_material {
    m3_text name;
    int32_t priority;
    LIST_OF(m3_composite_part) parts;
} m3_composite_material;

typedef struct m3_terrain_material {
    m3_text name;
    m3_layer_list terrain;
    uint32_t unknown_24;
} m3_terrain_material;

typedef struct m3_volume_material {
    m3_text name;
    uint32_t unknown_12, unknown_16;
    m3_animated_float density;
    m3_layer_list color, noise, noise_2;
    uint32_t unknown_76, unknown_80;
} m3_volume_material;

typedef struct m3_creep_material {
    m3_text name;
    m3_layer_list creep;
    uint32_t unknown_24;
} m3_creep_material;

typedef struct m3_volume_noise_material {
    m3_text name;
    uint32_t unknown_12, flags;
    m3_animated_float density, near_plane, falloff;
    m3_layer_list color, noise, noise_2;
    m3_animated_vec3 scroll_speed, offset, scale, angles;
    uint32_t alpha_test, unknown_264;
} m3_volume_noise_material;

typedef struct m3_splat_material {
    m3_text name;
    m3_layer_list diffuse, normal, specular;
} m3_splat_material;

typedef struct m3_reflection_material {
    m3_text name;
    uint32_t unknown_12;
    m3_animated_float strength, displacement;
    m3_animated_float offset, blur_angle, blur_distance;
    m3_layer_list normal, mask;
    m3_layer_list blur;
    uint32_t flags;
    uint32_t unknown_156;
} m3_reflection_material;

typedef struct m3_flare {
    uint32_t cell;
    float distance;
    float size[2], size_falloff[2];
    uint32_t unknown_24, unknown_28;
    float fade_start, fade_rate;
    m3_color color;
    uint32_t faces_source;
    float unknown_48[2];
} m3_flare;

typedef struct m3_lens_flare_material {
    m3_text name;
    m3_layer_list color, mask;
    LIST_OF(m3_flare) flares;
    uint32_t columns, rows;
    float distance;
    m3_text unknown_60;
    m3_animated_float intensity;
    m3_animated_color tint;
    m3_animated_float glow, size;
} m3_lens_flare_material;

typedef struct m3_buffer_material {
    m3_text name;
    record_list unknown_12;
    record_list unknown_24;
    record_list unknown_36;
    LIST_OF(m3_path) textures;
    uint32_t unknown_60[23];
    uint32_t unknown_152[2];
} m3_buffer_material;

/* A layer that shows `texture` as it is, wrapped, on the first UV set. */
m3_layer m3_plain_layer(const char *texture);

extern const m3_type m3_layer_type, m3_material_type, m3_standard_material_type,
    m3_displacement_material_type, m3_composite_part_type, m3_composite_material_type,
    m3_terrain_material_type, m3_volume_material_type, m3_creep_material_type,
    m3_volume_noise_material_type, m3_splat_material_type, m3_reflection_material_type,
    m3_flare_type, m3_lens_flare_material_type, m3_buffer_material_type;

#endif
