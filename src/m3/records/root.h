/* The M3 record that all others hang from. */
#ifndef M3_RECORDS_ROOT_H
#define M3_RECORDS_ROOT_H

#include "m3/records/animation.h"
#include "m3/records/effects.h"
#include "m3/records/geometry.h"
#include "m3/records/material.h"
#include "m3/records/rig.h"

/* A bare record_list is a part that thaw keeps but does not interpret. */
typedef struct m3_root {
    m3_text name;
    uint32_t flags;
    LIST_OF(m3_sequence) sequences;
    LIST_OF(m3_clip) clips;
    LIST_OF(m3_clip_group) clip_groups;
    record_list bone_sets;
    uint32_t split_count;
    LIST_OF(m3_id_set) id_sets;
    LIST_OF(m3_bone) bones;
    uint32_t skin_bone_count;
    uint32_t vertex_flags; /* see m3/vertex.h */
    m3_u8_list vertices;
    LIST_OF(m3_division) divisions; /* only the first is drawn */
    m3_u16_list bone_lookup;
    m3_bounds bounds, collision_bounds;
    m3_u16_list collision_indices;
    m3_vec3_list collision_vertices, collision_normals;
    LIST_OF(m3_attachment) attachments;
    m3_u16_list attachment_extras; /* 0xFFFF for each */
    LIST_OF(m3_light) lights;
    LIST_OF(m3_shadow_box) shadow_boxes;
    LIST_OF(m3_camera) cameras;
    m3_u16_list camera_extras;
    LIST_OF(m3_material) materials;
    LIST_OF(m3_standard_material) standard_materials;
    LIST_OF(m3_displacement_material) displacement_materials;
    LIST_OF(m3_composite_material) composite_materials;
    LIST_OF(m3_terrain_material) terrain_materials;
    LIST_OF(m3_volume_material) volume_materials;
    record_list hair_materials;
    LIST_OF(m3_creep_material) creep_materials;
    LIST_OF(m3_volume_noise_material) volume_noise_materials;
    LIST_OF(m3_splat_material) splat_materials;
    LIST_OF(m3_reflection_material) reflection_materials;
    LIST_OF(m3_lens_flare_material) lens_flare_materials;
    LIST_OF(m3_buffer_material) buffer_materials;
    LIST_OF(m3_particles) particles;
    LIST_OF(m3_particle_copy) particle_copies;
    LIST_OF(m3_ribbon) ribbons;
    LIST_OF(m3_projection) projections;
    LIST_OF(m3_force) forces;
    LIST_OF(m3_warp) warps;
    LIST_OF(m3_view_volume) view_volumes;
    record_list rigid_bodies, physics_constraints, physics_joints;
    record_list cloths;
    record_list two_joint_solvers;
    record_list chain_solvers;
    record_list joint_solvers, one_bone_solvers;
    LIST_OF(m3_turret_part) turret_parts;
    LIST_OF(m3_turret) turrets;
    LIST_OF(m3_matrix) inverse_bind; /* one for each bone */
    m3_hit_shape tight_hit_shape;
    LIST_OF(m3_hit_shape) hit_shapes;
    LIST_OF(m3_attachment_volume) attachment_volumes;
    m3_u16_list attachment_volume_extras, attachment_volume_extras_2;
    LIST_OF(m3_billboard) billboards;
    record_list trailing_models;
    uint32_t animation_hash;
    m3_u32_list animation_hashes;
} m3_root;

extern const m3_type m3_root_type;

#endif
