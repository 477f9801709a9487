/* What the steps of m3_to_scene share. */
#ifndef M3_CONVERT_CONVERTER_H
#define M3_CONVERT_CONVERTER_H

#include "m3/m3.h"
#include "scene/builder.h"

/* How a stored value becomes a property's: out[i] = stored[pick[i]] * scale[i] + bias[i]. */
typedef struct reading {
    uint8_t pick[4];
    float scale[4], bias[4];
} reading;

#define AS_STORED ((reading){{0, 1, 2, 3}, {1, 1, 1, 1}})

/* A value of the scene, waiting for tracks that carry its id. */
typedef struct binding {
    uint64_t key;        /* the id, and the kind of track */
    scene_value *target; /* gets a property once a track is found; NULL for a bone's */
    uint32_t bone_property;
    scene_interpolation interpolation;
    reading how;
} binding;

typedef struct converter {
    scene_builder build;
    const m3_root *root;
    ARRAY(binding) bindings;
    ARRAY(vec4s) rest;
    uint32_t *standard_materials; /* for each, its number in the scene, or SCENE_NONE so far */
    scene_material *materials;
} converter;

#define CONVERT_NEW(self, type, count) BUILDER_NEW(&(self)->build, type, count)
#define BAD_INDEX(self, ...) BUILDER_BAD_INDEX(&(self)->build, __VA_ARGS__)
#define NOT_SHOWN(self, ...) BUILDER_NOT_SHOWN(&(self)->build, __VA_ARGS__)

static inline const char *convert_text(converter *self, m3_text text) {
    return builder_format(&self->build, "%s", m3_string(text));
}

static inline float convert_number(converter *self, float number) {
    return builder_number(&self->build, number);
}

/* Item `index` of an array of the kind's values. */
vec4s convert_value(converter *self, const void *values, size_t index, m3_track_kind kind,
                    const reading *how);
/* Sets `target` to the value that follows `link` in an m3_animated_..., and lets tracks drive it.
 * The target must not move afterwards. */
void bind_value(converter *self, scene_value *target, const m3_link *link, m3_track_kind kind,
                reading how);
/* The same for the next of the bones' properties. */
void bind_bone_property(converter *self, const m3_link *link, m3_track_kind kind);

/* The scene's number for a standard material, converted on first use; SCENE_NONE without memory. */
uint32_t convert_material(converter *self, uint32_t standard_index);
/* The region must lie inside the model's vertices. */
void convert_vertices(converter *self, const m3_vertex_layout *layout, uint32_t region_index,
                      scene_vertex *out);
bool convert_mesh(converter *self);
bool convert_effects(converter *self);
/* Comes last, once every value is bound. */
bool convert_animation(converter *self);

#endif
