#include "sc2/actor/body/rig.h"

#include <stdio.h>
#include <string.h>

/* How long an animation of a missing model is taken to last. */
#define UNSEEN_MS 500.0F
/* For a sequence that names no blend time. */
#define USUAL_BLEND_MS 150.0F

static rig *make_rigs(stage *actors, type_kind kind, word id) {
    const costume *outfit =
        wardrobe_get(actors->costumes, kind, word_text(actors, id), actors->error);
    const uint32_t count = outfit ? MAX_OF(outfit->models.count, 1) : 0;
    rig *rigs = outfit ? ARENA_NEW(&actors->memory, rig, count) : NULL;
    for (uint32_t i = 0; rigs && i < count; i++) {
        const cached_model model =
            outfit->models.count ? outfit->models.items[i] : (cached_model){0};
        rigs[i] = (rig){outfit,
                        model,
                        i,
                        word_of_text(actors, outfit->actor),
                        word_of_text(actors, outfit->look.model),
                        .still = model.source && !scene_has_motion(model.source)};
    }
    return rigs;
}

rig *rigs_of(stage *actors, type_kind kind, word id) {
    bool is_new;
    rig **known =
        shop_answer(actors, &(question){NULL, ASK_RIGS, {kind, id}}, sizeof(rig *), &is_new);
    if (is_new) {
        *known = make_rigs(actors, kind, id);
    }
    return stage_check(actors, known && *known) ? *known : NULL;
}

/* A sequence's name, as scenes spell it. */
typedef struct phrase {
    char text[160];
} phrase;

static void add_words(phrase *out, const char *words) {
    const size_t size = strlen(out->text);
    if (words && words[0]) {
        (void)snprintf(out->text + size, sizeof out->text - size, size ? " %s" : "%s", words);
    }
    for (char *comma = out->text; (comma = strchr(comma, ','));) {
        *comma = ' ';
    }
}

static phrase phrase_of(const char *words) {
    phrase made = {""};
    add_words(&made, words);
    return made;
}

static phrase without_alias(const model_type *settings, const char *animation) {
    const phrase wanted = phrase_of(animation);
    for (uint32_t i = 0; i < settings->animation_aliases.count; i++) {
        const animation_alias *entry = &settings->animation_aliases.items[i];
        if (text_equal_nocase(phrase_of(entry->alias).text, wanted.text)) {
            return phrase_of(entry->animation);
        }
    }
    return wanted;
}

/* Whether the sequence has each word that is wanted, and whether it lacks a Start or an End. */
static bool has_every_word(const scene_sequence *sequence, const phrase *wanted, bool *lacks_edge) {
    bool has_all = true;
    span rest = span_of(wanted->text), piece;
    int64_t variation;
    while (span_next_word(&rest, &piece)) {
        phrase alone;
        (void)snprintf(alone.text, sizeof alone.text, "%.*s", SPAN_ARGS(piece));
        if (!span_to_int(piece, &variation) && !scene_sequence_fit(sequence, alone.text)) {
            has_all = false;
            *lacks_edge |= span_equal_nocase(piece, "Start") || span_equal_nocase(piece, "End");
        }
    }
    return has_all;
}

static void find_takes(stage *actors, const scene *model, const phrase *wanted,
                       const phrase *grouped, take_list *out) {
    int best = 1;
    for (uint32_t i = 0; i < model->sequence_count; i++) {
        const scene_sequence *sequence = &model->sequences[i];
        const int fit = scene_sequence_fit(sequence, grouped->text);
        bool lacks_edge = false; /* a whole Stand is no way to play "Stand Work Start" */
        const bool has_all = fit >= best && has_every_word(sequence, wanted, &lacks_edge);
        if (fit < best || lacks_edge) {
            continue;
        }
        if (fit > best) {
            best = fit;
            out->takes.count = out->total_frequency = 0;
            out->has_every_word = has_all;
        }
        const take found = {i, MIN_OF(sequence->frequency, UINT16_MAX), (float)sequence->duration,
                            sequence->blend_time ? (float)sequence->blend_time : USUAL_BLEND_MS};
        out->total_frequency +=
            ARRAY_PUSH(&actors->memory, &out->takes, found) ? found.frequency : 0;
    }
}

static bool is_event_of(const rig *frame, const model_event *event, const phrase *wanted,
                        uint32_t sequence) {
    const phrase name = phrase_of(event->animation);
    if (event->variation >= 0 && (uint32_t)event->variation != frame->variation) {
        return false;
    }
    if (frame->model.source) {
        return sequence != SCENE_NONE &&
               scene_find_sequence(frame->model.source, name.text, 0) == sequence;
    }
    phrase first = *wanted;
    add_words(&first, "00");
    return text_equal_nocase(name.text, wanted->text) || text_equal_nocase(name.text, first.text);
}

static void add_events(stage *actors, const rig *frame, const phrase *wanted, take *out) {
    const model_type *settings = &frame->outfit->look.settings;
    for (uint32_t i = 0; i < settings->events.count; i++) {
        const model_event *event = &settings->events.items[i];
        if (is_event_of(frame, event, wanted, out->sequence)) {
            const float time = MAX_OF(event->time, 0) * 1000;
            out->length = frame->model.source ? out->length : MAX_OF(out->length, time + 1);
            (void)ARRAY_PUSH(&actors->memory, &out->events,
                             (timed_event){MIN_OF(time, MAX_OF(out->length - 1, 0)), event->type,
                                           word_of_text(actors, event->name),
                                           word_of_text(actors, event->payload)});
        }
    }
}

static void list_takes(stage *actors, const rig *frame, word animation, const word *groups,
                       take_list *out) {
    const scene *model = frame->model.source;
    const phrase wanted =
        without_alias(&frame->outfit->look.settings, word_text(actors, animation));
    phrase grouped = wanted;
    for (int i = 0; i < ANIMATION_GROUPS; i++) {
        add_words(&grouped, word_text(actors, groups[i]));
    }
    if (model && animation) {
        find_takes(actors, model, &wanted, &grouped, out);
    }
    if (!out->takes.count) {
        (void)ARRAY_PUSH(&actors->memory, &out->takes,
                         (take){SCENE_NONE, .length = model || !animation ? 0 : UNSEEN_MS});
    }
    for (uint32_t i = 0; animation && i < out->takes.count; i++) {
        add_events(actors, frame, &wanted, &out->takes.items[i]);
    }
}

const take_list *rig_takes(stage *actors, const rig *frame, word animation,
                           const word groups[ANIMATION_GROUPS]) {
    const question asked = {
        frame, ASK_SEQUENCES, {animation, groups[0], groups[1], groups[2], groups[3]}};
    bool is_new;
    take_list *known = shop_answer(actors, &asked, sizeof *known, &is_new);
    if (is_new) {
        list_takes(actors, frame, animation, groups, known);
    }
    return stage_check(actors, known && known->takes.count && !actors->memory.failed) ? known
                                                                                      : NULL;
}

const take *choose_take(const take_list *choice, random_source *random) {
    const take *chosen = choice->takes.items;
    if (choice->takes.count > 1 && choice->total_frequency) {
        for (uint32_t draw = random_below(random, choice->total_frequency);
             draw >= chosen->frequency; chosen++) {
            draw -= chosen->frequency;
        }
    }
    return chosen;
}
