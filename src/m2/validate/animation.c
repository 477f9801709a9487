/* Checks sequences, the tree of bones, and every track. */
#include "m2/timeline.h"
#include "m2/validate/checker.h"
#include "m2/walk.h"

/* A link of -1 leads past every list. */
static uint32_t follow(const int16_t *first_link, size_t stride, uint32_t index) {
    return (uint32_t)first_link[index * stride / sizeof *first_link];
}

/* Reports each item of a ring of links, in which a client would go round for ever. */
static void check_rings(m2_checker *check, m2_target list, const char *member,
                        const int16_t *first_link, size_t stride) {
    arena scratch = {0};
    uint32_t *walk_of = ARENA_NEW(&scratch, uint32_t, list.count);
    for (uint32_t start = 0; walk_of && start < list.count; start++) {
        uint32_t at = start;
        while (at < list.count && !walk_of[at]) {
            walk_of[at] = start + 1;
            at = follow(first_link, stride, at);
        }
        while (at < list.count && walk_of[at] == start + 1) {
            m2_fault(check, THAW_SEVERITY_ERROR, "cycle", MEMBER(ITEM(NULL, list.name, at), member),
                     "leads back to itself");
            walk_of[at] = UINT32_MAX;
            at = follow(first_link, stride, at);
        }
    }
    if (!walk_of) {
        check->failed = true;
        fail_memory(check->error);
    }
    arena_free(&scratch);
}

static void check_sequences(m2_checker *check) {
    const m2_root *root = check->root;
    const m2_target sequences = TARGET(root, sequences);
    for (uint32_t at = 0; at < sequences.count; at++) {
        const m2_sequence *sequence = &root->sequences.items[at];
        const m2_spot *spot = ITEM(NULL, "sequences", at);
        if (check->model->version < M2_WRATH && sequence->end < sequence->start) {
            m2_fault(check, THAW_SEVERITY_ERROR, "bad-window", MEMBER(spot, "end"),
                     "is %" PRIu32 ", before the start at %" PRIu32, sequence->end,
                     sequence->start);
        }
        m2_check_link(check, THAW_SEVERITY_ERROR, MEMBER(spot, "next_variation"),
                      sequence->next_variation, sequences);
        if (sequence->flags & M2_SEQUENCE_ALIAS &&
            m2_check_index(check, THAW_SEVERITY_ERROR, MEMBER(spot, "alias"), sequence->alias,
                           sequences) &&
            m2_sequence_target(check->model, at) == at) {
            m2_fault(check, THAW_SEVERITY_ERROR, "cycle", MEMBER(spot, "alias"),
                     "leads to no sequence with keys");
        }
    }
    if (sequences.count) {
        check_rings(check, sequences, "next_variation", &root->sequences.items->next_variation,
                    sizeof(m2_sequence));
    }
}

static void check_bones(m2_checker *check) {
    const m2_root *root = check->root;
    for (uint32_t at = 0; at < root->bones.count; at++) {
        const int16_t parent = root->bones.items[at].parent;
        const m2_spot *spot = MEMBER(ITEM(NULL, "bones", at), "parent");
        if (m2_check_link(check, THAW_SEVERITY_ERROR, spot, parent, TARGET(root, bones)) &&
            parent > (int64_t)at) {
            m2_fault(check, THAW_SEVERITY_WARNING, "late-parent", spot,
                     "names bones[%d], which comes after it", parent);
        }
    }
    if (root->bones.count) {
        check_rings(check, TARGET(root, bones), "parent", &root->bones.items->parent,
                    sizeof(m2_bone));
    }
}

static void check_order(m2_checker *check, const m2_spot *spot, const m2_times *times) {
    for (uint32_t key = 1; key < times->count; key++) {
        if (times->items[key] < times->items[key - 1]) {
            m2_fault(check, THAW_SEVERITY_WARNING, "key-order", spot,
                     "key %" PRIu32 " is earlier than the one before it", key);
            return;
        }
    }
}

static void check_one_timeline(m2_checker *check, const m2_spot *spot, const m2_track *track,
                               bool has_values) {
    if (has_values) {
        m2_check_count(check, THAW_SEVERITY_ERROR, MEMBER(spot, "values"), track->values.count,
                       TARGET(track, times));
    }
    check_order(check, MEMBER(spot, "times"), &track->times);
    if (!track->times.count || !track->ranges.count || track->global_loop >= 0) {
        return;
    }
    const uint32_t sequences = check->root->sequences.count;
    if (track->ranges.count < sequences) {
        m2_check_count(check, THAW_SEVERITY_WARNING, MEMBER(spot, "ranges"), track->ranges.count,
                       TARGET(check->root, sequences));
    }
    for (uint32_t at = 0; at < track->ranges.count; at++) {
        const m2_range range = track->ranges.items[at];
        const uint32_t furthest = range.first > range.last ? range.first : range.last;
        if (has_values || furthest != track->times.count) {
            m2_check_index(check, at < sequences ? THAW_SEVERITY_ERROR : THAW_SEVERITY_WARNING,
                           ITEM(spot, "ranges", at), furthest, TARGET(track, times));
        }
    }
}

static void check_timelines(m2_checker *check, const m2_spot *spot, const m2_track *track,
                            bool has_values) {
    const bool paired =
        has_values && m2_check_count(check, THAW_SEVERITY_ERROR, MEMBER(spot, "value_lists"),
                                     track->value_lists.count, TARGET(track, time_lists));
    for (uint32_t at = 0; at < track->time_lists.count; at++) {
        const m2_times *times = &track->time_lists.items[at];
        check_order(check, ITEM(spot, "time_lists", at), times);
        if (paired) {
            m2_check_count(check, THAW_SEVERITY_ERROR, ITEM(spot, "value_lists", at),
                           track->value_lists.items[at].count, (m2_target){"times", times->count});
        }
    }
}

static bool check_track(void *context, const m2_track_visit *visit) {
    m2_checker *check = context;
    const m2_track *track = visit->track;
    const m2_spot *spot = MEMBER(NULL, visit->path);
    const bool has_values = m2_track_values(visit->type) != NULL;
    /* Nothing reads the rest of a track that has no keys. */
    const thaw_severity severity =
        m2_timeline_count(check->model, track) ? THAW_SEVERITY_ERROR : THAW_SEVERITY_WARNING;
    if (track->interpolation > M2_HERMITE) {
        m2_fault(check, severity, "bad-value", MEMBER(spot, "interpolation"),
                 "is %d, but the last kind is %d", track->interpolation, M2_HERMITE);
    }
    m2_check_link(check, severity, MEMBER(spot, "global_loop"), track->global_loop,
                  TARGET(check->root, global_loops));
    if (check->model->version < M2_WRATH) {
        check_one_timeline(check, spot, track, has_values);
    } else {
        check_timelines(check, spot, track, has_values);
    }
    return true;
}

void m2_check_animation(m2_checker *check) {
    check_sequences(check);
    check_bones(check);
    m2_walk_tracks(check->model, check_track, check);
}
