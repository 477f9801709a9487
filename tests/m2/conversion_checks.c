#include "m2/conversion_checks.h"

#include <cglm/struct/vec4.h>
#include <math.h>

#include "m2/round_trip.h"
#include "m2/timeline.h"
#include "m2/walk.h"
#include "scene/pose.h"
#include "support/test.h"

static const float shares[] = {0, 0.13F, 0.5F, 0.91F};

/* Whether the message of a loss names `path`, whose indices it leaves out, or a part of it. */
static bool names(const char *loss, const char *path) {
    for (; *loss != ':'; loss++, path++) {
        path += *loss == ']' ? strspn(path, "0123456789") : 0;
        if (*loss != *path) {
            return false;
        }
    }
    return !*path || strchr(".[:", *path);
}

static bool is_listed(const thaw_findings *report, const char *path, thaw_severity least) {
    for (size_t i = 0; i < thaw_findings_count(report); i++) {
        const thaw_finding *loss = thaw_findings_get(report, i);
        if (loss->severity >= least && strncmp(loss->code, "lost-", 5) == 0 &&
            names(loss->message, path)) {
            return true;
        }
    }
    return false;
}

const thaw_finding *find_loss(const thaw_findings *report, const char *code, const char *path) {
    const char *start = test_format("%s:", path);
    for (size_t i = 0; i < thaw_findings_count(report); i++) {
        const thaw_finding *loss = thaw_findings_get(report, i);
        if (strcmp(loss->code, code) == 0 && strncmp(loss->message, start, strlen(start)) == 0) {
            return loss;
        }
    }
    return NULL;
}

typedef struct trial {
    const m2_model *source, *result;
    const thaw_findings *report;
    const char *name;
    arena memory;
    ARRAY(m2_track_visit) tracks; /* the result's */
    uint32_t next;
} trial;

static bool collect_track(void *context, const m2_track_visit *visit) {
    trial *run = context;
    m2_track_visit kept = *visit;
    kept.path = arena_text(&run->memory, visit->path);
    return ARRAY_PUSH(&run->memory, &run->tracks, kept);
}

typedef struct sample {
    bool plays;
    float parts[9];
} sample;

/* Whole numbers are scaled so that one tolerance serves all. */
static sample sample_track(const m2_model *model, const m2_track_visit *visit, uint32_t sequence,
                           uint32_t time) {
    union {
        uint8_t byte;
        uint16_t cell;
        int16_t share;
        m2_packed_quat packed;
        m2_quat rotation;
        float parts[9];
    } value;
    memset(&value, 0, sizeof value);
    sample taken = {m2_track_sample(model, visit->track, visit->type, sequence, time, &value)};
    const record_type *type = m2_track_values(visit->type);
    if (type == &m2_packed_quat_record || type == &m2_quat_record) {
        const m2_quat q = type == &m2_quat_record ? value.rotation : m2_unpack_quat(value.packed);
        const float size = q.x * q.x + q.y * q.y + q.z * q.z + q.w * q.w;
        const float products[] = {q.x * q.x, q.y * q.y, q.z * q.z, q.x * q.y, q.x * q.z,
                                  q.y * q.z, q.w * q.x, q.w * q.y, q.w * q.z};
        for (size_t i = 0; size > 0 && i < COUNT_OF(products); i++) {
            taken.parts[i] = products[i] / size; /* the same for q and -q */
        }
    } else if (type == &i16_record) {
        taken.parts[0] = (float)value.share / INT16_MAX;
    } else if (type == &u8_record || type == &u16_record) {
        taken.parts[0] = value.cell;
    } else {
        memcpy(taken.parts, value.parts, MIN_OF(type->size, sizeof taken.parts));
        const size_t tangents = type == &m2_float_spline_record ? 1 : 3;
        memset(taken.parts + tangents, 0, sizeof taken.parts - tangents * sizeof(float));
    }
    return taken;
}

static bool is_near(float a, float b) {
    return a == b || (isnan(a) && isnan(b)) || fabsf(a - b) <= 2e-3F * (1 + fabsf(a));
}

static void compare_values(const trial *run, const m2_track_visit *ours,
                           const m2_track_visit *theirs, uint32_t sequence) {
    for (size_t i = 0; i < COUNT_OF(shares); i++) {
        const uint32_t time =
            (uint32_t)(shares[i] * (float)m2_sequence_duration(run->source, sequence));
        const sample before = sample_track(run->source, ours, sequence, time);
        const sample after = sample_track(run->result, theirs, sequence, time);
        /* Where one side has no key, the poses show whether the other's is the rest value. */
        for (size_t part = 0; before.plays && after.plays && part < 9; part++) {
            if (!is_near(before.parts[part], after.parts[part])) {
                fail_msg("%s: %s, sequence %u at %u: %g became %g", run->name, ours->path, sequence,
                         time, (double)before.parts[part], (double)after.parts[part]);
            }
        }
        assert_true(after.plays || !before.plays || ours->family->record == &m2_bone_record ||
                    ours->family->record == &m2_uv_transform_record);
    }
}

static void compare_events(trial *run, const m2_track_visit *ours, const m2_track_visit *theirs,
                           uint32_t sequence) {
    m2_keys before;
    m2_keys after;
    assert_true(
        m2_played_keys(run->source, ours->track, ours->type, sequence, &run->memory, &before));
    assert_true(
        m2_played_keys(run->result, theirs->track, ours->type, sequence, &run->memory, &after));
    assert_int_equal(before.count, after.count);
    for (uint32_t i = 0; i < before.count; i++) {
        assert_int_equal(before.times[i], after.times[i]);
    }
}

static bool compare_track(void *context, const m2_track_visit *visit) {
    trial *run = context;
    uint32_t at = run->next;
    while (at < run->tracks.count && strcmp(run->tracks.items[at].path, visit->path) != 0) {
        at++;
    }
    const bool has_keys = m2_timeline_count(run->source, visit->track);
    if (at == run->tracks.count) {
        assert_true(strstr(visit->path, "field_of_view") ||
                    is_listed(run->report, visit->path, THAW_SEVERITY_WARNING));
        return true;
    }
    run->next = at;
    const bool packed = visit->member->offset == offsetof(m2_particle, gravity) &&
                        visit->family->record == &m2_particle_record &&
                        run->source->root.particles.items[visit->index].flags & 0x800000;
    if (!has_keys || packed || is_listed(run->report, visit->path, THAW_SEVERITY_WARNING)) {
        return true;
    }
    for (uint32_t i = 0; i < run->source->root.sequences.count; i++) {
        if (m2_track_values(visit->type)) {
            compare_values(run, visit, &run->tracks.items[at], i);
        } else {
            compare_events(run, visit, &run->tracks.items[at], i);
        }
    }
    return true;
}

static void compare_poses(trial *run) {
    const m2_model *models[] = {run->source, run->result};
    scene *scenes[2];
    pose poses[2];
    for (size_t side = 0; side < 2; side++) {
        thaw_error error;
        scenes[side] = m2_to_scene(models[side], &(m2_scene_options){0}, NULL, &error);
        assert_ok(scenes[side], &error);
        assert_true(pose_init(&poses[side], scenes[side], &run->memory));
    }
    assert_int_equal(scenes[0]->sequence_count, scenes[1]->sequence_count);
    for (uint32_t sequence = 0; sequence < scenes[0]->sequence_count; sequence++) {
        const uint32_t duration = m2_sequence_duration(run->source, sequence);
        assert_int_equal(duration, m2_sequence_duration(run->result, sequence));
        for (size_t i = 0; i < COUNT_OF(shares); i++) {
            const float time = shares[i] * (float)duration;
            const pose_request request = {sequence, time, .global_time = time};
            pose_evaluate(scenes[0], &request, &poses[0]);
            pose_evaluate(scenes[1], &request, &poses[1]);
            for (uint32_t bone = 0; bone < scenes[0]->bone_count; bone++) {
                const vec4s before = poses[0].bones[bone].col[3];
                const vec4s after = poses[1].bones[bone].col[3];
                if (!(glms_vec4_distance(before, after) <= 1e-3F * glms_vec4_norm(before))) {
                    fail_msg("%s: bone %u moves by %g in sequence %u at %g ms", run->name, bone,
                             (double)glms_vec4_distance(before, after), sequence, (double)time);
                }
            }
        }
    }
    scene_free(scenes[0]);
    scene_free(scenes[1]);
}

/* m2_equal lists only so many places, so listed tracks are taken from the source beforehand. */
static bool restore_listed_track(void *context, const m2_track_visit *visit) {
    trial *run = context;
    const m2_track_visit *returned = &run->tracks.items[run->next];
    if (run->next < run->tracks.count && strcmp(returned->path, visit->path) == 0) {
        run->next++;
        if (is_listed(run->report, visit->path, THAW_SEVERITY_NOTE)) {
            *returned->track = *visit->track;
        }
    }
    return true;
}

static void compare_return(trial *run, const m2_model *written, const gateway *files) {
    thaw_error error;
    m2_model *back = m2_convert(written, run->source->era, files, NULL, &error);
    assert_ok(back && m2_validate(back, NULL, &error), &error);
    run->tracks.count = run->next = 0;
    assert_true(m2_walk_tracks(back, collect_track, run));
    assert_true(!run->tracks.count || m2_walk_tracks(run->source, restore_listed_track, run));

    thaw_findings *differences = thaw_findings_new();
    m2_equal(run->source, back, differences);
    for (size_t i = 0; i < thaw_findings_count(differences); i++) {
        const char *difference = thaw_findings_get(differences, i)->message;
        const bool sums_up_a_list = strstr(difference, "more items differ");
        if (!sums_up_a_list && !is_listed(run->report, difference, THAW_SEVERITY_NOTE)) {
            fail_msg("%s: not in the report: %s", run->name, difference);
        }
    }
    thaw_findings_free(differences);
    m2_free(back);
}

void assert_converts(const m2_model *source, thaw_m2_era era, const gateway *files) {
    thaw_error error;
    thaw_findings *report = thaw_findings_new();
    m2_model *result = m2_convert(source, era, files, report, &error);
    assert_ok(result && m2_validate(result, NULL, &error), &error);
    assert_int_equal(result->era, era);
    trial run = {source, result, report,
                 test_format("%s from %s to %s", source->file ? source->file : "a model",
                             thaw_m2_era_name(source->era), thaw_m2_era_name(era))};
    for (size_t i = 0; i < thaw_findings_count(report); i++) {
        const thaw_finding *loss = thaw_findings_get(report, i);
        if (strcmp(loss->code, "lost-value") == 0) {
            fail_msg("%s: no step explains %s", run.name, loss->message);
        }
    }
    m2_model *written = read_m2_in(write_m2_to_scratch(result), "model.m2", false);
    assert_m2_equal(result, written);
    written->era = era; /* a file cannot tell the eras of one layout apart */
    run.result = written;

    compare_poses(&run);
    assert_true(m2_walk_tracks(written, collect_track, &run));
    assert_true(m2_walk_tracks(source, compare_track, &run));
    compare_return(&run, written, files);

    arena_free(&run.memory);
    m2_free(written);
    m2_free(result);
    thaw_findings_free(report);
}
