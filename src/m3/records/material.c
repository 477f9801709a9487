#include "m3/records/material.h"

#include "m3/records/table.h"

static const field layer_fields[] = {
    FIELD(m3_layer, id, FIELD_U32),
    FIELD(m3_layer, texture, REFERS_TO(text)),
    FIELD(m3_layer, color, ANIMATED(color)),
    FIELD(m3_layer, flags, FIELD_U32),
    FIELD(m3_layer, uv_source, FIELD_U32),
    FIELD(m3_layer, channels, FIELD_U32),
    FIELD(m3_layer, multiply, ANIMATED(float)),
    FIELD(m3_layer, add, ANIMATED(float)),
    FIELD(m3_layer, noise_kind, FIELD_U32),
    FIELD(m3_layer, noise_amplitude, FIELD_F32, .since = 24),
    FIELD(m3_layer, noise_frequency, FIELD_F32, .since = 24),
    FIELD(m3_layer, video_source, FIELD_I32),
    FIELD(m3_layer, video_rate, FIELD_U32),
    FIELD(m3_layer, video_first_frame, FIELD_U32),
    FIELD(m3_layer, video_last_frame, FIELD_I32),
    FIELD(m3_layer, video_mode, FIELD_U32),
    FIELD(m3_layer, video_synchronised, FIELD_U32),
    FIELD(m3_layer, video_playing, ANIMATED(u32)),
    FIELD(m3_layer, video_restart, ANIMATED(u32)),
    FIELD(m3_layer, flipbook_rows, FIELD_U32),
    FIELD(m3_layer, flipbook_columns, FIELD_U32),
    FIELD(m3_layer, flipbook_frame, ANIMATED(u16)),
    FIELD(m3_layer, uv_offset, ANIMATED(vec2)),
    FIELD(m3_layer, uv_angles, ANIMATED(vec3)),
    FIELD(m3_layer, uv_scale, ANIMATED(vec2)),
    FIELD(m3_layer, w_offset, ANIMATED(float)),
    FIELD(m3_layer, w_scale, ANIMATED(float)),
    FIELD(m3_layer, strength, ANIMATED(float)),
    FIELD(m3_layer, triplanar_offset, ANIMATED(vec3), .since = 23),
    FIELD(m3_layer, triplanar_scale, ANIMATED(vec3), .since = 23),
    FIELD(m3_layer, uv_shared_with, FIELD_I32),
    FIELD(m3_layer, fresnel, FIELD_U32),
    FIELD(m3_layer, fresnel_exponent, FIELD_F32),
    FIELD(m3_layer, fresnel_least, FIELD_F32),
    FIELD(m3_layer, fresnel_range, FIELD_F32),
    FIELD(m3_layer, fresnel_offset, FIELD_F32, .since = 25),
    FIELD(m3_layer, fresnel_mask, FIELD_F32, .since = 25),
    FIELD(m3_layer, fresnel_yaw, FIELD_F32, .since = 25),
    FIELD(m3_layer, fresnel_pitch, FIELD_F32, .since = 25),
    FIELD(m3_layer, uv_density, FIELD_F32, .before = 26),
};
CHUNK_TYPE(layer, "LAYR", 20, 26);

static const field material_fields[] = {
    FIELD(m3_material, kind, FIELD_U32),
    FIELD(m3_material, index, FIELD_U32),
};
CHUNK_TYPE(material, "MATM", 0, 0);

static const field standard_material_fields[] = {
    FIELD(m3_standard_material, name, REFERS_TO(text)),
    FIELD(m3_standard_material, needs, FIELD_U32),
    FIELD(m3_standard_material, flags, FIELD_U32),
    FIELD(m3_standard_material, blend, FIELD_U32),
    FIELD(m3_standard_material, priority, FIELD_I32),
    FIELD(m3_standard_material, render_targets, FIELD_U32),
    FIELD(m3_standard_material, shininess, FIELD_F32),
    FIELD(m3_standard_material, soft_depth, FIELD_F32),
    FIELD(m3_standard_material, alpha_test, FIELD_U32),
    FIELD(m3_standard_material, specular_scale, FIELD_F32),
    FIELD(m3_standard_material, emissive_scale, FIELD_F32),
    FIELD(m3_standard_material, environment_scale, FIELD_F32, .since = 20),
    FIELD(m3_standard_material, environment_diffuse, FIELD_F32, .since = 20),
    FIELD(m3_standard_material, environment_specular, FIELD_F32, .since = 20),
    FIELD(m3_standard_material, diffuse, REFERS_TO(layer)),
    FIELD(m3_standard_material, decal, REFERS_TO(layer)),
    FIELD(m3_standard_material, specular, REFERS_TO(layer)),
    FIELD(m3_standard_material, gloss, REFERS_TO(layer), .since = 16),
    FIELD(m3_standard_material, emissive, REFERS_TO(layer)),
    FIELD(m3_standard_material, emissive_2, REFERS_TO(layer)),
    FIELD(m3_standard_material, environment, REFERS_TO(layer)),
    FIELD(m3_standard_material, environment_mask, REFERS_TO(layer)),
    FIELD(m3_standard_material, alpha, REFERS_TO(layer)),
    FIELD(m3_standard_material, alpha_2, REFERS_TO(layer)),
    FIELD(m3_standard_material, normal, REFERS_TO(layer)),
    FIELD(m3_standard_material, height, REFERS_TO(layer)),
    FIELD(m3_standard_material, light_map, REFERS_TO(layer)),
    FIELD(m3_standard_material, occlusion, REFERS_TO(layer)),
    FIELD(m3_standard_material, detail_mask, REFERS_TO(layer), .since = 19),
    FIELD(m3_standard_material, detail_mask_2, REFERS_TO(layer), .since = 19),
    FIELD(m3_standard_material, detail_normal, REFERS_TO(layer), .since = 19),
    FIELD(m3_standard_material, detail_normal_2, REFERS_TO(layer), .since = 19),
    FIELD(m3_standard_material, category, FIELD_U32),
    FIELD(m3_standard_material, decal_combine, FIELD_U32),
    FIELD(m3_standard_material, emissive_combine, FIELD_U32),
    FIELD(m3_standard_material, emissive_2_combine, FIELD_U32),
    FIELD(m3_standard_material, specular_mode, FIELD_U32),
    FIELD(m3_standard_material, parallax_height, ANIMATED(float)),
    FIELD(m3_standard_material, motion_blur, ANIMATED(float)),
    FIELD(m3_standard_material, detail_weights, REFERS_TO(animated_float), .since = 19),
};
CHUNK_TYPE(standard_material, "MAT_", 15, 20);

static const field displacement_material_fields[] = {
    FIELD(m3_displacement_material, name, REFERS_TO(text)),
    FIELD(m3_displacement_material, unknown_12, FIELD_U32),
    FIELD(m3_displacement_material, strength, ANIMATED(float)),
    FIELD(m3_displacement_material, normal, REFERS_TO(layer)),
    FIELD(m3_displacement_material, mask, REFERS_TO(layer)),
    FIELD(m3_displacement_material, flags, FIELD_U32),
    FIELD(m3_displacement_material, priority, FIELD_I32),
};
CHUNK_TYPE(displacement_material, "DIS_", 4, 4);

static const field composite_part_fields[] = {
    FIELD(m3_composite_part, material, FIELD_U32),
    FIELD(m3_composite_part, opacity, ANIMATED(float)),
};
CHUNK_TYPE(composite_part, "CMS_", 0, 0);

static const field composite_material_fields[] = {
    FIELD(m3_composite_material, name, REFERS_TO(text)),
    FIELD(m3_composite_material, priority, FIELD_I32),
    FIELD(m3_composite_material, parts, REFERS_TO(composite_part)),
};
CHUNK_TYPE(composite_material, "CMP_", 2, 2);

static const field terrain_material_fields[] = {
    FIELD(m3_terrain_material, name, REFERS_TO(text)),
    FIELD(m3_terrain_material, terrain, REFERS_TO(layer)),
    FIELD(m3_terrain_material, unknown_24, FIELD_U32, .since = 1),
};
CHUNK_TYPE(terrain_material, "TER_", 0, 1);

static const field volume_material_fields[] = {
    FIELD(m3_volume_material, name, REFERS_TO(text)),
    FIELD(m3_volume_material, unknown_12, FIELD_U32),
    FIELD(m3_volume_material, unknown_16, FIELD_U32),
    FIELD(m3_volume_material, density, ANIMATED(float)),
    FIELD(m3_volume_material, color, REFERS_TO(layer)),
    FIELD(m3_volume_material, noise, REFERS_TO(layer)),
    FIELD(m3_volume_material, noise_2, REFERS_TO(layer)),
    FIELD(m3_volume_material, unknown_76, FIELD_U32),
    FIELD(m3_volume_material, unknown_80, FIELD_U32),
};
CHUNK_TYPE(volume_material, "VOL_", 0, 0);

static const field creep_material_fields[] = {
    FIELD(m3_creep_material, name, REFERS_TO(text)),
    FIELD(m3_creep_material, creep, REFERS_TO(layer)),
    FIELD(m3_creep_material, unknown_24, FIELD_U32, .since = 1),
};
CHUNK_TYPE(creep_material, "CREP", 0, 1);

static const field volume_noise_material_fields[] = {
    FIELD(m3_volume_noise_material, name, REFERS_TO(text)),
    FIELD(m3_volume_noise_material, unknown_12, FIELD_U32),
    FIELD(m3_volume_noise_material, flags, FIELD_U32),
    FIELD(m3_volume_noise_material, density, ANIMATED(float)),
    FIELD(m3_volume_noise_material, near_plane, ANIMATED(float)),
    FIELD(m3_volume_noise_material, falloff, ANIMATED(float)),
    FIELD(m3_volume_noise_material, color, REFERS_TO(layer)),
    FIELD(m3_volume_noise_material, noise, REFERS_TO(layer)),
    FIELD(m3_volume_noise_material, noise_2, REFERS_TO(layer)),
    FIELD(m3_volume_noise_material, scroll_speed, ANIMATED(vec3)),
    FIELD(m3_volume_noise_material, offset, ANIMATED(vec3)),
    FIELD(m3_volume_noise_material, scale, ANIMATED(vec3)),
    FIELD(m3_volume_noise_material, angles, ANIMATED(vec3)),
    FIELD(m3_volume_noise_material, alpha_test, FIELD_U32),
    FIELD(m3_volume_noise_material, unknown_264, FIELD_U32),
};
CHUNK_TYPE(volume_noise_material, "VON_", 0, 0);

static const field splat_material_fields[] = {
    FIELD(m3_splat_material, name, REFERS_TO(text)),
    FIELD(m3_splat_material, diffuse, REFERS_TO(layer)),
    FIELD(m3_splat_material, normal, REFERS_TO(layer)),
    FIELD(m3_splat_material, specular, REFERS_TO(layer)),
};
CHUNK_TYPE(splat_material, "STBM", 0, 0);

static const field reflection_material_fields[] = {
    FIELD(m3_reflection_material, name, REFERS_TO(text)),
    FIELD(m3_reflection_material, unknown_12, FIELD_U32),
    FIELD(m3_reflection_material, strength, ANIMATED(float)),
    FIELD(m3_reflection_material, displacement, ANIMATED(float)),
    FIELD(m3_reflection_material, offset, ANIMATED(float), .since = 2),
    FIELD(m3_reflection_material, blur_angle, ANIMATED(float), .since = 2),
    FIELD(m3_reflection_material, blur_distance, ANIMATED(float), .since = 2),
    FIELD(m3_reflection_material, normal, REFERS_TO(layer)),
    FIELD(m3_reflection_material, mask, REFERS_TO(layer)),
    FIELD(m3_reflection_material, blur, REFERS_TO(layer), .since = 2),
    FIELD(m3_reflection_material, flags, FIELD_U32),
    FIELD(m3_reflection_material, unknown_156, FIELD_U32, .since = 3),
};
CHUNK_TYPE(reflection_material, "REF_", 1, 3);

static const field flare_fields[] = {
    FIELD(m3_flare, cell, FIELD_U32),       FIELD(m3_flare, distance, FIELD_F32),
    FIELD(m3_flare, size, FIELD_F32),       FIELD(m3_flare, size_falloff, FIELD_F32),
    FIELD(m3_flare, unknown_24, FIELD_U32), FIELD(m3_flare, unknown_28, FIELD_U32),
    FIELD(m3_flare, fade_start, FIELD_F32), FIELD(m3_flare, fade_rate, FIELD_F32),
    FIELD(m3_flare, color, INLINE(color)),  FIELD(m3_flare, faces_source, FIELD_U32),
    FIELD(m3_flare, unknown_48, FIELD_F32),
};
CHUNK_TYPE(flare, "LFSB", 2, 2);

static const field lens_flare_material_fields[] = {
    FIELD(m3_lens_flare_material, name, REFERS_TO(text)),
    FIELD(m3_lens_flare_material, color, REFERS_TO(layer)),
    FIELD(m3_lens_flare_material, mask, REFERS_TO(layer)),
    FIELD(m3_lens_flare_material, flares, REFERS_TO(flare)),
    FIELD(m3_lens_flare_material, columns, FIELD_U32),
    FIELD(m3_lens_flare_material, rows, FIELD_U32),
    FIELD(m3_lens_flare_material, distance, FIELD_F32),
    FIELD(m3_lens_flare_material, unknown_60, REFERS_TO(text), .since = 3),
    FIELD(m3_lens_flare_material, intensity, ANIMATED(float)),
    FIELD(m3_lens_flare_material, tint, ANIMATED(color), .since = 3),
    FIELD(m3_lens_flare_material, glow, ANIMATED(float), .since = 3),
    FIELD(m3_lens_flare_material, size, ANIMATED(float), .since = 3),
};
CHUNK_TYPE(lens_flare_material, "LFLR", 2, 3);

static const field buffer_material_fields[] = {
    FIELD(m3_buffer_material, name, REFERS_TO(text)),
    FIELD(m3_buffer_material, unknown_12, REFERS_TO(opaque)),
    FIELD(m3_buffer_material, unknown_24, REFERS_TO(opaque), .since = 2),
    FIELD(m3_buffer_material, unknown_36, REFERS_TO(opaque)),
    FIELD(m3_buffer_material, textures, REFERS_TO(path)),
    FIELD(m3_buffer_material, unknown_60, FIELD_U32),
    FIELD(m3_buffer_material, unknown_152, FIELD_U32, .since = 3),
};
CHUNK_TYPE(buffer_material, "MADD", 1, 3);

m3_layer m3_plain_layer(const char *texture) {
    const m3_animated_float one = {.value = 1, .neutral = 1};
    return (m3_layer){
        .texture = m3_text_of(texture),
        .flags =
            M3_LAYER_WRAP_U | M3_LAYER_WRAP_V | M3_LAYER_CLAMP | M3_LAYER_ADD | M3_LAYER_MULTIPLY,
        .multiply = one,
        .video_source = -1,
        .uv_scale = {.value = {1, 1}, .neutral = {1, 1}},
        .w_scale = one,
        .strength = one,
        .triplanar_scale = {.value = {1, 1, 1}, .neutral = {1, 1, 1}},
        .uv_shared_with = -1,
    };
}
