/* tests/check-determinism runs the same battle with other compilers. */
#include "support/test.h"
#include "thaw/world.h"

enum {
    WAVES = 20,
    UNITS_IN_A_WAVE = 40,
};

static uint64_t hash_after_battle(const char *first_command) {
    thaw_error error;
    thaw_world *world =
        thaw_world_open(&(thaw_world_desc){.size = sizeof(thaw_world_desc)}, &error);
    assert_ok(world && thaw_world_execute(world, first_command, &error), &error);
    const char *wave = source_path("tests/sc2/sim/battle_wave.txt");
    for (int i = 0; i < WAVES; i++) {
        assert_ok(thaw_world_execute_file(world, wave, THAW_NO_LAST_TICK, &error), &error);
    }
    assert_int_equal(thaw_world_tick(world), 5000);

    char *text = thaw_world_summary_json(world, &error);
    json_t *summary = json_loads(text, 0, NULL);
    const size_t survivors = json_array_size(json_object_get(summary, "units"));
    assert_in_range(survivors, 1, WAVES * UNITS_IN_A_WAVE / 2);
    json_decref(summary);
    thaw_text_free(text);

    const uint64_t hash = thaw_world_hash(world);
    thaw_world_free(world);
    return hash;
}

static void a_battle_ends_in_the_same_state_every_time(void **state) {
    (void)state;
    const uint64_t hash = hash_after_battle("spawn Marine 1 40 26");
    assert_int_equal(hash_after_battle("spawn Marine 1 40 26"), hash);
    assert_int_not_equal(hash_after_battle("spawn Marine 1 40 27"), hash);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_battle_ends_in_the_same_state_every_time),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
