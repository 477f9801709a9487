#include "m2/timeline.h"

#include "base/limits.h"

static bool has_one_timeline(const m2_model *model) {
    return model->version < M2_WRATH;
}

static bool uses_ranges(const m2_track *track) {
    return track->ranges.count && track->global_loop < 0;
}

uint32_t m2_timeline_count(const m2_model *model, const m2_track *track) {
    if (!has_one_timeline(model)) {
        return track->time_lists.count;
    }
    return uses_ranges(track) ? track->ranges.count : track->times.count > 0;
}

static m2_keys whole_lists(const m2_track *track, const record_type *type, const m2_times *times,
                           const record_list *values) {
    m2_keys keys = {times->items, .value_type = m2_track_values(type), .count = times->count,
                    .interpolation = track->interpolation};
    if (keys.value_type) {
        keys.values = values->items;
        keys.count = values->count < keys.count ? values->count : keys.count;
    }
    return keys;
}

/* A range of events ends after its last key. One of values ends on it, and has at least one. */
static m2_keys slice(m2_keys keys, m2_range range) {
    uint64_t end = range.last > range.first ? range.last : range.first;
    end += keys.value_type != NULL;
    if (range.first >= keys.count) {
        keys.count = 0;
        return keys;
    }
    keys.count = (end < keys.count ? (uint32_t)end : keys.count) - range.first;
    keys.times += range.first;
    if (keys.value_type) {
        keys.values = (const uint8_t *)keys.values + (size_t)range.first * keys.value_type->size;
    }
    return keys;
}

m2_keys m2_timeline(const m2_model *model, const m2_track *track, const record_type *type,
                    uint32_t timeline) {
    const record_list no_values = {0};
    if (timeline >= m2_timeline_count(model, track)) {
        return whole_lists(track, type, &(m2_times){0}, &no_values);
    }
    if (has_one_timeline(model)) {
        const m2_keys all = whole_lists(track, type, &track->times, &track->values);
        return uses_ranges(track) ? slice(all, track->ranges.items[timeline]) : all;
    }
    const bool has_values = timeline < track->value_lists.count;
    return whole_lists(track, type, &track->time_lists.items[timeline],
                       has_values ? &track->value_lists.items[timeline] : &no_values);
}

uint32_t m2_sequence_target(const m2_model *model, uint32_t sequence) {
    const uint32_t count = model->root.sequences.count;
    uint32_t target = sequence;
    for (uint32_t step = 0; target < count && step < LIMIT_M2_ALIAS_DEPTH; step++) {
        const m2_sequence *reached = &model->root.sequences.items[target];
        if (!(reached->flags & M2_SEQUENCE_ALIAS)) {
            return target;
        }
        target = reached->alias;
    }
    return sequence;
}

uint32_t m2_sequence_duration(const m2_model *model, uint32_t sequence) {
    if (sequence >= model->root.sequences.count) {
        return 0;
    }
    const m2_sequence *target = &model->root.sequences.items[m2_sequence_target(model, sequence)];
    if (!has_one_timeline(model)) {
        return target->duration;
    }
    return target->end > target->start ? target->end - target->start : 0;
}

bool m2_track_loops(const m2_model *model, const m2_track *track) {
    return track->global_loop >= 0 && (uint32_t)track->global_loop < model->root.global_loops.count;
}

/* The stored keys that a sequence draws on, whose time `*start` is the sequence's time 0. */
static m2_keys source_keys(const m2_model *model, const m2_track *track, const record_type *type,
                           uint32_t sequence, uint32_t *start) {
    m2_keys keys;
    *start = 0;
    if (m2_track_loops(model, track)) {
        keys = m2_timeline(model, track, type, 0);
        keys.duration = model->root.global_loops.items[track->global_loop];
        return keys;
    }
    const uint32_t target = m2_sequence_target(model, sequence);
    if (target < m2_timeline_count(model, track)) {
        keys = m2_timeline(model, track, type, target);
    } else if (has_one_timeline(model)) {
        keys = whole_lists(track, type, &track->times, &track->values);
    } else {
        keys = m2_timeline(model, track, type, 0);
    }
    if (has_one_timeline(model) && target < model->root.sequences.count) {
        *start = model->root.sequences.items[target].start;
    }
    keys.duration = m2_sequence_duration(model, sequence);
    return keys;
}

bool m2_played_keys(const m2_model *model, const m2_track *track, const record_type *type,
                    uint32_t sequence, arena *memory, m2_keys *out) {
    uint32_t start;
    const m2_keys keys = source_keys(model, track, type, sequence, &start);
    return m2_keys_clip(&keys, start, start + keys.duration, memory, out);
}

bool m2_track_sample(const m2_model *model, const m2_track *track, const record_type *type,
                     uint32_t sequence, uint32_t time, void *value) {
    uint32_t start;
    const m2_keys keys = source_keys(model, track, type, sequence, &start);
    if (m2_track_loops(model, track) && keys.duration) {
        time %= keys.duration;
    }
    return m2_keys_sample(&keys, start + (time < keys.duration ? time : keys.duration), value);
}
