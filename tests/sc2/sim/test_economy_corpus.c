/* Real melee maps and mini-games, played with the game's own catalogs. */
#include <string.h>

#include "sc2/natives/script_fixture.h"
#include "sc2/sim/ability_fixture.h"
#include "sc2/sim/ledger.h"
#include "sc2/sim/tech.h"

static test_match open_map(const char *name, bool with_data) {
    return match_open_scripted(corpus_path(test_format("maps/archives/%s.SC2Map", name)),
                               with_data ? corpus_path("gamedata") : NULL);
}

static const sim_unit *first_of(const test_match *game, const char *type) {
    const simulation *sim = match_sim(game);
    const sim_unit *unit = sim->units.items;
    while (strcmp(unit_type_of(sim, unit)->id, type) != 0) {
        unit++;
        assert_true(unit < sim->units.items + sim->units.count);
    }
    return unit;
}

/* At the first place where it may stand. */
static void build_somewhere(test_match *game, const char *type) {
    const fixed2 home = unit_position(match_sim(game), first_of(game, "CommandCenter"));
    dispatch_result result = DISPATCH_REFUSED;
    for (int step = 0; result == DISPATCH_REFUSED && step < 64; step++) {
        result = match_try(game,
                           test_format("order %s %d %d", type, fixed_floor(home.x) + 5 + step / 8,
                                       fixed_floor(home.y) - 4 + step % 8),
                           NULL);
    }
    assert_int_equal(result, DISPATCH_DONE);
}

/* The game's twelve workers come from VoidMulti, which the ladder adds and the maps do not name. */
static void assert_melee_start(const char *name, bool with_data) {
    test_match game = open_map(name, with_data);
    const simulation *sim = match_sim(&game);
    match_do(&game, "wait %d", with_data ? 200 : 17);
    for (uint32_t player = 1; player <= 2; player++) {
        int bases = 0, workers = 0;
        for (const sim_unit *unit = sim->units.items; unit < sim->units.items + sim->units.count;
             unit++) {
            bases += unit->owner == player && unit_type_of(sim, unit)->is_structure;
            workers += unit->owner == player && unit_type_of(sim, unit)->flags & UNIT_FLAG_WORKER;
        }
        assert_string_equal(test_format("%s: %d base, %d workers", name, bases, workers),
                            test_format("%s: 1 base, %d workers", name, with_data ? 6 : 12));
        assert_true(ledger_of(sim, player)->stock[RESOURCE_MINERALS] >= (with_data ? 65 : 50));
        assert_int_equal(mission_outcome(server_mission(game.server), player), OUTCOME_NONE);
    }
    assert_null(script_error(&game));
    match_close(&game);
}

static void melee_maps_give_each_player_a_base_and_workers(void **state) {
    (void)state;
    static const char *const maps[] = {
        "AbyssalReefLE",    "AcropolisLE",   "AutomatonLE",      "BlueshiftLE",   "DeathAura506",
        "EverDream506",     "Flat32",        "FrostLE",          "GoldenWall506", "InterloperLE",
        "KairosJunctionLE", "ParaSiteLE",    "ProximaStationLE", "SequencerLE",   "Simple64",
        "StasisLE",         "TeamPlacement", "ThunderbirdLE"};
    for (size_t i = 0; i < COUNT_OF(maps); i++) {
        assert_melee_start(maps[i], false);
    }
    assert_melee_start("AcropolisLE", true);
}

static void collect_minerals_and_gas_can_be_played(void **state) {
    (void)state;
    test_match game = open_map("CollectMineralsAndGas", true);
    const unit_id worker = first_of(&game, "SCV")->id;
    match_do(&game, "wait 1");
    for (unit_id id = worker; id < worker + 12; id++) {
        match_do(&game, "select %u\nsmart %u", id, first_of(&game, "MineralField")->id);
    }
    match_do(&game, "wait 400\nselect %u\norder Refinery %u\nwait 640", worker,
             first_of(&game, "VespeneGeyser")->id);
    match_do(&game, "smart %u\nwait 400", first_of(&game, "Refinery")->id);
    const int32_t *collected = ledger_of(match_sim(&game), 1)->collected;
    assert_in_range(collected[RESOURCE_MINERALS], 450, 800);
    assert_in_range(collected[RESOURCE_VESPENE], 12, 24);
    assert_null(script_error(&game));
    match_close(&game);
}

static void build_marines_can_be_played(void **state) {
    (void)state;
    test_match game = open_map("BuildMarines", true);
    match_do(&game, "wait 320\nselect %u", first_of(&game, "SCV")->id);
    assert_refused(&game, "order Barracks 30 30", "requires");
    build_somewhere(&game, "SupplyDepot");
    match_do(&game, "wait 640");
    build_somewhere(&game, "Barracks");
    match_do(&game, "wait 1200");
    match_do(&game, "select %u\norder Marine\norder Marine\nwait 810",
             first_of(&game, "Barracks")->id);
    assert_string_equal(script_global(&game, "gv_curriculumScore"), "2");
    assert_null(script_error(&game));
    match_close(&game);
}

static void real_units_siege_lower_and_burrow(void **state) {
    (void)state;
    static const char *const morphs[][4] = {
        {"SiegeTank", "SiegeMode", "SiegeTankSieged", "Unsiege"},
        {"SupplyDepot", "Lower", "SupplyDepotLowered", "Raise"},
        {"Zergling", "BurrowDown", "ZerglingBurrowed", "BurrowUp"}};
    const char *map = put_map(&(map_fixture){.dependency = "file:Mods/Void.SC2Mod"});
    test_match game = match_open(map, corpus_path("gamedata"));
    simulation *sim = match_sim(&game);
    tech_set_switch(sim, 1, TECH_WAIVES_REQUIREMENTS, true);
    for (uint32_t i = 0; i < COUNT_OF(morphs); i++) {
        match_do(&game, "spawn %s 1 16 16\nselect %u\norder %s\nwait 80", morphs[i][0], i + 1,
                 morphs[i][1]);
        assert_string_equal(unit_type_of(sim, living(&game, i + 1))->id, morphs[i][2]);
        match_do(&game, "order %s\nwait 80", morphs[i][3]);
        assert_string_equal(unit_type_of(sim, living(&game, i + 1))->id, morphs[i][0]);
    }
    match_close(&game);
}

static void a_barracks_lands_where_it_could_be_built(void **state) {
    (void)state;
    const char *map = put_map(&(map_fixture){.dependency = "file:Mods/Void.SC2Mod"});
    test_match game = match_open(map, corpus_path("gamedata"));
    match_do(&game,
             "spawn Barracks 1 10 10\nspawn SupplyDepot 1 20 20\nselect 1\norder Lift\nwait 80");
    assert_refused(&game, "order BarracksLand 20 20", "something stands");
    match_do(&game, "order BarracksLand 16 10\nwait 300");
    assert_string_equal(unit_type_of(match_sim(&game), living(&game, 1))->id, "Barracks");
    assert_true(match_distance(&game, 1, 16.5, 10.5) == 0);
    match_close(&game);
}

static void creep_lies_round_a_hatchery_and_speeds_the_swarm(void **state) {
    (void)state;
    const char *map =
        put_map(&(map_fixture){.width = 64, .height = 64, .dependency = "file:Mods/Void.SC2Mod"});
    test_match game = script_match_on(
        map, corpus_path("gamedata"),
        "bool near; bool far; bool painted; bool barred; void InitMap() {"
        "  UnitCreate(1, \"Hatchery\", 0, 1, Point(20, 20), 0);"
        "  CreepModify(Point(50, 50), 3, true, false); CreepModify(Point(20, 12), 2, false, true);"
        "  near = CreepIsPresent(Point(29, 20)); far = CreepIsPresent(Point(36, 20));"
        "  painted = CreepIsPresent(Point(51, 51)); barred = CreepIsPresent(Point(20, 12)); }");
    assert_string_equal(script_global(&game, "near"), "true");
    assert_string_equal(script_global(&game, "far"), "false");
    assert_string_equal(script_global(&game, "painted"), "true");
    assert_string_equal(script_global(&game, "barred"), "false");
    match_do(&game, "spawn Zergling 1 25 20\nselect 2\norder move 60 20\nwait 12");
    const fixed on_creep = living(&game, 2)->speed;
    match_do(&game, "wait 64");
    assert_in_range(on_creep * 100 / living(&game, 2)->speed, 129, 130);
    match_close(&game);
}

int main(void) {
    if (!corpus_path("gamedata")) {
        return TEST_SKIPPED;
    }
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(melee_maps_give_each_player_a_base_and_workers),
        cmocka_unit_test(collect_minerals_and_gas_can_be_played),
        cmocka_unit_test(build_marines_can_be_played),
        cmocka_unit_test(real_units_siege_lower_and_burrow),
        cmocka_unit_test(a_barracks_lands_where_it_could_be_built),
        cmocka_unit_test(creep_lies_round_a_hatchery_and_speeds_the_swarm),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
