/* Each class of effect and validator, on a small catalog. The caster stands at 10,10. */
#include "base/limits.h"
#include "sc2/server/match_fixture.h"
#include "sc2/sim/behaviors.h"
#include "sc2/sim/gaps.h"
#include "sc2/sim/units.h"
#include "sc2/sim/upgrades.h"
#include "support/test.h"

static const char units[] =
    "<CUnit id='Dummy' Radius='0.5' LifeStart='100' LifeMax='100' EnergyStart='10' EnergyMax='10' "
    "Sight='9'/>"
    "<CUnit id='Other' parent='Dummy' Radius='1'/><CUnit id='Dart' Mover='Slow'/>"
    "<CUnit id='Bomb' parent='Dummy'><BehaviorArray Link='Fuse'/></CUnit>"
    "<CUnit id='Dud' parent='Dummy'><BehaviorArray Link='Damp'/></CUnit>"
    "<CUnit id='Tall' parent='Dummy' VisionHeight='4'/>";
static const char movers[] =
    "<CMoverMissile id='Slow'><MotionPhases Acceleration='3200' MaxSpeed='4'/></CMoverMissile>";
static const char behaviors[] = "<CBehaviorBuff id='Glow' MaxStackCount='5'/>"
                                "<CBehaviorBuff id='Heap' MaxStackCount='9999'/>"
                                "<CBehaviorBuff id='Fuse'><Modification><DeathResponse Chance='1' "
                                "Effect='Boom'/></Modification></CBehaviorBuff>"
                                "<CBehaviorBuff id='Damp'><Modification><DeathResponse "
                                "Effect='Boom'/></Modification></CBehaviorBuff>";
static const char blows[] =
    "<CEffectDamage id='One' Amount='1'/><CEffectDamage id='Ten' Amount='10'/>";

static test_match game;
static simulation *sim;

static unit_id add(const char *type, uint32_t owner, double x, double y) {
    thaw_error error;
    unit_desc desc = {.owner = owner,
                      .position = {(fixed)(x * FIXED_ONE), (fixed)(y * FIXED_ONE)},
                      .object = NOT_PLACED};
    assert_ok(sim_find_type(sim, type, &desc.type, &error) && sim_add_unit(sim, &desc, &error),
              &error);
    return sim->units.items[sim->units.count - 1].id;
}

static void put_catalog(const char *map, const char *name, const char *records) {
    put_text(map, test_format("Base.SC2Data/GameData/%sData.xml", name),
             test_format("<Catalog>%s</Catalog>", records));
}

enum {
    CASTER = 1,
    TARGET = 2 /* at 14.5,10 */
};

static void begin(const char *effects, const char *validators) {
    const char *map = put_map(&(map_fixture){0});
    put_catalog(map, "Unit", units);
    put_catalog(map, "Mover", movers);
    put_catalog(map, "Behavior", behaviors);
    put_catalog(map, "Effect", test_format("%s%s", blows, effects));
    put_catalog(map, "Validator", validators);
    put_catalog(map, "Upgrade", "<CUpgrade id='Edge' MaxLevel='1'/>");
    put_catalog(map, "Requirement",
                "<CRequirement id='HasEdge'><NodeArray index='Use' Link='Edges'/></CRequirement>");
    put_catalog(
        map, "RequirementNode",
        "<CRequirementCountUpgrade id='Edges'><Count Link='Edge'/></CRequirementCountUpgrade>");
    game = match_open(map, NULL);
    thaw_error error;
    sim = sim_new(game.map, game.data, 0, game.findings, &error);
    assert_ok(sim, &error);
    add("Dummy", 1, 10, 10);
    add("Dummy", 2, 14.5, 10);
}

static int end(void **state) {
    (void)state;
    sim_free(sim);
    match_close(&game);
    return 0;
}

static void pass(int ticks) {
    thaw_error error;
    for (int i = 0; i < ticks; i++) {
        assert_ok(sim_step(sim, &error), &error);
    }
}

static effect_context aim(void) {
    return effect_context_of(sim, sim_find_unit(sim, CASTER),
                             (order_target){TARGET_UNIT, .unit = TARGET});
}

static void cast(const char *id) {
    thaw_error error;
    effect_id effect;
    assert_ok(effect_load(sim, id, &effect, &error), &error);
    pass(1);
    const effect_context context = aim();
    effect_run(sim, effect, &context);
}

static bool passes(const char *id) {
    thaw_error error;
    validator_list validator = {0};
    assert_ok(validators_load(sim, (text_list){&id, 1}, &validator, &error), &error);
    assert_int_not_equal(validator.items[0], NO_VALIDATOR);
    const effect_context context = aim();
    return validators_pass(sim, validator, &context);
}

static int life(unit_id id) {
    const sim_unit *unit = sim_find_unit(sim, id);
    return unit ? fixed_floor(unit->life) : 0;
}

static bool has_met(const char *name) {
    const uint32_t gap = table_find(&sim->gaps, span_of(name));
    return gap != NO_ENTRY && sim->gap_uses.items[gap].count > 0;
}

static void splash_falls_off_and_spares_friends(void **state) {
    (void)state;
    begin("<CEffectDamage id='Shell' Amount='40' SearchFilters='-;Player'>"
          "<AreaArray Radius='1' Fraction='0.5'/><AreaArray Radius='2' "
          "Fraction='0.25'/></CEffectDamage>",
          "");
    const unit_id near = add("Dummy", 2, 15.75, 10), far = add("Dummy", 2, 14.5, 12.25);
    const unit_id clear = add("Dummy", 2, 14.5, 7), own = add("Dummy", 1, 13.25, 10);
    cast("Shell");
    assert_int_equal(life(TARGET), 60);
    assert_int_equal(life(near), 80);
    assert_int_equal(life(far), 90);
    assert_int_equal(life(clear), 100);
    assert_int_equal(life(own), 100);
}

static void chain_goes_on_after_killing_its_caster(void **state) {
    (void)state;
    begin(
        "<CEffectSet id='Burst'><EffectArray value='Die'/><EffectArray value='Blast'/></CEffectSet>"
        "<CEffectDamage id='Die'><ImpactLocation Value='SourceUnit'/><Flags index='Kill' "
        "value='1'/></CEffectDamage>"
        "<CEffectDamage id='Blast' Amount='7'><ImpactLocation Value='CasterUnit'/><AreaArray "
        "Radius='5'/></CEffectDamage>",
        "");
    cast("Burst");
    assert_int_equal(life(CASTER), 0);
    assert_int_equal(life(TARGET), 93);
}

static void search_takes_the_nearest_that_is_not_excluded(void **state) {
    (void)state;
    begin("<CEffectEnumArea id='Bounce' MaxCount='1'><ExcludeArray Value='Target'/>"
          "<AreaArray Radius='3' Effect='Ten'/></CEffectEnumArea>",
          "");
    const unit_id far = add("Dummy", 2, 17, 10), near = add("Dummy", 2, 14.5, 12);
    cast("Bounce");
    assert_int_equal(life(TARGET), 100);
    assert_int_equal(life(near), 90);
    assert_int_equal(life(far), 100);
}

static void missile_takes_the_time_that_its_mover_needs(void **state) {
    (void)state;
    begin("<CEffectLaunchMissile id='Throw' AmmoUnit='Dart' ImpactEffect='Ten'/>", "");
    cast("Throw");
    sim_kill(sim, sim_find_unit(sim, CASTER));
    pass(15); /* 4 cells to the rim, at 4 cells a second */
    assert_int_equal(life(TARGET), 100);
    pass(1);
    assert_int_equal(life(TARGET), 90);
    pass(32);
    assert_int_equal(life(TARGET), 90);
}

static void persistent_keeps_periods_that_are_not_whole_ticks(void **state) {
    (void)state;
    begin("<CEffectCreatePersistent id='Burn' InitialEffect='Ten' ExpireEffect='Ten' "
          "FinalEffect='Ten' "
          "PeriodCount='20' ExpireDelay='1'><PeriodicEffectArray value='One'/>"
          "<PeriodicPeriodArray value='0.09375'/></CEffectCreatePersistent>",
          "");
    cast("Burn");
    assert_int_equal(life(TARGET), 90);
    pass(30);
    assert_int_equal(life(TARGET), 71);
    pass(1);
    assert_int_equal(life(TARGET), 70);
    pass(16);
    assert_int_equal(life(TARGET), 50);
}

static void line_of_searches_hits_each_unit_once(void **state) {
    (void)state;
    begin("<CEffectCreatePersistent id='Flame' PeriodCount='3'><WhichLocation Value='SourcePoint'/>"
          "<PeriodicEffectArray value='Lick'/><PeriodicOffsetArray value='0,-4,0'/>"
          "<PeriodicOffsetArray value='0,-5,0'/><PeriodicOffsetArray "
          "value='0,-6,0'/></CEffectCreatePersistent>"
          "<CEffectEnumArea id='Lick'><AreaArray Radius='0.5' Effect='Once'/></CEffectEnumArea>"
          "<CEffectDamage id='Once' Amount='10'><ValidatorArray value='Fresh'/></CEffectDamage>",
          "<CValidatorUnitCompareMarkerCount id='Fresh'/>");
    const unit_id behind = add("Dummy", 2, 16.5, 10), aside = add("Dummy", 2, 10, 5);
    cast("Flame");
    cast("Flame");
    pass(2);
    assert_int_equal(life(TARGET), 80);
    assert_int_equal(life(behind), 80);
    assert_int_equal(life(aside), 100);
}

static void channel_is_not_doubled_and_ends_when_interrupted(void **state) {
    (void)state;
    begin(
        "<CEffectCreatePersistent id='Beam' ExpireEffect='Ten'><Flags index='Channeled' value='1'/>"
        "<Flags index='PersistUntilDestroyed' value='1'/><PeriodicEffectArray value='One'/>"
        "<PeriodicPeriodArray value='1'/></CEffectCreatePersistent>",
        "");
    cast("Beam");
    cast("Beam");
    pass(40);
    assert_int_equal(life(TARGET), 98);
    effect_interrupt(sim, sim_find_unit(sim, CASTER));
    pass(40);
    assert_int_equal(life(TARGET), 98);
}

static void destroyed_persistent_runs_its_final_effect(void **state) {
    (void)state;
    begin("<CEffectCreatePersistent id='Field' FinalEffect='Ten' ExpireEffect='One'>"
          "<Flags index='PersistUntilDestroyed' value='1'/></CEffectCreatePersistent>"
          "<CEffectDestroyPersistent id='End' Effect='Field' Radius='1'/>",
          "");
    cast("Field");
    pass(32);
    assert_int_equal(life(TARGET), 100);
    cast("End");
    pass(2);
    assert_int_equal(life(TARGET), 90);
}

static void behaviours_are_applied_counted_and_removed(void **state) {
    (void)state;
    begin("<CEffectApplyBehavior id='On' Behavior='Glow' Count='3'/>"
          "<CEffectRemoveBehavior id='Off' BehaviorLink='Glow' Count='1'/>",
          "<CValidatorUnitCompareBehaviorCount id='Two' Behavior='Glow' Value='2'/>");
    cast("On");
    assert_false(passes("Two"));
    cast("Off");
    assert_true(passes("Two"));
}

static void made_units_are_the_targets_of_the_next_effect(void **state) {
    (void)state;
    begin("<CEffectCreateUnit id='Hatch' SpawnUnit='Other' SpawnCount='2' SpawnEffect='Then'/>"
          "<CEffectSet id='Then'><EffectArray value='Ten'/><EffectArray value='Back'/></CEffectSet>"
          "<CEffectDamage id='Back' Amount='1'><ImpactLocation Effect='Hatch' "
          "Value='TargetUnit'/></CEffectDamage>",
          "");
    cast("Hatch");
    assert_int_equal(sim->units.count, 4);
    assert_int_equal(sim_find_unit(sim, 4)->owner, 1);
    assert_int_equal(life(3), 90);
    assert_int_equal(life(4), 90);
    assert_int_equal(life(TARGET), 98);
}

static void healer_spends_energy_until_it_runs_out(void **state) {
    (void)state;
    begin("<CEffectModifyUnit id='Halve'><VitalArray index='Life' ChangeFraction='-0.5' "
          "Change='-10'/></CEffectModifyUnit>"
          "<CEffectCreateHealer id='Heal' RechargeVitalRate='16' DrainVital='Energy' "
          "DrainVitalCostFactor='0.5'/>",
          "");
    cast("Halve");
    assert_int_equal(life(TARGET), 40);
    cast("Heal");
    pass(8);
    assert_int_equal(life(TARGET), 48);
    pass(64);
    assert_int_equal(life(TARGET), 60);
    assert_int_equal(sim_find_unit(sim, CASTER)->energy, 0);
}

static void validators_answer_both_ways(void **state) {
    (void)state;
    begin("", "<CValidatorUnitType id='IsDummy' Value='Dummy'/><CValidatorUnitType id='IsOther' "
              "Value='Other'/>"
              "<CValidatorUnitFilters id='Foreign' Filters='-;Player'/>"
              "<CValidatorUnitFilters id='IAmForeign' parent='Foreign'><WhichUnit "
              "Value='Caster'/></CValidatorUnitFilters>"
              "<CValidatorCombine id='Either'><CombineArray value='IsOther'/><CombineArray "
              "value='IsDummy'/></CValidatorCombine>"
              "<CValidatorCombine id='Both' parent='Either' Type='And'/><CValidatorCombine "
              "id='NotBoth' parent='Both' Negate='1'/>"
              "<CValidatorUnitCompareVital id='Hurt' Compare='LT' Value='1' Type='Fraction'/>"
              "<CValidatorUnitCompareField id='Small' Field='Radius' Compare='LT' Value='0.75'/>"
              "<CValidatorUnitCompareField id='Large' parent='Small' Compare='GE'/>"
              "<CValidatorLocationCompareRange id='Near' Compare='LE' Range='3'/>"
              "<CValidatorLocationCompareRange id='InReach' parent='Near' Range='4'/>"
              "<CValidatorLocationEnumArea id='Crowded' Compare='GT' Count='1'><AreaArray "
              "Radius='2'/></CValidatorLocationEnumArea>");
    assert_true(passes("IsDummy") && passes("Foreign") && passes("Either") && passes("NotBoth"));
    assert_true(passes("Small") && passes("InReach"));
    assert_false(passes("IsOther") || passes("IAmForeign") || passes("Both") || passes("Hurt"));
    assert_false(passes("Large") || passes("Near") || passes("Crowded"));
    add("Dummy", 2, 16, 10);
    cast("One");
    assert_true(passes("Hurt") && passes("Crowded"));
}

static void what_is_not_implemented_is_named_and_picks_no_case(void **state) {
    (void)state;
    begin(
        "<CEffectTeleport id='Blink'/><CEffectSwitch id='Pick' CaseDefault='Blink'>"
        "<CaseArray Validator='OnCreep' Effect='Ten'/><CaseArray Validator='IsDummy' Effect='One' "
        "FallThrough='1'/></CEffectSwitch>",
        "<CValidatorLocationCreep id='OnCreep'/><CValidatorUnitType id='IsDummy' Value='Dummy'/>");
    assert_false(has_met("CEffectTeleport"));
    cast("Pick");
    assert_int_equal(life(TARGET), 99);
    assert_true(has_met("CEffectTeleport") && has_met("CValidatorLocationCreep"));
    assert_true(passes("OnCreep"));
}

static void chance_lets_some_through(void **state) {
    (void)state;
    begin("<CEffectDamage id='Maybe' Amount='1' Chance='0.25'/>", "");
    for (int i = 0; i < 200; i++) {
        cast("Maybe");
    }
    assert_in_range(life(TARGET), 30, 70);
}

static void cycles_and_fan_out_stop_at_the_limits(void **state) {
    (void)state;
    begin(
        "<CEffectSet id='Loop'><EffectArray value='Loop'/><EffectArray value='Loop'/></CEffectSet>"
        "<CEffectCreatePersistent id='Swarm' PeriodCount='2147483647'><PeriodicEffectArray "
        "value='Swarm'/></CEffectCreatePersistent>",
        "<CValidatorCombine id='Ring'><CombineArray value='Ring'/><CombineArray "
        "value='Ring'/></CValidatorCombine>");
    assert_false(passes("Ring"));
    cast("Loop");
    cast("Swarm");
    pass(8);
    assert_true(has_met("running an effect chain past the limits"));
}

static void a_death_response_runs_once_for_each_unit_that_dies(void **state) {
    (void)state;
    begin("<CEffectDamage id='Boom' Amount='10'><ImpactLocation Value='CasterUnit'/>"
          "<AreaArray Radius='2'/></CEffectDamage>",
          "");
    const unit_id first = add("Bomb", 1, 14.5, 13.5), second = add("Bomb", 1, 14.5, 11.5);
    const unit_id dud = add("Dud", 1, 14.5, 8.5);
    pass(1);
    sim_find_unit(sim, second)->life = FIXED_ONE;
    sim_kill(sim, sim_find_unit(sim, first));
    sim_kill(sim, sim_find_unit(sim, dud));
    pass(2);
    assert_int_equal(life(second), 0);
    assert_int_equal(life(TARGET), 90); /* only the second is near enough */
}

static void ignored_fields_are_named_when_their_effect_runs(void **state) {
    (void)state;
    begin("<CEffectEnumArea id='Pick' MinCount='2' RevealRadius='3'><TargetSorts><SortArray "
          "value='TSLife'/>"
          "</TargetSorts></CEffectEnumArea>"
          "<CEffectLaunchMissile id='Lob' LaunchOffset='0,0,0' ImpactOffset='0,1,0'/>",
          "");
    cast("Lob");
    assert_true(has_met("CEffectLaunchMissile.ImpactOffset"));
    assert_false(has_met("CEffectLaunchMissile.LaunchOffset"));
    cast("Pick");
    assert_true(has_met("CEffectEnumArea.MinCount"));
    assert_true(has_met("CEffectEnumArea.TargetSorts.SortArray"));
    assert_true(has_met("CEffectEnumArea.RevealRadius"));
    assert_false(has_met("CUnit.VisionHeight"));
    add("Tall", 1, 4, 4);
    assert_true(has_met("CUnit.VisionHeight"));
}

static void a_requirement_is_asked_of_the_player_that_it_names(void **state) {
    (void)state;
    begin("", "<CValidatorPlayerRequirement id='Mine' Find='1' Value='HasEdge'/>"
              "<CValidatorPlayerRequirement id='Lacks' Value='HasEdge'/>"
              "<CValidatorPlayerRequirement id='Theirs' parent='Mine'><WhichPlayer Value='Target'/>"
              "</CValidatorPlayerRequirement>");
    assert_false(passes("Mine"));
    assert_true(passes("Lacks"));
    thaw_error error;
    assert_ok(upgrade_set_level(sim, 1, "Edge", 1, &error), &error);
    assert_true(passes("Mine"));
    assert_false(passes("Lacks"));
    assert_false(passes("Theirs"));
}

static void a_function_ends_at_its_first_decisive_line(void **state) {
    (void)state;
    begin("", "<CValidatorFunction id='Yes'/><CValidatorFunction id='No' ResultFallback='Error'/>"
              "<CValidatorFunction id='Fails'><Line Failure='Yes'/><Line "
              "Success='Yes'/></CValidatorFunction>"
              "<CValidatorFunction id='Succeeds'><Line Failure='No'/><Line Success='Yes'/>"
              "<Line Return='No'/></CValidatorFunction>"
              "<CValidatorFunction id='Skips'><Line Test='No' Return='Yes'/>"
              "<Line Test='Yes' Return='No'/></CValidatorFunction>");
    assert_true(passes("Yes"));
    assert_false(passes("No"));
    assert_false(passes("Fails"));
    assert_true(passes("Succeeds"));
    assert_false(passes("Skips"));
}

static void a_search_keeps_the_nearest_up_to_its_limit(void **state UNUSED) {
    begin("<CEffectEnumArea id='All'><AreaArray Radius='9' Effect='One'/></CEffectEnumArea>", "");
    pass(1);
    for (int i = 0; i < 2 * LIMIT_AREA_TARGETS; i++) {
        add("Dummy", 2, 14.5, i % 2 ? 11 : 16);
    }
    cast("All");
    int hit = 0;
    for (unit_id id = 1; id <= sim->units.count; id++) {
        const sim_unit *unit = sim_find_unit(sim, id);
        hit += life(id) < 100;
        assert_true(life(id) == 100 || unit_position(sim, unit).y < fixed_from_int(14));
    }
    assert_int_equal(hit, LIMIT_AREA_TARGETS);
}

static void persistents_past_the_limit_are_not_begun(void **state UNUSED) {
    begin("<CEffectCreatePersistent id='Field'><Flags index='PersistUntilDestroyed' "
          "value='1'/></CEffectCreatePersistent>",
          "");
    cast("Field");
    effect_id field;
    assert_true(effect_load(sim, "Field", &field, NULL));
    const effect_context context = aim();
    for (int begun = 1; begun < LIMIT_ONGOING_EFFECTS; begun++) {
        pass(begun % 256 == 0);
        effect_run(sim, field, &context);
    }
    pass(1);
    assert_false(has_met("running an effect chain past the limits"));
    effect_run(sim, field, &context);
    assert_true(has_met("running an effect chain past the limits"));
}

static void a_behavior_has_a_greatest_number_of_stacks(void **state UNUSED) {
    begin("<CEffectApplyBehavior id='On' Behavior='Heap' Count='200'/>",
          "<CValidatorUnitCompareBehaviorCount id='Full' Behavior='Heap' Value='255'/>");
    cast("On");
    assert_false(passes("Full"));
    cast("On");
    assert_true(passes("Full"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_teardown(splash_falls_off_and_spares_friends, end),
        cmocka_unit_test_teardown(chain_goes_on_after_killing_its_caster, end),
        cmocka_unit_test_teardown(search_takes_the_nearest_that_is_not_excluded, end),
        cmocka_unit_test_teardown(missile_takes_the_time_that_its_mover_needs, end),
        cmocka_unit_test_teardown(persistent_keeps_periods_that_are_not_whole_ticks, end),
        cmocka_unit_test_teardown(line_of_searches_hits_each_unit_once, end),
        cmocka_unit_test_teardown(channel_is_not_doubled_and_ends_when_interrupted, end),
        cmocka_unit_test_teardown(destroyed_persistent_runs_its_final_effect, end),
        cmocka_unit_test_teardown(behaviours_are_applied_counted_and_removed, end),
        cmocka_unit_test_teardown(made_units_are_the_targets_of_the_next_effect, end),
        cmocka_unit_test_teardown(healer_spends_energy_until_it_runs_out, end),
        cmocka_unit_test_teardown(validators_answer_both_ways, end),
        cmocka_unit_test_teardown(what_is_not_implemented_is_named_and_picks_no_case, end),
        cmocka_unit_test_teardown(chance_lets_some_through, end),
        cmocka_unit_test_teardown(cycles_and_fan_out_stop_at_the_limits, end),
        cmocka_unit_test_teardown(a_death_response_runs_once_for_each_unit_that_dies, end),
        cmocka_unit_test_teardown(ignored_fields_are_named_when_their_effect_runs, end),
        cmocka_unit_test_teardown(a_requirement_is_asked_of_the_player_that_it_names, end),
        cmocka_unit_test_teardown(a_function_ends_at_its_first_decisive_line, end),
        cmocka_unit_test_teardown(a_search_keeps_the_nearest_up_to_its_limit, end),
        cmocka_unit_test_teardown(persistents_past_the_limit_are_not_begun, end),
        cmocka_unit_test_teardown(a_behavior_has_a_greatest_number_of_stacks, end),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
