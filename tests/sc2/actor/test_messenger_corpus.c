/* The game's own actor data, run and measured. */
#include <stdlib.h>

#include "sc2/actor/trace_fixture.h"
#include "sc2/actor/vocabularies.h"
#include "sc2/map/map_fixture.h"

static const char *real_trace(const char *commands) {
    const map_fixture fixture = {.dependency = "file:Mods/Liberty.SC2Mod"};
    return trace_of(put_map(&fixture), corpus_path("gamedata"), commands);
}

static void a_marine_kills_a_zergling(void **state) {
    (void)state;
    const char *trace = real_trace("spawn Marine 1 8 16\nspawn Zergling 2 16 16\npause 2\nwait "
                                   "4\nselect 1\nsmart 2\nwait 160\n");
    ASSERT_IN_ORDER(trace, "UnitBirth.Marine.Normal", "Marine: Create  [core.sc2mod",
                    "created, a CActorUnit", "UnitMovementUpdate.Marine.Walk",
                    "WeaponStart.GuassRifle.AttackStart", ": AnimBracketStart Attack Attack  [",
                    "MarineAttack: Create", "MarineAttackImpact", "UnitDeath.Zergling",
                    "UnitDeathCustomize", "ZerglingDeath");
}

static void morphs_spells_and_transports_are_told(void **state) {
    (void)state;
    ASSERT_IN_ORDER(real_trace("spawn SiegeTank 1 8 16\nwait 1\nupgrade 1 SiegeTech\nselect "
                               "1\norder SiegeMode\nwait 96\n"
                               "spawn Marine 1 20 16\nspawn Medivac 1 21 16\nupgrade 1 "
                               "Stimpack\nselect 2\norder Stimpack\nwait 4\nsmart 3\nwait 32\n"),
                    "AbilMorph.SiegeMode.Start", "AbilMorph.SiegeMode.Finish",
                    "Abil.Stimpack.SourceCastStart", "Behavior.Stimpack.On",
                    "AbilTransport.MedivacTransport.TransportLoad Marine",
                    "AbilTransport.MedivacTransport.CargoLoad");
}

static void a_structure_is_built_and_then_born(void **state) {
    (void)state;
    const char *map = put_map(&(map_fixture){.dependency = "file:Mods/Liberty.SC2Mod"});
    put_text(map, "MapScript.galaxy",
             "include \"TriggerLibs/NativeLib\"\n"
             "void InitMap() { PlayerModifyPropertyInt(1, c_playerPropMinerals, 0, 500); }");
    const char *trace =
        trace_of(map, corpus_path("gamedata"),
                 "spawn SCV 1 8 16\nselect 1\norder TerranBuild,Build2 13 16\nwait 600\n");
    ASSERT_IN_ORDER(trace, "UnitConstruction.SupplyDepot.Start", "created, a CActorUnit",
                    "UnitConstruction.SupplyDepot.Finish", "UnitBirth.SupplyDepot.Normal");
}

typedef enum part_of_speech {
    SPEECH_MESSAGE,
    SPEECH_TERM,
    SPEECH_SEND,
} part_of_speech;

/* NULL past the end of the list. */
static const char *name_at(const actor_vocabulary *part, part_of_speech kind, size_t index) {
    switch (kind) {
    case SPEECH_MESSAGE:
        return part->messages ? part->messages[index] : NULL;
    case SPEECH_TERM:
        return part->terms ? part->terms[index].name : NULL;
    default:
        return part->instructions ? part->instructions[index].name : NULL;
    }
}

static bool vocabularies_cover(part_of_speech kind, span name) {
    for (const actor_vocabulary *const *part = actor_vocabularies; *part; part++) {
        const char *known;
        for (size_t i = 0; (known = name_at(*part, kind, i)); i++) {
            if (span_equal_nocase(name, known)) {
                return true;
            }
        }
    }
    return false;
}

static void nine_uses_in_ten_are_understood(void **state) {
    (void)state;
    static const char *const kinds[] = {
        [SPEECH_MESSAGE] = "event", [SPEECH_TERM] = "term", [SPEECH_SEND] = "send"};
    const json_t *rows = read_table(corpus_path("gamedata/actor-usage.tsv"));
    double least = 1;
    for (part_of_speech kind = SPEECH_MESSAGE; kind <= SPEECH_SEND; kind++) {
        double all = 0, understood = 0;
        for (size_t i = 0; i < json_array_size(rows); i++) {
            const json_t *row = json_array_get(rows, i);
            const char *name = table_cell(row, "name");
            const double uses = strcmp(table_cell(row, "kind"), kinds[kind]) == 0
                                    ? strtod(table_cell(row, "uses"), NULL)
                                    : 0;
            /* Such as $Birth is a constant of the catalogs, which stands for an AnimPlay. */
            const bool is_known = vocabularies_cover(
                kind, span_of(kind == SPEECH_SEND && *name == '$' ? "AnimPlay" : name));
            all += uses;
            understood += is_known ? uses : 0;
            if (!is_known && uses >= 30) {
                print_message("  not understood: %s %s, used %.0f times\n", kinds[kind], name,
                              uses);
            }
        }
        print_message("%.1f%% of %.0f %s uses are understood\n", 100 * understood / all, all,
                      kinds[kind]);
        least = MIN_OF(least, understood / all);
    }
    assert_true(least >= 0.9);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_marine_kills_a_zergling),
        cmocka_unit_test(morphs_spells_and_transports_are_told),
        cmocka_unit_test(a_structure_is_built_and_then_born),
        cmocka_unit_test(nine_uses_in_ten_are_understood),
    };
    return corpus_path("") ? cmocka_run_group_tests(tests, NULL, NULL) : TEST_SKIPPED;
}
