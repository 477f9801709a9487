/* The game's own abilities. */
#include "sc2/sim/abilities.h"
#include "sc2/sim/ability_fixture.h"
#include "sc2/sim/behaviors.h"
#include "sc2/sim/cargo.h"
#include "sc2/sim/upgrades.h"

static test_match open_with(const char *lines) {
    const char *map = put_map(&(map_fixture){.dependency = "file:Mods/Void.SC2Mod"});
    test_match game = match_open(map, corpus_path("gamedata"));
    match_do(&game, "%s", lines);
    return game;
}

static void stimpack_waits_for_its_research(void **state) {
    (void)state;
    test_match game = open_with("spawn Marine 1 8 8\nselect 1");
    simulation *sim = game.server->sim;
    assert_refused(&game, "order Stimpack", "requires");
    assert_true(upgrade_set_level(sim, 1, "Stimpack", 1, NULL));
    match_do(&game, "order Stimpack\nwait 1");
    assert_int_equal(living(&game, 1)->life, fixed_from_int(35));
    assert_int_equal(unit_stats_of(sim, living(&game, 1))->speed, FIXED_ONE * 27 / 8);
    match_close(&game);
}

static void a_medivac_heals_by_itself_and_carries_marines(void **state) {
    (void)state;
    test_match game = open_with("spawn Medivac 1 5 5\nspawn Marine 1 6 6 3");
    living(&game, 2)->life = fixed_from_int(9);
    match_do(&game, "wait 36"); /* 9 life a second, once it has looked */
    assert_in_range(living(&game, 2)->life, fixed_from_int(26), fixed_from_int(30));
    assert_in_range(living(&game, 1)->energy, fixed_from_int(44), fixed_from_int(46));
    match_do(&game, "wait 36");
    assert_int_equal(living(&game, 2)->life, fixed_from_int(45));

    match_do(&game, "select 2 3 4\nsmart 1\nwait 48");
    assert_int_equal(cargo_count(game.server->sim, living(&game, 1)), 3);
    match_do(&game, "select 1\norder unload 13 13\nwait 200");
    for (unit_id marine = 2; marine <= 4; marine++) {
        assert_true(match_distance(&game, marine, 13, 13) < 3);
    }
    match_close(&game);
}

static void emp_costs_75_energy_and_strips_shields(void **state) {
    (void)state;
    test_match game = open_with("spawn Ghost 1 4 4\nspawn Zealot 1 11 4\nselect 1");
    living(&game, 1)->energy = fixed_from_int(80);
    match_do(&game, "order EMP 11 4\nwait 16");
    assert_int_equal(fixed_floor(living(&game, 1)->energy), 5);
    assert_true(living(&game, 2)->shields < fixed_from_int(3));
    assert_refused(&game, "order EMP 11 4", "energy");
    match_close(&game);
}

static void the_cards_of_real_casters_load(void **state) {
    (void)state;
    static const struct {
        const char *type, *command, *refusal;
    } cases[] = {
        {"Marine", "attack", NULL},
        {"Medivac", "attack", NULL}, /* by its scan move */
        {"Medivac", "MedivacSpeedBoost", NULL},
        {"Medivac", "MedivacTransport,UnloadAll", "no such command"},
        {"Bunker", "unload", NULL},
        {"Bunker", "move", "no such command"},
        {"Queen", "Transfusion", NULL},
        {"HighTemplar", "PsiStorm", "requires"},
        {"Overlord", "load", "requires"},
        {"Barracks", "BarracksTrain,Train1", NULL},
        {"SiegeTank", "SiegeMode", NULL},
    };
    test_match game = open_with("");
    for (unit_id i = 0; i < COUNT_OF(cases); i++) {
        match_do(&game, "spawn %s 1 16 16", cases[i].type);
        ability_command command;
        const char *refusal =
            ability_find(game.server->sim, living(&game, i + 1), cases[i].command, &command);
        assert_contains(test_format("%s: %s", cases[i].type, refusal ? refusal : "enabled"),
                        cases[i].refusal ? cases[i].refusal : "enabled");
    }
    match_close(&game);
}

int main(void) {
    if (!corpus_path("gamedata")) {
        return TEST_SKIPPED;
    }
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(stimpack_waits_for_its_research),
        cmocka_unit_test(a_medivac_heals_by_itself_and_carries_marines),
        cmocka_unit_test(emp_costs_75_energy_and_strips_shields),
        cmocka_unit_test(the_cards_of_real_casters_load),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
