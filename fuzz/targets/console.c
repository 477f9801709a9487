/* Console lines: parsed, written back, and dispatched. */
#include "sc2/protocol/console.h"
#include "games.h"

/* What a client or a replay writes, a server must be able to read. */
static bool parse_and_write(span line) {
    arena memory = {0};
    writer text = {0};
    game_command request;
    const bool parsed = console_parse(line, NOWHERE, &memory, &request, NULL);
    if (parsed && console_write(&request, &text, NULL) && text.size) {
        const span again = {(const char *)text.data, text.size};
        assert_true(console_parse(again, NOWHERE, &memory, &request, NULL));
    }
    writer_free(&text);
    arena_free(&memory);
    return parsed;
}

static void run(bytes input) {
    line_reader lines;
    bool all_parse = lines_open(&lines, "commands", input, NULL);
    for (span line; all_parse && lines_next(&lines, &line);) {
        all_parse = parse_and_write(line);
    }
    if (all_parse) {
        const server_desc game = skirmish();
        game_server *server = server_new(&game, NULL);
        assert_non_null(server);
        run_commands(server, input);
        server_snapshot(server, LOCAL_PLAYER);
        json_decref(server_summary(server, LOCAL_PLAYER));
        server_free(server);
    }
}

static const char *const sessions[] = {
    skirmish_commands,
    "select 1 2\nsmartpoint 3 4.5 queue\nsmart 3\nwait 4\norder stop\nunitinfo\nselect 0\n",
    "select all\ngroup set 1\ngroup add 2\ngroup recall 1\nfocus next\nfocus 2\nclick 1\n",
    "as 2 select all\npause 2\nunpause 2\nalliance 1 2 ally\nupgrade 1 Armor 2\n# note\n",
    "select 1\norder CommandCenterTrain,0\nautocast Repair on\nwait 9\nscreenshot a.png\n",
    "expect count SCV player 1 at 9 14 within 5 >= 1\nexpect life 2 > 0 by 3\n",
    "expect position 2 9 14 within 1\nexpect minerals player 1 == 0\nexpect outcome none\n",
    "expect var a[1].b != \"c\"\n",
};

static void seed(const char *folder) {
    for (size_t i = 0; i < COUNT_OF(sessions); i++) {
        put_seed(folder, test_bytes(sessions[i]));
    }
}

const fuzz_target console_target = {run, seed, .has_text = true};
