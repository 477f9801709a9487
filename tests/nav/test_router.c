#include <math.h>

#include "nav/nav_fixture.h"
#include "nav/route.h"

enum {
    SIDE = 48
};

static nav_router prepared(const nav_grid *grid, nav_body body) {
    nav_router router = {.grid = grid, .steps = NAV_UNLIMITED};
    thaw_error error;
    assert_ok(nav_router_prepare(&router, body, &error), &error);
    return router;
}

static bool block_fits(const nav_grid *grid, int size, int x, int y) {
    for (int cell = 0; cell < size * size; cell++) {
        if (cell_blocked(grid, x + cell % size, y + cell / size)) {
            return false;
        }
    }
    return true;
}

static bool may_step(const nav_grid *grid, int size, int x, int y, int to_x, int to_y) {
    const int open_sides = block_fits(grid, size, to_x, y) + block_fits(grid, size, x, to_y);
    return open_sides == 2 || (open_sides == 0 && size > 1);
}

/* The plainest shortest eight-way walks, by a queue of cells whose length has just fallen. */
static void measure_walks(const nav_grid *grid, int size, int origin, double *lengths) {
    static int queue[SIDE * SIDE * 64];
    for (int i = 0; i < SIDE * SIDE; i++) {
        lengths[i] = i == origin ? 0 : INFINITY;
    }
    queue[0] = origin;
    for (size_t first = 0, end = 1; first < end; first++) {
        const int x = queue[first] % SIDE, y = queue[first] / SIDE;
        for (int way = 0; way < 9; way++) {
            const int nx = x + way % 3 - 1, ny = y + way / 3 - 1;
            const double length = lengths[queue[first]] + hypot(nx - x, ny - y);
            if (block_fits(grid, size, nx, ny) && length < lengths[ny * SIDE + nx] - 1e-9 &&
                may_step(grid, size, x, y, nx, ny)) {
                assert_true(end < COUNT_OF(queue));
                lengths[ny * SIDE + nx] = length;
                queue[end++] = ny * SIDE + nx;
            }
        }
    }
}

static int random_node(uint64_t *seed, const nav_grid *grid, int size) {
    for (;;) {
        const int node = (int)(test_random(seed) % (SIDE * SIDE));
        if (block_fits(grid, size, node % SIDE, node / SIDE)) {
            return node;
        }
    }
}

static fixed2 centre_of(int node, int size) {
    const int row = node / SIDE;
    return point_at(node % SIDE + size / 2.0, row + size / 2.0);
}

/* Many starts share each goal, so this also covers fields that were grown for someone else. */
static void paths_are_clear_and_no_longer_than_the_best_walk(void **state) {
    (void)state;
    uint64_t seed = 1;
    int bent = 0, unreachable = 0;
    for (int trial = 0; trial < 120; trial++) {
        const nav_body body = nav_body_of(fixed_of(0.125 * (trial % 12)));
        const nav_grid *grid = random_grid(&seed, SIDE, 110 / body.size);
        nav_router router = prepared(grid, body);
        const int goal = random_node(&seed, grid, body.size);
        double lengths[SIDE * SIDE];
        measure_walks(grid, body.size, goal, lengths);
        for (int i = 0; i < 40; i++) {
            const int start = random_node(&seed, grid, body.size);
            const fixed2 from = centre_of(start, body.size), to = centre_of(goal, body.size);
            nav_path path;
            assert_int_equal(nav_find_path(&router, body, from, to, &path), NAV_FOUND);
            assert_path_is_clear(grid, body, from, &path);
            assert_int_equal(fixed2_equal(path.points[path.count - 1], to), lengths[start] < 1e9);
            assert_true((double)path.length / FIXED_ONE <= lengths[start] + 0.01);
            bent += path.count > 2;
            unreachable += isinf(lengths[start]) != 0;
        }
        nav_router_free(&router);
    }
    assert_true(bent > 1000 && unreachable > 100);
}

static void an_unreachable_goal_gives_the_nearest_place_that_can_be_reached(void **state) {
    (void)state;
    uint64_t seed = 2;
    for (int trial = 0; trial < 40; trial++) {
        const nav_body body = nav_body_of(fixed_of(0.3 + 0.4 * (trial % 4)));
        const nav_grid *grid = random_grid(&seed, SIDE, 140 / body.size);
        nav_router router = prepared(grid, body);
        const int start = random_node(&seed, grid, body.size);
        const fixed2 from = centre_of(start, body.size);
        double lengths[SIDE * SIDE];
        measure_walks(grid, body.size, start, lengths);
        for (int i = 0; i < 20; i++) {
            fixed2 goal = {(fixed)(test_random(&seed) % fixed_from_int(SIDE)), 0};
            goal.y = i < 4 ? fixed_from_int(SIDE) - 1
                           : (fixed)(test_random(&seed) % fixed_from_int(SIDE));
            nav_path path;
            assert_int_equal(nav_find_path(&router, body, from, goal, &path), NAV_FOUND);
            assert_path_is_clear(grid, body, from, &path);
            const int64_t missed_by = fixed2_distance_squared(path.points[path.count - 1], goal);
            for (int node = 0; node < SIDE * SIDE; node++) {
                assert_true(isinf(lengths[node]) ||
                            missed_by <= fixed2_distance_squared(centre_of(node, body.size), goal));
            }
        }
        nav_router_free(&router);
    }
}

static nav_grid *two_gaps(void) {
    return GRID_OF("............", //
                   "............", //
                   "#.#######..#", //
                   "............", //
                   "............");
}

static void a_wide_body_goes_round_by_the_wide_gap(void **state) {
    (void)state;
    const double radii[] = {0.5, 0.6, 1}, least[] = {3, 17, 17}, most[] = {3, 21, 21};
    for (size_t i = 0; i < COUNT_OF(radii); i++) {
        const nav_body body = nav_body_of(fixed_of(radii[i]));
        nav_router router = prepared(two_gaps(), body);
        nav_path path;
        assert_int_equal(nav_find_path(&router, body, point_at(1.5, 1), point_at(1.5, 4), &path),
                         NAV_FOUND);
        assert_in_range(path.length, fixed_of(least[i]), fixed_of(most[i]));
        assert_int_equal(nav_find_path(&router, body, point_at(5, 2.5), point_at(1.5, 4), &path),
                         NAV_STRANDED);
        nav_router_free(&router);
    }
}

/* The grid of a ladder map's main ramp is this narrow, and the game's largest units use it. */
static void a_wide_body_passes_diagonally_between_two_points(void **state) {
    (void)state;
    const nav_grid *grid = GRID_OF("....###", //
                                   "....###", //
                                   "....###", //
                                   ".......", //
                                   "###....", //
                                   "###....", //
                                   "###....");
    for (int size = 2; size <= 3; size++) {
        const nav_body body = nav_body_of(size * FIXED_HALF);
        nav_router router = prepared(grid, body);
        const fixed2 from = point_at(1.5, 2.5), goal = point_at(5.5, 4.5);
        nav_path path;
        assert_int_equal(nav_find_path(&router, body, from, goal, &path), NAV_FOUND);
        assert_path_is_clear(grid, body, from, &path);
        assert_int_equal(fixed2_equal(path.points[path.count - 1], goal), size == 2);
        nav_router_free(&router);
    }
}

static void wherever_a_body_can_be_pushed_it_finds_its_way_back(void **state) {
    (void)state;
    uint64_t seed = 3;
    for (int trial = 0; trial < 60; trial++) {
        const nav_body body = nav_body_of(fixed_of(0.255 + 0.25 * (trial % 6)));
        const nav_grid *grid = random_grid(&seed, SIDE, 140 / body.size);
        nav_router router = prepared(grid, body);
        const fixed2 home = centre_of(random_node(&seed, grid, body.size), body.size);
        fixed2 at = home, step = {0};
        for (int i = 0; i < 1500; i++) {
            if (i % 12 == 0) {
                step = fixed2_rotate(point_at(0.3, 0), (fixed)(test_random(&seed) % DEGREES(360)));
            }
            at = fixed2_add(at, nav_slide(grid, body, at, step));
            nav_path path;
            assert_int_equal(nav_find_path(&router, body, at, home, &path), NAV_FOUND);
            assert_true(fixed2_equal(path.points[path.count - 1], home));
            assert_true(nav_line_clear(grid, body, at, path.points[0]));
        }
        nav_router_free(&router);
    }
}

static nav_grid *zigzag(void) {
    nav_grid *grid = open_grid(200, 12);
    for (int32_t wall = 1; wall < 50; wall++) {
        for (int32_t y = 0; y < 9; y++) {
            nav_block(grid, 4 * wall, wall % 2 ? y : 11 - y);
        }
    }
    return grid;
}

static void a_field_grows_within_its_budget_and_then_serves_the_group(void **state) {
    (void)state;
    const nav_body body = nav_body_of(fixed_of(0.375));
    nav_router router = prepared(zigzag(), body);
    const fixed2 goal = point_at(198, 6);
    nav_path path;
    int rounds = 0;
    do {
        router.steps = 10;
        assert_true(++rounds < 20);
    } while (nav_find_path(&router, body, point_at(1, 1), goal, &path) == NAV_PENDING);
    assert_true(rounds >= 9); /* there are 98 corners */

    router.steps = NAV_UNLIMITED; /* another goal leaves the first one's field alone */
    assert_int_equal(nav_find_path(&router, body, goal, point_at(2, 2), &path), NAV_FOUND);
    router.steps = 1;
    assert_int_equal(nav_find_path(&router, body, point_at(2, 3), goal, &path), NAV_FOUND);
    assert_path_is_clear(router.grid, body, point_at(2, 3), &path);
    nav_router_free(&router);
}

static void a_route_waits_for_its_path_and_follows_a_changed_grid(void **state) {
    (void)state;
    const nav_body body = nav_body_of(fixed_of(0.375));
    nav_grid *grid = two_gaps();
    nav_router router = prepared(grid, body);
    const fixed2 at = point_at(1.5, 1);
    nav_route route = nav_route_to(point_at(1.5, 4));
    assert_int_equal(nav_route_follow(&route, &router, body, at, false), NAV_FOUND);
    assert_true(fixed2_equal(route.points[route.next], route.goal));

    nav_block(grid, 1, 2);
    assert_int_equal(nav_route_follow(&route, &router, body, at, false), NAV_PENDING);
    assert_true(nav_router_prepare(&router, body, NULL));
    assert_int_equal(nav_route_follow(&route, &router, body, at, false), NAV_FOUND);
    assert_true(fixed2_equal(route.points[route.next], point_at(9.5, 1.5)));
    nav_router_free(&router);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(paths_are_clear_and_no_longer_than_the_best_walk),
        cmocka_unit_test(an_unreachable_goal_gives_the_nearest_place_that_can_be_reached),
        cmocka_unit_test(a_wide_body_goes_round_by_the_wide_gap),
        cmocka_unit_test(a_wide_body_passes_diagonally_between_two_points),
        cmocka_unit_test(wherever_a_body_can_be_pushed_it_finds_its_way_back),
        cmocka_unit_test(a_field_grows_within_its_budget_and_then_serves_the_group),
        cmocka_unit_test(a_route_waits_for_its_path_and_follows_a_changed_grid),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
