/* What the steps of m3_to_scene share. A step returns false only when memory or the budget for it
 * runs out; whatever is wrong with the model is a finding. */
#ifndef M3_CONVERT_CONVERTER_H
#define M3_CONVERT_CONVERTER_H

#include <math.h>

#include "base/findings.h"
#include "m3/m3.h"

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
    const m3_root *root;
    const char *file;
    scene *out;
    thaw_findings *findings;
    arena scratch;
    size_t budget;
    bool over_budget, met_bad_number;
    ARRAY(binding) bindings;
    ARRAY(vec4s) rest;
    uint32_t *standard_materials; /* for each, its number in the scene, or SCENE_NONE so far */
    scene_material *materials;
} converter;

/* Memory for the scene, zeroed or not; NULL when it or the budget runs out. */
void *convert_alloc_raw(converter *self, size_t count, size_t size);
void *convert_alloc(converter *self, size_t count, size_t size);
#define CONVERT_NEW(self, type, count) ((type *)convert_alloc(self, count, sizeof(type)))

/* "" when memory runs out, which the arena remembers. */
const char *convert_text(converter *self, m3_text text);
/* False, leaving `out` alone, if the exporter left the box empty. */
bool convert_bounds(converter *self, const m3_bounds *bounds, scene_bounds *out);

static inline float convert_number(converter *self, float number) {
    if (isfinite(number)) {
        return number;
    }
    self->met_bad_number = true;
    return 0;
}

/* BAD_INDEX(self, format, ...) and NOT_SHOWN(self, format, ...) */
#define BAD_INDEX(self, ...)                                                                       \
    report((self)->findings, THAW_SEVERITY_ERROR, "bad-index", IN_FILE((self)->file), __VA_ARGS__)
#define NOT_SHOWN(self, ...)                                                                       \
    report((self)->findings, THAW_SEVERITY_NOTE, "not-implemented", IN_FILE((self)->file),         \
           __VA_ARGS__)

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
