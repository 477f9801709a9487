#include <math.h>
#include <string.h>

#include "sc2/actor/body/inside.h"
#include "sc2/actor/body/notices.h"

#define USUAL_BLEND (-1.0F)
/* A sequence that loops would show its first frame at its very end. */
#define LAST_FRAME_MS 0.01F

static const take silence = {SCENE_NONE};

/* One change to an actor's tracks. */
typedef struct change {
    stage *actors;
    actor *self;
    animator *motion;
    float blend_ms; /* for whatever comes to lead */
    notices *told;
} change;

static change begin_change(stage *actors, actor *self, notices *told) {
    told->count = 0;
    return (change){actors, self, &self->body->motion, USUAL_BLEND, told};
}

static bool is_seen(const track *playing) {
    return playing->playing->sequence != SCENE_NONE;
}

static float shown_time(const track *playing) {
    return MAX_OF(MIN_OF(playing->time, playing->playing->length - LAST_FRAME_MS), 0);
}

static void fade_to(animator *motion, const take *next, float blend_ms) {
    pose_request *now = &motion->pose;
    blend_ms = blend_ms >= 0 ? blend_ms : motion->blend_ms;
    motion->fade_ms = blend_ms >= 0 ? blend_ms : next->blend_ms;
    now->previous_sequence = now->sequence;
    now->previous_time = now->time;
    /* What has not been seen yet leaves nothing to fade from. */
    now->previous_weight = motion->fade_ms > 0 && now->global_time > 0 ? 1 : 0;
    now->sequence = next->sequence;
}

static void compose(animator *motion, float blend_ms) {
    const track *layers[2] = {NULL, NULL};
    uint32_t count = 0;
    for (uint32_t i = motion->count; i-- && count < 2;) {
        if (is_seen(&motion->tracks[i])) {
            layers[count++] = &motion->tracks[i];
        }
    }
    if (!motion->baseline_is_stopped && count < (motion->baseline_is_set ? 2U : 1U) &&
        is_seen(&motion->baseline)) {
        layers[count++] = &motion->baseline;
    }
    pose_request *now = &motion->pose;
    now->has_companion = count == 2;
    if (count == 2) {
        now->companion = layers[1]->playing->sequence;
        now->companion_time = shown_time(layers[1]);
    }
    if (count) { /* else it keeps the pose that it had */
        if (layers[0]->playing->sequence != now->sequence) {
            fade_to(motion, layers[0]->playing, blend_ms);
        }
        now->time = shown_time(layers[0]);
    }
}

static void end_change(const change *work) {
    compose(work->motion, work->blend_ms);
    work->self->body->revision++;
    if (work->told->count) {
        notices_send(work->actors, work->self, work->told);
    }
}

word track_animation(const track *playing) {
    return playing->asked
        .animations[playing->phase == PHASE_PLAIN ? PHASE_CONTENT : playing->phase];
}

static const take_list *takes_of(const change *work, word animation) {
    return rig_takes(work->actors, work->self->body->frame, animation, work->motion->groups);
}

static void trace_choice(const change *work, const track *playing) {
    stage *actors = work->actors;
    const scene *model = body_scene(work->self);
    const char *wanted = word_text(actors, track_animation(playing));
    if (is_seen(playing)) {
        stage_trace(actors, work->self, "plays %s as sequence \"%s\"", wanted,
                    model->sequences[playing->playing->sequence].name);
    } else {
        stage_trace(actors, work->self,
                    model ? "cannot play %s: model %s lacks it"
                          : "plays %s unseen: model %s has no file",
                    wanted, word_text(actors, work->self->body->model_id));
    }
}

static void fit_track(const change *work, track *playing) {
    const take_list *choice = takes_of(work, track_animation(playing));
    if (choice && playing == &work->motion->baseline &&
        choice->takes.items->sequence == SCENE_NONE && body_scene(work->self)) {
        choice = takes_of(work, shop_word(work->actors, WORD_STAND));
    }
    if (choice && playing->asked.flags & PLAY_FULL_MATCH && !choice->has_every_word) {
        choice = NULL;
    }
    playing->choice = choice;
    playing->playing = choice ? choose_take(choice, &work->actors->random) : &silence;
    const float length = playing->playing->length, duration = playing->asked.duration;
    playing->rate = duration > 0 && length > 0 ? length / duration : playing->asked.rate;
}

static void enter_phase(const change *work, track *playing, track_phase phase) {
    playing->phase = phase;
    playing->time = 0;
    playing->is_held = false;
    fit_track(work, playing);
    if (playing->asked.flags & PLAY_RANDOM_START) {
        playing->time =
            playing->playing->length * (float)random_below(&work->actors->random, 1000) / 1000;
    }
    if (work->actors->desc.trace && track_animation(playing) &&
        (playing != &work->motion->baseline || work->motion->baseline_is_set)) {
        trace_choice(work, playing);
    }
}

track *animation_find(animator *motion, word name) {
    for (uint32_t i = 0; i < motion->count; i++) {
        if (motion->tracks[i].asked.name == name) {
            return &motion->tracks[i];
        }
    }
    return NULL;
}

static void remove_track(change *work, track *gone) {
    animator *motion = work->motion;
    work->blend_ms = gone->asked.blend_out;
    motion->count--;
    memmove(gone, gone + 1, (size_t)(motion->tracks + motion->count - gone) * sizeof *gone);
}

/* It takes the place of its namesake. */
static track *add_track(change *work, const play_request *asked, track_phase phase) {
    animator *motion = work->motion;
    track *old = animation_find(motion, asked->name);
    if (old) {
        remove_track(work, old);
    } else if (motion->count == LIMIT_ANIMATION_TRACKS) {
        stage_meet_gap(work->actors, "so many animations at once");
        remove_track(work, motion->tracks);
    }
    track *added = &motion->tracks[motion->count++];
    *added = (track){.asked = *asked};
    enter_phase(work, added, phase);
    work->blend_ms = asked->blend_in;
    return added;
}

static void tell_state(const change *work, const track *bracket, body_word moment) {
    notice_add(work->actors, work->told, WORD_BRACKET_STATE, moment, bracket->asked.name);
}

static void hold(track *playing) {
    playing->time = playing->playing->length;
    playing->is_held = true;
}

static void repeat(const change *work, track *playing) {
    const float length = playing->playing->length;
    if (length <= 0 || playing->asked.flags & PLAY_NON_LOOPING) {
        hold(playing);
        return;
    }
    playing->time = fmodf(playing->time, length);
    playing->playing = choose_take(playing->choice, &work->actors->random);
    notice_events(work->actors, work->told, playing->playing, 0, playing->time);
}

static void finish_opening(const change *work, track *bracket) {
    tell_state(work, bracket, WORD_AFTER_OPENING);
    if (bracket->asked.flags & PLAY_HOLDS_OPENING) {
        hold(bracket);
    } else {
        enter_phase(work, bracket, PHASE_CONTENT);
    }
}

static void start_closing(const change *work, track *bracket) {
    tell_state(work, bracket, WORD_BEFORE_CLOSING);
    bracket->is_paused = false;
    enter_phase(work, bracket, PHASE_CLOSING);
}

/* For a track that has reached its end. False once it has been removed. */
static bool finish_phase(change *work, track *playing) {
    const uint32_t flags = playing->asked.flags;
    switch (playing->phase) {
    case PHASE_OPENING:
        finish_opening(work, playing);
        return true;
    case PHASE_CONTENT:
        (flags & PLAY_CONTENT_ONCE ? start_closing : repeat)(work, playing);
        return true;
    case PHASE_CLOSING:
        tell_state(work, playing, WORD_AFTER_CLOSING);
        break;
    case PHASE_PLAIN:
        if (flags & PLAY_FOREVER && is_seen(playing)) {
            repeat(work, playing);
            return true;
        }
        notice_add(work->actors, work->told, WORD_ANIM_DONE,
                   is_seen(playing) ? WORD_COMPLETE : WORD_MISSING, playing->asked.name);
        break;
    }
    remove_track(work, playing);
    return false;
}

static bool has_ended(const track *playing) {
    return !playing->is_held && playing->time >= playing->playing->length;
}

bool animation_will_end(const animator *motion) {
    for (const track *at = motion->tracks; at < motion->tracks + motion->count; at++) {
        const uint32_t flags = at->asked.flags;
        const bool repeats = at->phase == PHASE_PLAIN
                                 ? flags & PLAY_FOREVER && is_seen(at)
                                 : at->phase == PHASE_CONTENT && !(flags & PLAY_CONTENT_ONCE);
        if (!repeats && !at->is_held) {
            return true;
        }
    }
    return false;
}

static void run_track(const change *work, track *playing, float elapsed_ms) {
    if (!playing->is_paused && !playing->is_held) {
        const float before = playing->time;
        playing->time += elapsed_ms * playing->rate;
        if (playing->playing->events.count) {
            notice_events(work->actors, work->told, playing->playing, before, playing->time);
        }
    }
}

/* Goes through the parts that have no length, too. False once it has been removed. */
static bool settle(change *work, track *playing) {
    for (int part = 0; part < PHASE_PLAIN && has_ended(playing); part++) {
        if (!finish_phase(work, playing)) {
            return false;
        }
    }
    return true;
}

void animation_advance(stage *actors, actor *self, float elapsed_ms) {
    notices told;
    change work = begin_change(actors, self, &told);
    animator *motion = work.motion;
    pose_request *now = &motion->pose;
    if (now->previous_weight > 0) {
        now->previous_weight = MAX_OF(now->previous_weight - elapsed_ms / motion->fade_ms, 0);
    }
    elapsed_ms = motion->is_paused ? 0 : elapsed_ms * motion->time_scale;
    now->global_time += elapsed_ms;
    const float played_ms = elapsed_ms * self->body->settings->animation_speed;
    if (!motion->baseline_is_stopped && (motion->baseline_is_set || !motion->count)) {
        run_track(&work, &motion->baseline, played_ms);
        if (has_ended(&motion->baseline)) {
            repeat(&work, &motion->baseline);
        }
    }
    for (uint32_t i = 0; i < motion->count;) {
        track *playing = &motion->tracks[i];
        run_track(&work, playing, playing->asked.duration > 0 ? elapsed_ms : played_ms);
        i += !has_ended(playing) || settle(&work, playing);
    }
    end_change(&work);
}

void animation_begin(stage *actors, actor *self) {
    notices told;
    const change work = begin_change(actors, self, &told);
    animator *motion = work.motion;
    motion->pose.sequence = SCENE_NONE;
    motion->blend_ms = self->body->plan->blend_seconds * 1000;
    motion->time_scale = 1;
    /* So that a crowd does not breathe in step. */
    motion->baseline.asked =
        (play_request){.animations[PHASE_CONTENT] = shop_word(actors, WORD_STAND),
                       .flags = self->body->is_main ? PLAY_RANDOM_START : 0,
                       .rate = 1};
    enter_phase(&work, &motion->baseline, PHASE_PLAIN);
    motion->baseline.asked.flags = 0;
    end_change(&work);
}

void body_set_baseline(stage *actors, actor *self, word animation, float rate, float blend_ms) {
    if (!self->body) {
        return;
    }
    track *baseline = &self->body->motion.baseline;
    self->body->motion.baseline_is_set = true;
    baseline->rate = baseline->asked.rate = MAX_OF(rate, 0);
    if (animation != track_animation(baseline)) {
        notices told;
        change work = begin_change(actors, self, &told);
        work.blend_ms = blend_ms;
        baseline->asked.animations[PHASE_CONTENT] = animation;
        enter_phase(&work, baseline, PHASE_PLAIN);
        end_change(&work);
    }
}

static void refit_track(const change *work, track *playing) {
    fit_track(work, playing);
    playing->time = MIN_OF(playing->time, playing->playing->length);
    if (playing->is_held && playing->phase != PHASE_OPENING) {
        playing->is_held = false; /* it may have been held for want of a sequence */
    } else if (playing->is_held) {
        hold(playing);
    }
}

void animation_refit(stage *actors, actor *self, float blend_ms) {
    notices told;
    change work = begin_change(actors, self, &told);
    work.blend_ms = blend_ms;
    refit_track(&work, &work.motion->baseline);
    for (uint32_t i = 0; i < work.motion->count; i++) {
        refit_track(&work, &work.motion->tracks[i]);
    }
    end_change(&work);
}

void animation_play(stage *actors, actor *self, const play_request *asked) {
    notices told;
    change work = begin_change(actors, self, &told);
    add_track(&work, asked, PHASE_PLAIN);
    notice_add(actors, &told, WORD_ANIM_PLAY, BODY_WORDS, asked->name);
    end_change(&work);
}

void animation_clear(stage *actors, actor *self, word name, float blend_ms) {
    notices told;
    change work = begin_change(actors, self, &told);
    track *playing = animation_find(work.motion, name);
    if (playing) {
        remove_track(&work, playing);
        work.blend_ms = blend_ms >= 0 ? blend_ms : work.blend_ms;
        notice_add(actors, &told, WORD_ANIM_CLEAR, BODY_WORDS, name);
        end_change(&work);
    }
}

void animation_open(stage *actors, actor *self, const play_request *asked) {
    notices told;
    change work = begin_change(actors, self, &told);
    track *bracket = add_track(&work, asked, PHASE_OPENING);
    if (!(asked->flags & PLAY_GROUP)) {
        notice_add(actors, &told, WORD_BRACKET_START, BODY_WORDS, asked->name);
    }
    tell_state(&work, bracket, WORD_BEFORE_OPENING);
    if (asked->flags & PLAY_INSTANT || has_ended(bracket)) {
        finish_opening(&work, bracket);
    }
    end_change(&work);
}

/* A one-shot that has nothing to close with would vanish unseen, so it is left to finish. */
static bool ends_by_itself(const change *work, const track *bracket) {
    if (!(bracket->asked.flags & PLAY_CONTENT_ONCE) || bracket->asked.flags & PLAY_HOLDS_OPENING) {
        return false;
    }
    const take_list *closing = takes_of(work, bracket->asked.animations[PHASE_CLOSING]);
    return closing && closing->takes.items->length <= 0;
}

void animation_close(stage *actors, actor *self, word name, bool at_once) {
    notices told;
    change work = begin_change(actors, self, &told);
    track *bracket = animation_find(work.motion, name);
    if (!bracket || bracket->phase == PHASE_PLAIN ||
        (!at_once && (bracket->phase == PHASE_CLOSING || ends_by_itself(&work, bracket)))) {
        return;
    }
    if (!(bracket->asked.flags & PLAY_GROUP)) {
        notice_add(actors, &told, WORD_BRACKET_STOP, BODY_WORDS, name);
    }
    const bool is_partial = bracket->phase == PHASE_OPENING && bracket->playing->length > 0 &&
                            !(bracket->asked.flags & (PLAY_CLOSING_FULL | PLAY_CONTENT_ONCE));
    const float opened = is_partial ? bracket->time / bracket->playing->length : 1;
    if (bracket->phase != PHASE_CLOSING) {
        start_closing(&work, bracket);
    }
    bracket->time = bracket->playing->length * (at_once ? 1 : 1 - opened);
    settle(&work, bracket);
    end_change(&work);
}

void animation_set_group(stage *actors, actor *self, word group, bool applies) {
    word *groups = self->body->motion.groups;
    uint32_t count = 0;
    for (int i = 0; i < ANIMATION_GROUPS; i++) {
        const word kept = groups[i];
        groups[i] = 0;
        if (kept && kept != group) {
            groups[count++] = kept;
        }
    }
    if (applies && count == ANIMATION_GROUPS) {
        stage_meet_gap(actors, "so many animation groups at once");
    } else if (applies) {
        groups[count] = group;
    }
    animation_refit(actors, self, USUAL_BLEND);
}
