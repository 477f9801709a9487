/* CSound, and one playing of it. */
#ifndef SC2_ACTOR_TYPES_PLAYBACK_H
#define SC2_ACTOR_TYPES_PLAYBACK_H

#include "sc2/actor/actor.h"

typedef struct sound_type sound_type;

/* Read once. NULL for an unknown id, and for a sound with no asset. */
sound_type *sound_type_of(stage *actors, word id);

/* A zeroed one is over. */
typedef struct playback {
    sound_type *type; /* NULL once it is over */
    voice heard;
    float delay_ms, left_ms;
    bool is_audible; /* it holds one of its type's DupeMuteCount places */
    bool is_exempt;  /* from the limits on duplicates */
} playback;

/* Replaces what was playing. It is over at once if `type` is NULL, loses its Chance, or has
 * DupeDestroyCount copies playing. */
void playback_start(stage *actors, playback *playing, sound_type *type);
/* The same with no limit, for scenery: its copies are spread over the map. */
void playback_start_exempt(stage *actors, playback *playing, sound_type *type);
void playback_stop(playback *playing);
/* Each frame: adds it to the show, times `gain`. False once it is over. */
bool playback_advance(stage *actors, playback *playing, vec3s at, float gain, float elapsed_ms);

float gain_of_decibels(float decibels);

#endif
