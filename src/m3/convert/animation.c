/* Turns tracks that are found by id into tracks that name their property. */
#include "m3/convert/converter.h"

#include <inttypes.h>
#include <stdlib.h>

typedef ARRAY(scene_track) track_list;

/* Switches are stored in tracks of either kind. */
static uint64_t binding_key(uint32_t id, m3_track_kind kind) {
    return (uint64_t)id << 32 | (kind == M3_TRACK_FLAG ? M3_TRACK_U32 : kind);
}

static vec4s unit_rotation(vec4s q) {
    const float length = sqrtf(q.x * q.x + q.y * q.y + q.z * q.z + q.w * q.w);
    if (!(length > 1e-12f && isfinite(length))) {
        return (vec4s){{0, 0, 0, 1}};
    }
    return (vec4s){{q.x / length, q.y / length, q.z / length, q.w / length}};
}

vec4s convert_value(converter *self, const void *values, size_t index, m3_track_kind kind,
                    const reading *how) {
    float stored[4] = {0};
    switch (kind) {
    case M3_TRACK_VEC2:
        memcpy(stored, (const m3_vec2 *)values + index, sizeof(m3_vec2));
        break;
    case M3_TRACK_VEC3:
        memcpy(stored, (const m3_vec3 *)values + index, sizeof(m3_vec3));
        break;
    case M3_TRACK_QUAT:
        memcpy(stored, (const m3_quat *)values + index, sizeof(m3_quat));
        break;
    case M3_TRACK_COLOR: {
        const m3_color color = ((const m3_color *)values)[index];
        memcpy(stored,
               (float[]){color.r / 255.0f, color.g / 255.0f, color.b / 255.0f, color.a / 255.0f},
               sizeof stored);
        break;
    }
    case M3_TRACK_FLOAT:
        stored[0] = ((const float *)values)[index];
        break;
    case M3_TRACK_I16:
        stored[0] = ((const int16_t *)values)[index];
        break;
    default: /* only switches are left among what is bound */
        stored[0] = ((const uint32_t *)values)[index] != 0;
    }
    vec4s out;
    for (int i = 0; i < 4; i++) {
        out.raw[i] = convert_number(self, stored[how->pick[i]] * how->scale[i] + how->bias[i]);
    }
    return kind == M3_TRACK_QUAT ? unit_rotation(out) : out;
}

static binding new_binding(const m3_link *link, m3_track_kind kind, reading how) {
    const scene_interpolation smooth = kind == M3_TRACK_QUAT ? SCENE_SPHERICAL : SCENE_LINEAR;
    const bool steps = link->interpolation == M3_STEP || kind == M3_TRACK_FLAG;
    return (binding){.key = binding_key(link->id, kind),
                     .interpolation = steps ? SCENE_STEP : smooth,
                     .how = how};
}

void bind_value(converter *self, scene_value *target, const m3_link *link, m3_track_kind kind,
                reading how) {
    binding waiting = new_binding(link, kind, how);
    waiting.target = target;
    target->rest = convert_value(self, link + 1, 0, kind, &how);
    ARRAY_PUSH(&self->build.scratch, &self->bindings, waiting);
}

void bind_bone_property(converter *self, const m3_link *link, m3_track_kind kind) {
    binding waiting = new_binding(link, kind, AS_STORED);
    waiting.bone_property = self->rest.count;
    ARRAY_PUSH(&self->build.scratch, &self->rest,
               convert_value(self, link + 1, 0, kind, &waiting.how));
    ARRAY_PUSH(&self->build.scratch, &self->bindings, waiting);
}

static int compare_bindings(const void *a, const void *b) {
    const uint64_t left = ((const binding *)a)->key, right = ((const binding *)b)->key;
    return (left > right) - (left < right);
}

/* The first binding whose key is not less than `key`. */
static uint32_t find_bindings(const converter *self, uint64_t key) {
    uint32_t low = 0, high = self->bindings.count;
    while (low < high) {
        const uint32_t middle = low + (high - low) / 2;
        if (self->bindings.items[middle].key < key) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

static uint32_t property_of(converter *self, const binding *bound) {
    scene_value *target = bound->target;
    if (target && !target->property &&
        ARRAY_PUSH(&self->build.scratch, &self->rest, target->rest)) {
        target->property = self->rest.count - 1;
    }
    return target ? target->property : bound->bone_property;
}

static bool add_track(converter *self, const m3_track *from, m3_track_kind kind,
                      const binding *bound, track_list *tracks) {
    const uint32_t count = MIN_OF(from->times.count, from->values.count);
    float *times = builder_alloc_raw(&self->build, count, sizeof *times);
    vec4s *values = builder_alloc_raw(&self->build, count, sizeof *values);
    if (!times || !values) {
        return false;
    }
    int32_t latest = INT32_MIN;
    bool moves = false;
    for (uint32_t i = 0; i < count; i++) {
        latest = MAX_OF(latest, from->times.items[i]);
        times[i] = (float)latest;
        const vec4s value = values[i] =
            convert_value(self, from->values.items, i, kind, &bound->how);
        moves |= value.x != values->x || value.y != values->y || value.z != values->z ||
                 value.w != values->w;
    }
    const scene_track track = {times, values, moves ? count : 1, property_of(self, bound),
                               bound->interpolation};
    return ARRAY_PUSH(&self->build.scratch, tracks, track);
}

static bool convert_clip(converter *self, uint32_t index, track_list *tracks, scene_clip *out) {
    const m3_clip *clip = &self->root->clips.items[index];
    if (clip->ids.count != clip->locators.count) {
        BAD_INDEX(self, "clips[%" PRIu32 "] has %" PRIu32 " ids but %" PRIu32 " locators", index,
                  clip->ids.count, clip->locators.count);
    }
    tracks->count = 0;
    for (uint32_t i = 0; i < MIN_OF(clip->ids.count, clip->locators.count); i++) {
        const uint32_t kind = clip->locators.items[i] >> 16,
                       number = clip->locators.items[i] & UINT16_MAX;
        if (kind >= M3_TRACK_KINDS || number >= clip->tracks[kind].count) {
            BAD_INDEX(self, "clips[%" PRIu32 "].locators[%" PRIu32 "] names no track", index, i);
            continue;
        }
        const m3_track *track = &clip->tracks[kind].items[number];
        if (track->times.count == 0 || track->values.count == 0) {
            continue;
        }
        const uint64_t key = binding_key(clip->ids.items[i], kind);
        for (uint32_t at = find_bindings(self, key);
             at < self->bindings.count && self->bindings.items[at].key == key; at++) {
            if (!add_track(self, track, kind, &self->bindings.items[at], tracks)) {
                return false;
            }
        }
    }
    *out = (scene_clip){
        .name = convert_text(self, clip->name),
        .tracks = arena_copy(&self->build.out->memory, tracks->items,
                             tracks->count * sizeof(scene_track)),
        .track_count = tracks->count,
        .priority = clip->priority,
    };
    return out->tracks;
}

/* By priority, and then as they lie in the file. */
static int compare_clips(const void *a, const void *b) {
    const scene_clip *left = *(const scene_clip *const *)a, *right = *(const scene_clip *const *)b;
    return left->priority != right->priority ? left->priority - right->priority
                                             : (left > right) - (left < right);
}

static bool gather_clips(converter *self, uint32_t index, const scene_clip *clips,
                         scene_sequence *out) {
    const m3_root *root = self->root;
    if (index >= root->clip_groups.count) {
        BAD_INDEX(self, "sequences[%" PRIu32 "] has no clip group", index);
        return true;
    }
    const m3_u32_list *group = &root->clip_groups.items[index].clips;
    const scene_clip **order = ARENA_NEW(&self->build.scratch, const scene_clip *, group->count);
    scene_clip *gathered = CONVERT_NEW(self, scene_clip, group->count);
    if (!order || !gathered) {
        return false;
    }
    uint32_t count = 0;
    for (uint32_t i = 0; i < group->count; i++) {
        if (group->items[i] < root->clips.count) {
            order[count++] = &clips[group->items[i]];
        } else {
            BAD_INDEX(self,
                      "clip_groups[%" PRIu32 "].clips[%" PRIu32 "] is %" PRIu32 ", of %" PRIu32,
                      index, i, group->items[i], root->clips.count);
        }
    }
    qsort(order, count, sizeof(const scene_clip *), compare_clips);
    for (uint32_t i = 0; i < count; i++) {
        if (i == 0 || order[i] != order[i - 1]) {
            gathered[out->clip_count++] = *order[i];
        }
    }
    out->clips = gathered;
    return true;
}

/* One loop of a clip is enough, and a pose must not cost loops times tracks. */
static bool claim_clips(const m3_root *root, uint32_t index, bool *looping) {
    const m3_u32_list none = {0};
    const m3_u32_list *group =
        index < root->clip_groups.count ? &root->clip_groups.items[index].clips : &none;
    bool all_new = true;
    for (uint32_t i = 0; i < group->count; i++) {
        if (group->items[i] < root->clips.count) {
            all_new = all_new && !looping[group->items[i]];
            looping[group->items[i]] = true;
        }
    }
    return all_new;
}

static bool convert_sequences(converter *self, const scene_clip *clips) {
    const m3_root *root = self->root;
    scene_sequence *sequences = CONVERT_NEW(self, scene_sequence, root->sequences.count);
    scene_sequence *loops = CONVERT_NEW(self, scene_sequence, root->sequences.count);
    bool *looping = ARENA_NEW(&self->build.scratch, bool, root->clips.count);
    if (!sequences || !loops || !looping) {
        return false;
    }
    for (uint32_t i = 0; i < root->sequences.count; i++) {
        const m3_sequence *from = &root->sequences.items[i];
        sequences[i] = (scene_sequence){
            .name = convert_text(self, from->name),
            .start = from->start_ms,
            .duration = m3_duration(from),
            .blend_time = from->blend_ms,
            .frequency = from->frequency,
            .move_speed = convert_number(self, from->move_speed),
            .loops = !(from->flags & M3_SEQUENCE_ONCE),
            .bounds = self->build.out->bounds,
        };
        BUILDER_BOUNDS(&self->build, from->bounds, &sequences[i].bounds);
        if (!gather_clips(self, i, clips, &sequences[i])) {
            return false;
        }
        if (from->flags & M3_SEQUENCE_ALWAYS && claim_clips(root, i, looping)) {
            loops[self->build.out->global_loop_count++] = sequences[i];
        }
    }
    self->build.out->sequences = sequences;
    self->build.out->sequence_count = root->sequences.count;
    self->build.out->global_loops = loops;
    return true;
}

bool convert_animation(converter *self) {
    scene_clip *clips = ARENA_NEW(&self->build.scratch, scene_clip, self->root->clips.count);
    if (self->build.scratch.failed) {
        return false;
    }
    qsort(self->bindings.items, self->bindings.count, sizeof(binding), compare_bindings);
    track_list tracks = {0};
    for (uint32_t i = 0; i < self->root->clips.count; i++) {
        if (!convert_clip(self, i, &tracks, &clips[i])) {
            return false;
        }
    }
    self->build.out->rest =
        arena_copy(&self->build.out->memory, self->rest.items, self->rest.count * sizeof(vec4s));
    self->build.out->property_count = self->rest.count;
    return convert_sequences(self, clips);
}
