/* Real weapons, each with its whole chain, against a target with no armour and no attributes. */
#include "sc2/server/match_fixture.h"
#include "sc2/sim/gaps.h"
#include "sc2/sim/units.h"
#include "sc2/sim/weapons.h"
#include "support/test.h"

enum {
    BUTT = 1,
    BUTT_LIFE = 5000
};

static const char butt[] =
    "<Catalog><CUnit id='Butt' Radius='0.5' LifeStart='5000' LifeMax='5000' Mover='Ground'>"
    "<PlaneArray index='Ground' value='1'/></CUnit></Catalog>";

typedef struct trial {
    const char *type;
    int attackers;
    double distance; /* between centres */
    int ticks, damage;
} trial;

/* One attack of each, but for the beams, which strike at tick 3 and then once a period. */
static const trial trials[] = {
    {"Marauder", 1, 5, 20, 10},         {"Reaper", 1, 4, 14, 2 * 4},
    {"Hellion", 1, 4, 30, 8},           {"SiegeTankSieged", 1, 8, 40, 40},
    {"Thor", 1, 6, 30, 2 * 30},         {"Zealot", 1, 1.05, 14, 2 * 8},
    {"Colossus", 1, 6, 24, 2 * 10},     {"Mutalisk", 1, 3, 20, 9},
    {"LurkerMPBurrowed", 1, 7, 30, 20}, {"Baneling", 1, 1, 8, 16},
    {"Sentry", 1, 4, 72, 5 * 6},        {"VoidRay", 1, 5, 72, 9 * 6},
    {"VoidRay", 3, 5, 72, 3 * 9 * 6},
};

static void add(simulation *sim, const char *type, uint32_t owner, double y) {
    thaw_error error;
    unit_desc desc = {
        .owner = owner, .position = {16 * FIXED_ONE, (fixed)(y * FIXED_ONE)}, .object = NOT_PLACED};
    assert_ok(sim_find_type(sim, type, &desc.type, &error) && sim_add_unit(sim, &desc, &error),
              &error);
}

static int damage_in(const test_match *game, const trial *test) {
    thaw_error error;
    simulation *sim = sim_new(game->map, game->data, 0, NULL, &error);
    assert_ok(sim, &error);
    add(sim, "Butt", 2, 10);
    for (int i = 0; i < test->attackers; i++) {
        add(sim, test->type, 1, 10 + test->distance);
    }
    for (int tick = 0; tick < test->ticks; tick++) {
        for (unit_id id = BUTT + 1; id <= BUTT + (unit_id)test->attackers && sim_find_unit(sim, id);
             id++) {
            weapon_engage(sim, sim_find_unit(sim, id), BUTT);
        }
        assert_ok(sim_step(sim, &error), &error);
    }
    const int damage = BUTT_LIFE - fixed_floor(sim_find_unit(sim, BUTT)->life);
    sim_free(sim);
    return damage;
}

static test_match open_range(void) {
    const char *map = put_map(&(map_fixture){.dependency = "file:Mods/VoidMulti.SC2Mod"});
    put_text(map, "Base.SC2Data/GameData/UnitData.xml", butt);
    return match_open(map, corpus_path("gamedata"));
}

static void chains_deal_what_the_game_shows(void **state) {
    (void)state;
    test_match game = open_range();
    int wrong = 0;
    for (const trial *test = trials; test < trials + COUNT_OF(trials); test++) {
        const int damage = damage_in(&game, test);
        if (damage != test->damage) {
            print_error("%d %s dealt %d, not %d\n", test->attackers, test->type, damage,
                        test->damage);
            wrong++;
        }
    }
    match_close(&game);
    assert_int_equal(wrong, 0);
}

static void a_killed_baneling_bursts(void **state) {
    (void)state;
    test_match game = open_range();
    thaw_error error;
    simulation *sim = match_sim(&game);
    add(sim, "Butt", 2, 10);
    add(sim, "Baneling", 1, 12);
    match_do(&game, "wait 1");
    sim_kill(sim, sim_find_unit(sim, BUTT + 1));
    assert_ok(sim_step(sim, &error), &error);
    assert_int_equal(sim_find_unit(sim, BUTT)->life, (BUTT_LIFE - 16) * FIXED_ONE);
    match_close(&game);
}

static void what_a_weapon_lacks_is_named_when_it_fires(void **state) {
    (void)state;
    test_match game = open_range();
    simulation *sim = match_sim(&game);
    add(sim, "Butt", 2, 10);
    add(sim, "BroodLord", 1, 15);
    add(sim, "Baneling", 1, 11);
    for (int tick = 0; tick < 40; tick++) {
        for (uint32_t slot = 1; slot < sim->units.count; slot++) {
            weapon_engage(sim, &sim->units.items[slot], BUTT);
        }
        match_do(&game, "wait 1");
    }
    json_t *gaps = sim_gaps_json(sim);
    assert_non_null(
        json_object_get(gaps, "attacking with \"BroodlingStrike\", a weapon with no Effect,"));
    assert_non_null(json_object_get(gaps, "CWeaponLegacy.LegacyOptions[NoDeceleration]"));
    json_decref(gaps);
    match_close(&game);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(chains_deal_what_the_game_shows),
        cmocka_unit_test(a_killed_baneling_bursts),
        cmocka_unit_test(what_a_weapon_lacks_is_named_when_it_fires),
    };
    return corpus_path("gamedata") ? cmocka_run_group_tests(tests, NULL, NULL) : TEST_SKIPPED;
}
