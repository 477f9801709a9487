/* Spawning, ordering and observing through the public world. */
#include <math.h>
#include <string.h>

#include "base/limits.h"
#include "support/test.h"
#include "thaw/world.h"

static thaw_error error;

static int open_world(void **state) {
    const thaw_world_desc desc = {sizeof desc, build_path("share/thaw/Maps/Blank.SC2Map")};
    *state = thaw_world_open(&desc, &error);
    assert_ok(*state, &error);
    return 0;
}

static int close_world(void **state) {
    thaw_world_free(*state);
    return 0;
}

static uint32_t spawn(thaw_world *world, const char *type, uint32_t owner, double x, double y) {
    uint32_t id = 0;
    const thaw_spawn_desc desc = {sizeof desc, type, owner, .x = x, .y = y};
    assert_ok(thaw_world_spawn(world, &desc, &id, &error), &error);
    return id;
}

static thaw_order_result order(thaw_world *world, uint32_t unit, thaw_order_desc desc) {
    desc.size = sizeof desc;
    desc.units = &unit;
    desc.unit_count = 1;
    return thaw_world_order(world, &desc, &error);
}

/* Zeroed if the observer does not know of it. */
static thaw_unit observe(const thaw_world *world, uint32_t observer, uint32_t id) {
    thaw_unit units[16];
    const size_t count = thaw_world_observe(world, observer, units, COUNT_OF(units), sizeof *units);
    assert_true(count <= COUNT_OF(units));
    for (size_t i = 0; i < count; i++) {
        if (units[i].id == id) {
            return units[i];
        }
    }
    return (thaw_unit){0};
}

static void spawned_units_are_observed_by_those_who_see_them(void **state) {
    thaw_world *world = *state;
    uint32_t ids[3];
    const thaw_spawn_desc desc = {sizeof desc, "Marine", 1, COUNT_OF(ids), 10.25, 12.5};
    assert_ok(thaw_world_spawn(world, &desc, ids, &error), &error);
    const uint32_t far = spawn(world, "Stork", 2, 50, 50);
    const thaw_unit first = observe(world, 1, ids[0]);
    assert_string_equal(thaw_world_type_name(world, first.type), "Marine");
    assert_true(first.x == 10.25F && first.y == 12.5F && first.owner == 1 && first.flags == 0);
    assert_true(first.life > 0 && first.life == first.life_max && first.radius > 0);
    assert_true(ids[1] != ids[0] && observe(world, 1, ids[2]).id == ids[2]);
    assert_int_equal(observe(world, 1, far).id, 0);
    assert_int_equal(observe(world, 2, far).flags, THAW_UNIT_FLYING);
    assert_int_equal(thaw_world_observe(world, THAW_EVERY_UNIT, NULL, 0, sizeof first), 4);
    assert_int_equal(thaw_world_observe(world, 16, NULL, 0, sizeof first), 0);
    assert_null(thaw_world_type_name(world, 1000));
}

static void records_are_written_in_the_callers_size(void **state) {
    spawn(*state, "Marine", 1, 10, 10);
    spawn(*state, "Marine", 2, 12, 10);
    uint32_t words[2 * sizeof(thaw_unit)];
    memset(words, 0xFF, sizeof words);
    assert_int_equal(thaw_world_observe(*state, THAW_EVERY_UNIT, (thaw_unit *)words, 2, 12), 2);
    assert_true(words[2] == 1 && words[5] == 2 && words[6] == UINT32_MAX);
    const size_t known = sizeof(thaw_unit) / sizeof *words;
    thaw_world_observe(*state, THAW_EVERY_UNIT, (thaw_unit *)words, 1, sizeof(thaw_unit) + 4);
    assert_true(words[known] == 0 && words[known + 1] == UINT32_MAX);
}

static void orders_are_taken_refused_or_wrong(void **state) {
    thaw_world *world = *state;
    const uint32_t own = spawn(world, "Marine", 2, 10, 10), other = spawn(world, "SCV", 1, 10, 18);
    thaw_order_desc walk = {.x = 12, .y = 10, .at_point = true};
    assert_int_equal(order(world, own, walk), THAW_ORDER_TAKEN);
    assert_int_equal(
        order(world, own, (thaw_order_desc){.ability = "attack", .target = other, .queue = true}),
        THAW_ORDER_TAKEN);
    assert_int_equal(observe(world, 2, own).order_count, 2);
    assert_true(observe(world, 1, own).id == own && observe(world, 1, own).order_count == 0);
    walk.player = 1;
    assert_int_equal(order(world, own, walk), THAW_ORDER_REFUSED);
    assert_contains(error.message, "belongs to another player");
    assert_int_equal(order(world, 999, walk), THAW_ORDER_REFUSED);
    assert_int_equal(order(world, own, (thaw_order_desc){.ability = "Fly"}), THAW_ORDER_REFUSED);

    const thaw_order_desc wrong[] = {{0},
                                     {.x = NAN, .at_point = true},
                                     {.x = 1e30, .at_point = true},
                                     {.target = other, .at_point = true},
                                     {.ability = "stop", .player = 257},
                                     {.ability = "two words"}};
    for (size_t i = 0; i < COUNT_OF(wrong); i++) {
        assert_int_equal(order(world, own, wrong[i]), THAW_ORDER_FAILED);
    }
    const thaw_order_desc crowd = {sizeof crowd,
                                   ARENA_NEW(test_memory(), uint32_t, LIMIT_UNITS + 1),
                                   LIMIT_UNITS + 1, .ability = "stop"};
    assert_int_equal(thaw_world_order(world, &crowd, &error), THAW_ORDER_FAILED);
    assert_contains(error.message, "at most 65536 units");

    assert_ok(thaw_world_step(world, 800, &error), &error);
    thaw_player_state winner = {sizeof winner};
    assert_ok(thaw_world_player(world, 2, &winner, &error), &error);
    assert_true(winner.units_killed == 1 && winner.units_lost == 0 && winner.supply_used == 1);
    assert_int_equal(observe(world, THAW_EVERY_UNIT, other).id, 0);
    assert_false(thaw_world_player(world, 16, &winner, &error));
}

static void a_wrong_spawn_says_why(void **state) {
    const struct {
        thaw_spawn_desc desc;
        const char *why;
    } cases[] = {{{0, NULL, 1}, "name the type"},
                 {{0, "Marnie", 1, 1, 5, 5}, "Marnie"},
                 {{0, "Marine", 256}, "no player 256"},
                 {{0, "Marine", 1, UINT32_MAX, 5, 5}, "count"},
                 {{0, "Marine", 1, 1, 5000, 5}, "off the map"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        thaw_spawn_desc desc = cases[i].desc;
        desc.size = sizeof desc;
        assert_false(thaw_world_spawn(*state, &desc, NULL, &error));
        assert_contains(error.message, cases[i].why);
    }
}

#define ON_A_WORLD(test) cmocka_unit_test_setup_teardown(test, open_world, close_world)

int main(void) {
    const struct CMUnitTest tests[] = {
        ON_A_WORLD(spawned_units_are_observed_by_those_who_see_them),
        ON_A_WORLD(records_are_written_in_the_callers_size),
        ON_A_WORLD(orders_are_taken_refused_or_wrong),
        ON_A_WORLD(a_wrong_spawn_says_why),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
