/* CModel as the engine needs it. To add a field, add a member here and a line in model_type.c.
 *
 * Lengths are in the model's own space, before any scale. Text is NULL where it is not set. */
#ifndef SC2_CATALOG_MODEL_TYPE_H
#define SC2_CATALOG_MODEL_TYPE_H

#include "sc2/catalog/decode.h"

typedef enum model_occlusion {
    OCCLUSION_NONE,
    OCCLUSION_SHOW, /* seen through what hides it */
    OCCLUSION_HIDE, /* fades where it would hide one that shows */
} model_occlusion;

typedef enum model_event_type {
    MODEL_EVENT_CUSTOM,
    MODEL_EVENT_ACTOR,
    MODEL_EVENT_SOUND,
    MODEL_EVENT_FOOTPRINT,
} model_event_type;

typedef struct model_event {
    const char *animation; /* such as "Walk,00" */
    const char *name;
    model_event_type type;
    float time; /* seconds into the animation */
    const char *payload, *attachment;
    int32_t variation; /* -1 for all of them */
} model_event;

typedef struct animation_alias {
    const char *animation, *alias;
} animation_alias;

typedef struct animation_file {
    const char *path;
    bool overrides; /* replaces the model's own sequences of the same names */
} animation_file;

typedef struct model_variation {
    int32_t number; /* -1 for its place in the list */
    int32_t probability;
    float radius, visual_radius; /* 0 for the model's */
} model_variation;

/* Puts the declared textures whose names hold `substring` into a slot. */
typedef struct texture_adaption {
    const char *substring, *slot;
    const char *props_add, *props_remove, *props_set;
} texture_adaption;

/* Names the model's textures that start with `prefix`, so that they can be swapped. */
typedef struct texture_declaration {
    const char *prefix, *slot;
    ARRAY(texture_adaption) adaptions;
} texture_declaration;

/* What a slot is filled with at the start. */
typedef struct texture_slot {
    const char *slot, *expression;
    int32_t probability;
} texture_slot;

typedef struct model_type {
    const char *path;
    const char *low_quality_model; /* a CModel */
    float scale_min[3], scale_max[3];
    float radius, visual_radius, selection_radius, shadow_radius;
    float selection_offset[3];
    int32_t selection_layer;
    model_occlusion occlusion;
    const char *facial_controller;
    const char *material; /* such as "Flesh": it chooses what an impact looks like */

    float animation_speed;
    float walk_speed; /* the ground speed that Walk is authored for; 0 when not given */
    ARRAY(animation_alias) animation_aliases;
    ARRAY(model_event) events;
    text_list optional_anims, required_anims; /* .m3a files */
    ARRAY(animation_file) required_anims_ex;

    int32_t variation_count;
    ARRAY(model_variation) variation_settings; /* as authored; see model_variation_of */

    /* How it leans on a slope: by what share, how fast, how far in degrees, and over what base. */
    float tipability, tip_blend_rate, tip_pitch_max, tip_roll_max, tip_width, tip_length;

    ARRAY(texture_declaration) texture_declarations;
    ARRAY(texture_slot) texture_slots;
} model_type;

/* What a model has where no catalog says more. */
model_type model_type_preset(float radius);

/* Decodes over a preset, as catalog_decode does. */
bool model_type_load(const catalog_decoder *decoder, const char *id, model_type *out,
                     const catalog_record **found);

/* One variation with everything filled in. */
model_variation model_variation_of(const model_type *model, int32_t number);
/* A variation below `count`, chosen by the probabilities from any random number. */
uint32_t model_choose_variation(const model_type *model, uint32_t count, uint64_t random);

json_t *model_type_json(const model_type *model);

#endif
