#include <math.h>

#include "support/test.h"

#include "m2/timeline.h"

#define LIST(type, ...)                                                                            \
    { (type[]){__VA_ARGS__}, sizeof((type[]){__VA_ARGS__}) / sizeof(type) }

/* As "time=value" pairs, or bare times for events. */
static const char *played(const m2_model *model, const m2_track *track, const record_type *type,
                          uint32_t sequence) {
    m2_keys keys;
    assert_true(m2_played_keys(model, track, type, sequence, test_memory(), &keys));
    const char *text = "";
    for (uint32_t key = 0; key < keys.count; key++) {
        text =
            test_format("%s%s%u%s", text, key ? " " : "", keys.times[key],
                        keys.values ? test_format("=%g", ((const float *)keys.values)[key]) : "");
    }
    return text;
}

static void one_timeline_is_cut_to_each_window(void **state) {
    (void)state;
    const m2_model model = {.version = M2_TBC,
                            .root.global_loops = LIST(uint32_t, 400),
                            .root.sequences = LIST(m2_sequence, {.start = 100, .end = 200},
                                                   {.start = 300, .end = 400},
                                                   {.flags = M2_SEQUENCE_ALIAS, .alias = 0})};
    m2_track track = {M2_LINEAR, -1, .ranges = LIST(m2_range, {0, 2}, {0, 0}, {0, 0}, {0, 0}),
                      .times = LIST(uint32_t, 50, 150, 350), .values = LIST(float, 0, 10, 50)};
    assert_int_equal(m2_timeline_count(&model, &track), 4);
    assert_string_equal(played(&model, &track, &m2_float_track, 0), "0=5 50=10 100=20");
    assert_string_equal(played(&model, &track, &m2_float_track, 1), "0=0");
    assert_string_equal(played(&model, &track, &m2_float_track, 2), "0=5 50=10 100=20");
    assert_string_equal(played(&model, &track, &m2_event_track, 0), "50");
    assert_string_equal(played(&model, &track, &m2_event_track, 1), "");

    track.ranges.count = 1;
    assert_string_equal(played(&model, &track, &m2_float_track, 1), "0=40 50=50");
    track.interpolation = M2_STEP;
    assert_string_equal(played(&model, &track, &m2_float_track, 0), "0=0 50=10");

    track.global_loop = 0;
    float value;
    assert_int_equal(m2_timeline_count(&model, &track), 1);
    assert_string_equal(played(&model, &track, &m2_float_track, 1), "50=0 150=10 350=50");
    assert_true(m2_track_sample(&model, &track, &m2_float_track, 1, 560, &value) && value == 10);
}

static void sequence_without_a_timeline_plays_the_first(void **state) {
    (void)state;
    const m2_model model = {.version = M2_WRATH,
                            .root.sequences =
                                LIST(m2_sequence, {.duration = 100}, {.duration = 100},
                                     {.duration = 50}, {.flags = M2_SEQUENCE_ALIAS, .alias = 4},
                                     {.flags = M2_SEQUENCE_ALIAS, .alias = 1},
                                     {.flags = M2_SEQUENCE_ALIAS, .alias = 5})};
    const m2_track track = {M2_LINEAR, -1,
                            .time_lists = LIST(m2_times, LIST(uint32_t, 0, 100), {0}),
                            .value_lists = LIST(record_list, LIST(float, 2, 4), {0})};
    assert_string_equal(played(&model, &track, &m2_float_track, 0), "0=2 100=4");
    assert_string_equal(played(&model, &track, &m2_float_track, 1), "");
    assert_string_equal(played(&model, &track, &m2_float_track, 2), "0=2 50=3");
    assert_string_equal(played(&model, &track, &m2_float_track, 3), "");
    assert_int_equal(m2_sequence_duration(&model, 3), 100);
    assert_int_equal(m2_sequence_target(&model, 5), 5);
}

static void packed_rotation_keeps_its_value(void **state) {
    (void)state;
    const m2_quat identity = m2_unpack_quat((m2_packed_quat){32767, 32767, 32767, -1});
    assert_true(identity.x == 0 && identity.w == 1);
    /* -32768 is a second way to write zero. */
    for (int32_t part = -INT16_MAX; part <= INT16_MAX; part++) {
        assert_int_equal(m2_pack_quat(m2_unpack_quat((m2_packed_quat){(int16_t)part})).x, part);
    }
}

static void curves_and_rotations_have_known_middles(void **state) {
    (void)state;
    m2_keys keys = {(uint32_t[]){0, 100}, (m2_float_spline[]){{0, 0, 8}, {4, 16, 0}},
                    &m2_float_spline_record, 2, .interpolation = M2_BEZIER};
    m2_float_spline point;
    assert_true(m2_keys_sample(&keys, 50, &point) && fabsf(point.value - 9.5f) < 1e-5f);
    keys.interpolation = M2_HERMITE;
    assert_true(m2_keys_sample(&keys, 50, &point) && fabsf(point.value - 1) < 1e-5f);

    /* A third of a turn about Z, written the long way round. */
    const m2_quat turns[] = {{0, 0, 0, 1}, {0, 0, -sqrtf(0.75f), -0.5f}};
    m2_quat turn;
    keys = (m2_keys){keys.times, turns, &m2_quat_record, 2, .interpolation = M2_LINEAR};
    assert_true(m2_keys_sample(&keys, 50, &turn) && fabsf(turn.z - 0.5f) < 1e-5f);
}

static void clipping_changes_no_value_inside_the_window(void **state) {
    (void)state;
    uint64_t seed = 6;
    for (int round = 0; round < 2000; round++) {
        uint32_t times[4];
        float values[4 * 9];
        for (size_t at = 0; at < COUNT_OF(times); at++) {
            times[at] = (at ? times[at - 1] : 0) + test_random(&seed) % 12;
        }
        for (size_t at = 0; at < COUNT_OF(values); at++) {
            values[at] = (float)(test_random(&seed) % 200) / 100 - 1;
        }
        const m2_keys keys = {times,
                              values,
                              round % 2 ? &m2_vec3_record : &m2_vec3_spline_record,
                              1 + test_random(&seed) % 4,
                              0,
                              (uint16_t)(round / 2 % 4)};
        const uint32_t start = test_random(&seed) % 30;
        const uint32_t length = test_random(&seed) % 20;
        m2_keys clipped;
        assert_true(m2_keys_clip(&keys, start, start + length, test_memory(), &clipped));
        assert_in_range(clipped.times[clipped.count - 1], 0, length);
        for (uint32_t time = 0; time <= length; time++) {
            float before[9];
            float after[9];
            assert_true(m2_keys_sample(&keys, start + time, before));
            assert_true(m2_keys_sample(&clipped, time, after));
            assert_true(fabsf(before[0] - after[0]) + fabsf(before[2] - after[2]) < 1e-4f);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(one_timeline_is_cut_to_each_window),
        cmocka_unit_test(sequence_without_a_timeline_plays_the_first),
        cmocka_unit_test(packed_rotation_keeps_its_value),
        cmocka_unit_test(curves_and_rotations_have_known_middles),
        cmocka_unit_test(clipping_changes_no_value_inside_the_window),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
