#include "sc2/actor/types/playback.h"

#include <math.h>

#include "base/limits.h"
#include "base/writer.h"
#include "sc2/actor/types/sound_length.h"

#define UNKNOWN_LENGTH_MS 1000.0F
#define SILENT_DECIBELS (-96.0F)
#define LOUDEST_DECIBELS 24.0F
#define FURTHEST_SEMITONES 48.0F

enum {
    FOR_EVER = -1,
    CERTAIN = 100,
    USUAL_DESTROY_COUNT = 16,
    USUAL_MUTE_COUNT = 10,
};

typedef enum sound_mode {
    MODE_2D,
    MODE_3D_HEAD,
    MODE_3D_WORLD
} sound_mode;
typedef enum sound_choice {
    CHOICE_SHUFFLE,
    CHOICE_RANDOM,
    CHOICE_SEQUENTIAL
} sound_choice;

/* A pair is the least and the most: of volume in decibels, of pitch in semitones. */
typedef struct sound_asset {
    const char *path;
    const char *parameters; /* for its sound's template */
    float volume[2], pitch[2];
    int32_t weight, loop_count;
    float length_ms; /* 0 until it is first played */
} sound_asset;

struct sound_type {
    const char *id, *path_template;
    ARRAY(sound_asset) assets;
    float volume[2], pitch[2], delay_ms[2];
    sound_mode mode;
    sound_choice choice;
    int32_t loop_count, chance, destroy_count, mute_count;

    int32_t playing_count, audible_count;
    uint32_t latest; /* the asset that was chosen last, from 1 */
};

typedef struct known_sound {
    sound_type *type;
    bool is_read;
} known_sound;

typedef struct sound_shop {
    ARRAY(known_sound) by_word;
    uint32_t voice_count;
} sound_shop;

static const char *const mode_names[] = {"2D", "3DHead", "3DWorld", NULL};
static const char *const choice_names[] = {"Shuffle", "Random", "Sequential", NULL};

static const catalog_field asset_fields[] = {
    CATALOG_FIELD(sound_asset, "File", path, CATALOG_TEXT),
    CATALOG_FIELD(sound_asset, "TemplateParam", parameters, CATALOG_TEXT),
    CATALOG_FIELD(sound_asset, "Volume", volume, CATALOG_FLOAT),
    CATALOG_FIELD(sound_asset, "Pitch", pitch, CATALOG_FLOAT),
    CATALOG_FIELD(sound_asset, "Weight", weight, CATALOG_INT),
    CATALOG_FIELD(sound_asset, "LoopCount", loop_count, CATALOG_INT),
};

static const catalog_field sound_fields[] = {
    CATALOG_FIELD(sound_type, "AssetArray", assets, CATALOG_STRUCTS,
                  .element = CATALOG_STRUCT(sound_asset, asset_fields, .weight = CERTAIN)),
    CATALOG_FIELD(sound_type, "AssetArrayTemplate.File", path_template, CATALOG_TEXT),
    CATALOG_FIELD(sound_type, "Volume", volume, CATALOG_FLOAT),
    CATALOG_FIELD(sound_type, "Pitch", pitch, CATALOG_FLOAT),
    CATALOG_FIELD(sound_type, "PlayDelay", delay_ms, CATALOG_FLOAT),
    CATALOG_FIELD(sound_type, "Mode", mode, CATALOG_ENUM, .names = mode_names),
    CATALOG_FIELD(sound_type, "Select", choice, CATALOG_ENUM, .names = choice_names),
    CATALOG_FIELD(sound_type, "LoopCount", loop_count, CATALOG_INT),
    CATALOG_FIELD(sound_type, "Chance", chance, CATALOG_INT),
    CATALOG_FIELD(sound_type, "DupeDestroyCount", destroy_count, CATALOG_INT),
    CATALOG_FIELD(sound_type, "DupeMuteCount", mute_count, CATALOG_INT),
};

/* "VO\^TemplateParam2^.ogg" takes the second of the asset's parameters, which ';' separates. */
static const char *fill_template(stage *actors, const char *pattern, const sound_asset *asset) {
    static const char prefix[] = "TemplateParam";
    writer out = {0};
    span rest = span_of(pattern);
    for (span piece; out.size <= LIMIT_PATH_BYTES && span_split(&rest, '^', &piece);) {
        const size_t skip = sizeof prefix - 1;
        int64_t number;
        if (piece.size > skip && text_starts_nocase(piece.data, prefix) &&
            span_to_int((span){piece.data + skip, piece.size - skip}, &number)) {
            span parameters = span_of(asset->parameters);
            while (number > 0 && span_split(&parameters, ';', &piece)) {
                number--;
            }
        }
        write_bytes(&out, piece.data, piece.size);
    }
    const char *path = out.failed ? NULL
                                  : arena_text_n(&actors->memory, (const char *)out.data,
                                                 out.size <= LIMIT_PATH_BYTES ? out.size : 0);
    writer_free(&out);
    stage_check(actors, path != NULL);
    return path;
}

static void keep_playable_assets(stage *actors, sound_type *type) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < type->assets.count; i++) {
        sound_asset asset = type->assets.items[i];
        if ((!asset.path || !*asset.path) && asset.parameters && type->path_template) {
            asset.path = fill_template(actors, type->path_template, &asset);
        }
        if (asset.path && *asset.path && asset.weight > 0) {
            type->assets.items[kept++] = asset;
        }
    }
    type->assets.count = kept;
}

static sound_type *read_sound(stage *actors, const char *id) {
    sound_type read = {
        .chance = CERTAIN, .destroy_count = USUAL_DESTROY_COUNT, .mute_count = USUAL_MUTE_COUNT};
    const catalog_decoder decoder = stage_decoder(actors);
    const catalog_record *record;
    if (!stage_check(actors, catalog_decode(&decoder, "Sound", id, CATALOG_TABLE(sound_fields),
                                            &read, &record))) {
        return NULL;
    }
    keep_playable_assets(actors, &read);
    sound_type *type = read.assets.count ? ARENA_NEW(&actors->memory, sound_type, 1) : NULL;
    if (stage_check(actors, type || !read.assets.count) && type) {
        *type = read;
        type->id = record->id;
    }
    return type;
}

sound_type *sound_type_of(stage *actors, word id) {
    if (!actors->sounds) {
        actors->sounds = ARENA_NEW(&actors->memory, sound_shop, 1);
    }
    sound_shop *shop = actors->sounds;
    if (!id ||
        !stage_check(actors, shop && ARRAY_RESERVE(&actors->memory, &shop->by_word, id + 1))) {
        return NULL;
    }
    while (shop->by_word.count <= id) {
        shop->by_word.items[shop->by_word.count++] = (known_sound){0};
    }
    known_sound *slot = &shop->by_word.items[id];
    if (!slot->is_read) {
        *slot = (known_sound){read_sound(actors, word_text(actors, id)), true};
    }
    return slot->type;
}

/* By weight. A shuffle never says the same thing twice running. */
static sound_asset *choose_asset(stage *actors, sound_type *type) {
    const uint32_t count = type->assets.count;
    if (type->choice == CHOICE_SEQUENTIAL || count == 1) {
        type->latest = type->latest % count + 1;
        return &type->assets.items[type->latest - 1];
    }
    const uint32_t barred = type->choice == CHOICE_SHUFFLE ? type->latest : 0;
    uint64_t total = 0;
    for (uint32_t i = 0; i < count; i++) {
        const uint64_t weight = (uint64_t)type->assets.items[i].weight;
        if (i + 1 != barred && random_next(&actors->random) % (total += weight) < weight) {
            type->latest = i + 1;
        }
    }
    return &type->assets.items[type->latest - 1];
}

static float asset_length_ms(stage *actors, sound_asset *asset) {
    if (asset->length_ms <= 0) {
        arena scratch = {0};
        loaded_file file;
        thaw_error cause = {0};
        const bool found =
            vfs_read(data_assets(actors->desc.data), asset->path, &scratch, &file, &cause);
        const float length = found ? sound_length_ms(file.contents) : 0;
        arena_free(&scratch);
        stage_check(actors, cause.code != THAW_ERROR_MEMORY);
        asset->length_ms = length > 0 ? length : UNKNOWN_LENGTH_MS;
    }
    return asset->length_ms;
}

static float between(stage *actors, const float range[2]) {
    const float share = stage_random_share(actors);
    return range[0] * (1 - share) + range[1] * share;
}

float gain_of_decibels(float decibels) {
    return decibels > SILENT_DECIBELS ? powf(10, fminf(decibels, LOUDEST_DECIBELS) / 20) : 0;
}

void playback_start_exempt(stage *actors, playback *playing, sound_type *type) {
    playback_stop(playing);
    if (!type || (int32_t)random_below(&actors->random, CERTAIN) >= type->chance) {
        return;
    }
    sound_asset *asset = choose_asset(actors, type);
    const int32_t repeats = asset->loop_count ? asset->loop_count : type->loop_count;
    const float decibels = between(actors, type->volume) + between(actors, asset->volume);
    const float semitones = between(actors, type->pitch) + between(actors, asset->pitch);
    const float pitch =
        exp2f(fminf(fmaxf(semitones, -FURTHEST_SEMITONES), FURTHEST_SEMITONES) / 12);
    const float times = repeats <= FOR_EVER ? INFINITY : (float)repeats + 1;
    *playing = (playback){
        .type = type,
        .heard = {++actors->sounds->voice_count, type->id, asset->path, gain_of_decibels(decibels),
                  pitch, .loops = repeats != 0, .has_place = type->mode == MODE_3D_WORLD},
        .delay_ms = between(actors, type->delay_ms),
        .left_ms = times * asset_length_ms(actors, asset) / pitch,
        .is_audible = true,
        .is_exempt = true,
    };
}

static void claim_place(playback *playing) {
    playing->is_audible = playing->type->audible_count < playing->type->mute_count;
    playing->type->audible_count += playing->is_audible;
}

void playback_start(stage *actors, playback *playing, sound_type *type) {
    playback_stop(playing);
    if (!type || type->playing_count >= type->destroy_count) {
        return;
    }
    playback_start_exempt(actors, playing, type);
    if (playing->type) {
        playing->is_exempt = false;
        type->playing_count++;
        claim_place(playing);
    }
}

void playback_stop(playback *playing) {
    if (playing->type && !playing->is_exempt) {
        playing->type->playing_count--;
        playing->type->audible_count -= playing->is_audible;
    }
    playing->type = NULL;
}

bool playback_advance(stage *actors, playback *playing, vec3s at, float gain, float elapsed_ms) {
    if (playing->type && playing->left_ms <= 0) {
        playback_stop(playing);
    }
    if (!playing->type) {
        return false;
    }
    if (playing->delay_ms > 0) {
        playing->delay_ms -= elapsed_ms;
        return true;
    }
    /* Only a loop may come in late: anything else would start from its beginning and be cut. */
    if (!playing->is_audible && playing->heard.loops) {
        claim_place(playing);
    }
    if (playing->is_audible) {
        voice heard = playing->heard;
        heard.volume *= gain;
        heard.position = at;
        stage_check(actors, ARRAY_PUSH(&actors->memory, &actors->shown.voices, heard));
    }
    playing->left_ms -= elapsed_ms;
    return true;
}
