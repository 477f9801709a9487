/* Turns the voices of a show into stereo samples. It knows no device and no thread. */
#ifndef CLIENT_SOUND_MIXER_H
#define CLIENT_SOUND_MIXER_H

#include "client/sound/bank.h"
#include "sc2/actor/show.h"

enum {
    MIXER_RATE = 44100,
    MIXER_VOICES = 32, /* the loudest; the rest keep time in silence */
};

typedef struct listener {
    vec2s at;    /* on the ground; east is to the right */
    float reach; /* a sound this far off is not heard */
} listener;

typedef ARRAY(struct mixer_channel) channel_list;

/* A zeroed one is silent. */
typedef struct sound_mixer {
    arena memory;
    channel_list playing;
    channel_list next; /* by rising number */
} sound_mixer;

/* The slow half of an update, which reads files. mixer_render may run meanwhile. */
bool mixer_prepare(sound_mixer *mixer, sound_bank *bank, const voice *voices, uint32_t count,
                   listener ears, thaw_error *error);
/* Starts the voices that are new, and fades out those that are no longer listed. */
void mixer_commit(sound_mixer *mixer);

/* Writes left and right for each frame, from -1 to 1. */
void mixer_render(sound_mixer *mixer, float *out, uint32_t frames);
void mixer_free(sound_mixer *mixer);

#endif
