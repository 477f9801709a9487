/* How units behave under orders and by themselves, driven by console lines. */
#include "sc2/protocol/console.h"
#include "sc2/sim/ability_fixture.h"
#include "sc2/sim/gaps.h"
#include "sc2/sim/orders.h"

static const char units[] =
    "<Catalog>"
    "<CUnit id='Body'><Speed value='2'/><Acceleration value='1000'/><Sight value='30'/>"
    "  <LifeStart value='500'/><LifeMax value='500'/><PlaneArray index='Ground' value='1'/>"
    "  <EnergyStart value='100'/><EnergyMax value='100'/></CUnit>"
    "<CUnit id='Gnat' parent='Body'><LifeStart value='1'/><Radius value='0.25'/></CUnit>"
    "<CUnit id='Runner' parent='Body'><AbilArray Link='move'/></CUnit>"
    "<CUnit id='Totem' parent='Body'><AbilArray Link='Bolt'/></CUnit>"
    "<CUnit id='Mage' parent='Runner'><AbilArray Link='Bolt'/><AbilArray Link='Frenzy'/>"
    "  <AbilArray Link='Teach'/></CUnit>"
    "<CUnit id='Imp' parent='Runner'><AbilArray Link='Sting'/></CUnit>"
    "<CUnit id='Sleeper' parent='Body'><AbilArray Link='Wake'/></CUnit>"
    "</Catalog>";

static const char abilities[] =
    "<Catalog>"
    "<CAbilEffectTarget id='Bolt'><Effect value='Hurt'/><Range value='3'/>"
    "  <Cost><Vital index='Energy' value='60'/></Cost></CAbilEffectTarget>"
    "<CAbilEffectTarget id='Sting' parent='Bolt'><AutoCastRange value='6'/>"
    "  <AutoCastFilters value='-;Player,Ally'/><Flags index='AutoCast' value='1'/>"
    "  <Flags index='AutoCastOn' value='1'/></CAbilEffectTarget>"
    "<CAbilEffectInstant id='Frenzy'><Effect value='Nothing'/><Flags index='Transient' value='1'/>"
    "  <Cost><Vital index='Energy' value='25'/></Cost></CAbilEffectInstant>"
    "<CAbilMove id='Wake'><CmdButtonArray index='Move' Requirements='Lore'/></CAbilMove>"
    "<CAbilWarpTrain id='Teach'/></Catalog>";

static const char *const catalogs[][2] = {
    {"Unit", units},
    {"Abil", abilities},
    {"Effect",
     "<Catalog><CEffectSet id='Nothing'/><CEffectDamage id='Hurt' Amount='10'/></Catalog>"},
    {"Requirement", "<Catalog><CRequirement id='Lore'><NodeArray index='Use' Link='Lore'/>"
                    "</CRequirement></Catalog>"},
    {"RequirementNode",
     "<Catalog><CRequirementCountUpgrade id='Lore'>"
     "<Count Link='Lore' State='CompleteOnly'/></CRequirementCountUpgrade></Catalog>"},
    {"Upgrade", "<Catalog><CUpgrade id='Lore'><MaxLevel value='2'/>"
                "<EffectArray Reference='Effect,Hurt,Amount' Value='5'/></CUpgrade></Catalog>"},
};

static int open_game(void **state) {
    const char *map = put_map(&(map_fixture){0});
    for (size_t i = 0; i < sizeof catalogs / sizeof *catalogs; i++) {
        put_text(map, test_format("Base.SC2Data/GameData/%sData.xml", catalogs[i][0]),
                 catalogs[i][1]);
    }
    test_match *game = ARENA_NEW(test_memory(), test_match, 1);
    *game = match_open(map, NULL);
    *state = game;
    return 0;
}

static int close_game(void **state) {
    match_close(*state);
    return 0;
}

static int life_of(test_match *game, unit_id id) {
    return fixed_floor(match_unit(game, id).life);
}

static int energy_of(test_match *game, unit_id id) {
    return fixed_floor(match_unit(game, id).energy);
}

static uint32_t orders_of(const test_match *game, unit_id id) {
    return unit_order_count(match_sim(game), living(game, id));
}

static uint32_t confirmations(const test_match *game) {
    const server_player *player = &game->server->players[LOCAL_PLAYER];
    uint32_t count = 0;
    for (uint32_t i = 0; i < player->events.count; i++) {
        count += player->events.items[i].kind == EVENT_ORDER_CONFIRMED;
    }
    return count;
}

static void the_nearest_that_can_casts_a_targeted_spell(void **state) {
    match_do(*state, "spawn Mage 1 4 4\nspawn Mage 1 8 6\nspawn Totem 1 16 10\nspawn Body 2 16 4\n"
                     "select all\norder Bolt 4\nwait 100");
    assert_int_equal(life_of(*state, 4), 490);
    assert_int_equal(energy_of(*state, 2), 40);
    assert_true(match_distance(*state, 1, 4, 4) == 0);
    match_do(*state, "order Bolt 4\nwait 100");
    assert_int_equal(life_of(*state, 4), 480);
    assert_int_equal(energy_of(*state, 1), 40);
}

static void two_quick_casts_go_to_two_casters(void **state) {
    match_do(*state, "spawn Mage 1 4 4 3\nspawn Body 2 12 4\nselect all\n"
                     "order Bolt 4\norder Bolt 4\nwait 100");
    assert_int_equal(life_of(*state, 4), 480);
}

static void all_cast_an_instant_spell_where_they_are(void **state) {
    match_do(*state, "spawn Mage 1 4 4 2\nselect all\nsmartpoint 20 4\norder Frenzy 4 16\nwait 2");
    for (unit_id id = 1; id <= 2; id++) {
        assert_int_equal(energy_of(*state, id), 75);
        assert_int_equal(orders_of(*state, id), 1);
    }
}

static void an_autocast_walks_into_range_and_back(void **state) {
    match_do(*state, "spawn Imp 1 4 4\nspawn Body 2 10 4\nwait 100");
    assert_int_equal(life_of(*state, 2), 490);
    assert_true(match_distance(*state, 1, 4, 4) < 0.6);
}

static void an_upgrade_serves_its_player_alone(void **state) {
    match_do(*state, "spawn Mage 1 4 4\nspawn Mage 2 7 4\nupgrade 1 Lore 2\n"
                     "select 1\norder Bolt 2\nas 2 select 2\nas 2 order Bolt 1\nwait 16");
    assert_int_equal(life_of(*state, 2), 480);
    assert_int_equal(life_of(*state, 1), 490);
}

static void an_unimplemented_order_counts_once(void **state) {
    match_do(*state, "spawn Mage 1 4 4 3\nselect all");
    assert_refused(*state, "order Teach", "not implemented");
    json_t *gaps = sim_gaps_json(match_sim(*state));
    const json_int_t count = json_integer_value(json_object_get(gaps, "CAbilWarpTrain"));
    json_decref(gaps);
    assert_int_equal(count, 1);
}

static void a_chase_ends_with_the_leash(void **state) {
    match_do(*state, "spawn Zergling 1 2 4\nspawn Body 1 2 16\nspawn Runner 2 6 4\nas 2 select 3\n"
                     "as 2 smartpoint 22 4\nas 2 smartpoint 22 16 queue");
    double farthest = 0;
    for (int tick = 0; tick < 400; tick++) {
        match_do(*state, "wait 1");
        const double distance = match_distance(*state, 1, 2, 4);
        farthest = MAX_OF(farthest, distance);
    }
    assert_true(farthest > 12 && farthest < 13);
    assert_true(match_distance(*state, 1, 2, 4) < 0.6);
}

static void a_unit_answers_an_attacker_beyond_its_scan(void **state) {
    match_do(*state, "spawn Zealot 1 4 4\nspawn Badger 2 12 4\npause 2\nwait 32");
    assert_true(match_distance(*state, 1, 4, 4) == 0);
    const int life = life_of(*state, 2);
    match_do(*state, "unpause 2\nwait 90");
    assert_true(life_of(*state, 2) < life);
}

static void an_idle_worker_does_not_chase(void **state) {
    match_do(*state, "spawn SCV 1 4 4\nspawn Body 2 7 4\nwait 64");
    assert_true(match_distance(*state, 1, 4, 4) == 0);
    match_do(*state, "select 1\norder attack 4 8\nwait 64");
    assert_true(life_of(*state, 2) < 500);
}

static void queued_patrols_make_a_round(void **state) {
    static const double corners[][2] = {{12, 4}, {12, 12}, {4, 12}, {4, 4}};
    match_do(*state, "spawn Runner 1 4 4\nselect 1\norder patrol 12 4\n"
                     "order patrol 12 12 queue\norder patrol 4 12 queue");
    int passed = 0;
    for (int tick = 0; tick < 800; tick++) {
        match_do(*state, "wait 1");
        passed += match_distance(*state, 1, corners[passed % 4][0], corners[passed % 4][1]) < 1;
    }
    assert_in_range(passed, 12, 14);
}

static void a_right_click_on_a_disabled_ability_does_nothing(void **state) {
    match_do(*state, "spawn Sleeper 1 4 4\nspawn Body 1 8 8\nselect 1");
    assert_refused(*state, "smartpoint 12 4", "cannot move");
    assert_refused(*state, "smart 2", "cannot move");
    assert_int_equal(orders_of(*state, 1) + confirmations(*state), 0);
    match_do(*state, "upgrade 1 Lore\nsmartpoint 12 4");
    assert_int_equal(orders_of(*state, 1), 1);
    assert_int_equal(confirmations(*state), 1);
}

static void a_target_is_demanded_or_ignored(void **state) {
    match_do(*state, "spawn Marine 1 8 8\nspawn Stork 1 12 12\nselect 1");
    assert_refused(*state, "order move", "needs a target");
    assert_refused(*state, "order patrol", "needs a target");
    assert_refused(*state, "order attack", "needs a target");
    match_do(*state, "order hold 16 8\nwait 32\nselect 2");
    assert_true(match_distance(*state, 1, 8, 8) == 0);
    assert_refused(*state, "order load", "needs a unit");
    assert_refused(*state, "order load 8 8", "needs a unit");
}

static void a_mistake_in_staging_is_named_and_changes_nothing(void **state) {
    static const char *const mistakes[][2] = {
        {"as 16 select 1", "player"},     {"as 2 pause 1", "expected"},
        {"pause", "a unit id"},           {"pause 1 9", "no unit 9"},
        {"unpause 9", "no unit 9"},       {"alliance 1 1 ally", "two different"},
        {"alliance 1 16 ally", "player"}, {"alliance 1 2 pal", "ally, enemy or neutral"},
        {"upgrade 1 Folly", "\"Folly\""}, {"upgrade 1 Lore 3", "highest level"},
        {"upgrade 16 Lore", "player"},
    };
    test_match *game = *state;
    match_do(game, "spawn Runner 1 4 4\nspawn Sleeper 1 8 8");
    for (size_t i = 0; i < sizeof mistakes / sizeof *mistakes; i++) {
        game_command request;
        thaw_error error;
        if (console_parse(span_of(mistakes[i][0]), NOWHERE, test_memory(), &request, &error)) {
            assert_int_equal(match_try(game, mistakes[i][0], &error), DISPATCH_FAILED);
        }
        assert_contains(error.message, mistakes[i][1]);
    }
    match_do(game, "select 1\nsmartpoint 12 4\nas 2 select 1\nselect 2");
    assert_refused(game, "as 2 smartpoint 4 4", "nothing is selected");
    assert_refused(game, "smartpoint 4 4", "cannot move");
}

static void a_snapshot_stays_in_order_when_slots_are_reused(void **state) {
    /* No slot is reused until a few dozen are free. */
    match_do(*state, "spawn Gnat 2 8 8 40\nspawn Marine 1 8 8 4\nwait 400\n"
                     "spawn Runner 1 16 12 2\nselect all");
    const snapshot view = match_view(*state);
    assert_int_equal(view.unit_count, 6);
    assert_true(view.units[5].id > LIMIT_UNITS);
    for (uint32_t i = 1; i < view.unit_count; i++) {
        assert_true(view.units[i - 1].id < view.units[i].id);
        assert_int_equal(view.selection.items[i], view.units[i].id);
    }
    assert_refused(*state, "smart 1", "no unit 1");
}

static void units_die_while_selected_queued_on_and_carried(void **state) {
    match_do(*state, "spawn Stork 1 10 8\nspawn Marine 1 8 8 6\nselect 2 3\nsmart 1\nwait 48");
    assert_true(match_unit(*state, 1).flags & SNAPSHOT_HAS_CARGO);
    match_do(*state, "spawn Marine 2 15 8 12\nas 2 select 8 9 10 11 12 13 14 15 16 17 18 19\n"
                     "as 2 smart 1\nas 2 order attack 8 8 queue\nselect 4 5 6 7\n"
                     "order attack 14 8\nsmart 1 queue\nselect all\ngroup set 1");
    for (int tick = 0; tick < 400; tick++) {
        match_do(*state, "wait 1");
        const unit_ids selection = match_view(*state).selection;
        for (uint32_t i = 0; i < selection.count; i++) {
            assert_true(life_of(*state, selection.items[i]) >= 0);
        }
    }
    const simulation *sim = match_sim(*state);
    uint32_t survivors = 0;
    for (unit_id id = 1; id <= 19; id++) {
        if (sim_find_unit(sim, id)) {
            assert_true(id >= 8);
            assert_int_equal(orders_of(*state, id), 0);
            survivors++;
        }
    }
    assert_in_range(survivors, 1, 11);
    match_do(*state, "group recall 1");
    assert_refused(*state, "order stop", "nothing is selected");
}

#define GAME_TEST(name) cmocka_unit_test_setup_teardown(name, open_game, close_game)

int main(void) {
    const struct CMUnitTest tests[] = {
        GAME_TEST(the_nearest_that_can_casts_a_targeted_spell),
        GAME_TEST(two_quick_casts_go_to_two_casters),
        GAME_TEST(all_cast_an_instant_spell_where_they_are),
        GAME_TEST(an_autocast_walks_into_range_and_back),
        GAME_TEST(an_upgrade_serves_its_player_alone),
        GAME_TEST(an_unimplemented_order_counts_once),
        GAME_TEST(a_chase_ends_with_the_leash),
        GAME_TEST(a_unit_answers_an_attacker_beyond_its_scan),
        GAME_TEST(an_idle_worker_does_not_chase),
        GAME_TEST(queued_patrols_make_a_round),
        GAME_TEST(a_right_click_on_a_disabled_ability_does_nothing),
        GAME_TEST(a_target_is_demanded_or_ignored),
        GAME_TEST(a_mistake_in_staging_is_named_and_changes_nothing),
        GAME_TEST(a_snapshot_stays_in_order_when_slots_are_reused),
        GAME_TEST(units_die_while_selected_queued_on_and_carried),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
