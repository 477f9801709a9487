/* A glTF node inherits all of its parent. So a bone that ignores a part of its parent's motion gets
 * keys that undo that part, as close together as the motion needs. */
#include "scene/gltf/exporter.h"

#include <cglm/struct.h>
#include <string.h>

#include "base/limits.h"

static const float TOLERANCE = 5e-5f;
static const float SHORTEST_STEP = 0.25f; /* ms */

enum {
    MOST_HALVINGS = 32
};

typedef struct baked_key {
    vec4s values[SCENE_BONE_PROPERTIES];
    float time;
} baked_key;

typedef struct baker {
    exporter *owner;
    arena *memory;
    scene chain; /* the bone and its ancestors alone, with the one sequence */
    scene_sequence sequence;
    scene_clip clip;
    pose posed;
    ARRAY(float) times; /* of the chain's own keys */
    ARRAY(baked_key) keys;
} baker;

static bool cut_chain(baker *self, uint32_t bone, const scene_track *const *tracks) {
    const scene *model = self->owner->model;
    uint32_t depth = 0;
    for (uint32_t at = bone; at != SCENE_NONE; at = model->bones[at].parent) {
        depth++;
    }
    const uint32_t properties = depth * SCENE_BONE_PROPERTIES;
    scene_bone *bones = ARENA_NEW(self->memory, scene_bone, depth);
    mat4s *inverse_bind = ARENA_NEW(self->memory, mat4s, depth);
    vec4s *rest = ARENA_NEW(self->memory, vec4s, properties);
    scene_track *own = ARENA_NEW(self->memory, scene_track, properties);
    if (!bones || !inverse_bind || !rest || !own) {
        return false;
    }
    self->clip = (scene_clip){"", own};
    for (uint32_t at = bone, link = depth; link-- > 0; at = model->bones[at].parent) {
        bones[link] = (scene_bone){"", link ? link - 1 : SCENE_NONE, model->bones[at].ignores};
        inverse_bind[link] = model->inverse_bind[at];
        for (uint32_t kind = 0; kind < SCENE_BONE_PROPERTIES; kind++) {
            const uint32_t from = at * SCENE_BONE_PROPERTIES + kind;
            const uint32_t to = link * SCENE_BONE_PROPERTIES + kind;
            rest[to] = model->rest[from];
            if (tracks[from]) {
                own[self->clip.track_count] = *tracks[from];
                own[self->clip.track_count++].property = to;
            }
        }
    }
    self->sequence.clips = &self->clip;
    self->chain = (scene){.bones = bones,
                          .inverse_bind = inverse_bind,
                          .bone_count = depth,
                          .rest = rest,
                          .property_count = properties,
                          .sequences = &self->sequence,
                          .sequence_count = 1};
    return pose_init(&self->posed, &self->chain, self->memory);
}

static bool collect_times(baker *self) {
    const float duration = (float)self->sequence.duration;
    bool added = ARRAY_PUSH(self->memory, &self->times, duration);
    for (uint32_t i = 0; i < self->clip.track_count; i++) {
        const scene_track *track = &self->clip.tracks[i];
        for (uint32_t key = 0; added && key < track->key_count; key++) {
            const float time = track->times[key] - (float)self->sequence.start;
            added = time <= 0 || time >= duration || ARRAY_PUSH(self->memory, &self->times, time);
        }
    }
    if (added) {
        scene_sort_numbers(self->times.items, self->times.count);
    }
    return added;
}

/* Under a parent that is scaled to nothing, or skewed, no keys can be right. */
static baked_key key_at(baker *self, float time) {
    const uint32_t bone = self->chain.bone_count - 1;
    self->owner->bones_baked += self->chain.bone_count;
    self->owner->too_large |= self->owner->bones_baked > LIMIT_FILE_BYTES / sizeof(vec4s);
    pose_evaluate(&self->chain, &(pose_request){.time = time}, &self->posed);
    baked_key out = {.time = time};
    memcpy(out.values, &self->posed.values[(size_t)bone * SCENE_BONE_PROPERTIES],
           sizeof out.values);
    const mat4s undo = glms_mat4_mul(glms_mat4_inv(self->posed.bones[bone - 1]),
                                     pose_parent_matrix(&self->chain, &self->posed, bone));
    vec4s shift;
    mat4s turn;
    vec3s scale;
    glms_decompose(undo, &shift, &turn, &scale);
    const vec4s own = out.values[SCENE_BONE_ROTATION];
    const versors rotation = glms_quat_normalize(
        glms_quat_mul(glms_mat4_quat(turn), (versors){{own.x, own.y, own.z, own.w}}));
    const baked_key undone = {
        {glms_vec4(glms_mat4_mulv3(undo, glms_vec3(out.values[SCENE_BONE_TRANSLATION]), 1), 0),
         {{rotation.x, rotation.y, rotation.z, rotation.w}},
         glms_vec4_mul(out.values[SCENE_BONE_SCALE], glms_vec4(scale, 0))},
        time};
    bool is_finite = true;
    for (int kind = 0; kind < SCENE_BONE_PROPERTIES; kind++) {
        is_finite &= isfinite(glms_vec4_norm2(undone.values[kind])) != 0;
    }
    return is_finite ? undone : out;
}

static vec4s facing(vec4s rotation, vec4s other) {
    return glms_vec4_dot(rotation, other) < 0 ? glms_vec4_negate(rotation) : rotation;
}

static bool is_near(vec4s a, vec4s b) {
    return glms_vec4_distance(a, b) <= TOLERANCE * fmaxf(1, glms_vec4_norm(a));
}

static bool lies_halfway(const baked_key *middle, const baked_key *from, const baked_key *to) {
    bool lies = true;
    for (int kind = 0; kind < SCENE_BONE_PROPERTIES; kind++) {
        const vec4s found = middle->values[kind], a = from->values[kind], b = to->values[kind];
        lies &= is_near(found,
                        kind == SCENE_BONE_ROTATION
                            ? glms_vec4_normalize(glms_vec4_add(facing(a, found), facing(b, found)))
                            : glms_vec4_lerp(a, b, 0.5f));
    }
    return lies;
}

/* Adds keys from the last one up to `time`. */
static bool bake_until(baker *self, float time) {
    baked_key ahead[MOST_HALVINGS] = {key_at(self, time)};
    for (int waiting = 1; waiting > 0 && gltf_ok(self->owner);) {
        const baked_key *from = &self->keys.items[self->keys.count - 1], *to = &ahead[waiting - 1];
        const baked_key middle = key_at(self, (from->time + to->time) / 2);
        if (waiting < MOST_HALVINGS && to->time - from->time > SHORTEST_STEP &&
            middle.time > from->time && middle.time < to->time &&
            !lies_halfway(&middle, from, to)) {
            ahead[waiting++] = middle;
        } else if (ARRAY_PUSH(self->memory, &self->keys, *to)) {
            waiting--;
        } else {
            return false;
        }
    }
    return true;
}

static const scene_track *make_track(const baker *self, uint32_t bone, scene_bone_property kind) {
    const uint32_t count = self->keys.count;
    scene_track *track = ARENA_NEW(self->memory, scene_track, 1);
    float *times = ARENA_NEW(self->memory, float, count);
    vec4s *values = ARENA_NEW(self->memory, vec4s, count);
    if (!track || !times || !values) {
        return NULL;
    }
    bool moves = false;
    for (uint32_t i = 0; i < count; i++) {
        times[i] = self->keys.items[i].time + (float)self->sequence.start;
        values[i] = self->keys.items[i].values[kind];
        moves |= !is_near(values[i], values[0]);
    }
    *track = (scene_track){times, values, moves ? count : 1, bone * SCENE_BONE_PROPERTIES + kind,
                           kind == SCENE_BONE_ROTATION ? SCENE_SPHERICAL : SCENE_LINEAR};
    return track;
}

void gltf_bake_inheritance(exporter *self, const scene_sequence *sequence, uint32_t bone,
                           const scene_track **tracks, arena *memory) {
    baker state = {
        .owner = self,
        .memory = memory,
        .sequence = {.clip_count = 1, .start = sequence->start, .duration = sequence->duration}};
    bool done = cut_chain(&state, bone, tracks) && collect_times(&state) &&
                ARRAY_PUSH(memory, &state.keys, key_at(&state, 0));
    for (uint32_t i = 0; done && i < state.times.count && gltf_ok(self); i++) {
        const float time = state.times.items[i];
        done = time <= state.keys.items[state.keys.count - 1].time || bake_until(&state, time);
    }
    for (uint32_t kind = 0; done && kind < SCENE_BONE_PROPERTIES; kind++) {
        const scene_track *track = make_track(&state, bone, kind);
        tracks[bone * SCENE_BONE_PROPERTIES + kind] = track;
        done = track;
    }
    self->failed |= !done;
}
