/* M3 records: particles, ribbons, projected decals, and the forces that act on them. */
#ifndef M3_RECORDS_EFFECTS_H
#define M3_RECORDS_EFFECTS_H

#include "m3/records/values.h"

/* A periodic change to one of an emitter's settings. */
typedef struct m3_wave {
    uint32_t shape;
    m3_animated_float amplitude, frequency;
} m3_wave;

/* A number for each of the four things that change over a particle's life. */
typedef struct m3_life_curves {
    float size, color, alpha, spin;
} m3_life_curves;

typedef struct m3_particles {
    uint32_t bone, material;
    uint32_t switches; /* older versions have a field for each */
    m3_animated_float speed, speed_2;
    uint32_t random_speed;
    m3_animated_float yaw, pitch, spread_x, spread_y, life, life_2;
    uint32_t random_life;
    float kill_radius;
    float gravity[3];
    m3_life_curves middle; /* when in its life each reaches its middle value */
    m3_life_curves hold;
    m3_animated_vec3 size; /* at birth, the middle and death */
    m3_animated_vec3 spin;
    m3_animated_color colors[3];
    float drag;
    uint32_t random_mass;
    float mass, mass_2;
    float mass_by_size;
    uint32_t in_world;
    uint16_t force_channels[4];
    float world_force_scale;
    float noise_amplitude, noise_frequency, noise_cohesion, noise_edge;
    uint32_t index_range;
    uint32_t most_particles;
    m3_animated_float rate;
    uint32_t shape;
    m3_animated_vec3 shape_size, hollow_size;
    m3_animated_float shape_radius, hollow_radius;
    m3_u32_list shape_regions;
    uint32_t direction_kind, random_size;
    m3_animated_vec3 size_2;
    uint32_t random_spin;
    m3_animated_vec3 spin_2;
    uint32_t random_color;
    m3_animated_color colors_2[3];
    uint32_t random_alpha;
    m3_animated_u16 burst;
    uint8_t flipbook_cells[4]; /* first and last of the early phase, then of the late */
    float flipbook_middle;
    uint16_t flipbook_columns, flipbook_rows;
    float flipbook_cell_size[2];
    float bounce, friction;
    int32_t impact_particles;
    uint32_t impact_least, impact_most;
    float impact_chance, impact_energy;
    uint32_t most_bounces, kind;
    float tail_length;
    float direction[3];
    float spacing;
    m3_wave pitch_wave, yaw_wave, speed_wave, size_wave, alpha_wave, color_wave, spin_wave;
    m3_wave spread_x_wave, spread_y_wave;
    m3_animated_float inherited_speed;
    m3_animated_float wave_phase;
    uint32_t flags;
    uint32_t spin_flags;
    uint32_t color_easing, size_easing, spin_easing;
    m3_animated_float screen_threshold;
    m3_animated_vec2 screen_uv_offset;
    m3_animated_vec3 screen_uv_angles;
    m3_animated_vec2 screen_uv_scale;
    LIST_OF(m3_animated_vec3) spline;
    float wind_scale;
    uint32_t detail_reduce, detail_cut;
    m3_animated_float spline_start, spline_end;
    int32_t trail_particles;
    float trail_chance;
    m3_animated_float trail_rate;
    int32_t impact_projection;
    float impact_projection_chance;
    LIST_OF(m3_path) models;
    m3_u32_list copies;
    uint32_t unknown_tail[2];
} m3_particles;

/* Another place from which a particle system emits. */
typedef struct m3_particle_copy {
    m3_animated_float rate;
    m3_animated_u16 burst;
    uint32_t bone;
} m3_particle_copy;

typedef struct m3_ribbon_point {
    float offset[3], direction[3];
    m3_animated_float speed;
    uint32_t unknown_44, bone;
    m3_animated_float start_speed_scale, end_speed_scale;
    m3_wave yaw_wave, pitch_wave, speed_wave;
    m3_animated_float yaw, pitch;
    float unknown_264[2];
} m3_ribbon_point;

typedef struct m3_ribbon {
    uint16_t bone, spare;
    uint32_t material;
    uint32_t switches; /* older versions have a field for each */
    m3_animated_float speed, speed_2;
    uint32_t random_speed;
    m3_animated_float pitch;
    m3_animated_float yaw;
    m3_animated_float spread_x, spread_y, life, life_2;
    uint32_t random_life;
    uint32_t kill_radius;
    float gravity[3];
    m3_life_curves middle;
    m3_life_curves hold;
    m3_animated_vec3 size;
    m3_animated_vec3 twist;
    m3_animated_color colors[3];
    float drag;
    uint32_t random_mass;
    float mass, mass_2, mass_by_size;
    uint32_t in_world;
    uint16_t force_channels[4];
    float world_force_scale;
    float noise_amplitude, noise_frequency, noise_cohesion, noise_edge;
    uint32_t index_range;
    uint32_t kind, ends_by;
    float segments;
    uint32_t sides;
    float star_ratio;
    m3_animated_float length;
    int32_t unknown_after_length;
    LIST_OF(m3_ribbon_point) spline;
    m3_animated_u32 active;
    uint32_t flags;
    uint32_t size_easing, color_easing;
    float friction, bounce;
    uint32_t detail_reduce, detail_cut;
    m3_wave pitch_wave;
    m3_wave yaw_wave;
    m3_wave length_wave, size_wave, alpha_wave;
    m3_animated_float inherited_speed, wave_phase;
} m3_ribbon;

typedef struct m3_projection {
    uint32_t kind, bone, material;
    m3_animated_vec3 offset;
    m3_animated_float pitch, yaw, roll, field_of_view, aspect, near_clip, far_clip;
    m3_animated_float bottom, top, left, right, front, back;
    float falloff;
    float alpha[3];                                    /* at birth, the middle and death */
    float attack_time[2], hold_time[2], decay_time[2]; /* least and most */
    float fade_distance;
    m3_animated_u32 active;
    uint32_t order, detail_reduce, detail_cut, flags;
} m3_projection;

typedef struct m3_force {
    uint32_t kind, shape, unknown_8, bone, flags, channels;
    m3_animated_float strength, width, height, length;
} m3_force;

typedef struct m3_warp {
    uint32_t unknown_0, bone, unknown_8;
    m3_animated_float radius, unknown_32, strength, unknown_72[3];
} m3_warp;

extern const m3_type m3_wave_type, m3_life_curves_type, m3_particles_type, m3_particle_copy_type,
    m3_ribbon_point_type, m3_ribbon_type, m3_projection_type, m3_force_type, m3_warp_type;

#endif
