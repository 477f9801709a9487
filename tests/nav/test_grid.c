#include "nav/nav_fixture.h"
#include "nav/spiral.h"

static void line_tests_agree_with_real_geometry(void **state) {
    (void)state;
    uint64_t seed = 1;
    const nav_grid *grid = random_grid(&seed, 140, 200);
    int clear_count = 0;
    for (int i = 0; i < 20000; i++) {
        const nav_body body = nav_body_of((fixed)(test_random(&seed) % fixed_of(1.6)));
        const fixed reach = fixed_from_int(i % 2 ? 1 : 20);
        fixed2 from, to;
        from.x = (fixed)(test_random(&seed) % fixed_from_int(140));
        from.y = (fixed)(test_random(&seed) % fixed_from_int(140));
        to.x = from.x + (fixed)(test_random(&seed) % (2 * reach)) - reach;
        to.y = i % 7 ? from.y + (fixed)(test_random(&seed) % (2 * reach)) - reach : from.y;
        if (nav_line_clear(grid, body, from, to)) {
            clear_count++;
            assert_false(nav_in_wall(grid, body, to));
            assert_false(sweep_meets_wall(grid, body, -2, from, to));
        } else {
            assert_true(sweep_meets_wall(grid, body, 2, from, to));
        }
    }
    assert_in_range(clear_count, 5000, 15000);
}

static void a_point_cannot_slip_between_cells_that_meet_at_a_corner(void **state) {
    (void)state;
    assert_false(nav_line_clear(GRID_OF(".#", "#."), nav_body_of(0), point_at(0.5, 0.5),
                                point_at(1.5, 1.5)));
}

static void a_cell_opens_when_its_last_obstacle_goes(void **state) {
    (void)state;
    nav_grid *grid = open_grid(4, 4);
    nav_block(grid, 1, 1);
    nav_block(grid, 1, 1);
    nav_unblock(grid, 1, 1);
    assert_false(nav_cells_open(grid, 0, 0, 3, 3));
    nav_unblock(grid, 1, 1);
    assert_true(nav_cells_open(grid, 0, 0, 3, 3));
    assert_int_equal(grid->revision, 2);
}

static void a_blocked_step_slides_in_turns_of_fifteen_degrees(void **state) {
    (void)state;
    const nav_grid *grid = GRID_OF("....", "####");
    const nav_body body = nav_body_of(fixed_of(0.25));
    const fixed2 at = point_at(1, 0.75), step = point_at(0.5, 0);
    assert_true(fixed2_equal(nav_slide(grid, body, at, step), step));
    const fixed2 slid = nav_slide(grid, body, at, fixed2_rotate(step, DEGREES(40)));
    assert_float_equal(fixed_to_double(fixed2_angle(slid)), 355, 0.1);
    assert_int_equal(fixed2_length(nav_slide(grid, body, at, point_at(0, 0.2))), 0);
}

static void a_spiral_gives_every_point_once_and_nearest_first(void **state) {
    (void)state;
    const fixed2 centre = point_at(3.5, 20.5);
    nav_spiral spiral = nav_spiral_around(open_grid(40, 30), centre, FIXED_ONE);
    bool seen[30][40] = {0};
    int count = 0, ring = 0;
    for (fixed2 at; nav_spiral_next(&spiral, &at); count++) {
        assert_false(seen[fixed_floor(at.y)][fixed_floor(at.x)]);
        seen[fixed_floor(at.y)][fixed_floor(at.x)] = true;
        assert_true(spiral.ring >= ring);
        ring = spiral.ring;
        assert_int_equal(fixed_floor(fixed2_distance(at, centre)), ring);
    }
    assert_int_equal(count, 40 * 30);
}

static void an_oversized_grid_is_refused(void **state) {
    (void)state;
    nav_grid grid;
    thaw_error error;
    assert_false(nav_grid_init(&grid, test_memory(), 8, LIMIT_NAV_SIDE + 1, &error));
    assert_int_equal(error.code, THAW_ERROR_LIMIT);
    assert_false(nav_grid_init(&grid, test_memory(), LIMIT_NAV_SIDE + 1, 8, &error));
    assert_contains(error.message, "each side must be 1 to 2048");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(line_tests_agree_with_real_geometry),
        cmocka_unit_test(a_point_cannot_slip_between_cells_that_meet_at_a_corner),
        cmocka_unit_test(a_cell_opens_when_its_last_obstacle_goes),
        cmocka_unit_test(a_blocked_step_slides_in_turns_of_fifteen_degrees),
        cmocka_unit_test(a_spiral_gives_every_point_once_and_nearest_first),
        cmocka_unit_test(an_oversized_grid_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
