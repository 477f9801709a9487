/* Moves keys between one timeline with a window for each sequence, and a timeline for each. */
#include "base/limits.h"
#include "m2/convert/conversion.h"
#include "m2/timeline.h"
#include "m2/walk.h"

enum {
    WINDOW_GAP = 3333 /* ms before each window, as in the clients' own files */
};

typedef union key_value {
    uint8_t byte;
    int16_t share;
    float number;
    m2_vec3 vector;
    m2_quat rotation;
    m2_packed_quat packed;
    m2_vec3_spline widest;
} key_value;

/* What holds in a sequence for which a track has no keys. */
static key_value rest_value(const m2_track_visit *visit) {
    const record_type *type = m2_track_values(visit->type);
    const char *name = visit->member->name;
    key_value value;
    memset(&value, 0, sizeof value);
    if (type == &m2_quat_record) {
        value.rotation.w = 1;
    } else if (type == &m2_packed_quat_record) {
        value.packed = m2_pack_quat((m2_quat){.w = 1});
    } else if (type == &m2_vec3_record && strcmp(name, "translation") != 0) {
        value.vector = (m2_vec3){1, 1, 1};
    } else if (type == &i16_record) {
        value.share = INT16_MAX;
    } else if (type == &u8_record) {
        value.byte = 1;
    } else if (strstr(name, "intensity")) {
        value.number = 1;
    }
    return value;
}

/* Whether a track can be stored without regard to sequences. */
static bool ignores_sequences(const m2_model *model, const m2_track_visit *visit) {
    const m2_track *track = visit->track;
    if (m2_track_loops(model, track) || !model->root.sequences.count) {
        return true;
    }
    return m2_track_values(visit->type) && !track->ranges.count &&
           m2_timeline_count(model, track) == 1 &&
           m2_timeline(model, track, visit->type, 0).count == 1;
}

static bool within_limit(const m2_conversion *job) {
    return job->model->memory.reserved <= LIMIT_MODEL_BYTES;
}

/* What plays in each sequence; NULL without memory or past the limit. */
static m2_keys *played_keys(m2_conversion *job, const m2_track_visit *visit, uint64_t *total) {
    m2_model *model = job->model;
    m2_keys *played = ARENA_NEW(&model->memory, m2_keys, model->root.sequences.count);
    *total = 0;
    for (uint32_t i = 0; played && i < model->root.sequences.count; i++) {
        if (!m2_played_keys(model, visit->track, visit->type, i, &model->memory, &played[i]) ||
            !within_limit(job)) {
            return NULL;
        }
        *total += played[i].count;
    }
    return *total <= LIMIT_MODEL_BYTES / sizeof(key_value) ? played : NULL;
}

static bool new_keys(m2_conversion *job, const record_type *value_type, uint32_t room,
                     m2_times *times, record_list *values) {
    if (!M2_NEW_LIST(job, times, room) ||
        (value_type && !m2_new_list(job, values, room, value_type->size))) {
        return false;
    }
    times->count = 0;
    values->count = 0;
    return true;
}

static void append_key(m2_times *times, record_list *values, const m2_keys *keys, uint32_t key,
                       uint32_t time) {
    times->items[times->count++] = time;
    if (keys->value_type) {
        const size_t size = keys->value_type->size;
        memcpy(list_item(values, keys->value_type, values->count++),
               (const uint8_t *)keys->values + key * size, size);
    }
}

static bool copy_keys(m2_conversion *job, const m2_keys *keys, m2_times *times,
                      record_list *values) {
    if (!new_keys(job, keys->value_type, keys->count, times, values)) {
        return false;
    }
    for (uint32_t key = 0; key < keys->count; key++) {
        append_key(times, values, keys, key, keys->times[key]);
    }
    return true;
}

static m2_range append_window(m2_track *track, const m2_track_visit *visit, const m2_keys *keys,
                              uint32_t start) {
    const uint32_t first = track->times.count;
    if (keys->value_type && !keys->count) {
        /* A range cannot be empty. Before the window, the key shows that it only stands in. */
        const key_value rest = rest_value(visit);
        const m2_keys filler = {.values = &rest, .value_type = keys->value_type};
        append_key(&track->times, &track->values, &filler, 0, start - 1);
    }
    /* With a key on each end of the window, no client blends toward another sequence's. */
    const bool pinned = keys->value_type && keys->count > 1 && keys->interpolation <= M2_LINEAR;
    if (pinned && keys->times[0] > 0) {
        append_key(&track->times, &track->values, keys, 0, start);
    }
    for (uint32_t key = 0; key < keys->count; key++) {
        append_key(&track->times, &track->values, keys, key, start + keys->times[key]);
    }
    if (pinned && keys->times[keys->count - 1] < keys->duration) {
        append_key(&track->times, &track->values, keys, keys->count - 1, start + keys->duration);
    }
    return (m2_range){first, track->times.count - (keys->value_type != NULL)};
}

static bool join_windows(m2_conversion *job, const m2_track_visit *visit, m2_track *track) {
    const m2_root *root = &job->model->root;
    const uint32_t count = root->sequences.count;
    uint64_t total;
    const m2_keys *played = played_keys(job, visit, &total);
    if (!played || !total) {
        return played != NULL;
    }
    /* The clients' files end with one more range, which is empty. */
    if (!M2_NEW_LIST(job, &track->ranges, count + 1) ||
        !new_keys(job, m2_track_values(visit->type), (uint32_t)total + 2 * count, &track->times,
                  &track->values)) {
        return false;
    }
    for (uint32_t i = 0; i < count; i++) {
        track->ranges.items[i] =
            append_window(track, visit, &played[i], root->sequences.items[i].start);
    }
    return true;
}

/* Only a transform's rest value is the same in every client, so only there can the key go. */
static bool only_stands_in(const m2_model *model, const m2_track_visit *visit, uint32_t sequence) {
    const record_type *owner = visit->family->record;
    if (owner != &m2_bone_record && owner != &m2_uv_transform_record) {
        return false;
    }
    const uint32_t target = m2_sequence_target(model, sequence);
    const m2_keys keys = m2_timeline(model, visit->track, visit->type, target);
    const key_value rest = rest_value(visit);
    return keys.count == 1 && keys.times[0] < model->root.sequences.items[target].start &&
           memcmp(keys.values, &rest.byte, keys.value_type->size) == 0;
}

static bool fill_lists(m2_conversion *job, m2_track *track, const m2_keys *keys, uint32_t count) {
    const bool has_values = keys->value_type != NULL;
    if (!M2_NEW_LIST(job, &track->time_lists, count) ||
        (has_values && !M2_NEW_LIST(job, &track->value_lists, count))) {
        return false;
    }
    for (uint32_t i = 0; i < count; i++) {
        record_list none = {0};
        if (!copy_keys(job, &keys[i], &track->time_lists.items[i],
                       has_values ? &track->value_lists.items[i] : &none)) {
            return false;
        }
    }
    return true;
}

static bool split_windows(m2_conversion *job, const m2_track_visit *visit, m2_track *track) {
    const uint32_t count = job->model->root.sequences.count;
    uint64_t total;
    m2_keys *played = played_keys(job, visit, &total);
    if (!played || !total) {
        return played != NULL;
    }
    for (uint32_t i = 0; i < count; i++) {
        if (only_stands_in(job->model, visit, i)) {
            played[i].count = 0;
        }
    }
    return fill_lists(job, track, played, count);
}

static bool convert_track(void *context, const m2_track_visit *visit) {
    m2_conversion *job = context;
    const m2_model *model = job->model;
    const bool joining = job->to < M2_WRATH;
    const bool loops = m2_track_loops(model, visit->track);
    m2_track track = {visit->track->interpolation, loops ? visit->track->global_loop : (int16_t)-1};
    bool done = true;
    if (ignores_sequences(model, visit)) {
        m2_keys keys = m2_timeline(model, visit->track, visit->type, 0);
        const uint32_t at_once = 0;
        keys.times = keys.count == 1 && !loops ? &at_once : keys.times;
        if (keys.count) {
            done = joining ? copy_keys(job, &keys, &track.times, &track.values)
                           : fill_lists(job, &track, &keys, 1);
        }
    } else if (m2_timeline_count(model, visit->track)) {
        done = joining ? join_windows(job, visit, &track) : split_windows(job, visit, &track);
    }
    *visit->track = track;
    return done && within_limit(job);
}

/* An alias has room for its target's keys, which it repeats for clients that ignore aliases. */
static bool place_windows(m2_model *model, thaw_error *error) {
    uint64_t time = 0;
    for (uint32_t i = 0; i < model->root.sequences.count; i++) {
        m2_sequence *sequence = &model->root.sequences.items[i];
        const uint32_t played = m2_sequence_duration(model, i);
        time += WINDOW_GAP;
        sequence->start = (uint32_t)time;
        sequence->end = sequence->start + sequence->duration;
        time += MAX_OF(played, sequence->duration);
    }
    return time <= UINT32_MAX || FAIL(error, THAW_ERROR_LIMIT, IN_FILE(model->file),
                                      "the sequences are too long to share one timeline");
}

bool m2_convert_timelines(m2_conversion *job, thaw_error *error) {
    m2_model *model = job->model;
    const bool joining = m2_falls_below(job, M2_WRATH);
    if (!joining && !m2_rises_to(job, M2_WRATH)) {
        return true;
    }
    if (joining && !place_windows(model, error)) {
        return false;
    }
    if (!m2_walk_tracks(model, convert_track, job)) {
        return model->memory.failed ? fail_memory(error)
                                    : FAIL(error, THAW_ERROR_LIMIT, IN_FILE(model->file),
                                           "the converted keys would take more than %d MiB",
                                           LIMIT_MODEL_BYTES >> 20);
    }
    for (uint32_t i = 0; i < model->root.sequences.count; i++) {
        m2_sequence *sequence = &model->root.sequences.items[i];
        if (joining) {
            sequence->duration = 0;
            sequence->flags &= ~(uint32_t)M2_SEQUENCE_INSIDE;
        } else {
            sequence->duration = MAX_OF(sequence->start, sequence->end) - sequence->start;
            sequence->start = sequence->end = 0;
            sequence->flags |= M2_SEQUENCE_INSIDE;
        }
    }
    return true;
}
