#include "client/sound/mixer.h"

#include <cglm/struct.h>
#include <stdlib.h>
#include <string.h>

#define WIDEST_PAN 0.8F
#define FULL_VOLUME_SHARE 0.25F /* of the listener's reach */
#define LOUDEST 4.0F
#define HIGHEST_PITCH 16.0F
#define KNEE 0.6F                 /* above it, a sum is bent to stay under 1 */
#define GAIN_STEP (1.0F / 256.0F) /* in one frame; a jump would click */

typedef struct mixer_channel {
    uint32_t number;
    recording sound;
    bool loops;
    double at, step; /* in the recording's frames */
    vec2s gain, wanted_gain;
} mixer_channel;

static vec2s gain_of(const voice *heard, listener ears) {
    const float volume = fminf(fmaxf(heard->volume, 0), LOUDEST);
    if (!heard->has_place) {
        return (vec2s){{volume, volume}};
    }
    const vec2s away =
        glms_vec2_divs(glms_vec2_sub(glms_vec2(heard->position), ears.at), ears.reach);
    const float near = (1 - glms_vec2_norm(away)) / (1 - FULL_VOLUME_SHARE);
    if (!(near > 0)) {
        return glms_vec2_zero();
    }
    const float pan = glm_clamp(2 * away.x, -WIDEST_PAN, WIDEST_PAN);
    return glms_vec2_scale((vec2s){{fminf(1 - pan, 1), fminf(1 + pan, 1)}},
                           volume * glm_pow2(fminf(near, 1)));
}

static int by_number(const void *first, const void *second) {
    const mixer_channel *a = first, *b = second;
    return (a->number > b->number) - (a->number < b->number);
}

/* Among equals the newer wins, since it has more left to say. */
static int by_loudness(const void *first, const void *second) {
    const mixer_channel *a = first, *b = second;
    const float lead = b->wanted_gain.x + b->wanted_gain.y - (a->wanted_gain.x + a->wanted_gain.y);
    return lead != 0 ? (lead > 0) - (lead < 0) : by_number(b, a);
}

static void sort(channel_list *list, int (*compare)(const void *, const void *)) {
    if (list->count > 1) {
        qsort(list->items, list->count, sizeof *list->items, compare);
    }
}

bool mixer_prepare(sound_mixer *mixer, sound_bank *bank, const voice *voices, uint32_t count,
                   listener ears, thaw_error *error) {
    channel_list *next = &mixer->next;
    next->count = 0;
    if (!ARRAY_RESERVE(&mixer->memory, next, (size_t)count + mixer->playing.count)) {
        return fail_memory(error);
    }
    for (const voice *heard = voices; count--; heard++) {
        mixer_channel channel = {heard->number, .loops = heard->loops,
                                 .wanted_gain = gain_of(heard, ears)};
        if (heard->path && !sound_bank_get(bank, heard->path, &channel.sound, error)) {
            return false;
        }
        if (channel.sound.frames && heard->pitch > 0) {
            channel.step =
                (double)fminf(heard->pitch, HIGHEST_PITCH) * channel.sound.rate / MIXER_RATE;
            next->items[next->count++] = channel;
        }
    }
    sort(next, by_loudness);
    for (uint32_t i = 0; i < next->count; i++) {
        mixer_channel *channel = &next->items[i];
        channel->gain = channel->wanted_gain =
            i < MIXER_VOICES ? channel->wanted_gain : glms_vec2_zero();
    }
    sort(next, by_number);
    return true;
}

static bool is_zero(vec2s gain) {
    return gain.x == 0 && gain.y == 0;
}

static bool has_ended(const mixer_channel *channel) {
    return channel->at >= channel->sound.frames;
}

void mixer_commit(sound_mixer *mixer) {
    channel_list next = mixer->next;
    for (uint32_t i = 0; i < mixer->playing.count; i++) {
        mixer_channel old = mixer->playing.items[i];
        mixer_channel *same = bsearch(&old, next.items, mixer->next.count, sizeof old, by_number);
        if (same) {
            same->at = old.at;
            same->gain = old.gain;
        } else if (!is_zero(old.gain) && !has_ended(&old)) {
            old.wanted_gain = glms_vec2_zero();
            next.items[next.count++] = old;
        }
    }
    mixer->next = mixer->playing;
    mixer->playing = next;
}

static void advance(mixer_channel *channel, uint32_t frames) {
    channel->at += channel->step * frames;
    if (channel->loops && has_ended(channel)) {
        channel->at = fmod(channel->at, channel->sound.frames);
    }
}

static float sample_of(const mixer_channel *channel, uint32_t side) {
    const recording *sound = &channel->sound;
    const uint32_t before = (uint32_t)channel->at;
    const uint32_t after = before + 1 < sound->frames ? before + 1 : channel->loops ? 0 : before;
    const int16_t *samples = sound->samples + side % sound->channels;
    return glm_lerp(samples[(size_t)before * sound->channels],
                    samples[(size_t)after * sound->channels], (float)(channel->at - before)) /
           -INT16_MIN;
}

static void add_channel(mixer_channel *channel, float *out, uint32_t frames) {
    if (is_zero(channel->gain) && is_zero(channel->wanted_gain)) {
        advance(channel, frames);
        return;
    }
    for (; frames && !has_ended(channel); frames--) {
        for (uint32_t side = 0; side < 2; side++) {
            float *gain = &channel->gain.raw[side];
            *gain = glm_clamp(channel->wanted_gain.raw[side], *gain - GAIN_STEP, *gain + GAIN_STEP);
            *out++ += sample_of(channel, side) * *gain;
        }
        advance(channel, 1);
    }
}

void mixer_render(sound_mixer *mixer, float *out, uint32_t frames) {
    const size_t count = (size_t)frames * 2;
    memset(out, 0, count * sizeof *out);
    for (uint32_t i = 0; i < mixer->playing.count; i++) {
        add_channel(&mixer->playing.items[i], out, frames);
    }
    for (size_t i = 0; i < count; i++) {
        const float over = fabsf(out[i]) - KNEE;
        if (over > 0) {
            out[i] = copysignf(KNEE + (1 - KNEE) * over / (over + 1 - KNEE), out[i]);
        }
    }
}

void mixer_free(sound_mixer *mixer) {
    arena_free(&mixer->memory);
}
