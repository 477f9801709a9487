/* Sequences and global loops as animations of the bones. */
#include "scene/gltf/exporter.h"

#include <math.h>
#include <string.h>

#include "base/limits.h"

enum {
    CHANNEL_COST = 512 /* about the memory that one takes, counted against the file's limit */
};

/* glTF allows no two keys at one time, so a jump begins this many ms early. */
static const double JUMP_TIME = 0.1;

typedef struct animator {
    exporter *owner;
    uint32_t property_count;     /* of the bones */
    bool *moved;                 /* by some sequence, so that every other must put it back */
    const scene_track **winners; /* for each property, in the sequence at hand */
    pose first, last;            /* of the sequence at hand */
    ARRAY(float) times;
    ARRAY(float) values;
    size_t channel_count;
} animator;

/* A format may list a global loop among its sequences as well. */
static bool is_among(const scene_sequence *wanted, const scene_sequence *list, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        if (list[i].clips == wanted->clips && strcmp(list[i].name, wanted->name) == 0) {
            return true;
        }
    }
    return false;
}

static bool is_global(const scene *model, const scene_sequence *sequence) {
    return is_among(sequence, model->global_loops, model->global_loop_count);
}

static bool leaves_rest(const scene *model, const scene_track *track) {
    const vec4s rest = model->rest[track->property];
    for (uint32_t key = 0; key < track->key_count; key++) {
        const vec4s value = track->values[key];
        if (value.x != rest.x || value.y != rest.y || value.z != rest.z || value.w != rest.w) {
            return true;
        }
    }
    return false;
}

static void find_winners(animator *self, const scene_sequence *sequence) {
    const scene *model = self->owner->model;
    memset(self->winners, 0, self->property_count * sizeof(const scene_track *));
    bool moves_more = false;
    for (uint32_t i = 0; i < sequence->clip_count; i++) {
        for (uint32_t j = 0; j < sequence->clips[i].track_count; j++) {
            const scene_track *track = &sequence->clips[i].tracks[j];
            if (track->property < self->property_count) {
                self->winners[track->property] = leaves_rest(model, track) ? track : NULL;
            } else {
                moves_more = moves_more || leaves_rest(model, track);
            }
        }
    }
    if (moves_more) {
        gltf_leave_out(self->owner, "animation of anything but bones");
    }
}

static void pose_ends(animator *self, const scene_sequence *sequence) {
    scene_sequence once = *sequence;
    once.loops = false;
    scene alone = *self->owner->model;
    alone.sequences = &once;
    alone.sequence_count = 1;
    pose_evaluate(&alone, &(pose_request){.skip_global_loops = true}, &self->first);
    pose_evaluate(&alone, &(pose_request){.time = (float)once.duration, .skip_global_loops = true},
                  &self->last);
}

static void bake_inheritance(animator *self, const scene_sequence *sequence, arena *memory) {
    exporter *owner = self->owner;
    for (uint32_t bone = owner->model->bone_count; bone-- > 0 && gltf_ok(owner);) {
        if (!owner->model->bones[bone].ignores) {
            continue;
        }
        gltf_bake_inheritance(owner, sequence, bone, self->winners, memory);
        for (uint32_t kind = 0; kind < SCENE_BONE_PROPERTIES && gltf_ok(owner); kind++) {
            const scene_track *track = self->winners[bone * SCENE_BONE_PROPERTIES + kind];
            self->first.values[track->property] = track->values[0];
            self->last.values[track->property] = track->values[track->key_count - 1];
        }
    }
}

static uint32_t width_of(scene_bone_property kind) {
    return kind == SCENE_BONE_ROTATION ? 4 : 3;
}

/* A key that is no later than the last, once in seconds, replaces it. Room has been reserved. */
static void add_key(animator *self, scene_bone_property kind, double time, vec4s source) {
    const uint32_t width = width_of(kind);
    const float seconds = (float)(time / 1000);
    if (!self->times.count || seconds > self->times.items[self->times.count - 1]) {
        self->times.items[self->times.count++] = seconds;
    }
    float *out = self->values.items + (size_t)(self->times.count - 1) * width;
    const vec4s value = gltf_bone_value(self->owner, kind, source);
    /* Not every importer takes the short way round by itself. */
    float nearness = 0;
    for (int i = 0; kind == SCENE_BONE_ROTATION && self->times.count > 1 && i < 4; i++) {
        nearness += value.raw[i] * out[i - 4];
    }
    for (uint32_t i = 0; i < width; i++) {
        out[i] = nearness < 0 ? -value.raw[i] : value.raw[i];
    }
}

/* The keys within the sequence, between one at each of its ends. */
static bool collect_keys(animator *self, const scene_sequence *sequence, uint32_t property) {
    const scene_bone_property kind = property % SCENE_BONE_PROPERTIES;
    const scene_track *track = self->winners[property];
    const size_t count = track ? track->key_count : 0;
    self->owner->keys_read += count;
    if (self->owner->keys_read > LIMIT_FILE_BYTES / sizeof(float)) {
        self->owner->too_large = true;
        return false;
    }
    if (!ARRAY_RESERVE(&self->owner->memory, &self->times, count + 2) ||
        !ARRAY_RESERVE(&self->owner->memory, &self->values, (count + 2) * width_of(kind))) {
        self->owner->failed = true;
        return false;
    }
    self->times.count = 0;
    add_key(self, kind, 0, self->first.values[property]);
    for (size_t key = 0; key < count; key++) {
        const float *at = &track->times[key];
        const double time = (double)*at - sequence->start;
        const bool jumps = track->interpolation != SCENE_STEP && key + 1 < count &&
                           at[1] == at[0] && (key == 0 || at[-1] != at[0]);
        if (time > JUMP_TIME && time <= sequence->duration) {
            add_key(self, kind, jumps ? time - JUMP_TIME : time, track->values[key]);
        }
    }
    add_key(self, kind, sequence->duration, self->last.values[property]);
    return true;
}

static void add_channel(animator *self, json_t *animation, const scene_sequence *sequence,
                        uint32_t property) {
    exporter *owner = self->owner;
    if (!collect_keys(self, sequence, property)) {
        return;
    }
    const scene_bone_property kind = property % SCENE_BONE_PROPERTIES;
    const scene_track *track = self->winners[property];
    const uint32_t times = gltf_add_accessor(owner, (gltf_layout){GLTF_FLOAT, 1, .bounded = true},
                                             self->times.items, self->times.count);
    const uint32_t values = gltf_add_accessor(owner, (gltf_layout){GLTF_FLOAT, width_of(kind)},
                                              self->values.items, self->times.count);
    json_t *sampler = json_pack("{si si}", "input", times, "output", values);
    if (track && track->interpolation == SCENE_STEP) {
        gltf_set(owner, sampler, "interpolation", json_string("STEP"));
    }
    gltf_append(owner, animation, "channels",
                json_pack("{si s{si ss}}", "sampler",
                          gltf_append(owner, animation, "samplers", sampler), "target", "node",
                          property / SCENE_BONE_PROPERTIES, "path", gltf_bone_paths[kind]));
    owner->too_large |= ++self->channel_count > LIMIT_FILE_BYTES / CHANNEL_COST;
}

/* A global loop drives only its own bones, so that it can be played on top of a sequence. */
static void add_animation(animator *self, const scene_sequence *sequence, bool global) {
    exporter *owner = self->owner;
    json_t *animation =
        json_pack("{so s{sb sb so}}", "name", json_text(sequence->name), "extras", "loops",
                  sequence->loops, "global", global, "moveSpeed", json_float(sequence->move_speed));
    find_winners(self, sequence);
    pose_ends(self, sequence);
    arena baked = {0};
    if (!global) {
        bake_inheritance(self, sequence, &baked);
    }
    for (uint32_t i = 0; i < self->property_count && gltf_ok(owner); i++) {
        if (self->winners[i] || (self->moved[i] && !global)) {
            add_channel(self, animation, sequence, i);
        }
    }
    /* One that moves no bone still has a name and a length, and glTF wants a channel for it. */
    if (!json_object_get(animation, "channels")) {
        add_channel(self, animation, sequence, SCENE_BONE_SCALE);
    }
    if (sequence->title) {
        gltf_set(owner, json_object_get(animation, "extras"), "title", json_text(sequence->title));
    }
    gltf_append(owner, owner->document, "animations", animation);
    arena_free(&baked);
}

void gltf_add_animations(exporter *self) {
    const scene *model = self->model;
    const uint32_t count = model->bone_count * SCENE_BONE_PROPERTIES;
    animator state = {
        .owner = self,
        .property_count = count,
        .moved = ARENA_NEW(&self->memory, bool, count),
        .winners = ARENA_NEW(&self->memory, const scene_track *, count),
    };
    if (!pose_init(&state.first, model, &self->memory) ||
        !pose_init(&state.last, model, &self->memory) || !gltf_ok(self)) {
        return;
    }
    for (uint32_t i = 0; i < model->sequence_count; i++) {
        if (!is_global(model, &model->sequences[i])) {
            find_winners(&state, &model->sequences[i]);
            for (uint32_t property = 0; property < count; property++) {
                state.moved[property] |= state.winners[property] != NULL;
            }
        }
    }
    for (uint32_t i = 0; i < model->sequence_count && gltf_ok(self); i++) {
        add_animation(&state, &model->sequences[i], is_global(model, &model->sequences[i]));
    }
    for (uint32_t i = 0; i < model->global_loop_count && gltf_ok(self); i++) {
        if (!is_among(&model->global_loops[i], model->sequences, model->sequence_count)) {
            add_animation(&state, &model->global_loops[i], true);
        }
    }
}
