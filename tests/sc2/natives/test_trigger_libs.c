/* The built-in trigger libraries, and the tables of recorded and missing natives. */
#include <string.h>

#include "sc2/natives/family.h"
#include "sc2/natives/script_fixture.h"
#include "script/library/library.h"

static void no_native_is_in_two_tables(void **state) {
    (void)state;
#define FAMILY(id, name) (name).natives,
    const native_list lists[] = {
        galaxy_maths,
        galaxy_conversions,
        galaxy_strings,
#include "sc2/natives/families.h"
    };
#undef FAMILY
    json_t *seen = json_object();
    for (size_t list = 0; list < COUNT_OF(lists); list++) {
        for (size_t i = 0; i < lists[list].count; i++) {
            const char *name = strchr(lists[list].items[i].signature, ' ') + 1;
            const size_t size = strcspn(name, "(");
            if (!strchr("+-=", *name) && json_object_getn(seen, name, size)) {
                fail_msg("%s is in two tables", name);
            }
            json_object_setn_new(seen, name, size, json_true());
        }
    }
    json_decref(seen);
}

static void library_functions_act(void **state) {
    (void)state;
    test_match game = script_match(
        "include \"TriggerLibs/VoidCampaignMissionLib\"\n"
        "bool allied; bool mutual; bool completed; int pings; int chosen;\n"
        "void InitMap() {\n"
        "  libNtve_gf_SetAlliance(1, 2, libNtve_ge_AllianceSetting_Enemy);\n"
        "  libNtve_gf_SetAllianceOneWay(1, 2, libNtve_ge_AllianceSetting_Ally);\n"
        "  allied = libNtve_gf_PlayerIsEnemy(1, 2, libNtve_ge_PlayerRelation_Ally);\n"
        "  mutual = libNtve_gf_PlayerIsEnemy(1, 2, libNtve_ge_PlayerRelation_AllyMutual);\n"
        "  libVCMI_gf_CreateObjectiveCampaign(\"Hold\");\n"
        "  libVCMI_gf_ZS_SetMissionObjectiveState(\"Hold\", c_objectiveStateCompleted);\n"
        "  completed = ObjectiveGetState(ObjectiveLastCreated()) == c_objectiveStateCompleted;\n"
        "  PingCreate(PlayerGroupAll(), \"Ping\", Point(1, 1), Color(0, 0, 0), 1);\n"
        "  libVCMI_gf_CreateObjectivePing(true, Point(1, 1), null);\n"
        "  pings = PingLastCreated();\n"
        "  PlayerSetDifficulty(1, 4);\n"
        "  chosen = libHots_gf_DifficultyValueInt2(10, 20, 30);\n"
        "}\n");
    assert_null(script_error(&game));
    assert_string_equal(script_global(&game, "allied"), "true");
    assert_string_equal(script_global(&game, "mutual"), "false");
    assert_string_equal(script_global(&game, "completed"), "true");
    assert_string_equal(script_global(&game, "pings"), "2");
    assert_string_equal(script_global(&game, "chosen"), "30");
    match_close(&game);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_native_is_in_two_tables),
        cmocka_unit_test(library_functions_act),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
