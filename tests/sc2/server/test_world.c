#include "sc2/server/identity.h"
#include "sc2/server/match_fixture.h"
#include "thaw/world.h"

static thaw_world *open_world(uint64_t seed) {
    const map_fixture walls = {.rows = {"............", "....#.......", "....#..###..",
                                        "....#....#..", "....#....#..", "............"}};
    const thaw_world_desc desc = {sizeof desc, put_match_map(&walls), .seed = seed};
    thaw_error error;
    thaw_world *world = thaw_world_open(&desc, &error);
    assert_ok(world, &error);
    return world;
}

static uint64_t hash_after(uint64_t seed, const char *more) {
    thaw_world *world = open_world(seed);
    thaw_error error;
    assert_ok(thaw_world_execute(world,
                                 "spawn Walker 1 3 5 20\nspawn Giant 1 3 5\nspawn Cart 1 3 5\n"
                                 "spawn Flyer 1 3 5 2\nselect all\nsmartpoint 22 5\nwait 50",
                                 &error) &&
                  thaw_world_execute(world, more, &error) && thaw_world_step(world, 100, &error),
              &error);
    assert_int_equal(thaw_world_tick(world), 150);
    const uint64_t hash = thaw_world_hash(world);
    thaw_world_free(world);
    return hash;
}

/* Every compiler and build must give this number. It changes only with the rules of the game:
 * whoever changes it must raise SIMULATION_VERSION (sc2/server/identity.h), which replays carry. */
static void the_hash_is_the_same_everywhere(void **state) {
    (void)state;
    assert_int_equal(SIMULATION_VERSION, 3);
    assert_int_equal(hash_after(0, ""), UINT64_C(0xa1cb5e84e5c7e05a));
}

static void the_hash_follows_seed_and_orders_but_not_selection(void **state) {
    (void)state;
    const uint64_t plain = hash_after(0, "");
    assert_true(hash_after(0, "select 3\ngroup set 1\nunitinfo") == plain);
    assert_true(hash_after(1, "") != plain);
    assert_true(hash_after(0, "select 3\norder stop") != plain);
}

static void text_with_a_mistake_runs_nothing(void **state) {
    (void)state;
    thaw_world *world = open_world(0);
    thaw_error error;
    assert_false(thaw_world_execute(world, "wait 5\nwiat 5", &error));
    assert_int_equal(error.line, 2);
    assert_int_equal(thaw_world_tick(world), 0);
    assert_false(thaw_world_step(world, UINT32_MAX, &error));
    assert_int_equal(error.code, THAW_ERROR_LIMIT);
    thaw_world_free(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_hash_is_the_same_everywhere),
        cmocka_unit_test(the_hash_follows_seed_and_orders_but_not_selection),
        cmocka_unit_test(text_with_a_mistake_runs_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
