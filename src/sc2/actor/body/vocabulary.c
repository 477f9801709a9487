/* The instructions and terms about bodies. Each does nothing to an actor that has none. */
#include <math.h>

#include "sc2/actor/body/inside.h"

static float ms_at(arguments given, uint32_t index, float otherwise) {
    return number_argument(given, index, otherwise) * 1000;
}

static word animation_at(const stage *actors, arguments given, uint32_t index) {
    const word animation = word_argument(given, index);
    return animation == shop_word(actors, WORD_IGNORE) ? 0 : animation;
}

static uint32_t parse_flags(const char *text) {
    static const struct {
        const char *name;
        play_flag flag;
    } known[] = {
        {"PlayForever", PLAY_FOREVER},
        {"NonLooping", PLAY_NON_LOOPING},
        {"ContentNonLooping", PLAY_NON_LOOPING},
        {"RandomStartOffset", PLAY_RANDOM_START},
        {"FullMatch", PLAY_FULL_MATCH},
        {"Instant", PLAY_INSTANT},
        {"OpeningPlayForever", PLAY_HOLDS_OPENING},
        {"ContentPlayOnce", PLAY_CONTENT_ONCE},
        {"ClosingFull", PLAY_CLOSING_FULL},
    };
    uint32_t flags = 0;
    for (span rest = span_of(text), piece; span_split(&rest, ',', &piece);) {
        for (size_t i = 0; i < COUNT_OF(known); i++) {
            flags |= span_equal_nocase(span_trim(piece), known[i].name) ? known[i].flag : 0;
        }
    }
    return flags;
}

static uint32_t flags_at(stage *actors, arguments given, uint32_t index) {
    const word text = word_argument(given, index);
    bool is_new = false;
    uint32_t *flags =
        text ? shop_answer(actors, &(question){NULL, ASK_FLAGS, {text}}, sizeof *flags, &is_new)
             : NULL;
    if (is_new) {
        *flags = parse_flags(word_text(actors, text));
    }
    return flags ? *flags : 0;
}

/* A number, and whether it is "AsDuration" or, as by default, a time scale. */
static void read_time_variant(const stage *actors, arguments given, uint32_t index,
                              play_request *out) {
    const float variant = number_argument(given, index, -1);
    const bool is_duration = word_argument(given, index + 1) == shop_word(actors, WORD_AS_DURATION);
    out->duration = is_duration ? variant * 1000 : 0;
    out->rate = is_duration || variant < 0 ? 1 : variant;
}

/* The body of an instruction, which is skipped for a target that has no model. */
#define INSTRUCTION(name)                                                                          \
    static void name##_body(stage *actors, actor *target, arguments given);                        \
    static void name(stage *actors, actor *target, arguments given, const message *cause) {        \
        (void)cause;                                                                               \
        if (target->body && !target->is_destroyed) {                                               \
            name##_body(actors, target, given);                                                    \
        }                                                                                          \
    }                                                                                              \
    static void name##_body(stage *actors __attribute__((unused)), actor *target,                  \
                            arguments given __attribute__((unused)))

/* NAME ANIMATION FLAGS BLEND_IN BLEND_OUT TIME_VARIANT TIME_TYPE */
INSTRUCTION(play) {
    play_request asked = {word_argument(given, 0),
                          .animations[PHASE_CONTENT] = word_argument(given, given.count > 1),
                          .flags = flags_at(actors, given, 2), .blend_in = ms_at(given, 3, -1),
                          .blend_out = ms_at(given, 4, -1)};
    read_time_variant(actors, given, 5, &asked);
    animation_play(actors, target, &asked);
}

INSTRUCTION(clear) {
    animation_clear(actors, target, word_argument(given, 0), ms_at(given, 1, -1));
}

static void clear_others(stage *actors, actor *target, word kept, float blend_ms) {
    word names[LIMIT_ANIMATION_TRACKS];
    const uint32_t count = target->body->motion.count;
    for (uint32_t i = 0; i < count; i++) {
        names[i] = target->body->motion.tracks[i].asked.name;
    }
    for (uint32_t i = 0; i < count && target->body; i++) {
        if (names[i] != kept) {
            animation_clear(actors, target, names[i], blend_ms);
        }
    }
}

INSTRUCTION(clear_all) {
    clear_others(actors, target, 0, ms_at(given, 0, -1));
}

INSTRUCTION(clear_all_but) {
    clear_others(actors, target, word_argument(given, 0), ms_at(given, 1, -1));
}

/* NAME OPENING CONTENT CLOSING FLAGS TIME_VARIANT TIME_TYPE */
INSTRUCTION(start_bracket) {
    play_request asked = {word_argument(given, 0),
                          {animation_at(actors, given, 1), animation_at(actors, given, 2),
                           animation_at(actors, given, 3)},
                          flags_at(actors, given, 4),
                          .blend_in = -1,
                          .blend_out = -1};
    read_time_variant(actors, given, 5, &asked);
    animation_open(actors, target, &asked);
}

INSTRUCTION(stop_bracket) {
    animation_close(actors, target, word_argument(given, 0),
                    flags_at(actors, given, 1) & PLAY_INSTANT);
}

/* GROUP OPENING CLOSING FLAGS TIME_VARIANT TIME_TYPE */
INSTRUCTION(apply_group) {
    play_request asked = {word_argument(given, 0),
                          {animation_at(actors, given, 1), 0, animation_at(actors, given, 2)},
                          flags_at(actors, given, 3) | PLAY_GROUP,
                          .blend_in = -1,
                          .blend_out = -1};
    read_time_variant(actors, given, 4, &asked);
    animation_set_group(actors, target, asked.name, true);
    if (asked.animations[PHASE_OPENING] || asked.animations[PHASE_CLOSING]) {
        animation_open(actors, target, &asked);
    }
}

INSTRUCTION(remove_group) {
    const word group = word_argument(given, 0);
    animation_set_group(actors, target, group, false);
    const track *bracket = animation_find(&target->body->motion, group);
    if (bracket && bracket->asked.flags & PLAY_GROUP) {
        animation_close(actors, target, group, flags_at(actors, given, 1) & PLAY_INSTANT);
    }
}

INSTRUCTION(start_baseline) {
    target->body->motion.baseline_is_stopped = false;
}

INSTRUCTION(stop_baseline) {
    target->body->motion.baseline_is_stopped = true;
}

static track *named_track(const stage *actors, const actor *self, arguments given) {
    animator *motion = &self->body->motion;
    const word name = word_argument(given, 0);
    if (name == shop_word(actors, WORD_DEFAULT) && !motion->baseline_is_stopped) {
        return &motion->baseline;
    }
    return animation_find(motion, name);
}

INSTRUCTION(set_paused) {
    track *playing = named_track(actors, target, given);
    if (playing) {
        playing->is_paused = number_argument(given, 1, 1) != 0;
    }
}

INSTRUCTION(set_all_paused) {
    target->body->motion.is_paused = number_argument(given, 0, 1) != 0;
}

INSTRUCTION(set_time_scale) {
    track *playing = named_track(actors, target, given);
    if (playing) {
        playing->rate = playing->asked.rate = fmaxf(number_argument(given, 1, 1), 0);
        playing->asked.duration = 0;
    }
}

INSTRUCTION(set_global_time_scale) {
    target->body->motion.time_scale = fmaxf(number_argument(given, 0, 1), 0);
}

INSTRUCTION(apply_blend_time) {
    target->body->motion.blend_ms = ms_at(given, 0, 0);
}

INSTRUCTION(remove_blend_time) {
    target->body->motion.blend_ms = target->body->plan->blend_seconds * 1000;
}

INSTRUCTION(set_walk_speed) {
    body_set_walk_speed(actors, target->body,
                        number_argument(given, 0, target->body->plan->walk_speed));
}

/* "R,G,B" or "A,R,G,B", to 255, and then perhaps a multiplier. */
static vec3s parse_color(const char *text) {
    span rest = span_of(text), channels = {0}, piece;
    float values[4] = {255, 255, 255, 255}, multiplier = 1;
    if (span_next_word(&rest, &channels) && span_next_word(&rest, &piece)) {
        (void)span_to_float(piece, &multiplier);
    }
    size_t count = 0;
    while (channels.size && count < 4 && span_split(&channels, ',', &piece)) {
        (void)span_to_float(piece, &values[count++]);
    }
    const float *rgb = values + (count == 4);
    multiplier /= 255;
    return (vec3s){{rgb[0] * multiplier, rgb[1] * multiplier, rgb[2] * multiplier}};
}

/* COLOR SECONDS BLEND_TYPE LABEL */
INSTRUCTION(set_tint) {
    const word text = word_argument(given, 0), blend_type = word_argument(given, 2);
    bool is_new;
    vec3s *color =
        shop_answer(actors, &(question){NULL, ASK_COLOR, {text}}, sizeof *color, &is_new);
    if (is_new) {
        *color = parse_color(word_text(actors, text));
    }
    if (blend_type && blend_type != shop_word(actors, WORD_ONE_SHOT)) {
        stage_meet_gap(actors, "a tint that bounces or cycles");
    }
    looks_set(actors, target, LOOK_TINT, word_argument(given, 3), color, ms_at(given, 1, 0));
}

/* SCALE SECONDS LABEL */
INSTRUCTION(set_scale) {
    const float all = number_argument(given, 0, 1);
    vec3s scale = {{all, all, all}};
    if (given.count && given.items->number_count >= 3) {
        scale = (vec3s){{all, given.items->numbers[1], given.items->numbers[2]}};
    }
    looks_set(actors, target, LOOK_SCALE, word_argument(given, 2), &scale, ms_at(given, 1, 0));
}

INSTRUCTION(set_opacity) {
    const vec3s opacity = {{number_argument(given, 0, 0)}};
    looks_set(actors, target, LOOK_OPACITY, word_argument(given, 2), &opacity, ms_at(given, 1, 0));
}

/* SECONDS LABEL */
INSTRUCTION(clear_tint) {
    looks_set(actors, target, LOOK_TINT, word_argument(given, 1), NULL, ms_at(given, 0, 0));
}

INSTRUCTION(clear_scale) {
    looks_set(actors, target, LOOK_SCALE, word_argument(given, 1), NULL, ms_at(given, 0, 0));
}

INSTRUCTION(clear_opacity) {
    looks_set(actors, target, LOOK_OPACITY, word_argument(given, 1), NULL, ms_at(given, 0, 0));
}

INSTRUCTION(set_visibility) {
    looks_set_visible(target, number_argument(given, 0, 0) != 0);
}

INSTRUCTION(swap_model) {
    body_wear(actors, target, word_argument(given, 0),
              (int32_t)fmaxf(fminf(number_argument(given, 1, -1), LIMIT_VARIATIONS), -1));
}

INSTRUCTION(select_texture) {
    body_select_texture(actors, target->body, word_argument(given, 0));
}

INSTRUCTION(select_for_slot) {
    const word expression = word_argument(given, 1);
    if (expression && expression != shop_word(actors, WORD_INNATE)) {
        stage_meet_gap(actors, "TextureSelectBySlot with an expression");
    } else {
        body_select_for_slot(actors, target->body, word_argument(given, 0), expression != 0);
    }
}

/* The same for a term. */
#define TERM(name)                                                                                 \
    static bool name##_body(stage *actors, const actor *self, arguments given);                    \
    static bool name(stage *actors, const actor_scope *scope, const actor *self, arguments given,  \
                     const message *cause) {                                                       \
        (void)cause;                                                                               \
        self = self && self->body ? self : scope->main;                                            \
        return self && self->body && name##_body(actors, self, given);                             \
    }                                                                                              \
    static bool name##_body(stage *actors __attribute__((unused)), const actor *self,              \
                            arguments given __attribute__((unused)))

TERM(is_playing) {
    const track *playing = named_track(actors, self, given);
    return playing && (given.count < 2 || track_animation(playing) == word_argument(given, 1));
}

TERM(has_model) {
    const word wanted = word_argument(given, 0);
    return self->body->model_id == wanted || self->body->frame->model_id == wanted;
}

TERM(has_variation) {
    return (float)self->body->frame->variation == number_argument(given, 0, 0);
}

TERM(is_low_quality) {
    return stage_is_low_quality(actors) && self->body->frame->model_id != self->body->model_id;
}

static bool is_about(stage *actors, const actor_scope *scope, const actor *self, arguments given,
                     const message *cause) {
    (void)actors, (void)scope, (void)self;
    return cause && cause->subject == word_argument(given, 0);
}

/* A bracket lasts through a ModelSwap, so it only ever ends in the usual way. */
static bool has_exit_reason(stage *actors, const actor_scope *scope, const actor *self,
                            arguments given, const message *cause) {
    (void)scope, (void)self, (void)cause;
    return shop_open(actors) && word_argument(given, 0) != shop_word(actors, WORD_MODEL_SWAP);
}

static const instruction_kind instructions[] = {
    {"AnimPlay", play},
    {"AnimClear", clear},
    {"AnimClearAll", clear_all},
    {"AnimClearAllBut", clear_all_but},
    {"AnimBracketStart", start_bracket},
    {"AnimBracketStop", stop_bracket},
    {"AnimGroupApply", apply_group},
    {"AnimGroupRemove", remove_group},
    {"AnimBaselineStart", start_baseline},
    {"AnimBaselineStop", stop_baseline},
    {"AnimSetPaused", set_paused},
    {"AnimSetPausedAll", set_all_paused},
    {"AnimSetTimeScale", set_time_scale},
    {"AnimSetTimeScaleGlobal", set_global_time_scale},
    {"AnimBlendTimeApply", apply_blend_time},
    {"AnimBlendTimeRemove", remove_blend_time},
    {"SetWalkAnimMoveSpeed", set_walk_speed},
    {"SetTintColor", set_tint},
    {"ClearTintColor", clear_tint},
    {"SetScale", set_scale},
    {"ClearScale", clear_scale},
    {"SetOpacity", set_opacity},
    {"ClearOpacity", clear_opacity},
    {"SetVisibility", set_visibility},
    {"ModelSwap", swap_model},
    {"TextureSelectById", select_texture},
    {"TextureSelectBySlot", select_for_slot},
    {NULL},
};

static const term_kind terms[] = {
    {"AnimName", is_about},
    {"ModelEventName", is_about},
    {"AnimPlaying", is_playing},
    {"AnimBracketExitReason", has_exit_reason},
    {"ModelName", has_model},
    {"ModelVariation", has_variation},
    {"ModelIsLowQuality", is_low_quality},
    {NULL},
};

static const char *const messages[] = {"AnimPlay",         "AnimClear",       "AnimDone",
                                       "AnimBracketStart", "AnimBracketStop", "AnimBracketState",
                                       "ModelEvent",       "ModelSwap",       NULL};

const actor_vocabulary body_vocabulary = {NULL, instructions, terms, messages};
