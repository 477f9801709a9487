/* How units move together, driven through the calls that the other systems use. */
#include "sc2/server/match_fixture.h"
#include "sc2/sim/movement.h"
#include "sc2/sim/spawn.h"
#include "sc2/sim/units.h"

typedef struct proving_ground {
    test_match game;
    simulation *sim;
} proving_ground;

static proving_ground field_of(test_match game) {
    thaw_error error;
    simulation *sim = sim_new(game.map, game.data, 1, game.findings, &error);
    assert_ok(sim, &error);
    return (proving_ground){game, sim};
}

static void close_field(proving_ground *ground) {
    sim_free(ground->sim);
    match_close(&ground->game);
}

static fixed2 point(int32_t x, int32_t y) {
    return (fixed2){fixed_from_int(x), fixed_from_int(y)};
}

static void spawn(simulation *sim, const char *type, player_id owner, fixed2 at, uint32_t count) {
    thaw_error error;
    assert_ok(sim_spawn(sim, type, owner, at, count, NULL, &error), &error);
}

static void run(simulation *sim, int ticks) {
    for (int i = 0; i < ticks; i++) {
        assert_true(sim_step(sim, NULL));
    }
}

static fixed2 position(const simulation *sim, unit_id id) {
    return unit_position(sim, sim_find_unit(sim, id));
}

/* Units 1 to `count`, as one party. */
static void send_party(simulation *sim, uint32_t count, order_target target) {
    unit_id *ids = ARENA_NEW(test_memory(), unit_id, count);
    for (uint32_t i = 0; i < count; i++) {
        ids[i] = i + 1;
    }
    journey_goal goal = {.target = target};
    assert_true(party_create(sim, (unit_ids){ids, count}, &goal.party, NULL));
    for (uint32_t i = 0; i < count; i++) {
        movement_go(sim, sim_find_unit(sim, ids[i]), &goal);
    }
}

static order_target to_point(int32_t x, int32_t y) {
    return (order_target){.kind = TARGET_POINT, .point = point(x, y)};
}

static void a_compact_group_keeps_its_places_and_then_sleeps(void **state) {
    (void)state;
    proving_ground ground = field_of(MATCH_ON(0));
    simulation *sim = ground.sim;
    spawn(sim, "Walker", 1, point(7, 8), 25);
    fixed2 places[25];
    for (unit_id id = 1; id <= 25; id++) {
        places[id - 1] = fixed2_sub(position(sim, id), position(sim, 1));
    }
    send_party(sim, 25, to_point(24, 20));
    run(sim, 220);
    assert_true(fixed2_distance(position(sim, 1), point(24, 20)) < FIXED_HALF);
    for (unit_id id = 1; id <= 25; id++) {
        const fixed2 now = fixed2_sub(position(sim, id), position(sim, 1));
        assert_in_range(fixed2_distance(now, places[id - 1]), 0, FIXED_ONE / 4);
    }
    assert_int_equal(nav_next_awake(&sim->crowd, 0), NAV_NO_AGENT);
    close_field(&ground);
}

static void a_point_inside_a_group_draws_it_together(void **state) {
    (void)state;
    proving_ground ground = field_of(MATCH_ON(0));
    spawn(ground.sim, "Walker", 1, point(8, 8), 1);
    spawn(ground.sim, "Walker", 1, point(12, 8), 1);
    send_party(ground.sim, 2, to_point(10, 9));
    run(ground.sim, 60);
    assert_true(fixed2_distance(position(ground.sim, 1), position(ground.sim, 2)) < FIXED_ONE);
    close_field(&ground);
}

static void a_group_rounds_a_corner_in_lanes(void **state) {
    (void)state;
    proving_ground ground = field_of(MATCH_ON(.rows = {"................", "................", //
                                                       "................", "................", //
                                                       "................", "###########.....", //
                                                       "###########.....", "###########.....", //
                                                       "###########.....", "###########.....", //
                                                       "###########.....", "###########....."}));
    simulation *sim = ground.sim;
    spawn(sim, "Walker", 1, point(5, 19), 25);
    send_party(sim, 25, to_point(26, 3));
    int wide_of_the_corner = 0;
    fixed nearest[25];
    for (int tick = 0; tick < 400; tick++) {
        run(sim, 1);
        for (unit_id id = 1; id <= 25; id++) {
            const fixed distance = fixed2_distance(position(sim, id), point(22, 14));
            nearest[id - 1] = tick ? MIN_OF(nearest[id - 1], distance) : distance;
        }
    }
    for (unit_id id = 1; id <= 25; id++) {
        assert_true(fixed2_distance(position(sim, id), point(26, 3)) < 4 * FIXED_ONE);
        wide_of_the_corner += nearest[id - 1] > 2 * FIXED_ONE;
    }
    assert_in_range(wide_of_the_corner, 8, 22);
    close_field(&ground);
}

static void attackers_flow_round_their_front_rank(void **state) {
    (void)state;
    proving_ground ground = field_of(MATCH_ON(0));
    simulation *sim = ground.sim;
    spawn(sim, "Walker", 1, point(8, 16), 14);
    spawn(sim, "Giant", 2, point(18, 16), 1);
    const journey_goal prey = {{.kind = TARGET_UNIT, .unit = 15}, .party = NO_PARTY};
    const fixed reach = FIXED_ONE * 3 / 2 + 1;
    fixed2 stood[14] = {0};
    int striking = 0;
    for (int tick = 0; tick < 200; tick++) {
        for (unit_id id = 1; id <= 14; id++) {
            sim_unit *unit = sim_find_unit(sim, id);
            if (stood[id - 1].x) {
                assert_true(fixed2_equal(position(sim, id), stood[id - 1]));
            } else if (fixed2_distance(position(sim, id), point(18, 16)) <= reach) {
                movement_halt(sim, unit);
                movement_stand_firm(sim, unit, true);
                stood[id - 1] = position(sim, id);
                striking++;
            } else if (movement_status(sim, unit) != JOURNEY_UNDER_WAY) {
                movement_go(sim, unit, &prey);
            }
        }
        run(sim, 1);
    }
    assert_in_range(striking, 9, 12); /* 12 would fit, were they placed by hand */
    close_field(&ground);
}

static void a_paused_unit_neither_walks_nor_is_pushed(void **state) {
    (void)state;
    proving_ground ground = field_of(MATCH_ON(0));
    simulation *sim = ground.sim;
    spawn(sim, "Walker", 1, point(4, 8), 1);
    spawn(sim, "Walker", 1, point(10, 8), 1);
    sim_unit *paused = sim_find_unit(sim, 2);
    movement_go(sim, paused, &(journey_goal){to_point(10, 14), .party = NO_PARTY});
    sim_set_state(sim, paused, UNIT_PAUSED, true);
    send_party(sim, 1, to_point(16, 8));
    run(sim, 130);
    assert_true(fixed2_distance(position(sim, 1), point(16, 8)) < FIXED_ONE / 32);
    assert_true(fixed2_equal(position(sim, 2), point(10, 8)));
    sim_set_state(sim, sim_find_unit(sim, 2), UNIT_PAUSED, false);
    run(sim, 60);
    assert_true(fixed2_distance(position(sim, 2), point(10, 14)) < FIXED_ONE / 32);
    close_field(&ground);
}

static void free_ground_is_sought_only_so_far(void **state) {
    (void)state;
    proving_ground ground = field_of(MATCH_ON(0));
    spawn(ground.sim, "Giant", 1, point(10, 10), 1);
    const uint32_t giant = sim_find_unit(ground.sim, 1)->type;
    fixed2 found;
    assert_false(sim_find_free_ground(ground.sim, giant, point(10, 10), FIXED_ONE, &found));
    assert_true(sim_find_free_ground(ground.sim, giant, point(10, 10), 3 * FIXED_ONE, &found));
    assert_in_range(fixed2_distance(found, point(10, 10)), 2 * FIXED_ONE, FIXED_ONE * 9 / 4);
    close_field(&ground);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_compact_group_keeps_its_places_and_then_sleeps),
        cmocka_unit_test(a_point_inside_a_group_draws_it_together),
        cmocka_unit_test(a_group_rounds_a_corner_in_lanes),
        cmocka_unit_test(attackers_flow_round_their_front_rank),
        cmocka_unit_test(a_paused_unit_neither_walks_nor_is_pushed),
        cmocka_unit_test(free_ground_is_sought_only_so_far),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
