/* The MD20 header, from which every other record hangs. Magic and version come before it. */
#ifndef M2_RECORDS_ROOT_H
#define M2_RECORDS_ROOT_H

#include "m2/records/animation.h"
#include "m2/records/effects.h"
#include "m2/records/skin.h"
#include "m2/records/surface.h"

enum {
    M2_FLAG_COMBINERS = 0x8,
    M2_FLAG_PHYSICS = 0x20,
};

typedef struct m2_root {
    LIST_OF(char) name;
    uint32_t flags;
    LIST_OF(uint32_t) global_loops; /* their lengths in ms */
    LIST_OF(m2_sequence) sequences;
    LIST_OF(int16_t) sequence_lookup; /* a hash table by id */
    LIST_OF(m2_fallback) fallbacks;
    LIST_OF(m2_bone) bones;
    LIST_OF(int16_t) key_bone_lookup;
    LIST_OF(m2_vertex) vertices;
    LIST_OF(m2_skin) skins; /* in memory they are here in every era */
    uint32_t skin_count;    /* as the header says; before Wrath, unused */
    LIST_OF(m2_color) colors;
    LIST_OF(m2_texture) textures;
    LIST_OF(m2_weight) weights;
    LIST_OF(m2_flipbook) flipbooks;
    LIST_OF(m2_uv_transform) uv_transforms;
    LIST_OF(int16_t) replaceable_lookup;
    LIST_OF(m2_material) materials;
    LIST_OF(uint16_t) bone_lookup;
    LIST_OF(uint16_t) texture_lookup;
    LIST_OF(int16_t) uv_lookup;
    LIST_OF(uint16_t) weight_lookup;
    LIST_OF(int16_t) uv_transform_lookup;
    m2_bounds bounds;
    m2_bounds collision_bounds;
    LIST_OF(uint16_t) collision_indices;
    LIST_OF(m2_vec3) collision_vertices;
    LIST_OF(m2_vec3) collision_normals;
    LIST_OF(m2_attachment) attachments;
    LIST_OF(int16_t) attachment_lookup;
    LIST_OF(m2_event) events;
    LIST_OF(m2_light) lights;
    LIST_OF(m2_camera) cameras;
    LIST_OF(int16_t) camera_lookup;
    LIST_OF(m2_ribbon) ribbons;
    LIST_OF(m2_particle) particles;
    LIST_OF(uint16_t) combiners;
} m2_root;

extern const record_type m2_root_record;

#endif
