/* Named tracks over a baseline. The newest track that has a sequence leads the pose.
 *
 * These functions tell the actor what came of them only once the tracks are in order again, since
 * its events may well start and stop others, or destroy it. */
#ifndef SC2_ACTOR_BODY_ANIMATION_H
#define SC2_ACTOR_BODY_ANIMATION_H

#include "base/limits.h"
#include "sc2/actor/body/rig.h"

typedef enum play_flag {
    PLAY_FOREVER = 1 << 0,
    PLAY_NON_LOOPING = 1 << 1, /* it holds its last frame, rather than starting again */
    PLAY_RANDOM_START = 1 << 2,
    PLAY_FULL_MATCH = 1 << 3,
    PLAY_INSTANT = 1 << 4,       /* a bracket skips its opening, or its closing */
    PLAY_HOLDS_OPENING = 1 << 5, /* the opening's last frame stands for the content */
    PLAY_CONTENT_ONCE = 1 << 6,
    PLAY_CLOSING_FULL = 1 << 7, /* else a bracket closes only as far as it has opened */
    PLAY_GROUP = 1 << 8,        /* the bracket is a group's, and has its name */
} play_flag;

typedef enum track_phase {
    PHASE_OPENING,
    PHASE_CONTENT,
    PHASE_CLOSING,
    PHASE_PLAIN, /* it is no bracket */
} track_phase;

typedef struct play_request {
    word name;
    word animations[PHASE_PLAIN]; /* a plain track has only the content */
    uint32_t flags;
    float blend_in, blend_out; /* ms; below 0 for the usual */
    float rate;
    float duration; /* ms; above 0, each part is fitted into it */
} play_request;

typedef struct track {
    const take *playing;
    float time, rate;
    bool is_paused, is_held;
    track_phase phase;
    const take_list *choice;
    play_request asked;
} track;

typedef struct animator {
    pose_request pose;
    float fade_ms; /* how long the previous sequence takes to go */
    float blend_ms, time_scale;
    bool is_paused;
    bool baseline_is_stopped;
    bool baseline_is_set; /* else it only stands while nothing plays */
    uint32_t count;
    track *tracks; /* room for LIMIT_ANIMATION_TRACKS; the oldest first */
    track baseline;
    word groups[ANIMATION_GROUPS];
} animator;

void animation_begin(stage *actors, actor *self);
void animation_advance(stage *actors, actor *self, float elapsed_ms);
/* Chooses each track's sequence again, for another model or other groups. */
void animation_refit(stage *actors, actor *self, float blend_ms);

bool animation_will_end(const animator *motion);
track *animation_find(animator *motion, word name);
word track_animation(const track *playing);

void animation_play(stage *actors, actor *self, const play_request *asked);
void animation_clear(stage *actors, actor *self, word name, float blend_ms);
void animation_open(stage *actors, actor *self, const play_request *asked);
void animation_close(stage *actors, actor *self, word name, bool at_once);
void animation_set_group(stage *actors, actor *self, word group, bool applies);

#endif
