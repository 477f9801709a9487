#include "sc2/natives/unit_steps.h"

#include <stdlib.h>
#include <string.h>

static const char *const catalogs[][2] = {
    {"Unit",
     "<CUnit id='Walker'><Radius value='0.375'/><Speed value='2'/><Sight value='12'/>"
     "  <LifeStart value='30'/><LifeMax value='40'/><CargoSize value='2'/><Food value='-1'/>"
     "  <CostResource index='Minerals' value='50'/><CostResource index='Vespene' value='25'/>"
     "  <Attributes index='Light' value='1'/><FlagArray index='Worker' value='1'/>"
     "  <AbilArray Link='stop'/><AbilArray Link='move'/></CUnit>"
     "<CUnit id='Gunner' parent='Walker'><AbilArray Link='attack'/><WeaponArray "
     "Link='Gun'/></CUnit>"
     "<CUnit id='Mage' parent='Walker'><AbilArray Link='Bolt'/>"
     "  <EnergyStart value='50'/><EnergyMax value='100'/>"
     "  <ShieldsStart value='10'/><ShieldsMax value='10'/></CUnit>"
     "<CUnit id='Ferry' parent='Walker'><Mover value='Fly'/><Height value='3'/>"
     "  <PlaneArray index='Air' value='1'/><AbilArray Link='Carry'/><AbilArray "
     "Link='Hangar'/></CUnit>"
     "<CUnit id='Rock'><Radius value='1'/><LifeStart value='100'/><LifeMax value='100'/><Footprint "
     "value='Footprint2x2'/>"
     "  <Attributes index='Structure' value='1'/><FlagArray index='Invulnerable' "
     "value='1'/></CUnit>"},
    {"Abil", "<CAbilEffectTarget id='Bolt'><Effect value='Hit'/><Range value='5'/>"
             "  <Flags index='AutoCast' value='1'/><AutoCastFilters value='Enemy;-'/>"
             "  <Cost><Vital index='Energy' value='30'/><Cooldown TimeUse='10'/>"
             "  <Charge CountMax='3' CountStart='3' CountUse='1'/></Cost></CAbilEffectTarget>"
             "<CAbilArmMagazine id='Hangar'><MaxCount value='4'/></CAbilArmMagazine>"
             "<CAbilTransport id='Carry'><MaxCargoCount value='8'/><MaxCargoSize value='4'/>"
             "  <TotalCargoSpace value='6'/></CAbilTransport>"},
    {"Weapon", "<CWeaponLegacy id='Gun'><Range value='5'/><Period value='1'/><Effect value='Hit'/>"
               "<Arc value='360'/></CWeaponLegacy>"},
    {"Effect", "<CEffectDamage id='Hit'><Amount value='10'/></CEffectDamage>"
               "<CEffectCreateUnit id='Summon'><SpawnUnit value='Walker'/>"
               "  <WhichLocation Value='TargetPoint'/></CEffectCreateUnit>"},
    {"Behavior", "<CBehaviorBuff id='Haste'><MaxStackCount value='3'/><Duration value='4'/>"
                 "<Modification MoveSpeedBonus='1'/></CBehaviorBuff>"},
};

static const char prelude[] =
    "unit u; unit v; unit w; unitgroup g; unitgroup h; unitfilter f; order o; unitref r; int n;"
    "int turn; fixed x; fixed y; int failed = -1; bool done;"
    "unit make(string type, int player, fixed across, fixed up) {"
    "  UnitCreate(1, type, c_unitCreateIgnorePlacement, player, Point(across, up), 0);"
    "  return UnitLastCreated(); }"
    "bool near(unit which, fixed across, fixed up) {"
    "  return DistanceBetweenPoints(UnitGetPosition(which), Point(across, up)) < 0.5; }"
    "int all(unitgroup group) { return UnitGroupCount(group, c_unitCountAll); }"
    "order go(fixed across, fixed up) {"
    "  return OrderTargetingPoint(AbilityCommand(\"move\", 0), Point(across, up)); }"
    "void pass(fixed seconds) { Wait(seconds, c_timeGame); }"
    "bool steps(bool testConds, bool runActions) {";

/* A step writes its strings in single quotes. */
test_match steps_start(const char *const *steps) {
    const char *map = put_map(
        &(map_fixture){.width = 64,
                       .height = 64,
                       .objects = "<ObjectUnit Id='77' Position='60,60,0' UnitType='Rock'/>"});
    for (size_t i = 0; i < COUNT_OF(catalogs); i++) {
        put_text(map, test_format("Base.SC2Data/GameData/%sData.xml", catalogs[i][0]),
                 test_format("<Catalog>%s</Catalog>", catalogs[i][1]));
    }
    const char *body = "";
    for (int i = 0; steps[i]; i++) {
        body = steps[i][0] == '?'
                   ? test_format("%s\nif (!(%s)) { failed = %d; done = true; return true; }", body,
                                 steps[i] + 1, i)
                   : test_format("%s\n%s;", body, steps[i]);
    }
    char *source =
        (char *)test_format("%s%s\ndone = true; return true; }"
                            "void InitMap() { TriggerAddEventMapInit(TriggerCreate('steps')); }",
                            prelude, body);
    for (char *quote = source; (quote = strchr(quote, '\''));) {
        *quote = '"';
    }
    return script_match_on(map, NULL, source);
}

void steps_finish(test_match *game, const char *const *steps) {
    for (int second = 0; second < 60 && strcmp(script_global(game, "done"), "true") != 0;
         second++) {
        for (int tick = 0; tick < TICKS_PER_SECOND; tick++) {
            thaw_error error;
            assert_ok(server_step(game->server, &error), &error);
        }
    }
    if (script_error(game)) {
        fail_msg("%s", script_error(game));
    }
    const long failed = strtol(script_global(game, "failed"), NULL, 10);
    if (failed >= 0) {
        fail_msg("step %ld is false: %s", failed, steps[failed] + 1);
    }
    assert_string_equal(script_global(game, "done"), "true");
}

void steps_run(const char *const *steps) {
    test_match game = steps_start(steps);
    steps_finish(&game, steps);
    match_close(&game);
}

void steps_fail(const char *words, const char *const *steps) {
    test_match game = steps_start(steps);
    assert_non_null(script_error(&game));
    assert_contains(script_error(&game), words);
    assert_string_equal(script_global(&game, "done"), "false");
    match_close(&game);
}
