/* From a game to the trace of its actors, through `thaw run --trace actors`. */
#include <string.h>

#include "sc2/actor/trace_fixture.h"
#include "sc2/server/range_fixture.h"

#define DUEL "spawn Archer 1 10 10\nspawn Dummy 2 15 10\nwait 64\n"
#define ON(id, terms)                                                                              \
    "<CActorSimple id='" id "'><On Terms='" terms "' Send='Create'/></CActorSimple>"

static void a_shot_is_told_from_birth_to_death(void **state) {
    (void)state;
    ASSERT_IN_ORDER(trace_of(put_range_map(NULL), NULL, DUEL),
                    "unit 1 (Archer): UnitBirth.Archer.Normal", "UnitCreation.Archer",
                    "Abil.attack.ReadyStart", "WeaponStart.Bow.AttackStart",

                    "missile 1 (Arrow): UnitBirth.Arrow", "unit 1 (Archer): Effect.Loose.Start",
                    "unit 2 (Dummy): Effect.Wound.Start", "UnitDamaged.Dummy", "Effect.Loose.Stop",
                    "missile 1 (Arrow): UnitDeath", "Behavior.Scorched.Create",
                    "Behavior.Scorched.On", "BehaviorLevel.Scorched.Start", "Behavior.Scorched.Off",
                    "WeaponStop.Bow.AttackStop", "unit 2 (Dummy): UnitDeath.Dummy Fire");
}

static void an_effect_creates_one_actor_where_it_is_asked_to(void **state) {
    (void)state;
    const char *map = put_range_map(ON("Plain", "Effect.Loose.Start") ON(
        "ByCaster", "Effect.Loose.Start; At Caster") ON("ByTarget", "Effect.Loose.Start; At Target")
                                        ON("ByMissile", "Effect.Loose.Start; At Source")
                                            ON("ByItself", "Effect.Loose.Start; At Effect"));
    const char *trace = trace_of(map, NULL, DUEL);
    const char *ids[] = {"Plain", "ByCaster", "ByTarget", "ByMissile", "ByItself"};
    for (size_t i = 0; i < COUNT_OF(ids); i++) {
        assert_int_equal(count_parts(trace, test_format(" %s: Create", ids[i])),
                         2); /* one for each arrow */
    }
}

static void a_unit_leaves_the_fog_unborn_and_enters_it_alive(void **state) {
    (void)state;
    const char *trace =
        trace_of(put_range_map(NULL), NULL,
                 "spawn Dummy 1 10 10\nspawn Dummy 2 30 10\nas 2 select 2\nas 2 smartpoint 14 "
                 "10\nwait 96\nas 2 smartpoint 40 10\nwait 96\nselect 1\nselect 0\n");
    ASSERT_IN_ORDER(trace, "unit 2 (Dummy): UnitBirth.Dummy.Suppressed",
                    "UnitMovementUpdate.Dummy.Walk", "UnitMovementUpdate.Dummy.Stand",
                    "UnitMovementUpdate.Dummy.Walk", "ActorOrphan");
    assert_int_equal(count_parts(trace, "UnitBirth.Dummy.Normal"), 1);
    assert_int_equal(count_parts(trace, "UnitDeath"), 0);
}

static void upgrades_and_selection_reach_units_old_and_new(void **state) {
    (void)state;
    const char *trace = trace_of(put_range_map(NULL), NULL,
                                 "spawn Dummy 1 10 10\nselect 1\nwait 1\nupgrade 1 Plating\nwait "
                                 "1\nspawn Dummy 1 12 10\nwait 1\nselect 0\nupgrade 1 Plating 0\n");
    ASSERT_IN_ORDER(trace, "SelectionLocalUpdate.Dummy.Start",
                    "unit 1 (Dummy): Upgrade.Plating.Add", "unit 2 (Dummy): Upgrade.Plating.Add",
                    "SelectionLocalUpdate.Dummy.Stop", "Upgrade.Plating.Remove");
    assert_int_equal(count_parts(trace, "Upgrade.Plating.Add"), 2);
}

static void terms_ask_the_snapshot(void **state) {
    (void)state;
    static const struct {
        const char *terms;
        bool holds;
    } cases[] = {
        {"UnitBirth.Dummy; PlayerId 2 3", true},
        {"UnitBirth.Dummy; PlayerId 1 1", false},
        {"UnitBirth.Dummy; IsLocalParticipantType Observer", false},
        {"UnitBirth.Dummy; ValidateUnit IsLight", true},
        {"UnitBirth.Dummy; ValidateUnit IsArcher", false},
        {"UnitBirth.Dummy; ValidateUnit LightArcher", false},
        {"UnitBirth.Archer; ValidateUnit LightArcher", true},
        {"UnitBirth.Dummy; ValidateUnit Hurt", false},
        {"UnitDamaged.Dummy; ValidateUnit Hurt", true},
        {"UnitBirth.Dummy; ValidateUnit Burns", false},
        {"Behavior.Scorched.On; ValidateUnit Burns", true},
        {"UnitBirth.Dummy; ValidatePlayer Plated", true},
        {"UnitBirth.Archer; ValidatePlayer Plated", false},
        {"UnitBirth.Dummy; ValidateUnit Endless", false},
        {"UnitBirth.Dummy; ValidateUnit NotPowered", false},
        {"Effect.Wound.Start; ValidateEffect IsArcher", false},
        {"Effect.Wound.Start; ValidateEffect ByArcher", true},
        {"BehaviorLevel.Scorched.Start; Level 1", true},
        {"BehaviorLevel.Scorched.Start; Level 2 GE", false},
        {"WeaponStart.Bow; WeaponTargetElevation GT -20", true},
        {"WeaponStart.Bow; WeaponTargetElevation GE 20", false},
        {"UnitDeath.Dummy; KilledByEffect {Bite Wound}", true},
        {"UnitDeath.Dummy; KilledByEffect Bite", false},
        {"UnitDeath.Dummy; ValidateUnit ByFire", true},
    };
    const char *actors = "";
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        actors = test_format("%s" ON("Case%zu", "%s"), actors, i, cases[i].terms);
    }
    const char *map = put_range_map(actors);
    put_range_catalog(
        map, "Validator",
        "<CValidatorUnitFilters id='IsLight' Filters='Light;Dead'/>"
        "<CValidatorUnitType id='IsArcher' Value='Archer' Find='1'/>"
        "<CValidatorUnitType id='ByArcher' parent='IsArcher'><WhichUnit "
        "Value='Caster'/></CValidatorUnitType>"
        "<CValidatorCombine id='LightArcher' Type='And'><CombineArray "
        "value='IsLight'/><CombineArray value='IsArcher'/></CValidatorCombine>"
        "<CValidatorUnitCompareVital id='Hurt' Type='Fraction' Compare='LT' Value='0.75'/>"
        "<CValidatorUnitCompareBehaviorCount id='Burns' Behavior='Scorched' Value='1'/>"
        "<CValidatorUnitCompareDeath id='ByFire' Value='Fire'/>"
        "<CValidatorPlayerRequirement id='Plated' Value='HasPlating' Find='1'/>"
        "<CValidatorCombine id='Endless'><CombineArray value='Endless'/></CValidatorCombine>"
        "<CValidatorUnitComparePowerUserLevel id='Powered'/>"
        "<CValidatorCombine id='NotPowered' Negate='1'><CombineArray "
        "value='Powered'/></CValidatorCombine>");
    put_range_catalog(
        map, "Requirement",
        "<CRequirement id='HasPlating'><NodeArray index='Use' Link='Count'/></CRequirement>");
    put_range_catalog(map, "RequirementNode",
                      "<CRequirementCountUpgrade id='Count'><Count Link='Plating' "
                      "State='CompleteOnly'/></CRequirementCountUpgrade>");
    const char *trace = trace_of(map, NULL, "upgrade 2 Plating\n" DUEL);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_contains(
            trace, test_format(cases[i].holds ? " Case%zu: Create" : " Case%zu: no Create", i));
        assert_true(cases[i].holds || !strstr(trace, test_format(" Case%zu: Create", i)));
    }
}

static void the_demo_and_its_script_give_one_hash_with_actors_and_without(void **state) {
    (void)state;
    const char *commands = "select all\norder attack 60 60\nwait 600\n";
    const run_result plain = run_thaw(commands, "run", "--exec", "-");
    const run_result traced = run_thaw(commands, "run", "--exec", "-", "--trace", "actors");
    assert_contains(traced.err, "UnitDeath");
    assert_contains(plain.out, "hash");
    assert_string_equal(plain.out, traced.out);
    assert_contains(run_thaw(NULL, "run", "--trace", "units").err, "--trace takes");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_shot_is_told_from_birth_to_death),
        cmocka_unit_test(an_effect_creates_one_actor_where_it_is_asked_to),
        cmocka_unit_test(a_unit_leaves_the_fog_unborn_and_enters_it_alive),
        cmocka_unit_test(upgrades_and_selection_reach_units_old_and_new),
        cmocka_unit_test(terms_ask_the_snapshot),
        cmocka_unit_test(the_demo_and_its_script_give_one_hash_with_actors_and_without),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
