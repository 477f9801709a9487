/* Replays through the library: recording, resuming, and files that are damaged or from elsewhere.
 */
#include <string.h>

#include "sc2/server/identity.h"
#include "sc2/server/match_fixture.h"
#include "sc2/server/replay/format.h"
#include "thaw/archive.h"
#include "thaw/world.h"

#define GAME                                                                                       \
    "spawn Walker 1 4 4\nspawn Walker 2 9 9\nselect 1\nsmartpoint 12.3457 4\nwait 5\n"             \
    "as 2 select 2\nas 2 smartpoint 3 20\nsmart 77\nchat \"50% \"off\" # now\"\nwait 7\n"          \
    "order stop\n"

static thaw_world *open_world(thaw_world_desc desc) {
    desc.size = sizeof desc;
    thaw_error error;
    thaw_world *world = thaw_world_open(&desc, &error);
    assert_ok(world, &error);
    return world;
}

static void execute(thaw_world *world, const char *commands) {
    thaw_error error;
    assert_ok(thaw_world_execute(world, commands, &error), &error);
}

static const char *keep(char *text) {
    assert_non_null(text);
    const char *kept = test_format("%s", text);
    thaw_text_free(text);
    return kept;
}

static const char *record_on(thaw_world_desc desc, const char *commands) {
    desc.keep_replay = true;
    thaw_world *world = open_world(desc);
    execute(world, commands);
    const char *text = keep(thaw_world_replay_text(world, NULL));
    thaw_world_free(world);
    return text;
}

static const char *small_map(void) {
    return put_match_map(&(map_fixture){.name = "100% Two\tWords"});
}

static const char *record(const char *commands) {
    return record_on((thaw_world_desc){.map = small_map(), .seed = UINT64_MAX}, commands);
}

static const char *replace(const char *text, const char *old, const char *fresh) {
    const char *at = strstr(text, old);
    assert_non_null(at);
    return test_format("%.*s%s%s", (int)(at - text), text, fresh, at + strlen(old));
}

typedef struct showing {
    int64_t tick, diverged_at; /* -1 where it did not */
    const char *findings;      /* those about the replay: a code and a message on each line */
} showing;

static showing show_on(thaw_world_desc desc) {
    desc.findings = thaw_findings_new();
    thaw_world *world = open_world(desc);
    const json_t *summary = json_line(keep(thaw_world_summary_json(world, NULL)), 0);
    const json_t *at = json_object_get(json_object_get(summary, "replay"), "diverged_at");
    showing shown = {thaw_world_tick(world), json_is_null(at) ? -1 : json_integer_value(at), ""};
    for (size_t i = 0; i < thaw_findings_count(desc.findings); i++) {
        const thaw_finding *each = thaw_findings_get(desc.findings, i);
        if (text_starts_nocase(each->code, "replay-")) {
            shown.findings = test_format("%s%s: %s\n", shown.findings, each->code, each->message);
        }
    }
    thaw_world_free(world);
    thaw_findings_free(desc.findings);
    return shown;
}

static showing show(const char *text) {
    return show_on((thaw_world_desc){.replay_text = text});
}

static const char *refusal_of(const char *text) {
    thaw_error error;
    const thaw_world_desc desc = {sizeof desc, .replay_text = text};
    assert_null(thaw_world_open(&desc, &error));
    char whole[THAW_ERROR_TEXT_SIZE];
    return test_format("%s", thaw_error_text(&error, whole, sizeof whole));
}

static void a_resumed_world_goes_on_as_if_it_had_never_stopped(void **state) {
    (void)state;
    const char *map = small_map(), *rest = "smartpoint 1 9\nwait 9\n";
    const char *first = record_on((thaw_world_desc){.map = map, .seed = 7}, GAME);
    assert_string_equal(show(first).findings, "");
    assert_string_equal(
        record_on((thaw_world_desc){.replay_text = first}, rest),
        record_on((thaw_world_desc){.map = map, .seed = 7}, test_format("%s%s", GAME, rest)));
}

static void a_file_holds_what_memory_does_and_freeing_ends_it(void **state) {
    (void)state;
    const char *path = test_format("%s/a.replay", scratch_folder());
    const char *text = record_on((thaw_world_desc){.map = small_map(), .record = path}, GAME);
    assert_string_equal(get_bytes(path).data, text);

    thaw_error error;
    thaw_world *world = open_world((thaw_world_desc){.replay = path});
    assert_null(thaw_world_replay_text(world, &error));
    assert_int_equal(error.code, THAW_ERROR_ARGUMENT);
    thaw_world_free(world);
}

static void the_sender_of_a_command_is_kept(void **state) {
    (void)state;
    test_match game = match_open(small_map(), NULL);
    game_server *server =
        server_new(&(server_desc){game.map, game.data, .keeps_replay = true}, NULL);
    const order_target point = {TARGET_POINT, {9 << 12, 9 << 12}};
    const game_command spawn = {COMMAND_SPAWN, .target = point, .name = "Walker", .count = 1,
                                .player = 2};
    const game_command move = {COMMAND_SMART, .target = {TARGET_POINT, {1 << 12, 1 << 12}}};
    assert_int_equal(server_dispatch(server, 1, &spawn, NULL), DISPATCH_DONE);
    assert_int_equal(server_dispatch(server, 2, &spawn, NULL), DISPATCH_FAILED);
    assert_int_equal(server_dispatch(server, 2, &(game_command){COMMAND_SELECT_ALL}, NULL),
                     DISPATCH_DONE);
    assert_int_equal(server_dispatch(server, 2, &move, NULL), DISPATCH_DONE);
    assert_true(server_step(server, NULL));
    const char *text = keep(server_replay_text(server, NULL));
    assert_string_equal(show(text).findings, "");
    assert_int_equal(show(replace(text, "0 2 smartpoint", "0 1 smartpoint")).diverged_at, 1);
    server_free(server);
    match_close(&game);
}

static void the_first_tick_that_differs_is_named(void **state) {
    (void)state;
    const char *text = record(GAME);
    assert_int_equal(show(text).diverged_at, -1);
    assert_int_equal(show(replace(text, "seed 18", "seed 8")).diverged_at, 0);
    const showing other = show(replace(text, "smartpoint 3 20", "smartpoint 3 21"));
    assert_int_equal(other.diverged_at, 6);
    assert_int_equal(other.tick, 12);
    const showing last = show(replace(text, "order stop", "unitinfo"));
    assert_contains(last.findings, "diverges at tick 12, after its commands");
}

static void a_replay_from_another_simulation_opens(void **state) {
    (void)state;
    const char *text = replace(record(GAME), "\nsimulation ", "\nsimulation 900");
    const showing same = show(text);
    assert_contains(same.findings, "replay-other-simulation");
    assert_int_equal(same.diverged_at, -1);

    const showing odd = show(
        replace(replace(text, "order stop", "dance 1"), "spawn Walker 2", "spawn Forgotten 2"));
    assert_contains(odd.findings, "replay-command: the command at tick 0 no longer applies");
    assert_contains(odd.findings, "replay-command: the command at tick 12 no longer parses");
    assert_int_equal(odd.diverged_at, 1);
    assert_int_equal(odd.tick, 12);
}

static void a_newer_format_is_refused_but_an_unknown_record_is_not(void **state) {
    (void)state;
    const char *text = record(GAME);
    assert_contains(refusal_of(replace(text, "thaw-replay 1", "thaw-replay 2")),
                    "has format 2, and thaw");
    const showing shown = show(replace(text, "\ntick 3 ", "\ncamera 1 2\ntick 3 "));
    assert_contains(shown.findings, "replay-unknown-record: \"camera\"");
    assert_int_equal(shown.diverged_at, -1);
}

static void damage_is_reported_with_its_line(void **state) {
    (void)state;
    const char *text = record("wait 2\nselect 0");
    static const char *const cases[][3] = {
        {"thaw-replay", "select", "not a replay"},
        {"thaw-replay 1", "thaw-replay 0", ":1: expected a format version"},
        {"\nsimulation", "\n# simulation", "no `simulation` record"},
        {"\ndata ", "\n#", "no `data` record"},
        {"%20Two", "%2zTwo", ":3: expected two hexadecimal digits"},
        {"seed 1", "seed 2", ":5: expected a seed"},
        {"\ntick 1 ", "\ntick 1 0", ":7: expected a hash"},
        {"\ntick 1 ", "\ntick 2 ", ":7: expected tick 1, not 2"},
        {"command 2 1", "command 1 1", ":9: expected the number of the last `tick`"},
        {"command 2 1", "command 2 16", ":9: expected a player"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_contains(refusal_of(replace(text, cases[i][0], cases[i][1])), cases[i][2]);
    }
    assert_contains(refusal_of(test_format("%s%s", text, text)), ":11: expected nothing after");
    assert_contains(refusal_of(""), "ends before its game has started");
}

static void a_file_saved_on_windows_plays_the_same(void **state) {
    (void)state;
    const char *saved = "\xEF\xBB\xBF";
    span rest = span_of(record(GAME));
    for (span line; span_split(&rest, '\n', &line);) {
        saved = test_format("%s\r\n\r\n%.*s ", saved, SPAN_ARGS(line));
    }
    const showing shown = show(saved);
    assert_string_equal(shown.findings, "");
    assert_int_equal(shown.tick, 12);
}

/* The last tick, or -1 if it is refused. No command of a cut file may be past its last hash. */
static int64_t parse(const char *text) {
    arena memory = {0};
    replay_file file;
    thaw_error error = {0};
    const bool is_read = replay_read("a", test_bytes(text), &memory, &file, NULL, &error);
    assert_true(is_read || *error.message);
    for (uint32_t i = 0; is_read && i < file.commands.count; i++) {
        assert_true(file.commands.items[i].tick < replay_last_tick(&file) + file.is_whole);
    }
    arena_free(&memory);
    return is_read ? (int64_t)replay_last_tick(&file) : -1;
}

static void cut_at_any_byte_it_plays_to_its_last_whole_tick(void **state) {
    (void)state;
    const char *text = record(GAME);
    const size_t size = strlen(text);
    int64_t last_tick = -1;
    for (size_t cut = 0; cut < size - 1; cut++) {
        const char *part = test_format("%.*s", (int)cut, text);
        const char *line = strrchr(part, '\n');
        last_tick += line && text[cut] == '\n' && text_starts_nocase(line, "\ntick ");
        assert_int_equal(parse(part), last_tick);
        if (last_tick >= 0 && cut % 23 == 0) { /* starting a game takes far longer than parsing */
            const showing shown = show(part);
            assert_int_equal(shown.tick, last_tick);
            assert_string_equal(shown.findings,
                                test_format("replay-cut-short: the recording was cut short, and "
                                            "plays up to tick %d\n",
                                            (int)last_tick));
        }
    }
    assert_int_equal(last_tick, 12);
}

static void no_changed_byte_crashes_it(void **state) {
    (void)state;
    const char *map = small_map(), *text = record_on((thaw_world_desc){.map = map}, GAME);
    static const char odd[] = "\n\r %#-0912af\xFF";
    uint64_t random = 1;
    int opened = 0, refused = 0;
    for (size_t at = 0; text[at]; at++) {
        char *changed = arena_text(test_memory(), text);
        changed[at] = odd[test_random(&random) % (sizeof odd - 1)];
        if (parse(changed) < 0) {
            refused++;
        } else if (opened++ % 16 == 0) {
            assert_true(show_on((thaw_world_desc){.map = map, .replay_text = changed}).tick >= 0);
        }
    }
    assert_true(opened > 20 && refused > 20);
}

static void banks_are_replayed_as_they_were_and_never_written(void **state) {
    (void)state;
    const char *map = small_map(), *banks = scratch_folder();
    put_text(map, "MapScript.galaxy",
             "bool before; bool after; int runs;\n"
             "void InitMap() { bank b; before = BankExists(\"My Runs\", 1);\n"
             "  b = BankLoad(\"My Runs\", 1); runs = BankValueGetAsInt(b, \"a\", \"n\") + 1;\n"
             "  BankValueSetFromInt(b, \"a\", \"n\", runs); BankSave(b);\n"
             "  after = BankExists(\"My Runs\", 1); BankReload(b); }");
    const thaw_world_desc desc = {.map = map, .bank_folder = banks};
    const char *first = record_on(desc, "wait 1"), *second = record_on(desc, "wait 1");
    assert_string_not_equal(strstr(first, "\nend"), strstr(second, "\nend"));
    const char *bank = put_text(banks, "My Runs.SC2Bank", "damaged");
    const char *texts[] = {first, second, record_on(desc, "wait 1")};
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        assert_string_equal(
            show_on((thaw_world_desc){.replay_text = texts[i], .bank_folder = banks}).findings, "");
    }
    assert_string_equal(get_bytes(bank).data, "damaged");
    assert_int_equal(show(replace(second, "int=\"1\"", "int=\"5\"")).diverged_at, 0);

    const char *unwritable = record_on((thaw_world_desc){.map = map, .bank_folder = bank}, "");
    assert_contains(unwritable, "bank write My%20Runs.SC2Bank failed");
    assert_string_equal(show(unwritable).findings, "");
}

static game_identity identity_of(const char *map) {
    test_match game = match_open(map, NULL);
    game_identity identity;
    thaw_error error;
    assert_ok(game_identify(game.map, game.data, &identity, &error), &error);
    match_close(&game);
    return identity;
}

static void a_maps_hash_follows_its_rules_alone(void **state) {
    (void)state;
    const char *map = small_map(), *packed = test_format("%s/Other.SC2Map", scratch_folder());
    const game_identity plain = identity_of(map);
    put_text(map, "Minimap.tga", "art");
    thaw_error error;
    assert_ok(thaw_archive_pack(map, packed, NULL, NULL, &error), &error);
    assert_int_equal(identity_of(packed).map, plain.map);
    assert_int_equal(identity_of(packed).data, plain.data);
    assert_int_not_equal(identity_of(put_match_map(&(map_fixture){.rows = {"#...", "...."}})).map,
                         identity_of(put_match_map(&(map_fixture){.rows = {".#..", "...."}})).map);

    const char *text = record_on((thaw_world_desc){.map = map}, GAME);
    put_text(map, "Base.SC2Data/GameData/SoundData.xml", "<Catalog/>");
    assert_int_equal(identity_of(map).data, plain.data);
    const showing shown = show(text);
    assert_contains(shown.findings, "replay-other-map: the map differs from the recorded one, "
                                    "\"100% Two\tWords\"");
    assert_int_equal(shown.diverged_at, -1);
}

static void mods_are_remembered_and_a_changed_one_warns(void **state) {
    (void)state;
    const char *mod = test_format("%s/My Own.SC2Mod", scratch_folder());
    const char *units = "<Catalog><CUnit id=\"Rock\"><LifeMax value=\"9\"/>"
                        "<LifeStart value=\"9\"/></CUnit></Catalog>";
    put_text(mod, "Base.SC2Data/GameData/UnitData.xml", units);
    const char *text =
        record_on((thaw_world_desc){.map = small_map(), .mods = &mod, .mod_count = 1},
                  "wait 3\nspawn Rock 1 4 4\nwait 2");
    assert_string_equal(show(text).findings, "");
    put_text(mod, "Base.SC2Data/GameData/UnitData.xml",
             replace(units, "Start value=\"9", "Start value=\"8"));
    const showing shown = show(text);
    assert_contains(shown.findings, "replay-other-data");
    assert_int_equal(shown.diverged_at, 4);
}

/* Never record this file again: it stands for the replays that people have. */
static void a_replay_of_the_first_format_opens_for_ever(void **state) {
    (void)state;
    const showing shown =
        show_on((thaw_world_desc){.replay = source_path("tests/sc2/server/format-1.replay")});
    assert_int_equal(shown.tick, 8);
    static const char *const faults[] = {"no longer parses", "unknown-record", "cut-short"};
    for (size_t i = 0; i < COUNT_OF(faults); i++) {
        assert_null(strstr(shown.findings, faults[i]));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_resumed_world_goes_on_as_if_it_had_never_stopped),
        cmocka_unit_test(a_file_holds_what_memory_does_and_freeing_ends_it),
        cmocka_unit_test(the_sender_of_a_command_is_kept),
        cmocka_unit_test(the_first_tick_that_differs_is_named),
        cmocka_unit_test(a_replay_from_another_simulation_opens),
        cmocka_unit_test(a_newer_format_is_refused_but_an_unknown_record_is_not),
        cmocka_unit_test(damage_is_reported_with_its_line),
        cmocka_unit_test(a_file_saved_on_windows_plays_the_same),
        cmocka_unit_test(cut_at_any_byte_it_plays_to_its_last_whole_tick),
        cmocka_unit_test(no_changed_byte_crashes_it),
        cmocka_unit_test(banks_are_replayed_as_they_were_and_never_written),
        cmocka_unit_test(a_maps_hash_follows_its_rules_alone),
        cmocka_unit_test(mods_are_remembered_and_a_changed_one_warns),
        cmocka_unit_test(a_replay_of_the_first_format_opens_for_ever),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
