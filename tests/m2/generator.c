#include "m2/generator.h"

#include <math.h>

#include "m2/timeline.h"
#include "support/test.h"

typedef enum track_shape {
    EACH_SEQUENCE,
    GLOBAL_LOOP,
    MORE_TIMELINES,
    NO_KEYS,
    ONE_TIMELINE,
    FEWER_TIMELINES,
    SOME_SEQUENCES,
    TRACK_SHAPES /* seven, so that a bone's three tracks each meet all of them */
} track_shape;

enum {
    MOST_KEYS = 4,
    MOST_TIMELINES = 16,
};

void *make_list(generator *make, void *list, uint32_t count, size_t size) {
    const record_list made = {arena_alloc(&make->model->memory, count, size), count,
                              make->model->version};
    assert_non_null(made.items);
    memcpy(list, &made, sizeof made);
    return made.items;
}

/* Fit for a position, a scale or a colour alike. */
static float any_float(generator *make) {
    return 0.25f + (float)pick(make, 768) / 1024;
}

static m2_quat any_rotation(generator *make) {
    const m2_quat turn = {any_float(make) - 0.6f, any_float(make) - 0.6f, any_float(make) - 0.6f,
                          any_float(make)};
    const float size = sqrtf(turn.x * turn.x + turn.y * turn.y + turn.z * turn.z + turn.w * turn.w);
    return (m2_quat){turn.x / size, turn.y / size, turn.z / size, turn.w / size};
}

static void make_values(generator *make, record_list *list, const record_type *type,
                        uint32_t count) {
    make_list(make, list, count, type->size);
    for (uint32_t i = 0; i < count; i++) {
        void *value = list_item(list, type, i);
        if (type == &m2_quat_record) {
            *(m2_quat *)value = any_rotation(make);
        } else if (type == &m2_packed_quat_record) {
            *(m2_packed_quat *)value = m2_pack_quat(any_rotation(make));
        } else if (type == &i16_record) {
            *(int16_t *)value = (int16_t)pick(make, INT16_MAX + 1);
        } else if (type == &u16_record) {
            *(uint16_t *)value = pick(make, 4);
        } else if (type == &u8_record) {
            *(uint8_t *)value = (uint8_t)pick(make, 2);
        } else {
            fill_record(make, type, value);
        }
    }
}

/* Rising times from `start`; when there are several, the last is at the end. */
static void fill_times(generator *make, uint32_t *times, uint32_t count, uint32_t start,
                       uint32_t duration) {
    for (uint32_t i = 0; i < count; i++) {
        const bool inner = i > 0 && i + 1 < count;
        times[i] = start + (i ? duration * i / (count - 1) : 0) + (inner ? pick(make, 20) : 0);
    }
}

/* How many keys each timeline has, and over how long. An alias shares those of its `target`. */
typedef struct track_plan {
    uint32_t count;
    struct {
        uint32_t keys, start, duration, target;
    } timelines[MOST_TIMELINES];
} track_plan;

static track_plan plan_track(generator *make, track_shape shape, const m2_track *track) {
    const m2_root *root = make->root;
    const uint32_t sequences = root->sequences.count;
    if (shape == GLOBAL_LOOP) {
        return (track_plan){1, {{MOST_KEYS, 0, root->global_loops.items[track->global_loop]}}};
    }
    if (shape == ONE_TIMELINE) {
        return (track_plan){1, {{.keys = 1}}};
    }
    track_plan plan = {sequences + (shape == MORE_TIMELINES) - (shape == FEWER_TIMELINES)};
    const uint32_t least = shape == SOME_SEQUENCES && make->model->version >= M2_WRATH ? 0 : 1;
    for (uint32_t i = 0; i < plan.count; i++) {
        plan.timelines[i].target = m2_sequence_target(make->model, i);
        plan.timelines[i].keys = 1;
        if (i < sequences) {
            plan.timelines[i].keys = least + pick(make, shape == SOME_SEQUENCES ? 2 : MOST_KEYS);
            plan.timelines[i].start = root->sequences.items[i].start;
            plan.timelines[i].duration = m2_sequence_duration(make->model, i);
        }
    }
    return plan;
}

static void make_one_timeline(generator *make, const track_plan *plan, const record_type *values,
                              m2_track *track) {
    uint32_t *times = MAKE_LIST(make, track->times, plan->count * MOST_KEYS);
    m2_range *ranges = MAKE_LIST(make, track->ranges, plan->count);
    const uint32_t sequences = make->root->sequences.count;
    uint32_t used = 0;
    /* A range past the sequences stays at 0 and 0, as in the clients' files. */
    for (uint32_t i = 0; i < MIN_OF(plan->count, sequences); i++) {
        const uint32_t keys = plan->timelines[i].keys;
        if (plan->timelines[i].target == i) {
            fill_times(make, times + used, keys, plan->timelines[i].start,
                       plan->timelines[i].duration);
            ranges[i] = (m2_range){used, used + keys - (values != NULL)};
            used += keys;
        }
    }
    for (uint32_t i = 0; i < plan->count; i++) {
        ranges[i] = ranges[plan->timelines[i].target];
    }
    track->ranges.count = plan->count == 1 ? 0 : plan->count;
    track->times.count = used;
    if (values) {
        make_values(make, &track->values, values, used);
    }
}

static void copy_list(generator *make, void *list, const void *source, size_t size) {
    record_list original;
    memcpy(&original, source, sizeof original);
    memcpy(make_list(make, list, original.count, size), original.items, original.count * size);
}

static void make_timelines(generator *make, const track_plan *plan, const record_type *values,
                           m2_track *track) {
    m2_times *times = MAKE_LIST(make, track->time_lists, plan->count);
    record_list *lists = MAKE_LIST(make, track->value_lists, values ? plan->count : 0);
    for (uint32_t i = 0; i < plan->count; i++) {
        const uint32_t keys = plan->timelines[i].keys;
        fill_times(make, MAKE_LIST(make, times[i], keys), keys, 0, plan->timelines[i].duration);
        if (values) {
            make_values(make, &lists[i], values, keys);
        }
    }
    for (uint32_t i = 0; i < plan->count; i++) {
        const uint32_t target = plan->timelines[i].target;
        copy_list(make, &times[i], &times[target], sizeof(uint32_t));
        if (values) {
            copy_list(make, &lists[i], &lists[target], values->size);
        }
    }
}

static void make_track(generator *make, const record_type *type, m2_track *track) {
    const record_type *values = m2_track_values(type);
    const track_shape shape = make->tracks++ % TRACK_SHAPES;
    track->global_loop =
        (int16_t)(shape == GLOBAL_LOOP ? pick(make, make->root->global_loops.count) : -1);
    if (shape == NO_KEYS) {
        return;
    }
    if (values == &m2_vec3_spline_record || values == &m2_float_spline_record) {
        track->interpolation = M2_LINEAR + pick(make, 3);
    } else if (values && values != &u8_record && values != &u16_record) {
        track->interpolation = pick(make, 4) ? M2_LINEAR : M2_STEP;
    }
    const track_plan plan = plan_track(make, shape, track);
    (make->model->version < M2_WRATH ? make_one_timeline : make_timelines)(make, &plan, values,
                                                                           track);
}

static void make_curve(generator *make, const record_type *type, m2_curve *curve) {
    const uint32_t count = 2 + pick(make, 3);
    uint16_t *times = MAKE_LIST(make, curve->times, count);
    for (uint32_t i = 0; i < count; i++) {
        times[i] = (uint16_t)(INT16_MAX * i / (count - 1));
    }
    make_values(make, &curve->values, type->fields[1].record, count);
}

void fill_record(generator *make, const record_type *type, void *item) {
    if (m2_is_track(type)) {
        make_track(make, type, item);
        return;
    }
    if (strcmp(type->name, m2_vec3_curve.name) == 0) {
        make_curve(make, type, item);
        return;
    }
    for (const field *at = type->fields; at < type->fields + type->field_count; at++) {
        if (!field_present(at, make->model->version, item) ||
            (at->type != FIELD_F32 && at->type != FIELD_RECORD)) {
            continue;
        }
        for (size_t offset = 0; offset < at->size; offset += field_item_size(at)) {
            void *member = (uint8_t *)item + at->offset + offset;
            if (at->type == FIELD_RECORD) {
                fill_record(make, at->record, member);
            } else {
                *(float *)member = any_float(make);
            }
        }
    }
}

void make_records(generator *make, void *list, const record_type *type, uint32_t count) {
    uint8_t *items = make_list(make, list, count, type->size);
    for (size_t i = 0; i < count; i++) {
        fill_record(make, type, items + i * type->size);
    }
}
