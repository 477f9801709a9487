#include "client/status_bars.h"

#include "support/test.h"

static void a_whole_unit_shows_bars_only_when_singled_out(void **state) {
    (void)state;
    snapshot_unit unit = {.life = 40, .life_max = 40, .energy = 10, .energy_max = 40};
    bar_reading bars[BAR_KINDS];
    assert_int_equal(status_bars_read(&unit, UINT32_MAX, false, bars), 0);
    assert_int_equal(status_bars_read(&unit, UINT32_MAX, true, bars), 2);
    assert_true(bars[0].color.g > bars[0].color.r);
    unit.life = 4;
    assert_int_equal(status_bars_read(&unit, UINT32_MAX, false, bars), 2);
    assert_float_equal(bars[0].full, 0.1, 1e-6);
    assert_true(bars[0].color.g < bars[0].color.r);
}

static void the_actor_chooses_among_the_bars(void **state) {
    (void)state;
    const snapshot_unit unit = {.life = 9,
                                .life_max = 9,
                                .shields = 1,
                                .shields_max = 2,
                                .energy_max = 1,
                                .cargo = 255,
                                .progress = 51,
                                .duration = 1};
    bar_reading bars[BAR_KINDS];
    assert_int_equal(status_bars_read(&unit, UINT32_MAX, false, bars), BAR_KINDS);
    assert_int_equal(status_bars_read(&unit, 1 << BAR_SHIELDS | 1 << BAR_PROGRESS, false, bars), 2);
    assert_float_equal(bars[0].full, 0.5, 1e-6);
    assert_float_equal(bars[1].full, 0.2, 1e-6);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_whole_unit_shows_bars_only_when_singled_out),
        cmocka_unit_test(the_actor_chooses_among_the_bars),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
