/* Validators that ask about orders and terrain. A walker stands low at 3,3, and one high at 13,3.
 */
#include "sc2/sim/ability_fixture.h"
#include "sc2/sim/effects.h"

enum {
    LOW = 1,
    HIGH
};

static test_match begin(const char *records) {
    const char *map = put_match_map(
        &(map_fixture){.rows = {"....2222", "....2222", "....2222"},
                       .objects = "<ObjectUnit Position='3,3,0' UnitType='Walker' Player='1'/>"
                                  "<ObjectUnit Position='13,3,0' UnitType='Walker' Player='1'/>"});
    put_text(map, "Base.SC2Data/GameData/ValidatorData.xml",
             test_format("<Catalog>%s</Catalog>", records));
    return match_open(map, NULL);
}

static bool passes_on(const test_match *game, const char *id, unit_id target) {
    thaw_error error;
    validator_list validator = {0};
    assert_ok(validators_load(match_sim(game), (text_list){&id, 1}, &validator, &error), &error);
    const effect_context context = effect_context_of(match_sim(game), living(game, LOW),
                                                     (order_target){TARGET_UNIT, .unit = target});
    return validators_pass(match_sim(game), validator, &context);
}

static void orders_are_found_by_ability_and_command(void **state) {
    (void)state;
    test_match game =
        begin("<CValidatorUnitOrderQueue id='Moves' AbilLink='move'/>"
              "<CValidatorUnitOrderQueue id='Holds' AbilLink='move' AbilCmdIndex='2'/>"
              "<CValidatorUnitCompareOrderCount id='Idle'/>");
    assert_true(passes_on(&game, "Idle", LOW));
    assert_false(passes_on(&game, "Moves", LOW));
    match_do(&game, "select %d\nsmartpoint 6 3\nwait 1", LOW);
    assert_false(passes_on(&game, "Idle", LOW));
    assert_true(passes_on(&game, "Moves", LOW));
    assert_false(passes_on(&game, "Holds", LOW));
    match_do(&game, "order hold\nwait 1");
    assert_true(passes_on(&game, "Holds", LOW));
    assert_false(passes_on(&game, "Moves", LOW));
    match_close(&game);
}

static void cliff_levels_compare_with_a_number_or_a_place(void **state) {
    (void)state;
    test_match game =
        begin("<CValidatorLocationCompareCliffLevel id='Second' Value='2'/>"
              "<CValidatorLocationCompareCliffLevel id='Above' Compare='GT'>"
              "<OtherLocation Value='OriginUnit'/></CValidatorLocationCompareCliffLevel>");
    assert_true(passes_on(&game, "Second", HIGH));
    assert_false(passes_on(&game, "Second", LOW));
    assert_true(passes_on(&game, "Above", HIGH));
    assert_false(passes_on(&game, "Above", LOW));
    match_close(&game);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(orders_are_found_by_ability_and_command),
        cmocka_unit_test(cliff_levels_compare_with_a_number_or_a_place),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
