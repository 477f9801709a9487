/* What the parts of the glTF export share. The exporter keeps its first failure, so the parts
 * return none, and test `gltf_ok` only to stop early. */
#ifndef SCENE_GLTF_EXPORTER_H
#define SCENE_GLTF_EXPORTER_H

#include "base/table.h"
#include "scene/gltf/gltf.h"
#include "scene/pose.h"

/* Numbers for things that are made once, by a text that stands for their contents. */
typedef struct gltf_index {
    text_table keys;
    ARRAY(uint32_t) numbers;
} gltf_index;

typedef struct exporter {
    const gltf_desc *desc;
    const scene *model;
    arena memory;
    json_t *document;
    writer buffer;
    gltf_index written;  /* accessors, images, samplers, textures and materials */
    gltf_index pictures; /* by path, into `decoded` */
    ARRAY(image) decoded;
    text_table left_out;
    pose still; /* the moment at which materials and visibility are frozen */
    /* Measures of work, which the file's limit bounds too. */
    uint64_t bones_baked, pixels_baked, keys_read;
    uint32_t triangle_count;
    bool failed, too_large;
} exporter;

static inline bool gltf_ok(const exporter *self) {
    return !self->failed && !self->too_large && !self->memory.failed && !self->buffer.failed;
}

/* document.c. Each function that is given a value takes it over, and notes a NULL as a failure. */

typedef enum gltf_component {
    GLTF_U8 = 5121,
    GLTF_U16 = 5123,
    GLTF_U32 = 5125,
    GLTF_FLOAT = 5126,
} gltf_component;

typedef enum gltf_target {
    GLTF_NO_TARGET,
    GLTF_VERTICES = 34962,
    GLTF_INDICES = 34963,
} gltf_target;

typedef struct gltf_layout {
    gltf_component component;
    uint32_t width; /* 1 to 4, or 16 for a matrix */
    gltf_target target;
    bool bounded; /* floats whose least and greatest values must be stated */
} gltf_layout;

void gltf_set(exporter *self, json_t *object, const char *key, json_t *value);
/* Appends to the list under `key`, making it if need be, and returns the value's place in it. */
uint32_t gltf_append(exporter *self, json_t *object, const char *key, json_t *value);
/* As gltf_append on the document, unless an equal value is there already. */
uint32_t gltf_append_once(exporter *self, const char *key, json_t *value);
/* Equal contents share one accessor, or one image. */
uint32_t gltf_add_accessor(exporter *self, gltf_layout layout, const void *items, uint32_t count);
uint32_t gltf_add_image(exporter *self, const char *name, const image *picture);
void gltf_extend(exporter *self, json_t *object, const char *extension, json_t *value);
/* The number under `key`, which is SCENE_NONE until the caller sets it; NULL without memory. */
uint32_t *gltf_index_slot(exporter *self, gltf_index *index, const char *key);
void gltf_leave_out(exporter *self, const char *what);

/* skeleton.c. Bone b is node b, and the node after the last bone is the root. */

/* These turn the scene's axes into glTF's. */
vec3s gltf_vector(const exporter *self, const float *vector);
vec4s gltf_bone_value(const exporter *self, scene_bone_property kind, vec4s value);

extern const char *const gltf_bone_paths[SCENE_BONE_PROPERTIES];

void gltf_add_skeleton(exporter *self);

/* mesh.c */
void gltf_add_meshes(exporter *self, json_t *stage);

/* material.c. The caller owns the results. */
json_t *gltf_make_material(exporter *self, const scene_material *source);
json_t *gltf_fade_material(exporter *self, const json_t *material, float opacity);
float gltf_linear(float srgb);

/* inheritance.c. `tracks` has each bone property's in the sequence, or NULL. This replaces those of
 * a bone that ignores its parent with three in `memory`, so its descendants must come first. */
void gltf_bake_inheritance(exporter *self, const scene_sequence *sequence, uint32_t bone,
                           const scene_track **tracks, arena *memory);

/* animation.c */
void gltf_add_animations(exporter *self);

#endif
