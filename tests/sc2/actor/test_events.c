#include "client/game_fixture.h"

#include "base/limits.h"
#include "sc2/actor/actor.h"

/* Events for the actor Probe, which each Marine has, and other actors for the catalog. */
static const char *put_probed_map(const char *events, const char *others) {
    const char *map = put_map(&(map_fixture){0});
    put_text(map, "Base.SC2Data/GameData/ActorData.xml",
             test_format("<Catalog><CActorSimple id='Probe'>\n"
                         "<On Terms='UnitBirth.Marine' Send='Create'/>\n%s</CActorSimple>\n"
                         "<CActorSimple id='A' Aliases='_Letter'/>"
                         "<CActorSimple id='B' Aliases='_Letter'/>%s</Catalog>",
                         events, others));
    return map;
}

static test_game *open_with(const char *events, const char *others) {
    return game_open(put_probed_map(events, others), NULL);
}

static test_game *start_with(const char *events, const char *others) {
    test_game *game = open_with(events, others);
    game_send(game, "spawn Marine 1 16 16");
    return game;
}

static word name_of(const test_game *game, const char *text) {
    return word_of(game->actors, span_of(text));
}

static int count_in(const test_game *game, unit_id unit, const char *id) {
    int count = 0;
    for (const actor *at = scope_of_unit(game->actors, unit)->first; at; at = at->next) {
        count += at->plan->id == name_of(game, id);
    }
    return count;
}

static int count_of(const test_game *game, const char *id) {
    return count_in(game, 1, id);
}

static actor *find(const test_game *game, unit_id unit, const char *id) {
    return actor_find(game->actors, scope_of_unit(game->actors, unit)->first, name_of(game, id));
}

static void instruct(const test_game *game, const char *send) {
    actor_instruct(game->actors, find(game, 1, "Probe"), send, NULL);
}

static void terms_choose_the_events_that_fire(void **state) {
    (void)state;
    static const struct {
        const char *terms;
        int fires;
    } cases[] = {
        {"Signal", 1},
        {" signal.*.GO ;; ", 1},
        {"Signal.Probe.Go", 1},
        {"Signal.A.Go", 0},
        {"Signal.*.Stop", 0},
        {"Signal; IsStatus Mood 2", 1},
        {"Signal; !IsStatus Mood 2", 0},
        {"Signal; IsStatus Mood 3 LT; HasStatus Mood; !HasStatus Other", 1},
        {"Signal; ScopeContains Probe; !ScopeContains _Letter", 1},
        {"Signal; PassChance 100; !PassChance 0", 1},
        {"Signal; GameTime LT 5; !GameTime GT 5; !IsInEditor; !Option Model Low", 1},
        {"Signal; $Cheerful", 1},
        {"Signal; Unheard", 0},
        {"Signal; !Unheard", 0},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        test_game *game =
            start_with(test_format("<On Terms='%s' Send='Create A'/>", cases[i].terms),
                       "<const id='$Cheerful' value='IsStatus Mood 2'/>");
        instruct(game, "StatusSet Mood 2");
        instruct(game, "Signal Go");
        if (count_of(game, "A") != cases[i].fires) {
            fail_msg("%s", cases[i].terms);
        }
        game_close(game);
    }
}

static void macros_bring_events_and_an_alias_reaches_all_who_have_it(void **state) {
    (void)state;
    test_game *game = start_with(
        "<Macros value='Both'/><On Terms='Signal' Target='_Letter' Send='Destroy'/>",
        "<CActorEventMacro id='Both'><On Terms='ActorCreation' Send='Create A'/>"
        "<On Terms='ActorCreation' Send='Create A'/><On Terms='ActorCreation' Send='Create B'/>"
        "</CActorEventMacro>");
    assert_int_equal(count_of(game, "A"), 2);
    actor_instruct(game->actors, find(game, 1, "B"), "AliasRemove _Letter", NULL);
    instruct(game, "Signal Go");
    assert_int_equal(count_of(game, "A"), 0);
    assert_int_equal(count_of(game, "B"), 1);
    actor_instruct(game->actors, find(game, 1, "B"), "AliasAdd _Letter", NULL);
    instruct(game, "Signal Go");
    assert_int_equal(count_of(game, "B"), 0);
    game_close(game);
}

static void references_reach_as_far_as_their_homes(void **state) {
    (void)state;
    test_game *game = start_with("<On Terms='ActorCreation' Send='Create A'/>", "");
    game_send(game, "spawn Marine 1 18 16");
    instruct(game, "RefSet ::actor.Mine ::Self");
    instruct(game, "RefSet ::scope.Ours ::Self");
    instruct(game, "RefSet ::global.Theirs ::Self");
    const actor *probe = find(game, 1, "Probe"), *mate = find(game, 1, "A");
    assert_ptr_equal(actor_find(game->actors, probe, name_of(game, "::actor.Mine")), probe);
    assert_null(actor_find(game->actors, mate, name_of(game, "::actor.Mine")));
    assert_ptr_equal(actor_find(game->actors, mate, name_of(game, "::Creator")), probe);
    assert_ptr_equal(find(game, 1, "::scope.Ours"), probe);
    assert_null(find(game, 2, "::scope.Ours"));
    assert_ptr_equal(find(game, 2, "::global.Theirs"), probe);
    assert_ptr_equal(find(game, 1, "::Main"), find(game, 1, "Marine"));
    instruct(game, "RefClear ::scope.Ours");
    assert_null(find(game, 1, "::scope.Ours"));
    instruct(game, "Destroy");
    assert_null(find(game, 2, "::global.Theirs"));
    game_close(game);
}

static void timers_expire_by_name_unless_they_are_killed(void **state) {
    (void)state;
    test_game *game =
        start_with("<On Terms='TimerExpired; TimerName First' Send='Create A'/>"
                   "<On Terms='TimerExpired; TimerName Second' Send='Create B'/>"
                   "<On Terms='TimerExpired; TimerName Spin' Send='TimerSet 0 Spin'/>",
                   "");
    instruct(game, "TimerSet 0.5 First");
    instruct(game, "TimerSet 0.5 Second");
    instruct(game, "TimerSet 0 Spin");
    game_wait(game, 7);
    assert_int_equal(count_of(game, "A"), 0);
    instruct(game, "TimerKill Second");
    game_wait(game, 1);
    assert_int_equal(count_of(game, "A"), 1);
    assert_int_equal(count_of(game, "B"), 0);
    game_close(game);
}

static void a_cap_and_a_supporter_bound_an_actors_life(void **state) {
    (void)state;
    test_game *game =
        start_with("", "<CActorSimple id='Pair' Terms='Cap 2'><Supporter Subject='::Creator'/>"
                       "<On Terms='SupporterDestruction' Send='Destroy'/></CActorSimple>");
    for (int i = 0; i < 3; i++) {
        instruct(game, "Create Pair");
    }
    assert_int_equal(count_of(game, "Pair"), 2);
    instruct(game, "Destroy");
    assert_int_equal(count_of(game, "Pair"), 0);
    game_close(game);
}

static void at_tells_an_effects_caster_from_its_target(void **state) {
    (void)state;
    test_game *game = start_with(
        "", "<CActorSimple id='A'><On Terms='Effect.Zap.Start; At Caster' Send='Create'/>"
            "</CActorSimple><CActorSimple id='B'>"
            "<On Terms='Effect.Zap.Start; At Target' Send='Create'/></CActorSimple>"
            "<CActorSimple id='C'><On Terms='Effect.Zap.Start' Send='Create'/></CActorSimple>");
    game_send(game, "spawn Marine 1 18 16");
    const message zap = {name_of(game, "Effect"), name_of(game, "Zap"), name_of(game, "Start"),
                         .caster = 1, .other = 2};
    actor_scope *own = scope_create(game->actors);
    broadcast(game->actors, own, &zap);
    assert_int_equal(own->first->plan->id, name_of(game, "C"));
    assert_null(own->first->next);
    for (unit_id unit = 1; unit <= 2; unit++) {
        broadcast(game->actors, scope_of_unit(game->actors, unit), &zap);
        assert_int_equal(count_in(game, unit, "A"), unit == 1);
        assert_int_equal(count_in(game, unit, "B"), unit == 2);
        assert_int_equal(count_in(game, unit, "C"), 0);
    }
    game_close(game);
}

static void a_monitor_tells_of_each_change_of_state(void **state) {
    (void)state;
    test_game *game = start_with(
        "<On Terms='ActorCreation' Send='Create Watch'/>",
        "<CActorStateMonitor id='Watch'><StateArray Name='Full' Terms='ScopeContains A'/>"
        "<StateArray Name='Empty'/>"
        "<On Terms='StateChange; StateValid Full; StateChanged Empty' Send='Create B'/>"
        "</CActorStateMonitor>");
    game_wait(game, 2);
    assert_int_equal(count_of(game, "B"), 0);
    instruct(game, "Create A");
    game_wait(game, 4);
    assert_int_equal(count_of(game, "B"), 1);
    game_close(game);
}

static void a_runaway_is_cut_off_once_and_named(void **state) {
    (void)state;
    static const struct {
        const char *events, *limit;
    } cases[] = {
        {"<On Terms='Signal' Send='Signal Again'/>", "messages in answer"},
        {"<On Terms='Signal' Send='StatusIncrement Depth'/>"
         "<On Terms='Signal; IsStatus Depth 20 LT' Send='Signal Left'/>"
         "<On Terms='Signal; IsStatus Depth 20 LT' Send='Signal Right'/>"
         "<On Terms='Signal' Send='StatusDecrement Depth'/>",
         "sends for one message"},
        {"<On Terms='Signal' Send='TimerSet 0'/><On Terms='TimerExpired' Send='TimerSet 0'/>"
         "<On Terms='TimerExpired' Send='Create A'/>",
         "actors in one scope"},
        {"<On Terms='Signal' Send='TimerSet 0 Again'/><On Terms='TimerExpired' Send='TimerSet 0 "
         "Again'/>"
         "<On Terms='TimerExpired' Send='TimerSet 999'/>",
         "timers in one actor"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        test_game *game = start_with(cases[i].events, "");
        instruct(game, "Signal Go");
        game_wait(game, LIMIT_SCOPE_ACTORS + 8);
        int runaways = 0;
        for (size_t j = 0; j < thaw_findings_count(game->findings); j++) {
            const thaw_finding *found = thaw_findings_get(game->findings, j);
            if (text_equal_nocase(found->code, "runaway-actor")) {
                runaways++;
                assert_contains(found->message, "Probe");
                assert_contains(found->message, cases[i].limit);
                assert_contains(found->file, "ActorData.xml");
                assert_int_equal(found->line, 3);
            }
        }
        assert_int_equal(runaways, 1);
        assert_non_null(game_figure(game, 1));
        game_close(game);
    }
}

static void orphans_go_in_the_end_and_their_memory_is_used_again(void **state) {
    (void)state;
    test_game *game = start_with("", "");
    size_t warm_bytes = 0;
    for (int round = 0; round < 3; round++) {
        actor_id last = 0;
        for (int i = 0; i < 2000; i++) {
            actor_scope *scope = scope_create(game->actors);
            const blueprint *plan = blueprint_of(game->actors, name_of(game, "A"));
            last = actor_create(game->actors, &(actor_desc){plan, scope})->id;
            scope_orphan(game->actors, scope);
        }
        game_wait(game, LIMIT_ORPHAN_MS / 1000 * TICKS_PER_SECOND);
        assert_non_null(actor_by_id(game->actors, last));
        game_wait(game, 2);
        assert_null(actor_by_id(game->actors, last));
        warm_bytes = round ? warm_bytes : game->actors->memory.reserved;
    }
    assert_int_equal(game->actors->memory.reserved, warm_bytes);
    game_close(game);
}

static void keep_line(void *context, const char *line) {
    const char **lines = context;
    *lines = test_format("%s%s\n", *lines, line);
}

static void the_trace_says_why_and_gaps_are_counted(void **state) {
    (void)state;
    test_game *game = open_with("<On Terms='ActorCreation; IsStatus Mood 1' Send='Create A'/>\n"
                                "<On Terms='ActorCreation; Unheard' Send='Create A'/>\n"
                                "<On Terms='ActorCreation' Send='Create Nobody'/>\n"
                                "<On Terms='ActorCreation' Send='Create Gust'/>\n"
                                "<On Terms='ActorCreation' Target='Gust' Send='Juggle 3'/>",
                                "<CActorForceSphere id='Gust'/>");
    const char *lines = "";
    game->actors->desc.trace = keep_line;
    game->actors->desc.trace_context = (void *)&lines;
    game_send(game, "spawn Marine 1 16 16 2");
    assert_contains(lines, "unit 1 (Marine): UnitBirth.Marine");
    assert_contains(lines, "no Create A, as \"IsStatus Mood 1\" fails");
    assert_contains(lines, "ActorData.xml:3]");
    assert_contains(lines, "\"Unheard\" is not implemented");
    assert_contains(lines, "there is no actor Nobody");
    assert_contains(lines, "Juggle 3 -> Gust, which is not implemented");
    json_t *gaps = stage_gaps_json(game->actors);
    assert_int_equal(json_integer_value(json_object_get(gaps, "Unheard")), 2);
    assert_int_equal(json_integer_value(json_object_get(gaps, "Juggle")), 2);
    assert_int_equal(json_integer_value(json_object_get(gaps, "CActorForceSphere")), 2);
    json_decref(gaps);
    game_close(game);
}

static void any_part_of_an_event_is_harmless(void **state) {
    (void)state;
    const char *whole = "ActorCreation.*.; ! IsStatus {a b} 1,2,3,4,5 LT;!;{";
    const char *events = "";
    for (int size = 0; whole[size]; size++) {
        events = test_format("%s<On Terms='%.*s' Send='TimerSet %s' Target='%s'/>"
                             "<On Terms='ActorCreation' Send='%s'/>",
                             events, size + 1, whole, whole + size, whole + size, whole + size);
    }
    test_game *game = start_with(events, "");
    game_wait(game, 40);
    assert_int_equal(count_of(game, "Probe"), 1);
    game_close(game);
}

static void a_restart_gives_reused_ids_new_actors(void **state) {
    (void)state;
    const char *map = put_probed_map("", "");
    put_text(map, "MapScript.galaxy",
             "include \"TriggerLibs/NativeLib\"\n"
             "void InitMap() { UnitCreate(1, \"Marine\", 0, 1, Point(8, 8), 0);"
             "  Wait(1, c_timeGame); RestartGame(PlayerGroupAll()); }");
    test_game *game = game_open(map, NULL);
    game_wait(game, 4);
    instruct(game, "Create A");
    game_wait(game, 4);
    assert_int_equal(count_of(game, "A"), 1);
    game_wait(game, 12);
    assert_in_range(game->history.later.began_at, 15, 18);
    assert_int_equal(count_of(game, "A"), 0);
    assert_int_equal(count_of(game, "Probe"), 1);
    assert_non_null(game_figure(game, 1));
    assert_int_equal(stage_show(game->actors)->figures.count, 1);
    game_close(game);
}

static void options_follow_the_quality(void **state) {
    (void)state;
    const char *map =
        put_probed_map("<On Terms='ActorCreation; Option Model Low' Send='Create A'/>"
                       "<On Terms='ActorCreation; Option Shader High' Send='Create B'/>",
                       "");
    for (int is_low = 0; is_low < 2; is_low++) {
        test_game *game = game_open_at(map, NULL, is_low ? THAW_QUALITY_LOW : THAW_QUALITY_HIGH);
        game_send(game, "spawn Marine 1 16 16");
        assert_int_equal(count_of(game, "A"), is_low);
        assert_int_equal(count_of(game, "B"), !is_low);
        game_close(game);
    }
}

static void a_stage_holds_only_so_many_actors(void **state UNUSED) {
    test_game *game = open_with("", "");
    const blueprint *plan = blueprint_of(game->actors, name_of(game, "A"));
    actor_scope *scope = NULL;
    int made = 0;
    for (; made <= LIMIT_ACTORS; made++) {
        scope = made % 16 ? scope : scope_create(game->actors);
        if (!actor_create(game->actors, &(actor_desc){plan, scope})) {
            break;
        }
    }
    assert_in_range(made, LIMIT_ACTORS - 9, LIMIT_ACTORS); /* the stage has some of its own */
    const size_t last = thaw_findings_count(game->findings) - 1;
    assert_contains(thaw_findings_get(game->findings, last)->message, "262144 actors alive");
    game_close(game);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(terms_choose_the_events_that_fire),
        cmocka_unit_test(macros_bring_events_and_an_alias_reaches_all_who_have_it),
        cmocka_unit_test(references_reach_as_far_as_their_homes),
        cmocka_unit_test(timers_expire_by_name_unless_they_are_killed),
        cmocka_unit_test(a_cap_and_a_supporter_bound_an_actors_life),
        cmocka_unit_test(at_tells_an_effects_caster_from_its_target),
        cmocka_unit_test(a_monitor_tells_of_each_change_of_state),
        cmocka_unit_test(a_runaway_is_cut_off_once_and_named),
        cmocka_unit_test(orphans_go_in_the_end_and_their_memory_is_used_again),
        cmocka_unit_test(the_trace_says_why_and_gaps_are_counted),
        cmocka_unit_test(any_part_of_an_event_is_harmless),
        cmocka_unit_test(a_restart_gives_reused_ids_new_actors),
        cmocka_unit_test(options_follow_the_quality),
        cmocka_unit_test(a_stage_holds_only_so_many_actors),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
