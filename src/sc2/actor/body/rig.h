/* One variation of a costume, and which of its sequences each animation means. */
#ifndef SC2_ACTOR_BODY_RIG_H
#define SC2_ACTOR_BODY_RIG_H

#include "sc2/actor/body/shop.h"
#include "sc2/actor/wardrobe.h"

typedef struct rig {
    const costume *outfit;
    cached_model model;
    uint32_t variation;
    word owner;    /* the costume's actor */
    word model_id; /* the CModel, which at low quality is not the one that was asked for */
    bool still;

    /* The last pose that an attachment was wanted from. */
    pose posed;
    actor_id posed_actor;
    uint32_t posed_revision;
} rig;

/* One for each variation, or one alone for a costume with no model. NULL fails the stage. */
rig *rigs_of(stage *actors, type_kind kind, word id);

enum {
    ANIMATION_GROUPS = 4
};

typedef struct timed_event {
    float time; /* ms */
    model_event_type type;
    word name, payload;
} timed_event;

/* One way to play an animation. */
typedef struct take {
    uint32_t sequence; /* SCENE_NONE where there is none, and only time passes */
    uint32_t frequency;
    float length, blend_ms;
    ARRAY(timed_event) events;
} take;

typedef struct take_list {
    ARRAY(take) takes; /* at least one */
    uint32_t total_frequency;
    bool has_every_word;
} take_list;

/* What `animation`, such as "Stand,Work", means while those groups apply. NULL fails the stage. */
const take_list *rig_takes(stage *actors, const rig *frame, word animation,
                           const word groups[ANIMATION_GROUPS]);
const take *choose_take(const take_list *choice, random_source *random);

#endif
