#include "sc2/actor/animator.h"

#include <math.h>
#include <string.h>

#define STAND "Stand"
#define FADE_MS 150.0F

static uint32_t choose(const scene *model, const char *name, random_source *random) {
    const uint32_t found = scene_find_sequence(model, name, (uint32_t)random_next(random));
    return found != SCENE_NONE ? found : scene_find_sequence(model, STAND, 0);
}

static float duration(const animator *playing) {
    const uint32_t sequence = playing->pose.sequence;
    return sequence == SCENE_NONE ? 0 : (float)playing->model->sequences[sequence].duration;
}

static void change_to(animator *playing, uint32_t sequence) {
    pose_request *now = &playing->pose;
    if (sequence != now->sequence) {
        now->previous_sequence = now->sequence;
        now->previous_time = now->time;
        now->previous_weight = 1;
        now->sequence = sequence;
        now->time = 0;
    }
}

animator animator_start(const scene *model, random_source *random) {
    animator playing = {model, STAND, {.sequence = choose(model, STAND, random)}};
    playing.pose.time = duration(&playing) * (float)random_below(random, 1000) / 1000;
    return playing;
}

void animator_play(animator *playing, const char *name, random_source *random) {
    if (strcmp(name, playing->name) != 0) {
        playing->name = name;
        change_to(playing, choose(playing->model, name, random));
    }
}

void animator_advance(animator *playing, float elapsed_ms, float rate, random_source *random) {
    pose_request *now = &playing->pose;
    now->global_time += elapsed_ms;
    now->previous_weight = fmaxf(now->previous_weight - elapsed_ms / FADE_MS, 0);
    now->time += elapsed_ms * rate;
    const float length = duration(playing);
    if (length > 0 && now->time >= length) {
        change_to(playing, choose(playing->model, playing->name, random));
        now->time = fmodf(now->time, length);
    }
}
