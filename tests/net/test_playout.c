#include "net/playout.h"
#include "support/test.h"

#define FRAME (1.0 / 60)

enum {
    RATE = 16,
    TICKS = 60 * RATE,
};

typedef struct showing {
    uint32_t frames, uneven_frames;
    double lag; /* seconds behind the sender, at the end */
} showing;

/* A sender whose clock runs at `pace`; the first seconds, in which the clock settles, do not count.
 */
static showing show(uint32_t loss_percent, double delay, double jitter, double pace) {
    double arrivals[TICKS];
    uint64_t seed = 7;
    for (uint32_t tick = 0; tick < TICKS; tick++) {
        const bool is_lost = test_random(&seed) % 100 < loss_percent;
        const double late = delay + jitter * (test_random(&seed) % 1000) / 1000;
        arrivals[tick] = is_lost ? -1 : tick / (RATE * pace) + late;
    }
    playout clock = {.rate = RATE};
    showing result = {0};
    for (uint32_t next = 0, frame = 0; next < TICKS; frame++) {
        const double now = frame * FRAME;
        playout_pass(&clock, FRAME);
        for (; next < TICKS && arrivals[next] <= now; next++) {
            if (arrivals[next] >= 0) {
                playout_note_arrival(&clock, next);
            }
        }
        const double speed = playout_advance(&clock, FRAME) / (FRAME * RATE);
        assert_true(speed >= 0 && clock.moment <= clock.newest);
        result.frames += now > 3;
        result.uneven_frames += now > 3 && (speed < 0.75 || speed > 1.25);
        result.lag = now - clock.moment / (RATE * pace);
    }
    return result;
}

static void even_network_shows_evenly_and_soon(UNUSED void **state) {
    const showing result = show(0, 0.001, 0, 1);
    assert_int_equal(result.uneven_frames, 0);
    assert_true(result.lag < 0.13);
}

static void loss_and_jitter_hardly_show(UNUSED void **state) {
    const showing result = show(10, 0.1, 0.04, 1);
    assert_in_range(result.uneven_frames, 0, result.frames / 200);
    assert_true(result.lag < 0.4);
}

static void it_follows_a_sender_whose_clock_is_off(UNUSED void **state) {
    for (int percent = 97; percent <= 103; percent += 6) {
        const showing result = show(0, 0.02, 0.01, percent / 100.0);
        assert_int_equal(result.uneven_frames, 0);
        assert_true(result.lag < 0.25);
    }
}

static void a_long_wait_is_not_taken_for_jitter(UNUSED void **state) {
    playout clock = {.rate = RATE};
    playout_note_arrival(&clock, 0);
    playout_pass(&clock, 10);
    assert_true(playout_advance(&clock, 10) == 0);
    playout_note_arrival(&clock, 1);
    assert_true(clock.margin <= 2);

    playout_note_arrival(&clock, 500);
    playout_advance(&clock, FRAME);
    assert_true(clock.moment > 495);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(even_network_shows_evenly_and_soon),
        cmocka_unit_test(loss_and_jitter_hardly_show),
        cmocka_unit_test(it_follows_a_sender_whose_clock_is_off),
        cmocka_unit_test(a_long_wait_is_not_taken_for_jitter),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
