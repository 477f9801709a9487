/* The sound device, fed by a mixer. A zeroed one is closed, and takes every call in silence. */
#ifndef CLIENT_SOUND_AUDIO_H
#define CLIENT_SOUND_AUDIO_H

#include "client/camera.h"
#include "client/sound/mixer.h"

typedef struct audio_output {
    uint32_t device; /* SDL's; 0 when there is none */
    sound_bank bank;
    sound_mixer mixer;
} audio_output;

/* Stays closed, without a word, where there is no device. `speakers` must not move while open. */
void audio_open(audio_output *speakers, const vfs *files, thaw_findings *findings);
void audio_close(audio_output *speakers);

/* Each frame. */
bool audio_play(audio_output *speakers, const show *staged, const game_camera *camera,
                thaw_error *error);

#endif
