#include "client/sound/bank.h"

#include <SDL.h>
#define STB_VORBIS_HEADER_ONLY
#include <stb/stb_vorbis.h>

#include "base/findings.h"
#include "base/limits.h"
#include "base/writer.h"

enum {
    PIECE_SAMPLES = 4096
};

static bool keep_piece(const loaded_file *file, const int16_t *piece, size_t size, writer *samples,
                       thaw_error *error) {
    if (samples->size + size > LIMIT_SOUND_BYTES) {
        return FAIL(error, THAW_ERROR_LIMIT, IN_FILE(file->name),
                    "the sound has over %d MiB of samples", LIMIT_SOUND_BYTES >> 20);
    }
    write_bytes(samples, piece, size);
    return writer_ok(samples, error);
}

static bool decode_ogg(const loaded_file *file, writer *samples, recording *out,
                       thaw_error *error) {
    int fault = 0;
    stb_vorbis *stream =
        stb_vorbis_open_memory(file->contents.data, (int)file->contents.size, &fault, NULL);
    if (!stream) {
        return FAIL(error, THAW_ERROR_UNSUPPORTED, IN_FILE(file->name),
                    "cannot be read as Ogg Vorbis (fault %d)", fault);
    }
    const stb_vorbis_info info = stb_vorbis_get_info(stream);
    const int channels = MIN_OF(info.channels, 2);
    *out = (recording){.channels = (uint32_t)channels, .rate = info.sample_rate};
    bool kept = true;
    for (int frames = 1; kept && frames > 0;) {
        int16_t piece[PIECE_SAMPLES];
        frames = stb_vorbis_get_samples_short_interleaved(stream, channels, piece, PIECE_SAMPLES);
        kept = keep_piece(file, piece, sizeof *piece * frames * channels, samples, error);
    }
    stb_vorbis_close(stream);
    return kept;
}

static bool decode_wav(const loaded_file *file, writer *samples, recording *out,
                       thaw_error *error) {
    SDL_AudioSpec stored;
    Uint8 *data = NULL;
    Uint32 size = 0;
    SDL_AudioStream *stream = NULL;
    if (SDL_LoadWAV_RW(SDL_RWFromConstMem(file->contents.data, (int)file->contents.size), true,
                       &stored, &data, &size)) {
        *out = (recording){.channels = MIN_OF(stored.channels, 2), .rate = (uint32_t)stored.freq};
        stream = SDL_NewAudioStream(stored.format, stored.channels, stored.freq, AUDIO_S16SYS,
                                    (Uint8)out->channels, stored.freq);
    }
    bool kept = (stream && SDL_AudioStreamPut(stream, data, (int)size) == 0 &&
                 SDL_AudioStreamFlush(stream) == 0) ||
                FAIL(error, THAW_ERROR_UNSUPPORTED, IN_FILE(file->name),
                     "cannot be read as WAV: %s", SDL_GetError());
    int16_t piece[PIECE_SAMPLES];
    for (int got; kept && (got = SDL_AudioStreamGet(stream, piece, sizeof piece)) > 0;) {
        kept = keep_piece(file, piece, (size_t)got, samples, error);
    }
    SDL_FreeAudioStream(stream);
    SDL_FreeWAV(data);
    return kept;
}

static bool is_ogg(bytes contents) {
    return contents.size >= 4 && memcmp(contents.data, "OggS", 4) == 0;
}

static bool load(sound_bank *bank, const char *path, recording *out, thaw_error *error) {
    if (!vfs_has(bank->files, path)) {
        return ARRAY_PUSH(&bank->memory, &bank->missing, path) || fail_memory(error);
    }
    arena scratch = {0};
    writer samples = {0};
    loaded_file file;
    thaw_error fault;
    bool stored = true;
    if (!vfs_read(bank->files, path, &scratch, &file, &fault) ||
        !(is_ogg(file.contents) ? decode_ogg : decode_wav)(&file, &samples, out, &fault)) {
        report_error(bank->findings, THAW_SEVERITY_WARNING, "bad-sound", &fault);
    } else if (bank->memory.reserved + samples.size > LIMIT_ALL_SOUND_BYTES) {
        report(bank->findings, THAW_SEVERITY_WARNING, "bad-sound", IN_FILE(file.name),
               "with it, the sounds take more than the limit of %d MiB",
               LIMIT_ALL_SOUND_BYTES >> 20);
    } else if (samples.size) {
        int16_t *kept = ARENA_NEW(&bank->memory, int16_t, samples.size / sizeof *kept);
        stored = kept || fail_memory(error);
        if (kept) {
            out->samples = memcpy(kept, samples.data, samples.size);
            out->frames = (uint32_t)(samples.size / sizeof *kept / out->channels);
        }
    }
    writer_free(&samples);
    arena_free(&scratch);
    return stored;
}

bool sound_bank_get(sound_bank *bank, const char *path, recording *out, thaw_error *error) {
    const uint32_t number =
        ARRAY_RESERVE(&bank->memory, &bank->recordings, bank->recordings.count + 1)
            ? table_add(&bank->paths, &bank->memory, span_of(path))
            : NO_ENTRY;
    if (number == NO_ENTRY) {
        return fail_memory(error);
    }
    recording *slot = &bank->recordings.items[number];
    if (number == bank->recordings.count) {
        bank->recordings.count++;
        *slot = (recording){0};
        if (!load(bank, table_text(&bank->paths, number), slot, error)) {
            return false;
        }
    }
    *out = *slot;
    return true;
}

void sound_bank_free(sound_bank *bank) {
    arena_free(&bank->memory);
}
