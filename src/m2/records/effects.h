/* Lights, cameras, ribbons and particles. A member that an era lacks is zero there. */
#ifndef M2_RECORDS_EFFECTS_H
#define M2_RECORDS_EFFECTS_H

#include <math.h>

#include "m2/records/track.h"

enum {
    M2_PACKED_BLEND = 262 /* from this version a particle's blend and shape are bytes */
};

typedef struct m2_light {
    uint16_t type;
    int16_t bone;
    m2_vec3 position;
    m2_track ambient_color;
    m2_track ambient_intensity;
    m2_track diffuse_color;
    m2_track diffuse_intensity;
    m2_track attenuation_start;
    m2_track attenuation_end;
    m2_track visible;
} m2_light;

typedef struct m2_camera {
    int32_t type;
    float field_of_view;
    float far;
    float near;
    m2_track position;
    m2_vec3 position_base;
    m2_track target;
    m2_vec3 target_base;
    m2_track roll;
    m2_track animated_field_of_view;
} m2_camera;

typedef struct m2_ribbon {
    int32_t id;
    uint32_t bone;
    m2_vec3 position;
    LIST_OF(uint16_t) textures;
    LIST_OF(uint16_t) materials;
    m2_track color;
    m2_track alpha;
    m2_track height_above;
    m2_track height_below;
    float edges_per_second;
    float edge_lifetime;
    float gravity;
    uint16_t rows;
    uint16_t columns;
    m2_track cell;
    m2_track visible;
    int16_t priority;
    int8_t color_index;
    int8_t uv_transform_lookup;
} m2_ribbon;

typedef struct m2_particle {
    int32_t id;
    uint32_t flags;
    m2_vec3 position;
    uint16_t bone;
    uint16_t texture; /* three of five bits each in a multi-texture particle */
    LIST_OF(char) model_path;
    LIST_OF(char) child_emitter_path;
    uint16_t wide_blend;
    uint16_t wide_shape;
    uint8_t blend;
    uint8_t shape;
    uint16_t color_index;
    uint8_t kind;
    uint8_t head_or_tail;
    int8_t extra_texture_scales[2];
    int16_t priority;
    uint16_t rows;
    uint16_t columns;
    m2_track speed;
    m2_track speed_variation;
    m2_track vertical_range;
    m2_track horizontal_range;
    m2_track gravity;
    m2_track lifespan;
    float lifespan_variation;
    m2_track rate;
    float rate_variation;
    m2_track area_length;
    m2_track area_width;
    m2_track z_source;
    float middle; /* before Wrath a life has three stages: birth, this share of it, and death */
    uint8_t stage_colors[12]; /* BGRA */
    float stage_sizes[3];
    uint16_t stage_cells[10];
    m2_curve colors; /* to 255 */
    m2_curve alphas;
    m2_curve sizes;
    m2_vec2 size_variation;
    m2_curve head_cells;
    m2_curve tail_cells;
    float tail_length;
    float twinkle_speed;
    float twinkle_share;
    m2_vec2 twinkle_scale;
    float inherited_speed;
    float drag;
    float base_spin;
    float base_spin_variation;
    float spin;
    float spin_variation;
    m2_vec3 tumble[2];
    m2_vec3 wind;
    float wind_time;
    float follow[4]; /* two pairs of a speed and a scale */
    LIST_OF(m2_vec3) spline;
    m2_track enabled;
    uint16_t extra_texture_scrolls[8];
} m2_particle;

/* Head, tail or both, in a version that does not say so with flags. */
static inline unsigned m2_particle_style(const m2_particle *particle) {
    return particle->kind ? particle->kind : particle->head_or_tail;
}

enum m2_particle_flag {
    M2_PARTICLE_ALONG_MOTION = 0x4,
    M2_PARTICLE_FOLLOWS_BONE = 0x10,
    M2_PARTICLE_SPHERE_AIMS_UP = 0x100,
    M2_PARTICLE_LIES_FLAT = 0x1000,
    M2_PARTICLE_RANDOM_CELL = 0x10000,
    M2_PARTICLE_HAS_HEAD = 0x20000, /* these two from Wrath */
    M2_PARTICLE_HAS_TAIL = 0x40000,
    M2_PARTICLE_PACKED_GRAVITY = 0x800000, /* these two from Cataclysm */
    M2_PARTICLE_MULTI_TEXTURE = 0x10000000,
};

/* A direction's x and y in 128ths, and a strength that has the sign of its z. */
typedef struct m2_packed_gravity {
    int8_t x, y;
    int16_t strength;
} m2_packed_gravity;

/* Its part along +Z. */
static inline float m2_gravity_upward(m2_packed_gravity packed) {
    const float sideways = (float)(packed.x * packed.x + packed.y * packed.y) / (128 * 128);
    return sqrtf(fmaxf(1 - sideways, 0)) * (float)packed.strength * 0.04238648F;
}

/* Some tools leave the later layout's two bytes, the blend and then the shape, in an old file. */
static inline uint8_t m2_wide_shape(const m2_particle *particle) {
    return (uint8_t)(particle->wide_shape ? particle->wide_shape : particle->wide_blend >> 8);
}

extern const record_type m2_light_record, m2_camera_record, m2_ribbon_record, m2_particle_record;

#endif
