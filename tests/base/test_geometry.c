#include <math.h>
#include <stdlib.h>

#include "base/geometry.h"
#include "base/random.h"
#include "support/test.h"

static fixed2 random_vector(uint64_t *seed, int32_t reach) {
    const fixed x = (fixed)(test_random(seed) % (2 * reach)) - reach;
    return (fixed2){x, (fixed)(test_random(seed) % (2 * reach)) - reach};
}

static void roots_are_exact_on_both_sides_of_a_square(void **state) {
    (void)state;
    assert_int_equal(integer_sqrt(0), 0);
    assert_int_equal(integer_sqrt(UINT64_MAX), UINT32_MAX);
    uint64_t seed = 1;
    for (int i = 0; i < 20000; i++) {
        const uint64_t root = (test_random(&seed) >> (i % 32)) | 1;
        assert_int_equal(integer_sqrt(root * root), root);
        assert_int_equal(integer_sqrt(root * root - 1), root - 1);
        assert_int_equal(integer_sqrt(root * root + 2 * root), root);
    }
}

static void the_eight_compass_points_are_exact(void **state) {
    (void)state;
    const fixed2 points[] = {{9, 0}, {9, 9}, {0, 9}, {-9, 9}, {-9, 0}, {-9, -9}, {0, -9}, {9, -9}};
    for (int i = 0; i < 8; i++) {
        assert_int_equal(fixed2_angle(points[i]), DEGREES(45 * i));
        assert_true(fixed2_equal(fixed2_rotate(points[i], DEGREES(-90)), points[(i + 6) % 8]));
    }
}

static void angles_and_rotations_agree_with_real_numbers(void **state) {
    (void)state;
    uint64_t seed = 2;
    for (int i = 0; i < 20000; i++) {
        const fixed2 v = random_vector(&seed, fixed_from_int(500));
        const fixed exact = (fixed)lround(atan2(v.y, v.x) * 180 / M_PI * FIXED_ONE);
        assert_true(abs(angle_between(exact, fixed2_angle(v))) <= 1);

        const fixed turn = random_vector(&seed, DEGREES(1000)).x;
        const double radians = fixed_to_double(turn) * M_PI / 180;
        const fixed2 turned = fixed2_rotate(v, turn);
        assert_true(fabs(turned.x - (v.x * cos(radians) - v.y * sin(radians))) < 0.6);
        assert_true(fabs(turned.y - (v.x * sin(radians) + v.y * cos(radians))) < 0.6);
    }
}

static void turns_take_the_short_way(void **state) {
    (void)state;
    assert_int_equal(angle_between(DEGREES(350), DEGREES(10)), DEGREES(20));
    assert_true(angle_between(DEGREES(10), DEGREES(350)) == DEGREES(-20));
    assert_int_equal(angle_between(0, DEGREES(-180)), DEGREES(180));
    assert_float_equal(fixed_to_double(angle_from_radians(-FIXED_ONE)), 302.7042, 0.001);
}

static void the_generator_is_splitmix64(void **state) {
    (void)state;
    random_source source = {0};
    assert_true(random_next(&source) == UINT64_C(0xE220A8397B1DCDAF));
    uint32_t counts[6] = {0};
    for (int i = 0; i < 6000; i++) {
        counts[random_below(&source, 6)]++;
    }
    for (int i = 0; i < 6; i++) {
        assert_in_range(counts[i], 900, 1100);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(roots_are_exact_on_both_sides_of_a_square),
        cmocka_unit_test(the_eight_compass_points_are_exact),
        cmocka_unit_test(angles_and_rotations_agree_with_real_numbers),
        cmocka_unit_test(turns_take_the_short_way),
        cmocka_unit_test(the_generator_is_splitmix64),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
