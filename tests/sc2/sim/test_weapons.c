/* Every shot here does 1 damage, so the life that a target has lost counts the shots. */
#include <stdlib.h>

#include "sc2/server/match_fixture.h"

static const char units[] =
    "<Catalog>"
    "<CUnit id='Post' parent='ThawStructure' LifeStart='1000' LifeMax='1000' Sight='12'"
    "  AttackTargetPriority='20'/>"
    "<CUnit id='Prize' parent='Post' AttackTargetPriority='21'/>"
    "<CUnit id='Straw' parent='Post' LifeStart='1' LifeMax='1'/>"
    "<CUnit id='Menace' parent='Post'><WeaponArray Link='WorkerTool'/></CUnit>"
    "<CUnit id='Kite' parent='ThawFlyer' Speed='1' LifeStart='1000' LifeMax='1000'/>"
    "<CUnit id='Gunner' parent='ThawWalker' Speed='1' Sight='12' LifeStart='99' LifeMax='99'"
    "  TurningRate='90' StationaryTurningRate='90'>%s</CUnit>"
    "</Catalog>";

static const char weapons[] =
    "<Catalog>"
    "<CWeaponLegacy id='Plain' Effect='Shot' Range='5' Period='1' DamagePoint='0' Arc='360'/>"
    "<CWeaponLegacy id='Gun' parent='Plain' %s</CWeaponLegacy>"
    "</Catalog>";

#define GUN "<WeaponArray Link='Gun'/>"
#define TWO_GUNS "<WeaponArray Link='Plain'/>" GUN

/* Unit 1 is a Gunner at 10, 16 that faces -Y and holds its position. `gun` ends its weapon's tag.
 */
static test_match gunner_with(const char *mounts, const char *gun) {
    const char *map = put_map(&(map_fixture){
        .dependency = "file:Mods/Thaw.SC2Mod",
        .objects = "<ObjectUnit Id='1' UnitType='Gunner' Player='1' Position='10,16,0'/>"});
    put_text(map, "Base.SC2Data/GameData/UnitData.xml", test_format(units, mounts));
    put_text(map, "Base.SC2Data/GameData/WeaponData.xml", test_format(weapons, gun));
    put_text(map, "Base.SC2Data/GameData/EffectData.xml",
             "<Catalog><CEffectDamage id='Shot' parent='ThawShot' Amount='1'/></Catalog>");
    put_text(map, "Base.SC2Data/GameData/TurretData.xml",
             "<Catalog><CTurret id='Free' YawArc='360' YawRate='45'/>"
             "<CTurret id='Narrow' YawArc='90' YawRate='720'/></Catalog>");
    test_match game = match_open(map, NULL);
    match_do(&game, "select 1\norder hold");
    return game;
}

static int shots_at(test_match *game, unit_id id) {
    return 1000 - fixed_floor(match_unit(game, id).life);
}

static int shots_in(int ticks, const char *target, const char *mounts, const char *gun) {
    test_match game = gunner_with(mounts, gun);
    match_do(&game, "spawn %s\nwait %d", target, ticks);
    const int shots = shots_at(&game, 2);
    match_close(&game);
    return shots;
}

#define NEAR "Post 2 14 16"

static void a_period_keeps_its_fraction_of_a_tick(void **state) {
    (void)state;
    assert_int_equal(shots_in(159, NEAR, GUN, "Period='0.1'>"), 99);
    assert_int_equal(shots_in(159, NEAR, GUN, "Period='0.1' DamagePoint='0.05'>"), 99);
}

static void the_blow_lands_at_the_damage_point(void **state) {
    (void)state;
    assert_int_equal(shots_in(8, NEAR, GUN, "DamagePoint='0.5'>"), 0);
    assert_int_equal(shots_in(10, NEAR, GUN, "DamagePoint='0.5'>"), 1);
}

static void a_random_delay_lengthens_the_period(void **state) {
    (void)state;
    assert_in_range(shots_in(1600, NEAR, GUN, "RandomDelayMin='0' RandomDelayMax='2'>"), 42, 58);
}

static void range_is_from_rim_to_rim(void **state) {
    (void)state;
    assert_int_equal(shots_in(8, "Kite 2 16 16", GUN, "TargetFilters='Air;-'>"), 1);
    assert_int_equal(shots_in(8, "Kite 2 16.1 16", GUN, "TargetFilters='Air;-'>"), 0);
    assert_int_equal(shots_in(8, NEAR, GUN, "MinimumRange='2'>"), 1);
    assert_int_equal(shots_in(8, NEAR, GUN, "MinimumRange='4'>"), 0);
}

static void only_enemies_that_pass_the_filter_are_shot(void **state) {
    (void)state;
    assert_int_equal(shots_in(8, "Kite 2 14 16", GUN, ">"), 0);
    assert_int_equal(shots_in(8, "Post 1 14 16", GUN, ">"), 0);
}

static void linked_weapons_share_a_cooldown(void **state) {
    (void)state;
    assert_int_equal(shots_in(60, NEAR, TWO_GUNS, ">"), 4);
    assert_int_equal(shots_in(60, NEAR, TWO_GUNS, "><Options index='LinkedCooldown' value='0'/>"),
                     8);
}

static void a_hidden_weapon_fires_and_a_disabled_one_does_not(void **state) {
    (void)state;
    assert_int_equal(shots_in(8, NEAR, GUN, "><Options index='Hidden' value='1'/>"), 1);
    assert_int_equal(shots_in(8, NEAR, GUN, "><Options index='Disabled' value='1'/>"), 0);
}

static void a_unit_or_its_turret_turns_before_it_fires(void **state) {
    (void)state;
    const struct {
        const char *mount;
        int ticks, facing;
    } cases[] = {{GUN, 16, 0},
                 {"<WeaponArray Link='Gun' Turret='Free'/>", 32, 270},
                 {"<WeaponArray Link='Gun' Turret='Narrow'/>", 8, 315}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        test_match game = gunner_with(cases[i].mount, "Arc='0' TargetFilters='Air;-'>");
        match_do(&game, "spawn Kite 2 14 16\nwait %d", cases[i].ticks - 1);
        assert_int_equal(shots_at(&game, 2), 0);
        match_do(&game, "wait 2");
        assert_int_equal(shots_at(&game, 2), 1);
        assert_true(abs(angle_between(match_unit(&game, 1).facing, DEGREES(cases[i].facing))) <
                    DEGREES(6));
        match_close(&game);
    }
}

static int shots_in_passing(const char *movement) {
    test_match game =
        gunner_with(GUN, test_format("AllowedMovement='%s'>"
                                     "<Options index='OnlyFireWhileInAttackOrder' value='0'/>",
                                     movement));
    match_do(&game, "order move 10 30\nspawn Post 2 13 18\nwait 40");
    const int shots = shots_at(&game, 2);
    match_close(&game);
    return shots;
}

static void some_weapons_fire_on_the_move(void **state) {
    (void)state;
    assert_int_equal(shots_in_passing("Moving"), 3);
    assert_int_equal(shots_in_passing("None"), 0);
}

static void targets_rank_by_priority_then_threat_then_distance(void **state) {
    (void)state;
    const struct {
        const char *nearer, *farther;
        unit_id chosen;
    } cases[] = {{"Post", "Post", 3}, {"Post", "Menace", 2}, {"Menace", "Prize", 2}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        test_match game = gunner_with(GUN, ">");
        match_do(&game, "spawn %s 2 14 16\nspawn %s 2 7 16\nwait 8", cases[i].farther,
                 cases[i].nearer);
        assert_int_equal(shots_at(&game, cases[i].chosen), 1);
        match_close(&game);
    }
}

static void a_kill_costs_no_time(void **state) {
    (void)state;
    test_match game = gunner_with(GUN, "Period='0.125'>");
    match_do(&game, "spawn Post 2 15 16\nspawn Straw 2 8 16\nspawn Straw 2 10 13\nwait 20");
    assert_int_equal(shots_at(&game, 2), 8);
    match_close(&game);
}

static void extreme_values_are_safe(void **state) {
    (void)state;
    assert_int_equal(shots_in(40, NEAR, GUN,
                              "Range='1e9' RangeSlop='1e9' Period='1e9' Arc='1e9' Backswing='1e9' "
                              "RandomDelayMin='1e9' RandomDelayMax='-1e9'>"),
                     1);
    assert_in_range(shots_in(40, NEAR, GUN, "Period='-1e9' DamagePoint='-1e9'>"), 39, 40);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_period_keeps_its_fraction_of_a_tick),
        cmocka_unit_test(the_blow_lands_at_the_damage_point),
        cmocka_unit_test(a_random_delay_lengthens_the_period),
        cmocka_unit_test(range_is_from_rim_to_rim),
        cmocka_unit_test(only_enemies_that_pass_the_filter_are_shot),
        cmocka_unit_test(linked_weapons_share_a_cooldown),
        cmocka_unit_test(a_hidden_weapon_fires_and_a_disabled_one_does_not),
        cmocka_unit_test(a_unit_or_its_turret_turns_before_it_fires),
        cmocka_unit_test(some_weapons_fire_on_the_move),
        cmocka_unit_test(targets_rank_by_priority_then_threat_then_distance),
        cmocka_unit_test(a_kill_costs_no_time),
        cmocka_unit_test(extreme_values_are_safe),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
