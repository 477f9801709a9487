/* Transports, on small catalogs. */
#include "sc2/sim/ability_fixture.h"
#include "sc2/sim/cargo.h"

static const char units[] =
    "<Catalog>"
    "<CUnit id='Man'><Radius value='0.375'/><Speed value='4'/><Acceleration value='1000'/>"
    "  <LifeMax value='10'/><Sight value='30'/><CargoSize value='1'/><AbilArray Link='move'/>"
    "</CUnit>"
    "<CUnit id='Ox' parent='Man'><CargoSize value='2'/></CUnit>"
    "<CUnit id='Whale' parent='Man'><CargoSize value='3'/></CUnit>"
    "<CUnit id='Robot' parent='Man' LifeStart='10'>"
    "  <Attributes index='Mechanical' value='1'/></CUnit>"
    "<CUnit id='Leper' parent='Man'><BehaviorArray Link='Fumes'/></CUnit>"
    "<CUnit id='Wagon' parent='Man'><CargoSize value='0'/><AbilArray Link='Bed'/></CUnit>"
    "<CUnit id='Plane' parent='Man'><Mover value='Fly'/><AbilArray Link='Hold'/></CUnit>"
    "</Catalog>";

static const char abilities[] =
    "<Catalog>"
    "<CAbilTransport id='Bed' Range='3' UnloadPeriod='0.4' MaxCargoCount='3' MaxCargoSize='2'"
    "  TotalCargoSpace='4' TargetFilters='-;Mechanical'/>"
    "<CAbilTransport id='Hold' parent='Bed'><Flags index='CargoDeath' value='1'/></CAbilTransport>"
    "</Catalog>";

static test_match open_with(const char *lines) {
    const char *map = put_map(&(map_fixture){0});
    put_text(map, "Base.SC2Data/GameData/UnitData.xml", units);
    put_text(map, "Base.SC2Data/GameData/AbilData.xml", abilities);
    test_match game = match_open(map, NULL);
    match_do(&game, "%s", lines);
    return game;
}

/* In unit 1. */
static sim_unit *create_inside(test_match *game, const char *type_id) {
    simulation *sim = game->server->sim;
    uint32_t type;
    assert_true(sim_find_type(sim, type_id, &type, NULL) && sim_reserve_units(sim, 1, NULL));
    return cargo_create(sim, living(game, 1), type);
}

static uint32_t carried(const test_match *game) {
    return cargo_count(game->server->sim, living(game, 1));
}

static void assert_not_loaded(test_match *game, unit_id id, const char *why) {
    assert_refused(game, test_format("order load %u", id), "cannot load that unit");
    assert_contains(cargo_refusal(game->server->sim, living(game, 1), living(game, id)), why);
}

static void a_transport_takes_only_what_fits_and_passes_its_filter(void **state) {
    (void)state;
    test_match game = open_with("spawn Wagon 1 8 8\nspawn Whale 1 9 8\nspawn Robot 1 7 8\n"
                                "spawn Man 2 8 9\nspawn Ox 1 8 6 2\nspawn Man 1 10 8\nselect 1");
    assert_not_loaded(&game, 2, "too large");
    assert_not_loaded(&game, 3, "not something");
    assert_not_loaded(&game, 4, "another player's");
    match_do(&game, "order load 5\nwait 2\norder load 6\nwait 2");
    assert_int_equal(carried(&game), 2);
    assert_not_loaded(&game, 7, "no room");

    sim_kill(game.server->sim, living(&game, 5));
    match_do(&game, "wait 1\norder load 7\nwait 2");
    assert_int_equal(cargo_carrier(game.server->sim, living(&game, 7)), 1);
    match_close(&game);
}

static void cargo_leaves_one_at_a_time_with_the_remainder_carried(void **state) {
    (void)state;
    test_match game = open_with("spawn Wagon 1 4 4\nselect 1");
    for (int i = 0; i < 3; i++) {
        assert_non_null(create_inside(&game, "Man"));
    }
    assert_null(create_inside(&game, "Man"));
    match_do(&game, "order move 12 12\nwait 200\norder unload\nwait 7");
    assert_int_equal(carried(&game), 2);
    match_do(&game, "wait 6"); /* at 0, 6.4 and 12.8 ticks */
    assert_int_equal(carried(&game), 1);
    match_do(&game, "wait 1");
    assert_int_equal(carried(&game), 0);
    assert_true(match_distance(&game, 4, 12, 12) < 2);
    match_close(&game);
}

static void cargo_is_made_for_its_transports_owner(void **state) {
    (void)state;
    test_match game = open_with("spawn Wagon 3 4 4");
    const sim_unit *unit = create_inside(&game, "Ox");
    assert_int_equal(unit->owner, 3);
    assert_int_equal(unit->state, UNIT_CARRIED);
    match_close(&game);
}

static bool cargo_outlives(const char *transport) {
    test_match game = open_with(test_format("spawn %s 1 8 8", transport));
    assert_non_null(create_inside(&game, "Man"));
    sim_kill(game.server->sim, living(&game, 1));
    match_do(&game, "wait 1");
    const sim_unit *unit = sim_find_unit(game.server->sim, 2);
    const bool lives = unit != NULL;
    assert_true(!lives || unit->state == 0);
    match_close(&game);
    return lives;
}

static void cargo_dies_with_its_transport_or_is_set_down(void **state) {
    (void)state;
    assert_true(cargo_outlives("Wagon"));
    assert_false(cargo_outlives("Plane"));
}

static void a_passengers_behaviour_acts_where_its_transport_is(void **state) {
    (void)state;
    const char *map = put_map(&(map_fixture){0});
    put_text(map, "Base.SC2Data/GameData/UnitData.xml", units);
    put_text(map, "Base.SC2Data/GameData/AbilData.xml", abilities);
    put_text(map, "Base.SC2Data/GameData/BehaviorData.xml",
             "<Catalog><CBehaviorBuff id='Fumes' Period='1' PeriodicEffect='Around'/></Catalog>");
    put_text(map, "Base.SC2Data/GameData/EffectData.xml",
             "<Catalog><CEffectEnumArea id='Around' SearchFilters='Mechanical;-'>"
             "<AreaArray Radius='3' Effect='Sting'/></CEffectEnumArea>"
             "<CEffectDamage id='Sting' Amount='1'/></Catalog>");
    test_match game = match_open(map, NULL);
    match_do(&game, "spawn Wagon 1 5 5\nspawn Leper 1 6 5\nselect 1\norder load 2\nwait 4\n"
                    "order move 25 5\nwait 120\nspawn Robot 1 5 5\nspawn Robot 1 25 7\nwait 32");
    assert_int_equal(carried(&game), 1);
    assert_int_equal(living(&game, 3)->life, fixed_from_int(10));
    assert_int_equal(living(&game, 4)->life, fixed_from_int(8));
    match_close(&game);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_transport_takes_only_what_fits_and_passes_its_filter),
        cmocka_unit_test(cargo_leaves_one_at_a_time_with_the_remainder_carried),
        cmocka_unit_test(cargo_is_made_for_its_transports_owner),
        cmocka_unit_test(a_passengers_behaviour_acts_where_its_transport_is),
        cmocka_unit_test(cargo_dies_with_its_transport_or_is_set_down),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
