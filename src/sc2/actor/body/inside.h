/* What the files of a body share. */
#ifndef SC2_ACTOR_BODY_INSIDE_H
#define SC2_ACTOR_BODY_INSIDE_H

#include "sc2/actor/body.h"
#include "sc2/actor/body/animation.h"
#include "sc2/actor/body/looks.h"

/* Each is a bit of Inherits. */
typedef enum inheritance {
    INHERITS_BASE_SCALE,
    INHERITS_SCALE,
    INHERITS_TINT,
    INHERITS_OPACITY,
    INHERITS_VISIBILITY,
} inheritance;

/* What a model's sound or footprint event creates. One with no name serves all the others. */
typedef struct event_maker {
    word name, maker, content;
} event_maker;

typedef ARRAY(event_maker) event_makers;

typedef struct body_plan {
    word model;
    bool is_unit;
    float scale[3], random_scale[2], auto_scale;
    float blend_seconds; /* below 0 for each sequence's own */
    float walk_speed;
    uint32_t inherits;
    bool inherits_once;
    event_makers sounds, footprints;
} body_plan;

typedef struct body {
    const body_plan *plan;
    rig *frame;
    const model_type *settings; /* the frame's, but for the walking speed */
    cached_model model;         /* the frame's, but for its textures */
    word model_id;
    bool is_main;          /* it is its unit, missile or doodad, rather than something about it */
    uint32_t revision;     /* of its pose */
    effect_trail *trail;   /* once it has needed one; it stays with this memory */
    look_sources *sources; /* these, and the tracks, lie apart: a frame seldom reads them */
    looks look;
    animator motion;
} body;

/* Puts on a CModel, or its own for 0. A `variation` below 0 is chosen for it. */
void body_wear(stage *actors, actor *self, word model, int32_t variation);
void body_set_walk_speed(stage *actors, body *self, float speed);
mat4s body_world(const actor *self);

void body_select_texture(stage *actors, body *self, word texture);
/* Any texture that the catalog has for the slot, or the model's own again. */
void body_select_for_slot(stage *actors, body *self, word slot, bool innate);

#endif
