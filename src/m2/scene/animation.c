/* Tracks as properties, and the sequences and global loops that drive them. */
#include "m2/scene/stager.h"

#include <cglm/struct.h>
#include <inttypes.h>

#include "base/limits.h"
#include "m2/scene/names.h"
#include "m2/timeline.h"

enum {
    PLAYS_ONCE = 0x1
};

static const record_type *type_of(const stager *self, const track_binding *bound) {
    static const record_type *const types[] = {
        [KEY_BYTE] = &m2_u8_track,
        [KEY_FIXED] = &m2_i16_track,
        [KEY_FLOAT] = &m2_float_track,
        [KEY_VECTOR] = &m2_vec3_track,
        [KEY_ROTATION] = &m2_quat_track,
        [KEY_ANGLE] = &m2_quat_track,
        [KEY_PACKED_GRAVITY] = &m2_float_track,
    };
    const bool packed = bound->how.kind == KEY_ROTATION && self->model->version >= M2_TBC;
    return packed ? &m2_packed_quat_track : types[bound->how.kind];
}

static vec4s unit_rotation(m2_quat from) {
    const vec4s parts = {{from.x, from.y, from.z, from.w}};
    const float length = glms_vec4_norm(parts);
    return length > 1e-6f && isfinite(length) ? glms_vec4_divs(parts, length)
                                              : (vec4s){{0, 0, 0, 1}};
}

static float unpack_gravity(const void *stored) {
    m2_packed_gravity packed;
    memcpy(&packed, stored, sizeof packed);
    return m2_gravity_upward(packed);
}

static vec4s stored_value(key_kind kind, const record_type *type, const void *key) {
    switch (kind) {
    case KEY_BYTE:
        return glms_vec4_broadcast(*(const uint8_t *)key);
    case KEY_FIXED:
        return glms_vec4_broadcast(glm_clamp_zo((float)*(const int16_t *)key / INT16_MAX));
    case KEY_FLOAT:
        return glms_vec4_broadcast(*(const float *)key);
    case KEY_PACKED_GRAVITY:
        return glms_vec4_broadcast(unpack_gravity(key));
    case KEY_VECTOR: {
        const m2_vec3 *vector = key;
        return (vec4s){{vector->x, vector->y, vector->z}};
    }
    default: {
        const vec4s turn = unit_rotation(type == &m2_packed_quat_record
                                             ? m2_unpack_quat(*(const m2_packed_quat *)key)
                                             : *(const m2_quat *)key);
        return kind == KEY_ANGLE ? glms_vec4_broadcast(2 * atan2f(turn.z, turn.w)) : turn;
    }
    }
}

static vec4s key_value(stager *self, const key_reading *how, const m2_keys *keys, size_t key) {
    vec4s value = stored_value(how->kind, keys->value_type,
                               (const uint8_t *)keys->values + key * keys->value_type->size);
    for (int i = 0; i < 4; i++) {
        value.raw[i] =
            builder_number(&self->build, value.raw[i] * how->scale.raw[i]) + how->bias.raw[i];
        value.raw[i] = builder_number(&self->build, value.raw[i]);
    }
    return value;
}

/* Looking counts against the model's limit too, or many sequences of many tracks would hang. */
static bool find_keys(stager *self, const track_binding *bound, uint32_t sequence, m2_keys *out) {
    self->build.over_budget |= self->keys_seen > LIMIT_MODEL_BYTES / sizeof(vec4s);
    const bool found =
        !self->build.over_budget && m2_played_keys(self->model, bound->track, type_of(self, bound),
                                                   sequence, &self->build.scratch, out);
    self->keys_seen += found ? out->count + 1ULL : 0;
    return found;
}

uint32_t stager_add_property(stager *self, const m2_track *track, key_reading how, vec4s rest) {
    arena *memory = &self->build.scratch;
    const track_binding bound = {how, track, self->rest.count};
    const bool added =
        ARRAY_PUSH(memory, &self->rest, rest) &&
        (!m2_timeline_count(self->model, track) || ARRAY_PUSH(memory, &self->bindings, bound));
    memory->failed |= !added;
    return added ? bound.property : 0;
}

scene_value stager_value(stager *self, const m2_track *track, key_reading how, vec4s rest) {
    const track_binding bound = {how, track};
    vec4s only = rest;
    m2_keys keys;
    for (uint32_t i = 0;
         i < MAX_OF(self->root->sequences.count, 1) && find_keys(self, &bound, i, &keys); i++) {
        for (uint32_t key = 0; key < MAX_OF(keys.count, 1); key++) {
            const vec4s value = keys.count ? key_value(self, &how, &keys, key) : rest;
            if ((i || key) && !glms_vec4_eqv(value, only)) {
                return (scene_value){rest, stager_add_property(self, track, how, rest)};
            }
            only = value;
        }
    }
    return (scene_value){only};
}

float stager_first_key(stager *self, const m2_track *track, key_reading how) {
    const track_binding bound = {how, track};
    m2_keys keys;
    for (uint32_t i = 0;
         i < MAX_OF(self->root->sequences.count, 1) && find_keys(self, &bound, i, &keys); i++) {
        if (keys.count) {
            return key_value(self, &how, &keys, 0).x;
        }
    }
    return 0;
}

/* Only cameras' keys have tangents, so any other curve is a straight line. */
static bool convert_track(stager *self, const track_binding *bound, const m2_keys *keys,
                          scene_track *out) {
    const key_kind kind = bound->how.kind;
    float *times = builder_alloc_raw(&self->build, keys->count, sizeof *times);
    vec4s *values = builder_alloc_raw(&self->build, keys->count, sizeof *values);
    for (uint32_t i = 0; times && values && i < keys->count; i++) {
        times[i] = fmaxf((float)keys->times[i], i ? times[i - 1] : 0);
        values[i] = key_value(self, &bound->how, keys, i);
        if (kind == KEY_ANGLE && i) {
            values[i].x = values[i - 1].x + remainderf(values[i].x - values[i - 1].x, 2 * GLM_PIf);
        }
    }
    *out = (scene_track){times, values, keys->count, bound->property,
                         keys->interpolation == M2_STEP || kind == KEY_BYTE ? SCENE_STEP
                         : kind == KEY_ROTATION                             ? SCENE_SPHERICAL
                                                                            : SCENE_LINEAR};
    return times && values;
}

/* The tracks that follow global loop `loop`; or, for -1, what the rest do in `sequence`. */
static bool add_clip(stager *self, int64_t loop, uint32_t sequence, scene_track *room,
                     scene_sequence *out) {
    uint32_t count = 0;
    self->keys_seen += self->bindings.count;
    self->build.over_budget |= self->keys_seen > LIMIT_MODEL_BYTES / sizeof(vec4s);
    for (uint32_t i = 0; i < self->bindings.count; i++) {
        const track_binding *bound = &self->bindings.items[i];
        if ((m2_track_loops(self->model, bound->track) ? bound->track->global_loop : -1) != loop) {
            continue;
        }
        m2_keys keys;
        if (!find_keys(self, bound, sequence, &keys) ||
            (keys.count && !convert_track(self, bound, &keys, &room[count++]))) {
            return false;
        }
    }
    scene_track *tracks = builder_alloc_raw(&self->build, count, sizeof *tracks);
    scene_clip *clip = BUILDER_NEW(&self->build, scene_clip, 1);
    if (!tracks || !clip || self->build.over_budget) {
        return false;
    }
    *clip = (scene_clip){out->name, memcpy(tracks, room, count * sizeof *tracks), count};
    out->clips = clip;
    out->clip_count = 1;
    return true;
}

static scene_sequence describe_sequence(stager *self, uint32_t index) {
    scene_builder *build = &self->build;
    const m2_sequence *from = &self->root->sequences.items[index];
    const char *words = m2_animation_name(from->id);
    scene_sequence out = {
        .name = from->variation ? builder_format(build, "%d.%d", from->id, from->variation)
                                : builder_format(build, "%d", from->id),
        .title = words && from->variation ? builder_format(build, "%s %02d", words, from->variation)
                                          : words,
        .duration = m2_sequence_duration(self->model, index),
        .blend_time = from->blend_in,
        .frequency = (uint32_t)MAX_OF(from->frequency, 0),
        .move_speed = builder_number(build, from->move_speed),
        .loops = !(from->flags & PLAYS_ONCE),
        .bounds = build->out->bounds,
    };
    BUILDER_BOUNDS(build, from->bounds, &out.bounds);
    return out;
}

static bool add_sequences(stager *self, scene_track *room) {
    const uint32_t count = self->root->sequences.count;
    scene_sequence *sequences = BUILDER_NEW(&self->build, scene_sequence, count);
    if (!sequences) {
        return false;
    }
    for (uint32_t i = 0; i < count; i++) {
        sequences[i] = describe_sequence(self, i);
    }
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t target = m2_sequence_target(self->model, i);
        if (!sequences[target].clips && !add_clip(self, -1, target, room, &sequences[target])) {
            return false;
        }
        sequences[i].clips = sequences[target].clips;
        sequences[i].clip_count = 1;
    }
    self->build.out->sequences = sequences;
    self->build.out->sequence_count = count;
    return true;
}

/* Those that drive nothing in the scene are left out. */
static bool add_global_loops(stager *self, scene_track *room) {
    scene *out = self->build.out;
    const uint32_t count = self->root->global_loops.count;
    scene_sequence *loops = BUILDER_NEW(&self->build, scene_sequence, count);
    for (uint32_t i = 0; loops && i < count; i++) {
        scene_sequence *loop = &loops[out->global_loop_count];
        *loop = (scene_sequence){
            .name = builder_format(&self->build, "Global%" PRIu32, i),
            .duration = self->root->global_loops.items[i],
            .loops = true,
            .bounds = out->bounds,
        };
        if (!add_clip(self, i, 0, room, loop)) {
            return false;
        }
        out->global_loop_count += loop->clips->track_count > 0;
    }
    out->global_loops = loops;
    return loops;
}

bool stager_add_animation(stager *self) {
    scene *out = self->build.out;
    scene_track *room = ARENA_NEW(&self->build.scratch, scene_track, self->bindings.count);
    if (self->build.scratch.failed) {
        return false;
    }
    out->rest = arena_copy(&out->memory, self->rest.items, self->rest.count * sizeof *out->rest);
    out->property_count = self->rest.count;
    return out->rest && add_sequences(self, room) && add_global_loops(self, room);
}
