#include "scene/pose.h"

#include <math.h>
#include <string.h>

/* One vector register, on whatever processor. It may stand for a vec4s or a matrix's column. */
typedef float lanes __attribute__((vector_size(16), may_alias));

/* Between rotations this close, a straight line is within 0.00004 radians of the arc. */
static const float NEAR_ROTATIONS = 0.995f;

static inline float dot(lanes a, lanes b) {
    const lanes product = a * b;
    const lanes pairs = product + __builtin_shufflevector(product, product, 2, 3, 0, 1);
    return pairs[0] + pairs[1];
}

static inline lanes normalize(lanes value) {
    return value / sqrtf(dot(value, value));
}

static inline lanes mix(lanes from, lanes to, float share) {
    return from + (to - from) * share;
}

/* The middle of an arc is exact and cheap, so this halves it until it is nearly straight. */
static inline lanes mix_rotations(lanes from, lanes to, float share) {
    const float cosine = dot(from, to);
    to *= copysignf(1, cosine);
    for (float nearness = fabsf(cosine); nearness < NEAR_ROTATIONS;) {
        const lanes middle = normalize(from + to);
        nearness = sqrtf((1 + nearness) / 2);
        share *= 2;
        if (share < 1) {
            to = middle;
        } else {
            from = middle;
            share -= 1;
        }
    }
    return normalize(mix(from, to, share));
}

/* The last key at or before `time`, which lies from times[0] up to but not at times[count]. */
static inline uint32_t find_key(const float *times, uint32_t count, float time) {
    /* Baked tracks have a key for every frame, so proportion finds it. */
    const float progress = (time - times[0]) / (times[count] - times[0]);
    const uint32_t guess = MIN_OF((uint32_t)(progress * (float)count), count - 1);
    if (times[guess] <= time && time < times[guess + 1]) {
        return guess;
    }
    uint32_t key = 0;
    while (count > 1) {
        const uint32_t half = count / 2;
        key = times[key + half] <= time ? key + half : key;
        count -= half;
    }
    return key;
}

static inline lanes sample(const scene_track *track, float time) {
    const lanes *values = (const lanes *)track->values;
    const float *times = track->times;
    const uint32_t last = track->key_count - 1;
    if (time >= times[last]) {
        return values[last];
    }
    if (time < times[0]) {
        return values[0];
    }
    const uint32_t key = find_key(times, last, time);
    if (track->interpolation == SCENE_STEP) {
        return values[key];
    }
    const float share = (time - times[key]) / (times[key + 1] - times[key]);
    return track->interpolation == SCENE_SPHERICAL
               ? mix_rotations(values[key], values[key + 1], share)
               : mix(values[key], values[key + 1], share);
}

static float track_time(const scene_sequence *sequence, double time) {
    if (!(time > 0) || sequence->duration == 0) {
        time = 0;
    } else if (time >= sequence->duration) {
        time =
            sequence->loops && isfinite(time) ? fmod(time, sequence->duration) : sequence->duration;
    }
    return (float)(sequence->start + time);
}

static void play_clip(const scene_clip *clip, float now, lanes *values) {
    const scene_track *end = clip->tracks + clip->track_count;
    for (const scene_track *track = clip->tracks; track < end; track++) {
        values[track->property] = sample(track, now);
    }
}

static void play(const scene_sequence *sequence, double time, lanes *values) {
    const float now = track_time(sequence, time);
    for (uint32_t i = 0; i < sequence->clip_count; i++) {
        play_clip(&sequence->clips[i], now, values);
    }
}

/* Merges the clips of the sequence and its companion by rising priority. */
static void play_current(const scene *model, const pose_request *request, lanes *values) {
    static const scene_sequence silence = {0};
    const uint32_t count = model->sequence_count;
    const scene_sequence *lead =
        request->sequence < count ? &model->sequences[request->sequence] : &silence;
    const scene_sequence *other = request->has_companion && request->companion < count
                                      ? &model->sequences[request->companion]
                                      : &silence;
    const float lead_now = track_time(lead, request->time);
    const float other_now = track_time(other, request->companion_time);
    for (uint32_t ours = 0, theirs = 0; ours < lead->clip_count || theirs < other->clip_count;) {
        if (ours == lead->clip_count ||
            (theirs < other->clip_count &&
             other->clips[theirs].priority <= lead->clips[ours].priority)) {
            play_clip(&other->clips[theirs++], other_now, values);
        } else {
            play_clip(&lead->clips[ours++], lead_now, values);
        }
    }
}

static void blend(const scene *model, lanes *values, const lanes *previous, float weight) {
    const uint32_t bone_properties = model->bone_count * SCENE_BONE_PROPERTIES;
    for (uint32_t i = 0; i < model->property_count; i++) {
        const bool rotates =
            i < bone_properties && i % SCENE_BONE_PROPERTIES == SCENE_BONE_ROTATION;
        values[i] = rotates ? mix_rotations(values[i], previous[i], weight)
                            : mix(values[i], previous[i], weight);
    }
}

/* The columns of a matrix, times a direction. */
static inline lanes turn(const lanes *columns, float x, float y, float z) {
    return columns[0] * x + columns[1] * y + columns[2] * z;
}

/* out = parent * translation * rotation * scale */
static inline void place_bone(const lanes *parent, const lanes *values, lanes *restrict out) {
    const lanes move = values[SCENE_BONE_TRANSLATION], scale = values[SCENE_BONE_SCALE];
    const lanes rotation = values[SCENE_BONE_ROTATION];
    const lanes twice = rotation + rotation;
    const lanes x = twice * rotation[0], y = twice * rotation[1], z = twice * rotation[2];
    out[0] = turn(parent, 1 - y[1] - z[2], x[1] + z[3], x[2] - y[3]) * scale[0];
    out[1] = turn(parent, x[1] - z[3], 1 - x[0] - z[2], y[2] + x[3]) * scale[1];
    out[2] = turn(parent, x[2] + y[3], y[2] - x[3], 1 - x[0] - y[1]) * scale[2];
    out[3] = turn(parent, move[0], move[1], move[2]) + parent[3];
}

static const lanes identity[4] = {{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}, {0, 0, 0, 1}};

mat4s pose_parent_matrix(const scene *model, const pose *current, uint32_t bone) {
    const uint32_t ignores = model->bones[bone].ignores, parent = model->bones[bone].parent;
    mat4s out = current->bones[parent];
    if (!ignores) {
        return out;
    }
    lanes *columns = (lanes *)&out;
    const vec4s rest = model->rest[(size_t)bone * SCENE_BONE_PROPERTIES + SCENE_BONE_TRANSLATION];
    const lanes carried = turn(columns, rest.x, rest.y, rest.z) + columns[3];
    for (int i = 0; i < 3; i++) {
        const float length = sqrtf(dot(columns[i], columns[i]));
        lanes axis = identity[i];
        if (!(ignores & SCENE_IGNORES_ROTATION) && length > 0) {
            axis = columns[i] / length;
        }
        columns[i] = axis * (ignores & SCENE_IGNORES_SCALE ? 1 : length);
    }
    const vec4s unbind = model->inverse_bind[parent].col[3];
    columns[3] = ignores & SCENE_IGNORES_TRANSLATION
                     ? identity[3] - turn(columns, unbind.x, unbind.y, unbind.z)
                     : carried - turn(columns, rest.x, rest.y, rest.z);
    return out;
}

static void place_bones(const scene *model, const pose *out) {
    const lanes *values = (const lanes *)out->values;
    const scene_bone *bones = model->bones;
    const mat4s *inverse_bind = model->inverse_bind;
    mat4s *placed = out->bones, *skin = out->skin;
    for (size_t i = 0, count = model->bone_count; i < count; i++) {
        const uint32_t parent = bones[i].parent;
        const lanes *above = parent == SCENE_NONE ? identity : (const lanes *)&placed[parent];
        mat4s lessened;
        if (bones[i].ignores) {
            lessened = pose_parent_matrix(model, out, (uint32_t)i);
            above = (const lanes *)&lessened;
        }
        lanes bone[4];
        place_bone(above, &values[i * SCENE_BONE_PROPERTIES], bone);
#pragma GCC unroll 4
        for (int column = 0; column < 4; column++) {
            const lanes bind = ((const lanes *)&inverse_bind[i])[column];
            ((lanes *)&placed[i])[column] = bone[column];
            ((lanes *)&skin[i])[column] = turn(bone, bind[0], bind[1], bind[2]) + bone[3] * bind[3];
        }
    }
}

static void turn_bones(const scene *model, const pose_request *request, lanes *values) {
    for (const struct pose_turn *at = request->turns; at < request->turns + POSE_TURNS; at++) {
        if (at->radians != 0 && at->bone < model->bone_count) {
            lanes *rotation = &values[at->bone * SCENE_BONE_PROPERTIES + SCENE_BONE_ROTATION];
            const lanes old = *rotation;
            const lanes half_turned = {old[1], -old[0], old[3], -old[2]};
            *rotation = old * cosf(at->radians / 2) + half_turned * sinf(at->radians / 2);
        }
    }
}

bool pose_init(pose *out, const scene *model, arena *memory) {
    *out = (pose){
        .values = ARENA_NEW(memory, vec4s, model->property_count),
        .scratch = ARENA_NEW(memory, vec4s, model->property_count),
        .bones = ARENA_NEW(memory, mat4s, model->bone_count),
        .skin = ARENA_NEW(memory, mat4s, model->bone_count),
    };
    return out->values && out->scratch && out->bones && out->skin;
}

void pose_evaluate(const scene *model, const pose_request *request, const pose *out) {
    lanes *values = (lanes *)out->values, *previous = (lanes *)out->scratch;
    const size_t size = model->property_count * sizeof *values;
    memcpy(values, model->rest, size);
    for (uint32_t i = 0; !request->skip_global_loops && i < model->global_loop_count; i++) {
        play(&model->global_loops[i], request->global_time, values);
    }
    const bool blends = request->previous_weight > 0;
    if (blends) {
        memcpy(previous, values, size);
        if (request->previous_sequence < model->sequence_count) {
            play(&model->sequences[request->previous_sequence], request->previous_time, previous);
        }
    }
    play_current(model, request, values);
    if (blends) {
        blend(model, values, previous, MIN_OF(request->previous_weight, 1));
    }
    turn_bones(model, request, values);
    place_bones(model, out);
}

/* About the middle of the texture: less the offset, then turned, then scaled. */
uv_transform pose_uv_transform(const pose *current, const scene_layer *layer) {
    const vec4s offset = pose_value(current, &layer->uv_offset);
    const vec4s scale = pose_value(current, &layer->uv_scale);
    const float angle = pose_value(current, &layer->uv_angle).x;
    const float cosine = angle == 0 ? 1 : cosf(angle), sine = angle == 0 ? 0 : sinf(angle);
    uv_transform out = {{{cosine * scale.x, -sine * scale.x}, {sine * scale.y, cosine * scale.y}}};
    for (int i = 0; i < 2; i++) {
        float *row = out.rows[i];
        row[2] = 0.5f - row[0] * (0.5f + offset.x) - row[1] * (0.5f + offset.y);
    }
    return out;
}
