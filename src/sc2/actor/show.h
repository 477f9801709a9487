/* What the actors put before the player in one frame. Nothing here needs OpenGL or a sound device.
 */
#ifndef SC2_ACTOR_SHOW_H
#define SC2_ACTOR_SHOW_H

#include "image/image.h"
#include "sc2/actor/model_cache.h"
#include "sc2/catalog/model_type.h"
#include "sc2/protocol/ids.h"
#include "scene/effects.h"

/* One model to draw: a unit, a doodad, a missile, an effect, or a beam, which is stretched. */
typedef struct figure {
    cached_model model; /* a model with swapped textures is one of its own */
    mat4s world;
    pose_request pose;
    bool still; /* nothing in the model moves */
    uint8_t tint[3];
    uint8_t transparency; /* 0 is solid */
    uint8_t occlusion;    /* model_occlusion */
    player_id owner;
    bool is_scenery;
    uint16_t flags;          /* snapshot_flag */
    unit_id unit;            /* NO_UNIT for all but a living unit's main model */
    int32_t selection_layer; /* of its CModel */
    float ring_radius, shadow_radius;
    const effect_trail *trail;       /* NULL for scenery, and for a model with no effects */
    const struct insignia *insignia; /* of a unit */
} figure;

/* Each is a bit. */
typedef enum status_bar {
    BAR_SHIELDS,
    BAR_LIFE,
    BAR_ENERGY,
    BAR_CARGO,
    BAR_PROGRESS,
    BAR_DURATION,
    BAR_KINDS
} status_bar;

/* How a unit's actor presents it outside the world. Icons are asset paths, or NULL. */
typedef struct insignia {
    const char *minimap_icon, *unit_icon, *group_icon, *hero_icon, *wireframe;
    const char *life_armor_icon, *shield_armor_icon;
    float minimap_icon_scale;
    uint32_t status_bars;
    float bar_width, bar_offset; /* in pixels of a screen 1,200 high */
} insignia;

/* A picture that lies on the terrain. */
typedef struct splat {
    const char *texture; /* an asset path */
    float x, y, angle;   /* radians */
    float half_width, half_length;
    rgba tint;
    bool glows; /* it adds to the ground's colour, rather than covering it */
} splat;

typedef struct lamp {
    vec3s position, direction;
    vec3s color; /* times its strength */
    float range;
    float cone; /* half its opening, in radians; 0 where it shines all round */
} lamp;

/* A sound is heard for as long as it is listed. */
typedef struct voice {
    uint32_t number;     /* its own, and never used again */
    const char *sound;   /* the CSound's id */
    const char *path;    /* the asset that was chosen */
    float volume, pitch; /* 1 leaves each as recorded */
    bool loops;
    bool has_place; /* else it is as loud everywhere, as a unit's answer is */
    vec3s position;
} voice;

typedef ARRAY(figure) figure_list;

typedef struct show {
    figure_list figures;
    ARRAY(splat) splats;
    ARRAY(lamp) lamps;
    ARRAY(voice) voices;
    figure portrait; /* standing at the origin; its model's source is NULL if there is none */
} show;

#endif
