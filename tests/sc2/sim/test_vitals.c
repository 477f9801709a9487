/* Damage, regeneration, buffs and upgrades, on small catalogs. */
#include "sc2/server/match_fixture.h"
#include "sc2/server/state.h"
#include "sc2/sim/behaviors.h"
#include "sc2/sim/gaps.h"
#include "sc2/sim/units.h"
#include "sc2/sim/upgrades.h"

static const char units[] =
    "<Catalog><CUnit id='Dummy'><Radius value='0.5'/><Speed value='2'/>"
    "  <LifeStart value='100'/><LifeMax value='100'/>"
    "  <LifeArmor value='2'/><Attributes index='Armored' value='1'/></CUnit>"
    "<CUnit id='Warded' parent='Dummy'><ShieldsStart value='10'/><ShieldsMax value='10'/>"
    "  <ShieldArmor value='1'/><ShieldRegenRate value='2'/><ShieldRegenDelay value='3'/>"
    "  <EnergyStart value='5'/><EnergyMax value='7'/><EnergyRegenRate value='0.2734'/></CUnit>"
    "<CUnit id='Immune' parent='Dummy'><FlagArray index='Invulnerable' value='1'/></CUnit>"
    "<CUnit id='Mayfly' parent='Dummy'><BehaviorArray Link='Doom'/></CUnit></Catalog>";

static const char effects[] =
    "<Catalog><CEffectDamage id='Shot'><Amount value='10'/><ArmorReduction value='1'/>"
    "  <Kind value='Ranged'/><AttributeBonus index='Armored' value='5'/>"
    "  <AttributeBonus index='Light' value='50'/></CEffectDamage>"
    "<CEffectDamage id='Prick'><Amount value='1'/><ArmorReduction value='1'/></CEffectDamage>"
    "<CEffectDamage id='Spell'><Amount value='3'/></CEffectDamage>"
    "<CEffectDamage id='Pulse'><ShieldBonus value='100'/></CEffectDamage>"
    "<CEffectDamage id='Huge' parent='Shot'><Amount value='1e9'/></CEffectDamage>"
    "<CEffectDamage id='End'><Flags index='Kill' value='1'/></CEffectDamage>"
    "<CEffectApplyBehavior id='Again'><Behavior value='Echo'/></CEffectApplyBehavior></Catalog>";

static const char behaviors[] =
    "<Catalog><CBehaviorBuff id='Haste'><Duration value='1'/><MaxStackCount value='2'/>"
    "  <Modification MoveSpeedMultiplier='1.5' AttackSpeedMultiplier='2' WeaponRange='1'>"
    "  <DamageDealtFraction index='Ranged' value='1'/></Modification></CBehaviorBuff>"
    "<CBehaviorBuff id='Burn'><Duration value='3'/><Period value='0.3'/>"
    "  <InitialEffect value='Spell'/><PeriodicEffect value='Spell'/><FinalEffect value='Prick'/>"
    "  <ExpireEffect value='Shot'/></CBehaviorBuff>"
    "<CBehaviorBuff id='Doom'><Duration value='2'/><ExpireEffect value='End'/></CBehaviorBuff>"
    "<CBehaviorBuff id='Hard'><DisableValidatorArray value='Healthy'/>"
    "  <DamageResponse Chance='1' ClampMaximum='7'/></CBehaviorBuff>"
    "<CBehaviorBuff id='Veil'><RemoveValidatorArray value='Healthy'/>"
    "  <Modification TimeScale='2'><StateFlags index='Cloak' value='1'/>"
    "  <VitalRegenArray index='Life' value='-8'/></Modification></CBehaviorBuff>"
    "<CBehaviorBuff id='Barrier'><DamageResponse Chance='1' ModifyFraction='0' ModifyLimit='20'"
    "  ModifyMinimumDamage='1'><Cost><Cooldown "
    "TimeUse='1'/></Cost></DamageResponse></CBehaviorBuff>"
    "<CBehaviorBuff id='Echo'><InitialEffect value='Again'/><RefreshEffect value='Again'/>"
    "  <FinalEffect value='Again'/></CBehaviorBuff></Catalog>";

static const char validators[] =
    "<Catalog><CValidatorUnitCompareVital id='Healthy'><Vital value='Life'/><Compare value='GT'/>"
    "  <Value value='90'/></CValidatorUnitCompareVital></Catalog>";

static const char upgrades[] =
    "<Catalog><CUpgrade id='Drill'><MaxLevel value='3'/>"
    "  <EffectArray Reference='Effect,Shot,Amount' Value='1'/>"
    "  <EffectArray Operation='Subtract' Reference='Effect,Shot,AttributeBonus[Armored]' "
    "Value='3'/>"
    "  <EffectArray Operation='Multiply' Reference='Unit,Dummy,Speed' Value='2'/>"
    "  <EffectArray Operation='Set' Reference='Unit,Dummy,LifeMax' Value='120'/>"
    "  <EffectArray Operation='Set' Reference='Actor,Dummy,Icon' Value='a.dds'/>"
    "  <EffectArray Reference='Unit,Dummy,Food' Value='1'/></CUpgrade></Catalog>";

/* Unit 1, a Dummy of player 1, does things to unit 2 of player 2. */
typedef struct range {
    test_match game;
    simulation *sim;
} range;

static range open_range(const char *victim) {
    const char *map = put_map(&(map_fixture){0});
    put_text(map, "Base.SC2Data/GameData/UnitData.xml", units);
    put_text(map, "Base.SC2Data/GameData/EffectData.xml", effects);
    put_text(map, "Base.SC2Data/GameData/BehaviorData.xml", behaviors);
    put_text(map, "Base.SC2Data/GameData/ValidatorData.xml", validators);
    put_text(map, "Base.SC2Data/GameData/UpgradeData.xml", upgrades);
    range at = {match_open(map, NULL)};
    at.sim = at.game.server->sim;
    match_do(&at.game, "spawn Dummy 1 10 10\nspawn %s 2 20 10", victim);
    return at;
}

static sim_unit *unit(const range *at, unit_id id) {
    sim_unit *found = sim_find_unit(at->sim, id);
    assert_non_null(found);
    return found;
}

static const effect_context from_first = {.player = 1, .caster = 1, .source = 1, .target = 2};

static void hit(range *at, const char *effect, fixed share) {
    thaw_error error;
    const damage_rule *rule = damage_load(at->sim, effect, &error);
    assert_ok(rule, &error);
    damage_deal(at->sim, rule, &from_first, unit(at, 2), share);
}

static behavior_id buff(range *at, unit_id id, const char *name) {
    thaw_error error;
    behavior_id behavior;
    assert_ok(behavior_load(at->sim, name, &behavior, &error), &error);
    behavior_apply(at->sim, unit(at, id), behavior, &from_first, 0);
    return behavior;
}

static bool met_gap(const range *at, const char *name) {
    json_t *gaps = sim_gaps_json(at->sim);
    const bool met = json_object_get(gaps, name) != NULL;
    json_decref(gaps);
    return met;
}

#define assert_fixed(value, number) assert_int_equal(value, (fixed)((number)*FIXED_ONE))

static void armor_comes_off_after_bonuses_and_splash(void **state) {
    (void)state;
    range at = open_range("Dummy");
    hit(&at, "Shot", FIXED_ONE);
    assert_fixed(unit(&at, 2)->life, 87);
    hit(&at, "Shot", FIXED_HALF);
    assert_fixed(unit(&at, 2)->life, 81.5);
    hit(&at, "Prick", FIXED_ONE);
    assert_fixed(unit(&at, 2)->life, 81);
    hit(&at, "Spell", FIXED_ONE);
    assert_fixed(unit(&at, 2)->life, 78);
    assert_int_equal(unit_attacker(at.sim, unit(&at, 2)), 1);
    match_do(&at.game, "wait 17");
    assert_int_equal(unit_attacker(at.sim, unit(&at, 2)), NO_UNIT);
    hit(&at, "Huge", FIXED_ONE);
    assert_null(sim_find_unit(at.sim, 2));
    match_close(&at.game);
}

static void shields_spill_into_life_and_come_back_after_their_delay(void **state) {
    (void)state;
    range at = open_range("Warded");
    hit(&at, "Shot", FIXED_ONE);
    assert_fixed(unit(&at, 2)->life, 100 - (15 - 1 - 10 - 2));
    match_do(&at.game, "wait 49");
    assert_fixed(unit(&at, 2)->shields, 0);
    match_do(&at.game, "wait 15");
    assert_fixed(unit(&at, 2)->shields, 2.0 * 15 / 16);
    assert_int_equal(unit(&at, 2)->energy, 5 * FIXED_ONE + 4 * 1120); /* 0.2734 is 1120 steps */
    hit(&at, "Pulse", FIXED_ONE);
    assert_fixed(unit(&at, 2)->shields, 0);
    assert_fixed(unit(&at, 2)->life, 98);
    match_do(&at.game, "wait 200");
    assert_fixed(unit(&at, 2)->shields, 10);
    assert_fixed(unit(&at, 2)->energy, 7);
    match_close(&at.game);
}

static void only_a_kill_flag_harms_the_invulnerable(void **state) {
    (void)state;
    range at = open_range("Immune");
    hit(&at, "Huge", FIXED_ONE);
    assert_fixed(unit(&at, 2)->life, 100);
    hit(&at, "End", FIXED_ONE);
    assert_null(sim_find_unit(at.sim, 2));
    match_close(&at.game);
}

static void stacks_multiply_and_end_one_by_one(void **state) {
    (void)state;
    range at = open_range("Dummy");
    const behavior_id haste = buff(&at, 1, "Haste");
    match_do(&at.game, "wait 8");
    buff(&at, 1, "Haste");
    const unit_stats stats = *unit_stats_of(at.sim, unit(&at, 1));
    assert_fixed(stats.speed, 4.5);
    assert_fixed(stats.attack_speed, 4);
    assert_fixed(stats.range_bonus, 2);
    hit(&at, "Shot", FIXED_ONE);
    assert_fixed(unit(&at, 2)->life, 100 - (15 * 3 - 2));
    match_do(&at.game, "wait 8");
    assert_int_equal(behavior_count(at.sim, unit(&at, 1), haste), 2);
    match_do(&at.game, "wait 1");
    assert_fixed(unit_stats_of(at.sim, unit(&at, 1))->speed, 3);
    buff(&at, 1, "Haste");
    buff(&at, 1, "Haste"); /* one too many, which renews the oldest */
    match_do(&at.game, "wait 16");
    assert_int_equal(behavior_count(at.sim, unit(&at, 1), haste), 2);
    match_do(&at.game, "wait 1");
    assert_fixed(unit_stats_of(at.sim, unit(&at, 1))->speed, 2);
    match_close(&at.game);
}

static void a_buff_runs_its_effects_and_expires_only_by_time(void **state) {
    (void)state;
    range at = open_range("Dummy");
    behavior_remove(at.sim, unit(&at, 2), buff(&at, 2, "Burn"), 0);
    assert_fixed(unit(&at, 2)->life, 100 - 3 - 0.5);
    buff(&at, 2, "Burn");
    match_do(&at.game, "wait 60");
    /* 0.3 is a shade more in fixed point, so nine periods fit. */
    assert_fixed(unit(&at, 2)->life, 96.5 - 3 - 9 * 3 - 13 - 0.5);
    match_close(&at.game);
}

static void a_units_own_buff_starts_with_it(void **state) {
    (void)state;
    range at = open_range("Mayfly");
    match_do(&at.game, "wait 32");
    assert_non_null(sim_find_unit(at.sim, 2));
    match_do(&at.game, "wait 1");
    assert_null(sim_find_unit(at.sim, 2));
    match_close(&at.game);
}

static void validators_disable_and_remove(void **state) {
    (void)state;
    range at = open_range("Dummy");
    const behavior_id hard = buff(&at, 2, "Hard"), veil = buff(&at, 2, "Veil");
    assert_int_equal(unit_stats_of(at.sim, unit(&at, 2))->conditions, CONDITION_CLOAKED);
    assert_true(met_gap(&at, "CBehaviorBuff.Modification.TimeScale"));
    hit(&at, "Shot", FIXED_ONE);
    assert_fixed(unit(&at, 2)->life, 95);
    match_do(&at.game, "wait 32");
    assert_fixed(unit(&at, 2)->life, 90);
    assert_int_equal(behavior_count(at.sim, unit(&at, 2), veil), 0);
    assert_int_equal(behavior_count(at.sim, unit(&at, 2), hard), 1);
    hit(&at, "Shot", FIXED_ONE);
    assert_fixed(unit(&at, 2)->life, 77);
    match_close(&at.game);
}

static void a_barrier_cools_down_and_wears_out(void **state) {
    (void)state;
    range at = open_range("Dummy");
    const behavior_id barrier = buff(&at, 2, "Barrier");
    hit(&at, "Shot", FIXED_ONE);
    assert_fixed(unit(&at, 2)->life, 100);
    hit(&at, "Shot", FIXED_ONE);
    assert_fixed(unit(&at, 2)->life, 87);
    match_do(&at.game, "wait 16");
    hit(&at, "Shot", FIXED_ONE);
    assert_fixed(unit(&at, 2)->life, 87 - (15 - 5 - 2));
    assert_int_equal(behavior_count(at.sim, unit(&at, 2), barrier), 0);
    match_close(&at.game);
}

static void a_buff_that_applies_itself_comes_to_an_end(void **state) {
    (void)state;
    range at = open_range("Dummy");
    const behavior_id echo = buff(&at, 2, "Echo");
    assert_true(met_gap(&at, "so deep a chain of behaviors"));
    behavior_remove(at.sim, unit(&at, 2), echo, 0);
    assert_int_equal(behavior_count(at.sim, unit(&at, 2), echo), 1);
    hit(&at, "End", FIXED_ONE);
    match_do(&at.game, "wait 1");
    match_close(&at.game);
}

static void upgrades_change_one_players_numbers_and_can_be_taken_back(void **state) {
    (void)state;
    range at = open_range("Dummy");
    thaw_error error;
    hit(&at, "Shot", FIXED_ONE);
    assert_false(upgrade_set_level(at.sim, 1, "Nothing", 1, &error));
    assert_false(upgrade_set_level(at.sim, 1, "Drill", 4, &error));
    assert_ok(upgrade_set_level(at.sim, 1, "Drill", 2, &error), &error);
    match_do(&at.game, "wait 1");
    assert_int_equal(upgrade_level(at.sim, 1, "Drill"), 2);
    assert_int_equal(upgrade_level(at.sim, 2, "Drill"), 0);
    assert_fixed(unit_stats_of(at.sim, unit(&at, 1))->speed, 8);
    assert_fixed(unit_stats_of(at.sim, unit(&at, 2))->speed, 2);
    assert_fixed(unit(&at, 1)->life, 120);
    hit(&at, "Shot", FIXED_ONE);
    assert_fixed(unit(&at, 2)->life, 87 - (12 + (5 - 6) - 2));
    assert_true(met_gap(&at, "an upgrade of Unit,Food"));
    assert_false(met_gap(&at, "an upgrade of Actor,Icon"));
    assert_false(met_gap(&at, "an upgrade of Effect,Amount"));
    assert_ok(upgrade_set_level(at.sim, 1, "Drill", 0, &error), &error);
    match_do(&at.game, "wait 1");
    assert_fixed(unit(&at, 1)->life, 100);
    match_close(&at.game);
}

static void an_upgrade_is_judged_once_a_record_of_its_catalog_is_in_use(void **state) {
    (void)state;
    const char *map = put_map(&(map_fixture){0});
    put_text(map, "Base.SC2Data/GameData/UnitData.xml", units);
    put_text(map, "Base.SC2Data/GameData/UpgradeData.xml", upgrades);
    range at = {match_open(map, NULL)};
    at.sim = at.game.server->sim;
    assert_true(upgrade_set_level(at.sim, 1, "Drill", 1, NULL));
    match_do(&at.game, "wait 1");
    assert_false(met_gap(&at, "an upgrade of Unit,Speed"));
    match_do(&at.game, "spawn Dummy 1 10 10\nwait 1");
    assert_false(met_gap(&at, "an upgrade of Unit,Speed"));
    assert_true(met_gap(&at, "an upgrade of Unit,Food"));
    match_close(&at.game);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(armor_comes_off_after_bonuses_and_splash),
        cmocka_unit_test(shields_spill_into_life_and_come_back_after_their_delay),
        cmocka_unit_test(only_a_kill_flag_harms_the_invulnerable),
        cmocka_unit_test(stacks_multiply_and_end_one_by_one),
        cmocka_unit_test(a_buff_runs_its_effects_and_expires_only_by_time),
        cmocka_unit_test(a_units_own_buff_starts_with_it),
        cmocka_unit_test(validators_disable_and_remove),
        cmocka_unit_test(a_barrier_cools_down_and_wears_out),
        cmocka_unit_test(a_buff_that_applies_itself_comes_to_an_end),
        cmocka_unit_test(upgrades_change_one_players_numbers_and_can_be_taken_back),
        cmocka_unit_test(an_upgrade_is_judged_once_a_record_of_its_catalog_is_in_use),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
