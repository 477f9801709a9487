#include "sound.h"

#include <cglm/util.h>
#include <string.h>

#include "base/array.h"
#include "noise.h"
#include "statement.h"

enum {
    RATE = 22050,
    ONSET_MS = 3, /* long enough not to click */
    NOISE_PERIOD = 1 << 20,
};

/* A wave's height, from -1 to 1, after that many cycles. */
typedef float wave(float cycles);

static float sine(float cycles) {
    return sinf(2 * GLM_PIf * cycles);
}

static float bell(float cycles) {
    return 0.7F * sine(cycles) + 0.2F * sine(cycles * 2.76F) + 0.1F * sine(cycles * 5.4F);
}

static float reed(float cycles) {
    return 0.6F * sine(cycles) + 0.25F * sine(cycles * 2) + 0.15F * sine(cycles * 3);
}

static float hiss(float cycles) {
    return noise_smooth(0, cycles, 0, NOISE_PERIOD);
}

static const struct {
    const char *name;
    wave *height;
} waves[] = {{"sine", sine}, {"bell", bell}, {"reed", reed}, {"hiss", hiss}};

typedef struct sound {
    const char *name;
    ARRAY(float) samples;
} sound;

typedef struct sound_reader {
    arena *memory;
    ARRAY(sound) sounds;
} sound_reader;

static bool add_tone(sound *to, wave *height, const statement *line, arena *memory) {
    const uint32_t first = (uint32_t)(line->after * RATE / 1000);
    const uint32_t count = (uint32_t)(line->lasts * RATE / 1000);
    while (to->samples.count < first + count) {
        if (!ARRAY_PUSH(memory, &to->samples, 0.0F)) {
            return false;
        }
    }
    double cycles = 0;
    for (uint32_t i = 0; i < count; i++) {
        const float time = (float)i / (float)count;
        const float left = 1 - fmodf(time * line->cycles, 1);
        const float onset = fminf((1 - left) * line->lasts / line->cycles / ONSET_MS, 1);
        const float envelope = line->steady > 0 ? 1 : onset * left * left;
        to->samples.items[first + i] += line->level * envelope * height((float)cycles);
        cycles += line->pitch[0] * powf(line->pitch[1] / line->pitch[0], time) / RATE;
    }
    return true;
}

static bool handle_line(void *context, const statement *line, thaw_error *error) {
    sound_reader *in = context;
    if (text_equal_nocase(line->keyword, "sound")) {
        if (!*line->words[0] || strpbrk(line->words[0], "./\\")) {
            return REFUSE(line, error, "a sound needs a name that is a plain word");
        }
        return statement_limit_words(line, 1, error) &&
               (ARRAY_PUSH(in->memory, &in->sounds, (sound){line->words[0]}) || fail_memory(error));
    }
    const int found = FIND_IN_TABLE(waves, line->keyword);
    if (found < 0) {
        return REFUSE(line, error, "\"%s\" is not a keyword", line->keyword);
    }
    if (in->sounds.count == 0 || line->lasts == 0 || line->pitch[0] == 0) {
        return REFUSE(line, error, "a tone belongs under a sound, and needs pitch and lasts");
    }
    sound *latest = &in->sounds.items[in->sounds.count - 1];
    return statement_limit_words(line, 0, error) &&
           (add_tone(latest, waves[found].height, line, in->memory) || fail_memory(error));
}

/* 16-bit mono PCM. Peaks are rounded off rather than clipped. */
static bool save_wav(const sound *made, const output *assets) {
    const uint32_t size = made->samples.count * 2;
    writer file = {0};
    write_text(&file, "RIFF");
    write_u32(&file, 36 + size);
    write_text(&file, "WAVEfmt ");
    write_u32(&file, 16);
    write_u16(&file, 1); /* PCM */
    write_u16(&file, 1); /* channels */
    write_u32(&file, RATE);
    write_u32(&file, RATE * 2);
    write_u16(&file, 2);  /* bytes in a sample */
    write_u16(&file, 16); /* bits */
    write_text(&file, "data");
    write_u32(&file, size);
    for (uint32_t i = 0; i < made->samples.count; i++) {
        write_i16(&file, (int16_t)(tanhf(made->samples.items[i]) * INT16_MAX));
    }
    return output_save(assets, &file, "Assets/Thaw/Sounds/%s.wav", made->name);
}

bool sounds_make(const char *path, const output *assets) {
    sound_reader in = {assets->memory};
    bool ok = statements_read(path, assets->memory, handle_line, &in, assets->error);
    for (uint32_t i = 0; ok && i < in.sounds.count; i++) {
        ok = save_wav(&in.sounds.items[i], assets);
    }
    return ok;
}
