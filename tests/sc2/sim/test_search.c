#include "sc2/server/match_fixture.h"
#include "sc2/sim/search.h"
#include "sc2/sim/units.h"

enum {
    SIDE = 32 * FIXED_ONE,
    OWNERS = 4,
};

static fixed2 random_point(uint64_t *seed) {
    const fixed x = (fixed)(test_random(seed) % SIDE);
    return (fixed2){x, (fixed)(test_random(seed) % SIDE)};
}

static void compare_with_every_unit(const simulation *sim, uint64_t *seed) {
    const fixed2 centre = random_point(seed);
    const fixed radius = (fixed)(test_random(seed) % (SIDE / 3));
    const uint32_t owners = test_random(seed) % (1 << OWNERS);
    uint8_t *times_found = ARENA_NEW(test_memory(), uint8_t, sim->units.count);
    unit_search search = search_around(sim, centre, radius, owners);
    for (const sim_unit *unit; (unit = search_next(&search));) {
        times_found[unit_slot(sim, unit)]++;
    }
    for (uint32_t i = 0; i < sim->units.count; i++) {
        const sim_unit *unit = &sim->units.items[i];
        const bool overlaps = fixed2_distance_squared(unit_position(sim, unit), centre) <=
                              fixed_square(radius + unit_agent(sim, unit)->radius);
        assert_int_equal(times_found[i],
                         overlaps && (owners >> unit->owner & 1) && !(unit->state & UNIT_ABSENT));
    }
}

static void a_search_finds_each_unit_once_as_units_come_move_and_go(void **state) {
    (void)state;
    static const char *const types[] = {"Walker", "Giant", "Flyer", "Depot"};
    test_match game = MATCH_ON(.width = 32);
    thaw_error error;
    simulation *sim = sim_new(game.map, game.data, 0, NULL, &error);
    assert_ok(sim, &error);
    uint64_t seed = 1;
    for (uint32_t round = 0; round < 300; round++) {
        unit_desc made = {.owner = test_random(&seed) % OWNERS, .position = random_point(&seed)};
        assert_ok(sim_find_type(sim, types[round % COUNT_OF(types)], &made.type, &error) &&
                      sim_add_unit(sim, &made, &error),
                  &error);
        const uint32_t slot = test_random(&seed) % sim->units.count;
        if (round % 3 == 0) {
            sim_kill(sim, &sim->units.items[slot]);
        } else if (sim->crowd.agents.items[slot].plane == NAV_AIR) {
            nav_crowd_put(&sim->crowd, slot, random_point(&seed));
        }
        assert_ok(sim_step(sim, &error), &error);
        compare_with_every_unit(sim, &seed);
    }
    sim_free(sim);
    match_close(&game);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_search_finds_each_unit_once_as_units_come_move_and_go),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
