/* Command cards, requirements, costs, casting and autocast, on small catalogs. */
#include "sc2/sim/abilities.h"
#include "sc2/sim/ability_fixture.h"
#include "sc2/sim/upgrades.h"

static const char units[] =
    "<Catalog>"
    "<CUnit id='Body'><Radius value='0.5'/><Speed value='4'/><Acceleration value='1000'/>"
    "  <LifeStart value='50'/><LifeMax value='100'/><EnergyStart value='100'/><Sight value='30'/>"
    "  <EnergyMax value='100'/><Attributes index='Biological' value='1'/></CUnit>"
    "<CUnit id='Rock' parent='Body'><Attributes index='Biological' value='0'/></CUnit>"
    "<CUnit id='Tower' parent='Body'><TechAliasArray value='Alias_Tall'/></CUnit>"
    "<CUnit id='Mage' parent='Body'><AbilArray Link='move'/><AbilArray Link='stop'/>"
    "  <AbilArray Link='Bolt'/><AbilArray Link='Frenzy'/><AbilArray Link='Dart'/>"
    "  <AbilArray Link='Rite'/><AbilArray Link='Loop'/><AbilArray Link='Teach'/></CUnit>"
    "<CUnit id='Novice' parent='Mage'><CardLayouts>"
    "  <LayoutButtons Type='AbilCmd' AbilCmd='move,1'/>"
    "  <LayoutButtons Type='AbilCmd' AbilCmd='Frenzy,Execute'/>"
    "  <LayoutButtons Type='Passive' AbilCmd='Bolt,Execute'/></CardLayouts></CUnit>"
    "<CUnit id='Nurse' parent='Body'><AbilArray Link='Tend'/><AbilArray Link='stop'/></CUnit>"
    "</Catalog>";

static const char abilities[] =
    "<Catalog>"
    "<CAbilEffectTarget id='Bolt'><Effect value='Hurt'/><Range value='5'/>"
    "  <CastIntroTime value='1'/><TargetFilters value='Biological;Self'/>"
    "  <Cost><Vital index='Energy' value='40'/><Cooldown TimeUse='2'/></Cost></CAbilEffectTarget>"
    "<CAbilEffectTarget id='Dart'><Effect value='Hurt'/><Range value='20'/>"
    "  <RangeSlop value='3'/><Arc value='360'/>"
    "  <Cost><Charge CountMax='2' CountStart='2' CountUse='1' TimeUse='4'/>"
    "  <Resource index='Minerals' value='5'/></Cost></CAbilEffectTarget>"
    "<CAbilEffectInstant id='Frenzy'><Effect value='Nothing'/><Flags index='Transient' value='1'/>"
    "  <Cost><Vital index='Life' value='25'/></Cost></CAbilEffectInstant>"
    "<CAbilEffectInstant id='Rite'><Effect value='Nothing'/>"
    "  <CmdButtonArray index='Execute' Requirements='Rite'/></CAbilEffectInstant>"
    "<CAbilEffectInstant id='Loop'><Effect value='Nothing'/>"
    "  <CmdButtonArray index='Execute' Requirements='Loop'/></CAbilEffectInstant>"
    "<CAbilEffectTarget id='Tend'><Effect value='Tend'/><Range value='4'/>"
    "  <AutoCastRange value='4'/><AutoCastFilters value='-;Enemy,Self'/>"
    "  <TargetSorts><SortArray value='TSLifeFraction'/></TargetSorts>"
    "  <Flags index='AutoCast' value='1'/><Flags index='AutoCastOn' value='1'/></CAbilEffectTarget>"
    "<CAbilWarpTrain id='Teach'/>"
    "</Catalog>";

static const char effects[] =
    "<Catalog><CEffectSet id='Nothing'/>"
    "<CEffectDamage id='Hurt'><Amount value='10'/><ImpactLocation Value='TargetUnit'/>"
    "</CEffectDamage>"
    "<CEffectCreateHealer id='Tend'><ImpactUnit Value='Target'/><RechargeVitalRate value='16'/>"
    "  <Flags index='Channeled' value='1'/></CEffectCreateHealer></Catalog>";

static const char requirements[] =
    "<Catalog><CRequirement id='Rite'><NodeArray index='Use' Link='Both'/></CRequirement>"
    "<CRequirement id='Loop'><NodeArray index='Use' Link='Itself'/></CRequirement></Catalog>";

static const char nodes[] =
    "<Catalog>"
    "<CRequirementAnd id='Both'><OperandArray value='Lore'/><OperandArray value='NotFew'/>"
    "</CRequirementAnd>"
    "<CRequirementCountUpgrade id='Lore'><Count Link='Lore' State='CompleteOnly'/>"
    "</CRequirementCountUpgrade>"
    "<CRequirementNot id='NotFew'><OperandArray value='Few'/></CRequirementNot>"
    "<CRequirementLT id='Few'><OperandArray value='Tall'/><OperandArray value='2'/>"
    "</CRequirementLT>"
    "<CRequirementCountUnit id='Tall'><Count Link='Alias_Tall' State='CompleteOnly'/>"
    "</CRequirementCountUnit>"
    "<CRequirementOr id='Itself'><OperandArray value='Itself'/><OperandArray value='Itself'/>"
    "</CRequirementOr></Catalog>";

static test_match open_with(const char *lines) {
    const char *map = put_map(&(map_fixture){0});
    put_text(map, "Base.SC2Data/GameData/UnitData.xml", units);
    put_text(map, "Base.SC2Data/GameData/AbilData.xml", abilities);
    put_text(map, "Base.SC2Data/GameData/EffectData.xml", effects);
    put_text(map, "Base.SC2Data/GameData/RequirementData.xml", requirements);
    put_text(map, "Base.SC2Data/GameData/RequirementNodeData.xml", nodes);
    put_text(map, "Base.SC2Data/GameData/UpgradeData.xml",
             "<Catalog><CUpgrade id='Lore'/></Catalog>");
    test_match game = match_open(map, NULL);
    match_do(&game, "%s", lines);
    return game;
}

static int life_of(const test_match *game, unit_id id) {
    return fixed_floor(living(game, id)->life);
}

static void a_card_limits_a_unit_to_its_buttons(void **state) {
    (void)state;
    test_match game = open_with("spawn Novice 1 4 4\nspawn Mage 1 6 4\nselect 1");
    assert_refused(&game, "order move 8 8", "no such command");
    assert_refused(&game, "order Bolt 2", "no such command");
    match_do(&game, "order patrol 8 8\norder FRENZY,execute");
    match_do(&game, "select 2\norder move 8 8\norder Bolt 1");
    match_close(&game);
}

static void a_spell_takes_its_time_its_energy_and_its_cooldown(void **state) {
    (void)state;
    test_match game = open_with("spawn Mage 1 4 4\nspawn Body 1 8 4\nspawn Rock 1 4 8\nselect 1");
    assert_refused(&game, "order Bolt 3", "on that unit");
    assert_refused(&game, "order Bolt 6 6", "needs a unit");
    match_do(&game, "order Bolt 2\nwait 8\norder stop\nwait 32");
    assert_int_equal(living(&game, 1)->energy, fixed_from_int(100));

    match_do(&game, "order Bolt 2\nwait 16");
    assert_int_equal(life_of(&game, 2), 50);
    match_do(&game, "wait 1");
    assert_int_equal(life_of(&game, 2), 40);
    assert_int_equal(living(&game, 1)->energy, fixed_from_int(60));
    match_do(&game, "wait 30");
    assert_refused(&game, "order Bolt 2", "cooldown");
    match_do(&game, "wait 1\norder Bolt 2\nwait 64");
    assert_refused(&game, "order Bolt 2", "energy");
    match_close(&game);
}

static void charges_run_out_and_grow_again(void **state) {
    (void)state;
    test_match game = open_with("spawn Mage 1 4 4\nspawn Body 1 8 4\nselect 1\nwait 200");
    match_do(&game, "order Dart 2\nwait 1\norder Dart 2\nwait 62");
    assert_refused(&game, "order Dart 2", "no charge");
    match_do(&game, "wait 1\norder Dart 2\nwait 1");
    assert_int_equal(life_of(&game, 2), 20);
    assert_int_equal(match_count_findings(&game, "not-implemented"), 2); /* minerals, RangeSlop */
    match_close(&game);
}

static void a_transient_spell_keeps_the_orders_and_never_kills(void **state) {
    (void)state;
    test_match game = open_with("spawn Mage 1 4 4\nselect 1\norder move 12 4\norder Frenzy");
    match_settle(&game, 200);
    assert_int_equal(life_of(&game, 1), 25);
    assert_true(match_distance(&game, 1, 12, 4) < 0.1);
    assert_refused(&game, "order Frenzy", "too little life");
    match_close(&game);
}

static void a_requirement_counts_its_owners_upgrades_and_units(void **state) {
    (void)state;
    test_match game = open_with("spawn Mage 1 4 4\nspawn Tower 1 8 8 2\nselect 1");
    assert_true(upgrade_set_level(game.server->sim, 2, "Lore", 1, NULL));
    assert_refused(&game, "order Rite", "requires");
    assert_true(upgrade_set_level(game.server->sim, 1, "Lore", 1, NULL));
    match_do(&game, "order Rite");
    sim_kill(game.server->sim, living(&game, 2));
    match_do(&game, "spawn Tower 2 12 12\nwait 1");
    assert_refused(&game, "order Rite", "requires");
    match_close(&game);
}

static void what_is_not_implemented_is_refused_by_name(void **state) {
    (void)state;
    test_match game = open_with("spawn Mage 1 4 4\nselect 1\nwait 1");
    assert_int_equal(match_count_findings(&game, "not-implemented"), 0);
    assert_refused(&game, "order Teach,Train1", "CAbilWarpTrain is not implemented");
    assert_refused(&game, "order stop,Dance", "Dance is not implemented");
    assert_refused(&game, "order Loop", "more than 256 nodes");
    match_do(&game, "wait 1");
    assert_int_equal(match_count_findings(&game, "not-implemented"), 3);
    match_close(&game);
}

static void autocast_heals_the_most_hurt_friend_and_then_the_next(void **state) {
    (void)state;
    test_match game = open_with("spawn Nurse 1 8 8\nspawn Body 1 10 8\nspawn Body 1 5 8\n"
                                "spawn Body 2 8 10\nspawn Body 1 25 25");
    simulation *sim = game.server->sim;
    living(&game, 3)->life = fixed_from_int(20);
    ability_command mend;
    assert_null(ability_find(sim, living(&game, 1), "Tend", &mend));
    assert_true(ability_set_autocast(sim, living(&game, 1), mend.ability, false));
    match_do(&game, "wait 20");
    assert_int_equal(life_of(&game, 3), 20);

    assert_true(ability_set_autocast(sim, living(&game, 1), mend.ability, true));
    match_do(&game, "wait 20");
    assert_in_range(life_of(&game, 3), 35, 40);
    assert_int_equal(life_of(&game, 2), 50);
    match_do(&game, "wait 150");
    assert_int_equal(life_of(&game, 2), 100);
    assert_int_equal(life_of(&game, 3), 100);
    assert_int_equal(life_of(&game, 4), 50);
    assert_int_equal(life_of(&game, 5), 50);
    match_close(&game);
}

static void a_channel_ends_with_its_order(void **state) {
    (void)state;
    test_match game = open_with("spawn Nurse 1 8 8\nspawn Body 2 10 8\nselect 1");
    match_do(&game, "order Tend 2\nwait 10");
    assert_int_equal(life_of(&game, 2), 60);
    match_do(&game, "order stop\nwait 10");
    assert_int_equal(life_of(&game, 2), 60);
    match_close(&game);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_card_limits_a_unit_to_its_buttons),
        cmocka_unit_test(a_spell_takes_its_time_its_energy_and_its_cooldown),
        cmocka_unit_test(charges_run_out_and_grow_again),
        cmocka_unit_test(a_transient_spell_keeps_the_orders_and_never_kills),
        cmocka_unit_test(a_requirement_counts_its_owners_upgrades_and_units),
        cmocka_unit_test(what_is_not_implemented_is_refused_by_name),
        cmocka_unit_test(autocast_heals_the_most_hurt_friend_and_then_the_next),
        cmocka_unit_test(a_channel_ends_with_its_order),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
