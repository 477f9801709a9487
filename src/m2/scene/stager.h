/* What the steps of m2_to_scene share. */
#ifndef M2_SCENE_STAGER_H
#define M2_SCENE_STAGER_H

#include "m2/m2.h"
#include "scene/builder.h"

typedef enum key_kind {
    KEY_BYTE,
    KEY_FIXED, /* 32767 is 1 */
    KEY_FLOAT,
    KEY_VECTOR,
    KEY_ROTATION, /* in whichever form the era has */
    KEY_ANGLE,    /* a quaternion's turn about Z */
    KEY_PACKED_GRAVITY,
} key_kind;

/* How a key becomes a property's value: stored * scale + bias. A number fills all four. */
typedef struct key_reading {
    key_kind kind;
    vec4s scale, bias;
} key_reading;

#define ONES ((vec4s){{1, 1, 1, 1}})
#define NUMBER(kind, factor) ((key_reading){kind, {{factor}}})

typedef struct track_binding {
    key_reading how;
    const m2_track *track;
    uint32_t property;
} track_binding;

typedef struct stager {
    scene_builder build;
    const m2_model *model;
    const m2_root *root;
    const m2_scene_options *options;
    ARRAY(track_binding) bindings;
    ARRAY(vec4s) rest;
    uint64_t keys_seen;
    scene_material *materials; /* room for one for each batch and emitter */
    const char **textures; /* for each, its path; "" for a stand-in, and NULL until it is used */
    text_list neighbours;  /* the pictures in the model's folder */
    bool listed_neighbours;
} stager;

/* Whether `index` is below `count`. If not, a finding names `owner[number].member`. */
bool stager_check(stager *self, uint32_t index, uint32_t count, const char *owner, uint32_t number,
                  const char *member);
/* A point of the model, in the space of a bone that exists. */
vec3s stager_offset(stager *self, uint32_t bone, m2_vec3 point);

/* Adds the next property, which is `rest` where the track has no keys. */
uint32_t stager_add_property(stager *self, const m2_track *track, key_reading how, vec4s rest);
/* The same, but a constant where the track never changes. */
scene_value stager_value(stager *self, const m2_track *track, key_reading how, vec4s rest);
/* The first key of the first sequence that has one, or else 0. */
float stager_first_key(stager *self, const m2_track *track, key_reading how);

/* For a texture that exists. */
const char *stager_texture(stager *self, uint32_t texture);
/* A plain layer of a texture that exists; NULL without memory. */
scene_layer *stager_layer(stager *self, uint32_t texture);
/* The scene's next material, with no layers. */
scene_material *stager_add_material(stager *self, const char *name, m2_material from);
/* Gives batch `number` its material and its opacity. */
bool stager_dress_batch(stager *self, const m2_batch *from, uint32_t number, scene_batch *out);

bool stager_add_mesh(stager *self, const m2_skin *skin);
bool stager_add_effects(stager *self);
/* Comes last, once every property is there. */
bool stager_add_animation(stager *self);

#endif
