/* What the files of CActorUnit share: its record as it has been read, and one actor's state. */
#ifndef SC2_ACTOR_TYPES_UNIT_PLAN_H
#define SC2_ACTOR_TYPES_UNIT_PLAN_H

#include "sc2/actor/types/playback.h"
#include "sc2/actor/types/types.h"
#include "sc2/actor/types/unit.h"

typedef enum sound_slot {
    SLOT_ATTACK,
    SLOT_BIRTH,
    SLOT_BOARD,
    SLOT_CLICK,
    SLOT_CLICK_ERROR,
    SLOT_CONSTRUCTION,
    SLOT_HIGHLIGHT,
    SLOT_MOVEMENT,
    SLOT_PISSED,
    SLOT_READY,
    SLOT_TURNING,
    SLOT_WHAT,
    SLOT_YES,
    SOUND_SLOTS
} sound_slot;

typedef enum gait {
    GAIT_STAND,
    GAIT_WALK,
    GAIT_TURN_LEFT,
    GAIT_TURN_RIGHT,
    GAIT_ATTACK, /* only for a unit with no record, and so no events to play it */
    GAITS
} gait;

typedef struct baseline {
    word animation;
    float blend_ms;
} baseline;

/* An element of DeathArray or of DeathCustoms. What is 0 or NULL is as in the Normal death. */
typedef struct death {
    word name;
    word model, low_model, actor_model, sound, voice;
    const char *send; /* what makes its model play */
} death;

typedef ARRAY(death) death_list;

typedef struct unit_plan {
    insignia badges;
    baseline baselines[GAITS];
    float turn_seconds, least_turn_rate; /* the first is a whole turn's, at the authored speed */
    word model, build_model, portrait_model, portrait_actor;
    word sounds[SOUND_SLOTS], group_sounds[SOUND_SLOTS];
    death_list deaths, custom_deaths;
    word death_actor, low_death_actor, death_sound_actor, death_voice_actor;
} unit_plan;

/* A unit has these only while one of them plays. */
typedef struct unit_channels {
    playback speech, chime, motion;
    uint32_t number; /* in the pool */
} unit_channels;

typedef struct unit_state {
    gait moves;
    float rate, facing; /* as of the last frame */
    bool is_rising;
    unit_channels *channels;
    const death *custom_death;
    word portrait_model;
} unit_state;

bool unit_load(stage *actors, blueprint *plan, const catalog_node *root);
bool unit_load_deaths(stage *actors, unit_plan *plan, const catalog_node *root);
void unit_die(stage *actors, actor *self, const message *news);

/* NULL if the unit is not on the stage. */
actor *unit_actor_of(const stage *actors, unit_id unit);
/* In the channel that the slot belongs to. */
void unit_play_sound(stage *actors, actor *self, sound_slot slot, bool in_group);
bool unit_is_speaking(const actor *self);
void unit_advance_sounds(stage *actors, actor *self, float elapsed_ms);
void unit_stop_sounds(stage *actors, actor *self);

#endif
