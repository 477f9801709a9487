/* CActorSound: plays one CSound where it stands, and then hears SoundDone. */
#include "sc2/actor/types/playback.h"
#include "sc2/actor/types/types.h"

enum {
    CURVE_POINTS = 8
};

typedef struct sound_settings {
    const char *sound;
    word sound_word;
} sound_settings;

typedef struct curve_point {
    float decibels, time_ms;
} curve_point;

typedef struct sound_state {
    playback playing;
    curve_point curve[CURVE_POINTS]; /* of its volume */
    uint32_t curve_count;
    float curve_ms;
    bool is_muted, is_done;
} sound_state;

static const catalog_field sound_fields[] = {
    CATALOG_FIELD(sound_settings, "Sound", sound, CATALOG_LINK, .catalog = "Sound"),
};

static bool load(stage *actors, blueprint *plan, const catalog_node *root) {
    sound_settings *settings = plan->settings;
    if (!type_shop_of(actors) ||
        !stage_decode(actors, root, CATALOG_TABLE(sound_fields), settings)) {
        return false;
    }
    settings->sound_word = settings->sound ? word_of_text(actors, settings->sound) : plan->id;
    return true;
}

static void create(stage *actors, actor *self) {
    const sound_settings *settings = self->plan->settings;
    sound_state *state = self->state;
    const word id = self->content ? self->content : settings->sound_word;
    sound_type *type = sound_type_of(actors, id);
    if (self->scope->placed && self->scope->unit == NO_UNIT) {
        playback_start_exempt(actors, &state->playing, type);
    } else {
        playback_start(actors, &state->playing, type);
    }
    if (actors->desc.trace && !type) {
        stage_trace(actors, self, "is silent: no sound %s has an asset", word_text(actors, id));
    }
}

static float curve_gain(const sound_state *state) {
    if (!state->curve_count) {
        return 1;
    }
    const curve_point *to = state->curve;
    while (to != state->curve + state->curve_count - 1 && to->time_ms <= state->curve_ms) {
        to++;
    }
    if (to == state->curve || to->time_ms <= state->curve_ms) {
        return gain_of_decibels(to->decibels);
    }
    const curve_point *from = to - 1;
    const float share = (state->curve_ms - from->time_ms) / (to->time_ms - from->time_ms);
    return gain_of_decibels(from->decibels * (1 - share) + to->decibels * share);
}

static void update(stage *actors, actor *self, float elapsed_ms) {
    sound_state *state = self->state;
    if (state->is_done) {
        return;
    }
    state->curve_ms += elapsed_ms;
    const vec3s at = {{self->bearings.m30, self->bearings.m31, self->bearings.m32}};
    const float gain = state->is_muted ? 0 : curve_gain(state);
    if (!playback_advance(actors, &state->playing, at, gain, elapsed_ms)) {
        state->is_done = true;
        actor_tell(actors, self,
                   &(message){.name = actors->types->words.sound_done, .sender = self->id});
    }
}

static void destroy(stage *actors, actor *self) {
    (void)actors;
    playback_stop(&((sound_state *)self->state)->playing);
}

/* "0@0,-96@3000" is decibels at times in ms; a number alone holds from now on. */
static void read_curve(span text, sound_state *state) {
    for (span pair; state->curve_count < CURVE_POINTS && span_split(&text, ',', &pair);) {
        curve_point point = {0};
        span number;
        if (span_split(&pair, '@', &number) && span_to_float(number, &point.decibels) &&
            (!span_split(&pair, '@', &number) || span_to_float(number, &point.time_ms))) {
            state->curve[state->curve_count++] = point;
        }
    }
}

void sound_set_volume(stage *actors, actor *target, arguments given, const message *cause) {
    (void)cause;
    if (target->plan->kind == &sound_class) {
        sound_state *state = target->state;
        state->curve_count = 0;
        state->curve_ms = 0;
        if (given.count) {
            read_curve(span_of(word_text(actors, given.items[given.count - 1].text)), state);
        }
    }
}

void sound_set_muted(stage *actors, actor *target, arguments given, const message *cause) {
    (void)actors, (void)cause;
    if (target->plan->kind == &sound_class) {
        ((sound_state *)target->state)->is_muted = given.count && given.items->numbers[0] != 0;
    }
}

const actor_class sound_class = {
    "CActorSound",    sizeof(sound_settings), sizeof(sound_state), .load = load,
    .create = create, .update = update,       .destroy = destroy,
};
