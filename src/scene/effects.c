/* The past is cut into ticks of the instance's clock. Going back from now, the model is posed at
 * each tick that some emitter needs, and what was born in it is worked out directly. */
#include "scene/effects.h"

#include <cglm/struct.h>
#include <string.h>

#include "scene/ribbon.h"

enum {
    TICK_MS = 16,
    MOST_STEPS = 40, /* in a lifespan: a longer life takes steps of 2, 4, 8... ticks */
    MARK_MS = 125,
};

typedef struct source {
    float longest_life; /* in ms */
    int64_t stride;     /* ticks to a step */

    /* The rest lasts for one call. */
    mat4s place_now, place_later;
    double later; /* the clock at `place_later` */
    uint32_t alive;
    ribbon strip;
} source;

struct effect_player {
    const scene *model;
    pose posed;
    source *sources;
    bool *idle; /* by sequence: nothing is given off in it, so it need not be posed */
};

/* The instance as it was. */
typedef struct moment {
    double clock;
    pose_request pose;
    mat4s world;
    bool existed;
} moment;

typedef struct replay {
    effect_player *player;
    const effect_request *request;
    double now;
    moment then;
    effect_quad *quads;
    uint32_t count;
} replay;

static struct effect_mark mark_of(const mat4s *world, const pose_request *request) {
    return (struct effect_mark){request->global_time, glms_vec3(world->col[3]),
                                atan2f(world->m01, world->m00), request->sequence, request->time};
}

void effect_trail_record(effect_trail *trail, const mat4s *world, const pose_request *request) {
    const struct effect_mark *newest = trail->marks;
    if (trail->count == 0 || request->global_time - newest->clock >= MARK_MS ||
        request->sequence != newest->sequence) {
        trail->count = MIN_OF(trail->count + 1, EFFECT_TRAIL_MARKS);
        memmove(trail->marks + 1, trail->marks, (trail->count - 1) * sizeof *newest);
        trail->marks[0] = mark_of(world, request);
    }
}

static void follow_trail(const effect_request *request, moment *then) {
    const effect_trail *trail = request->trail;
    const struct effect_mark now = mark_of(&request->world, &request->pose);
    const struct effect_mark *later = &now, *earlier = trail->marks;
    while (earlier->clock > then->clock && earlier < trail->marks + trail->count - 1) {
        later = earlier++;
    }
    const double since = then->clock - earlier->clock, between = later->clock - earlier->clock;
    const float share = since > 0 && between > 0 ? (float)(since / between) : 0;
    const float turn = remainderf(later->heading - earlier->heading, 2 * GLM_PIf);
    const float heading = earlier->heading + turn * share - now.heading;
    then->world = glms_mat4_mul(glms_rotate_make(heading, (vec3s){{0, 0, 1}}), request->world);
    then->world.col[3] = glms_vec4(glms_vec3_lerp(earlier->position, later->position, share), 1);
    then->pose.sequence = earlier->sequence;
    then->pose.time = earlier->time + (float)since;
}

/* A loop has always been playing; before any other sequence there was nothing. */
static moment recall(const replay *self, double clock) {
    const effect_request *request = self->request;
    const scene *model = self->player->model;
    const double ago = self->now - clock;
    moment then = {clock, request->pose, request->world, true};
    then.pose.time -= (float)ago;
    then.pose.global_time -= ago;
    then.pose.previous_weight = 0;
    if (request->trail && request->trail->count > 0) {
        follow_trail(request, &then);
    }
    if (then.pose.sequence < model->sequence_count) {
        const scene_sequence *sequence = &model->sequences[then.pose.sequence];
        const float length = (float)sequence->duration;
        if (sequence->loops && length > 0) {
            then.pose.time -= length * floorf(then.pose.time / length);
        }
        then.existed = sequence->loops || then.pose.time >= 0;
    }
    return then;
}

static const scene_track *find_track(const scene_sequence *sequence, uint32_t property) {
    for (uint32_t c = sequence->clip_count; property && c-- > 0;) {
        const scene_clip *clip = &sequence->clips[c];
        for (uint32_t t = 0; t < clip->track_count; t++) {
            if (clip->tracks[t].property == property) {
                return &clip->tracks[t];
            }
        }
    }
    return NULL;
}

static void raise_peaks(const scene_sequence *sequences, uint32_t count, float *peaks) {
    for (const scene_sequence *sequence = sequences; count > 0; count--, sequence++) {
        for (uint32_t c = 0; c < sequence->clip_count; c++) {
            for (uint32_t t = 0; t < sequence->clips[c].track_count; t++) {
                const scene_track *track = &sequence->clips[c].tracks[t];
                for (uint32_t key = 0; key < track->key_count; key++) {
                    peaks[track->property] = fmaxf(peaks[track->property], track->values[key].x);
                }
            }
        }
    }
}

static float peak_of(const scene_value *value, const float *peaks) {
    return fmaxf(value->rest.x, value->property ? peaks[value->property] : 0);
}

static bool is_idle(const scene *model, const scene_sequence *sequence, float *peaks) {
    memset(peaks, 0, model->property_count * sizeof *peaks);
    raise_peaks(sequence, 1, peaks);
    raise_peaks(model->global_loops, model->global_loop_count, peaks);
    for (uint32_t i = 0; i < model->emitter_count; i++) {
        const scene_emitter *emitter = &model->emitters[i];
        if (peak_of(&emitter->active, peaks) > 0 &&
            (scene_is_ribbon(emitter) || peak_of(&emitter->rate, peaks) > 0 ||
             (emitter->burst.property && peaks[emitter->burst.property] > 0))) {
            return false;
        }
    }
    return true;
}

static bool sequence_is_idle(const effect_player *player, uint32_t sequence) {
    return sequence < player->model->sequence_count && player->idle[sequence];
}

/* Most units, most of the time. */
static bool has_been_idle(const effect_player *player, const effect_request *request) {
    bool idle = sequence_is_idle(player, request->pose.sequence);
    for (uint32_t i = 0; idle && request->trail && i < request->trail->count; i++) {
        idle = sequence_is_idle(player, request->trail->marks[i].sequence);
    }
    return idle;
}

effect_player *effect_player_new(const scene *model, arena *memory) {
    effect_player *player = ARENA_NEW(memory, effect_player, 1);
    source *sources = ARENA_NEW(memory, source, model->emitter_count);
    float *peaks = ARENA_NEW(memory, float, model->property_count);
    bool *idle = ARENA_NEW(memory, bool, model->sequence_count);
    if (!player || !sources || !idle || !peaks || !pose_init(&player->posed, model, memory)) {
        return NULL;
    }
    raise_peaks(model->sequences, model->sequence_count, peaks);
    raise_peaks(model->global_loops, model->global_loop_count, peaks);
    for (uint32_t i = 0; i < model->emitter_count; i++) {
        const scene_emitter *emitter = &model->emitters[i];
        const float life =
            fmaxf(peak_of(&emitter->life.from, peaks), peak_of(&emitter->life.to, peaks));
        source *from = &sources[i];
        from->longest_life = fminf(life * 1000, LIMIT_EFFECT_LIFE_MS);
        from->stride = scene_is_ribbon(emitter) ? 1 : 2;
        const float speed = emitter->speed.from.rest.x, length = emitter->length.rest.x;
        const float span = length > 0 && speed > 0 ? fminf(life, 2 * length / speed) : life;
        const float span_ms =
            fminf(fmaxf(span * 1000, from->longest_life / 8), LIMIT_EFFECT_LIFE_MS);
        while ((float)(from->stride * TICK_MS * MOST_STEPS) < span_ms) {
            from->stride *= 2;
        }
    }
    player->model = model;
    player->sources = sources;
    player->idle = idle;
    for (uint32_t i = 0; i < model->sequence_count; i++) {
        idle[i] = is_idle(model, &model->sequences[i], peaks);
    }
    return player;
}

static mat4s place_of(const replay *self, uint32_t index) {
    const effect_player *player = self->player;
    return glms_mat4_mul(self->then.world,
                         player->posed.bones[player->model->emitters[index].bone]);
}

/* `place` is the bone's at the start of the step in which `clock` lies. */
static particle_birth birth_at(const replay *self, uint32_t index, const mat4s *place,
                               double clock) {
    const source *from = &self->player->sources[index];
    particle_birth birth = {&self->player->model->emitters[index], &self->player->posed,
                            from->place_now, (float)(self->now - clock) / 1000};
    const double step = from->later - self->then.clock;
    const float share = step > 0 ? (float)((clock - self->then.clock) / step) : 0;
    for (int i = 0; birth.emitter->in_world && i < 4; i++) {
        birth.place.col[i] = glms_vec4_lerp(place->col[i], from->place_later.col[i], share);
    }
    return birth;
}

static void extend_ribbon(replay *self, uint32_t index, const mat4s *place) {
    const particle_birth birth = birth_at(self, index, place, self->then.clock);
    effect_quad *quad = &self->quads[self->count];
    if (self->count < LIMIT_EFFECT_QUADS &&
        ribbon_extend(&self->player->sources[index].strip, &birth, &self->request->camera,
                      quad->corners)) {
        quad->emitter = index;
        self->count++;
    }
}

static void give_off(replay *self, uint32_t index, const mat4s *place, double clock,
                     uint64_t number) {
    source *from = &self->player->sources[index];
    if (clock > self->now || self->count == LIMIT_EFFECT_QUADS ||
        from->alive >= self->player->model->emitters[index].most) {
        return;
    }
    particle_birth birth = birth_at(self, index, place, clock);
    random_source mixer = {(uint64_t)(int64_t)self->then.clock << 32 ^ (uint64_t)index << 20 ^
                           number};
    birth.seed = random_next(&mixer);
    particle born = particle_move(&birth);
    if (born.share < 1) {
        effect_quad *quad = &self->quads[self->count++];
        particle_dress(&birth, &born);
        particle_quad(&birth, &born, &self->request->camera, quad->corners);
        quad->emitter = index;
        from->alive++;
    }
}

/* A particle is born whenever rate times clock passes a whole number. The rate is held to what
 * keeps the emitter within its limit. */
static void give_off_steadily(replay *self, uint32_t index, const mat4s *place, double step) {
    const scene_emitter *emitter = &self->player->model->emitters[index];
    const pose *posed = &self->player->posed;
    const double life_ms =
        500.0 * (pose_value(posed, &emitter->life.from).x + pose_value(posed, &emitter->life.to).x);
    const double rate = fmin(pose_value(posed, &emitter->rate).x / 1000,
                             MIN_OF(emitter->most, LIMIT_EFFECT_QUADS) / fmax(life_ms, step));
    if (rate > 0 && self->then.existed) {
        const double first = ceil(self->then.clock * rate);
        const double count = ceil((self->then.clock + step) * rate) - first;
        for (uint32_t i = (uint32_t)count; i-- > 0;) {
            give_off(self, index, place, fmax((first + i) / rate, self->then.clock), i);
        }
    }
}

static void give_off_bursts(replay *self, uint32_t index, const mat4s *place, double step,
                            const scene_sequence *sequence, double time) {
    const scene_emitter *emitter = &self->player->model->emitters[index];
    const scene_track *track = find_track(sequence, emitter->burst.property);
    uint32_t given = 0;
    for (uint32_t key = 0; track && key < track->key_count; key++) {
        double wait = (double)track->times[key] - sequence->start - time;
        if (sequence->loops && sequence->duration > 0) {
            wait -= sequence->duration * floor(wait / sequence->duration);
        }
        const float count = wait >= 0 && wait < step ? track->values[key].x : 0;
        for (uint32_t i = 0; (float)i < count && given < LIMIT_EFFECT_QUADS; i++) {
            give_off(self, index, place, self->then.clock + wait, 2 * LIMIT_EFFECT_QUADS + given++);
        }
    }
}

static void replay_step(replay *self, uint32_t index) {
    const scene *model = self->player->model;
    const scene_emitter *emitter = &model->emitters[index];
    const pose_request *played = &self->then.pose;
    source *from = &self->player->sources[index];
    const mat4s place = place_of(self, index);
    const double step = (double)(from->stride * TICK_MS);
    if (scene_is_ribbon(emitter)) {
        extend_ribbon(self, index, &place);
        from->strip.ended |= !self->then.existed;
    } else if (pose_value(&self->player->posed, &emitter->active).x != 0) {
        if (played->sequence < model->sequence_count) {
            give_off_bursts(self, index, &place, step, &model->sequences[played->sequence],
                            played->time);
        }
        for (uint32_t i = 0; !played->skip_global_loops && i < model->global_loop_count; i++) {
            give_off_bursts(self, index, &place, step, &model->global_loops[i],
                            played->global_time);
        }
        give_off_steadily(self, index, &place, step);
    }
    from->place_later = place;
    from->later = self->then.clock;
}

/* Returns the next earlier tick that an emitter needs, or INT64_MIN. */
static int64_t replay_tick(replay *self, int64_t tick) {
    effect_player *player = self->player;
    int64_t next = INT64_MIN;
    bool posed = false;
    for (uint32_t i = 0; i < player->model->emitter_count; i++) {
        const source *from = &player->sources[i];
        if (self->now - from->later > from->longest_life || from->strip.ended) {
            continue;
        }
        if (tick % from->stride == 0) {
            if (!posed) {
                self->then = recall(self, (double)tick * TICK_MS);
                pose_evaluate(player->model, &self->then.pose, &player->posed);
                posed = true;
            }
            replay_step(self, i);
        }
        next = MAX_OF(next, (tick - 1) & -from->stride);
    }
    return next;
}

uint32_t effects_play(effect_player *player, const effect_request *request, effect_quad *out) {
    if (has_been_idle(player, request)) {
        return 0;
    }
    const pose_request *asked = &request->pose;
    const double clock =
        request->trail ? asked->global_time : fmax(asked->global_time, asked->time);
    replay self = {player, request, fmin(fmax(clock, 0), 1e12), .quads = out};
    self.then = (moment){self.now, *asked, request->world, true};
    pose_evaluate(player->model, asked, &player->posed);
    for (uint32_t i = 0; i < player->model->emitter_count; i++) {
        source *from = &player->sources[i];
        const mat4s place = place_of(&self, i);
        *from = (source){from->longest_life, from->stride, place, place, self.now};
        if (scene_is_ribbon(&player->model->emitters[i])) {
            extend_ribbon(&self, i, &place);
        }
    }
    int64_t tick = (int64_t)(self.now / TICK_MS);
    while (tick != INT64_MIN && self.count < LIMIT_EFFECT_QUADS) {
        tick = replay_tick(&self, tick);
    }
    return self.count;
}

/* Leaves out the furthest fiftieth of the corners at each end of each axis. */
static bool measure_quads(const effect_quad *quads, uint32_t count, float *places,
                          scene_bounds *out) {
    for (int axis = 0; axis < 3; axis++) {
        size_t kept = 0;
        for (uint32_t i = 0; i < 4 * count; i++) {
            const effect_corner *corner = &quads[i / 4].corners[i % 4];
            if (corner->color.w > 0.02f && isfinite(glms_vec3_norm2(corner->position))) {
                places[kept++] = corner->position.raw[axis];
            }
        }
        if (kept == 0) {
            return false;
        }
        scene_sort_numbers(places, kept);
        out->min.raw[axis] = places[kept / 50];
        out->max.raw[axis] = places[kept - 1 - kept / 50];
    }
    out->radius = glms_vec3_distance(out->min, out->max) / 2;
    return out->radius > 0;
}

bool effects_measure(const scene *model, const pose_request *request, scene_bounds *out) {
    if (model->emitter_count == 0) {
        return false;
    }
    arena scratch = {0};
    effect_player *player = effect_player_new(model, &scratch);
    effect_quad *quads = arena_alloc_raw(&scratch, LIMIT_EFFECT_QUADS, sizeof *quads);
    float *places = arena_alloc_raw(&scratch, LIMIT_EFFECT_QUADS, sizeof(float[4]));
    /* Seen aslant, so that what faces the viewer reaches along every axis. */
    const effect_request aslant = {*request, GLMS_MAT4_IDENTITY_INIT,
                                   glms_euler_zyx((vec3s){{GLM_PI_4f, 0, GLM_PI_4f}})};
    const bool shows = player && quads && places &&
                       measure_quads(quads, effects_play(player, &aslant, quads), places, out);
    arena_free(&scratch);
    return shows;
}
