#include "sc2/server/replay/playback.h"

#include <inttypes.h>
#include <string.h>

#include "base/build_info.h"
#include "base/file.h"
#include "base/findings.h"
#include "sc2/protocol/console.h"
#include "sc2/server/replay/format.h"
#include "vfs/archive.h"

enum {
    MOST_COMPLAINTS = 10 /* about commands: once a game has diverged, nearly all of them fail */
};

struct playback {
    arena memory, scratch;
    replay_file file;
    thaw_findings *findings;
    game_server *server;
    player_id watcher;
    uint32_t next_hash, next_command, next_errand, complaints;
    bank_keeper later_banks;
    bool has_same_map, has_same_data, has_ended, has_diverged;
    uint32_t diverged_at;
};

static bool load(playback *tape, const char *path, const char *text, thaw_error *error) {
    const char *name = arena_text(&tape->memory, path ? path : "<replay>");
    const char *copy = arena_text(&tape->memory, text ? text : "");
    if (!name || !copy) {
        return fail_memory(error);
    }
    bytes contents = {(const uint8_t *)copy, strlen(copy)};
    return (text || file_read(name, &tape->memory, &contents, error)) &&
           replay_read(name, contents, &tape->memory, &tape->file, tape->findings, error);
}

playback *playback_open(const char *path, const char *text, thaw_findings *findings,
                        thaw_error *error) {
    arena memory = {0};
    playback *tape = ARENA_NEW(&memory, playback, 1);
    if (!tape) {
        fail_memory(error);
        return NULL;
    }
    *tape = (playback){.memory = memory, .findings = findings};
    if (!load(tape, path, text, error)) {
        playback_free(tape);
        return NULL;
    }
    return tape;
}

void playback_free(playback *tape) {
    if (tape) {
        arena_free(&tape->scratch);
        arena_free(&tape->memory);
    }
}

/* Gives the recorded answers in turn. A game that asks something else has diverged. */
static errand_answer run_errand(void *context, bank_errand *errand, thaw_error *error) {
    playback *tape = context;
    if (tape->has_ended && tape->later_banks.run) {
        return tape->later_banks.run(tape->later_banks.context, errand, error);
    }
    const recorded_errand *next = !tape->has_ended && tape->next_errand < tape->file.errands.count
                                      ? &tape->file.errands.items[tape->next_errand]
                                      : NULL;
    if (!next || next->kind != errand->kind || strcmp(next->name, errand->name) != 0) {
        return errand->kind == ERRAND_WRITE ? ERRAND_DONE : ERRAND_MISSING;
    }
    tape->next_errand++;
    errand->contents = next->contents;
    if (next->answer == ERRAND_FAILED) {
        FAIL(error, THAW_ERROR_IO, IN_FILE(errand->name), "could not %s it in the recorded game",
             replay_errand_words[next->kind]);
    }
    return next->answer;
}

static bool is_there(const char *path) {
    thaw_error error;
    archive *found = archive_open(path, &error);
    const bool exists = found || error.code != THAW_ERROR_NOT_FOUND;
    archive_free(found);
    return exists;
}

/* Where it was, or else beside the replay. */
static bool find_map(playback *tape, const char **out, thaw_error *error) {
    const replay_file *file = &tape->file;
    span name = span_of(file->map_path);
    while (name.size > 1 && name.data[name.size - 1] == '/') {
        name.size--;
    }
    const char *recorded =
        arena_format(&tape->memory, "%s%s%.*s", file->is_builtin_map ? builtin_folder() : "",
                     file->is_builtin_map ? "/" : "", SPAN_ARGS(name));
    const int folder_length = (int)(path_name(file->name) - file->name);
    const char *beside = recorded ? arena_format(&tape->memory, "%.*s%s", folder_length, file->name,
                                                 path_name(recorded))
                                  : NULL;
    if (!beside) {
        return fail_memory(error);
    }
    *out = is_there(recorded) ? recorded : is_there(beside) ? beside : NULL;
    return *out || FAIL(error, THAW_ERROR_NOT_FOUND, IN_FILE(file->name),
                        "its map \"%s\" is neither at %s nor beside it; name the map with --map",
                        file->map_name, recorded);
}

bool playback_describe(playback *tape, thaw_data_desc *data, server_desc *rules,
                       thaw_error *error) {
    const replay_file *file = &tape->file;
    if (data->mod_count == 0) {
        data->mods = file->mods.items;
        data->mod_count = file->mods.count;
    }
    data->locale = *file->locale ? file->locale : NULL;
    rules->seed = file->seed;
    rules->no_script = file->no_script;
    rules->no_onlooker = file->no_onlooker;
    const char *folder = rules->bank_folder ? arena_text(&tape->memory, rules->bank_folder) : NULL;
    if (rules->bank_folder && !folder) {
        return fail_memory(error);
    }
    tape->later_banks = bank_keeper_in(folder);
    rules->bank_folder = NULL;
    rules->banks = (bank_keeper){file->has_banks ? run_errand : NULL, tape};
    return data->map || find_map(tape, &data->map, error);
}

static void check_hash(playback *tape, uint64_t recorded, const char *moment) {
    if (tape->has_diverged) {
        return;
    }
    const uint64_t hash = server_hash(tape->server);
    if (hash != recorded) {
        tape->has_diverged = true;
        tape->diverged_at = server_tick(tape->server);
        report(tape->findings, THAW_SEVERITY_ERROR, "replay-diverged", IN_FILE(tape->file.name),
               "the game first diverges at tick %" PRIu32 "%s: its hash is %016" PRIx64
               ", but %016" PRIx64 " was recorded",
               tape->diverged_at, moment, hash, recorded);
    }
}

static void complain(playback *tape, const recorded_command *given, const char *what,
                     const char *cause) {
    if (tape->complaints++ < MOST_COMPLAINTS) {
        report(tape->findings, THAW_SEVERITY_WARNING, "replay-command",
               AT_LINE(tape->file.name, given->line), "the command at tick %" PRIu32 " %s%s%s",
               given->tick, what, cause,
               tape->complaints == MOST_COMPLAINTS ? "; no more of these are reported" : "");
    }
}

static void give(playback *tape, const recorded_command *given) {
    game_command request;
    thaw_error cause;
    arena_reset(&tape->scratch);
    if (!console_parse(given->text, NOWHERE, &tape->scratch, &request, &cause)) {
        complain(tape, given, "no longer parses: ", cause.message);
        return;
    }
    const bool is_done =
        server_dispatch(tape->server, given->sender, &request, &cause) == DISPATCH_DONE;
    if (is_done != given->was_done) {
        complain(tape, given, is_done ? "is no longer refused" : "no longer applies: ",
                 is_done ? "" : cause.message);
    }
}

static void follow_tick(playback *tape) {
    const replay_file *file = &tape->file;
    const uint32_t tick = server_tick(tape->server);
    if (tape->next_hash < file->hashes.count && file->hashes.items[tape->next_hash].tick == tick) {
        check_hash(tape, file->hashes.items[tape->next_hash++].value, "");
    }
    while (tape->next_command < file->commands.count &&
           file->commands.items[tape->next_command].tick == tick) {
        give(tape, &file->commands.items[tape->next_command++]);
    }
    for (int player = 0; player < PLAYER_COUNT; player++) {
        if (player != tape->watcher) {
            server_take_events(tape->server, (player_id)player);
        }
    }
    tape->has_ended = tick == replay_last_tick(file);
    if (tape->has_ended && file->is_whole) {
        check_hash(tape, file->final_hash, ", after its commands");
    }
}

static void warn_of_differences(const playback *tape) {
    const replay_file *file = &tape->file;
    const place where = IN_FILE(file->name);
    if (file->simulation != SIMULATION_VERSION) {
        report(tape->findings, THAW_SEVERITY_WARNING, "replay-other-simulation", where,
               "recorded with simulation version %" PRIu32 ", and this is %d, so it may diverge",
               file->simulation, SIMULATION_VERSION);
    }
    if (!tape->has_same_map) {
        report(tape->findings, THAW_SEVERITY_WARNING, "replay-other-map", where,
               "the map differs from the recorded one, \"%s\", so it may diverge", file->map_name);
    }
    if (!tape->has_same_data) {
        report(tape->findings, THAW_SEVERITY_WARNING, "replay-other-data", where,
               "the game data differs from what was recorded, so it may diverge; "
               "see --data and --mod");
    }
    if (!file->is_whole) {
        report(tape->findings, THAW_SEVERITY_WARNING, "replay-cut-short", where,
               "the recording was cut short, and plays up to tick %" PRIu32,
               replay_last_tick(file));
    }
}

bool playback_begin(playback *tape, game_server *server, const thaw_map *map, const thaw_data *data,
                    player_id watcher, thaw_error *error) {
    game_identity identity;
    if (!game_identify(map, data, &identity, error)) {
        return false;
    }
    tape->server = server;
    tape->watcher = watcher;
    tape->has_same_map = identity.map == tape->file.identity.map;
    tape->has_same_data = identity.data == tape->file.identity.data;
    warn_of_differences(tape);
    follow_tick(tape);
    return true;
}

bool playback_step(playback *tape, thaw_error *error) {
    if (!server_step(tape->server, error)) {
        return false;
    }
    follow_tick(tape);
    return true;
}

bool playback_has_ended(const playback *tape) {
    return tape->has_ended;
}

uint32_t playback_last_tick(const playback *tape) {
    return replay_last_tick(&tape->file);
}

json_t *playback_add_summary(const playback *tape, json_t *summary) {
    const replay_file *file = &tape->file;
    const uint64_t last =
        file->is_whole ? file->final_hash : file->hashes.items[file->hashes.count - 1].value;
    json_t *facts = json_pack(
        "{sI sI so sI so sb sb sb so}", "format", (json_int_t)file->format, "simulation",
        (json_int_t)file->simulation, "map", json_text(file->map_name), "ticks",
        (json_int_t)replay_last_tick(file), "hash", json_sprintf("%016" PRIx64, last), "complete",
        file->is_whole, "same_map", tape->has_same_map, "same_data", tape->has_same_data,
        "diverged_at", tape->has_diverged ? json_integer(tape->diverged_at) : json_null());
    return json_put(summary, "replay", facts);
}
