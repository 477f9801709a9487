#include "sc2/server/replay/recorder.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/build_info.h"
#include "base/file.h"
#include "base/limits.h"
#include "sc2/catalog/request.h"
#include "sc2/protocol/console.h"
#include "sc2/server/replay/format.h"

#define NO_ONLOOKER_LINE "no-onlooker\n"

struct recorder {
    char *path;     /* NULL where there is no file */
    int descriptor; /* -1 until the file is first written */
    bool keeps_text, has_ended;
    writer text;
    size_t header_size;
    size_t unsaved_at; /* in `text` */
    size_t saved;      /* bytes so far */
    writer command;    /* the one that is being carried out */
    uint32_t tick;
    bank_keeper banks;
    thaw_error failure;
};

static void write_escaped(writer *out, bytes plain) {
    write_text(out, plain.size ? " " : "");
    for (size_t i = 0; i < plain.size; i++) {
        const uint8_t letter = plain.data[i];
        if (letter <= ' ' || letter == '%' || letter == 0x7F) {
            write_format(out, "%%%02X", letter);
        } else {
            write_u8(out, letter);
        }
    }
}

static void write_word(writer *out, const char *text) {
    write_escaped(out, (bytes){(const uint8_t *)text, strlen(text)});
}

/* So that the replay plays from any folder. A path may lead into an archive, so it is not resolved.
 */
static void write_absolute(writer *out, const char *path) {
    char folder[PATH_MAX];
    writer whole = {0};
    if (path[0] != '/' && getcwd(folder, sizeof folder)) {
        write_format(&whole, "%s/", folder);
    }
    write_text(&whole, path);
    write_escaped(out, writer_bytes(&whole));
    out->failed |= whole.failed;
    writer_free(&whole);
}

static void write_map(writer *out, const thaw_map *map, uint64_t hash) {
    const char *path = thaw_map_path(map);
    const size_t length = strlen(builtin_folder());
    if (strncmp(path, builtin_folder(), length) == 0 && path[length] == '/') {
        write_format(out, "builtin-map %016" PRIx64, hash);
        write_word(out, path + length + 1);
    } else {
        write_format(out, "map %016" PRIx64, hash);
        write_absolute(out, path);
    }
    write_word(out, thaw_map_name(map));
}

bool replay_write_header(writer *out, const server_desc *desc, thaw_error *error) {
    game_identity identity;
    if (!game_identify(desc->map, desc->data, &identity, error)) {
        return false;
    }
    write_format(out, REPLAY_MAGIC " %d\nsimulation %d\n", REPLAY_FORMAT, SIMULATION_VERSION);
    write_map(out, desc->map, identity.map);
    write_format(out, "\ndata %016" PRIx64, identity.data);
    write_word(out, data_locale(desc->data));
    const text_list *mods = data_requested_mods(desc->data);
    for (uint32_t i = 0; i < mods->count; i++) {
        write_text(out, "\nmod");
        (access(mods->items[i], F_OK) == 0 ? write_absolute : write_word)(out, mods->items[i]);
    }
    write_format(out, "\nseed %" PRIu64 "\n%s%s", desc->seed, desc->no_script ? "no-script\n" : "",
                 desc->no_onlooker ? NO_ONLOOKER_LINE : "");
    return writer_ok(out, error);
}

/* A server may wait long for its first tick; its host should hear of a wrong path at once. */
static bool can_be_written(const char *path, thaw_error *error) {
    if (!*path || file_is_folder(path)) {
        return FAIL(error, THAW_ERROR_IO, IN_FILE(path), "a replay needs the name of a file");
    }
    const char *slash = strrchr(path, '/');
    char *folder = slash ? strndup(path, (size_t)(slash - path) + 1) : strdup(".");
    if (!folder) {
        return fail_memory(error);
    }
    const bool can = access(access(path, F_OK) == 0 ? path : folder, W_OK) == 0 ||
                     FAIL_SYSTEM(error, path, "write");
    free(folder);
    return can;
}

recorder *recorder_new(const server_desc *desc, thaw_error *error) {
    recorder *tape = malloc(sizeof *tape);
    if (!tape) {
        fail_memory(error);
        return NULL;
    }
    *tape = (recorder){desc->record ? strdup(desc->record) : NULL, -1, desc->keeps_replay};
    const bool has_path =
        !desc->record || (tape->path ? can_be_written(tape->path, error) : fail_memory(error));
    if (!has_path || !replay_write_header(&tape->text, desc, error)) {
        recorder_free(tape);
        return NULL;
    }
    tape->header_size = tape->text.size;
    return tape;
}

void recorder_free(recorder *tape) {
    if (tape) {
        if (tape->descriptor >= 0) {
            close(tape->descriptor);
        }
        writer_free(&tape->text);
        writer_free(&tape->command);
        free(tape->path);
        free(tape);
    }
}

static bool is_running(const recorder *tape) {
    return tape && !tape->has_ended;
}

void recorder_bar_onlooker(recorder *tape) {
    if (!is_running(tape) || tape->saved > 0) {
        return;
    }
    writer *text = &tape->text;
    const size_t size = strlen(NO_ONLOOKER_LINE), rest = text->size - tape->header_size;
    write_fill(text, 0, size);
    if (!text->failed) {
        memmove(text->data + tape->header_size + size, text->data + tape->header_size, rest);
        writer_patch(text, tape->header_size, NO_ONLOOKER_LINE, size);
    }
}

static bool is_sound(const recorder *tape, thaw_error *error) {
    if (tape->failure.code != THAW_OK && error) {
        *error = tape->failure;
    }
    return tape->failure.code == THAW_OK && writer_ok(&tape->text, error);
}

static bool append(recorder *tape, bytes rest) {
    while (rest.size > 0) {
        const ssize_t written = write(tape->descriptor, rest.data, rest.size);
        if (written < 0 && errno != EINTR) {
            return FAIL_SYSTEM(&tape->failure, tape->path, "write");
        }
        const size_t taken = (size_t)MAX_OF(written, 0);
        rest = (bytes){rest.data + taken, rest.size - taken};
    }
    return true;
}

/* An earlier file gives way only to one that plays. A pipe must be opened just once. */
static bool create(recorder *tape, bytes start) {
    struct stat status;
    const bool is_stream = stat(tape->path, &status) == 0 && !S_ISREG(status.st_mode);
    if (!is_stream && !file_write(tape->path, start, &tape->failure)) {
        return false;
    }
    tape->descriptor = open(tape->path, O_WRONLY | O_APPEND | O_CLOEXEC);
    return tape->descriptor < 0 ? FAIL_SYSTEM(&tape->failure, tape->path, "write")
                                : !is_stream || append(tape, start);
}

static bool save(recorder *tape, thaw_error *error) {
    if (!is_sound(tape, error)) {
        return false;
    }
    const bytes fresh = {tape->text.data + tape->unsaved_at, tape->text.size - tape->unsaved_at};
    tape->saved += fresh.size;
    if (tape->saved > LIMIT_FILE_BYTES) {
        FAIL(&tape->failure, THAW_ERROR_LIMIT, IN_FILE(tape->path),
             "the replay would pass the limit of %d MiB", LIMIT_FILE_BYTES >> 20);
    } else if (tape->path) {
        (tape->descriptor < 0 ? create : append)(tape, fresh);
    }
    tape->unsaved_at = tape->text.size = tape->keeps_text ? tape->text.size : 0;
    return is_sound(tape, error);
}

void replay_write_errand(writer *out, const bank_errand *errand, errand_answer answer) {
    write_format(out, "bank %s", replay_errand_words[errand->kind]);
    write_word(out, errand->name);
    write_format(out, " %s", replay_answer_words[answer]);
    if (errand->kind == ERRAND_READ && answer == ERRAND_DONE) {
        write_escaped(out, errand->contents);
    }
    write_text(out, "\n");
}

static errand_answer run_errand(void *context, bank_errand *errand, thaw_error *error) {
    recorder *tape = context;
    const errand_answer answer = tape->banks.run(tape->banks.context, errand, error);
    if (is_running(tape)) {
        replay_write_errand(&tape->text, errand, answer);
    }
    return answer;
}

bank_keeper recorder_watch_banks(recorder *tape, bank_keeper source) {
    if (!tape || !source.run) {
        return source;
    }
    tape->banks = source;
    write_text(&tape->text, "banks\n");
    return (bank_keeper){run_errand, tape};
}

bool recorder_announce(recorder *tape, const game_command *request, thaw_error *error) {
    if (!is_running(tape)) {
        return true;
    }
    tape->command.size = 0;
    return is_sound(tape, error) && console_write(request, &tape->command, error);
}

void replay_write_command(writer *out, uint32_t tick, player_id sender, bool was_done, bytes line) {
    write_format(out, "%s %" PRIu32 " %u ", was_done ? "command" : "refused", tick, sender);
    write_bytes(out, line.data, line.size);
    write_text(out, "\n");
}

void recorder_add_command(recorder *tape, player_id sender, bool was_done) {
    if (is_running(tape)) {
        replay_write_command(&tape->text, tape->tick, sender, was_done,
                             writer_bytes(&tape->command));
    }
}

void replay_write_state(writer *out, const char *word, const game_server *server) {
    write_format(out, "%s %" PRIu32 " %016" PRIx64 "\n", word, server_tick(server),
                 server_hash(server));
}

bool recorder_add_tick(recorder *tape, const game_server *server, thaw_error *error) {
    if (!is_running(tape)) {
        return true;
    }
    tape->tick = server_tick(server);
    replay_write_state(&tape->text, "tick", server);
    return tape->tick == 0 ? is_sound(tape, error) : save(tape, error);
}

bool recorder_end(recorder *tape, const game_server *server, thaw_error *error) {
    if (!is_running(tape)) {
        return !tape || is_sound(tape, error);
    }
    tape->has_ended = true;
    replay_write_state(&tape->text, "end", server);
    const bool is_saved = save(tape, error);
    const int descriptor = tape->descriptor;
    tape->descriptor = -1;
    if (descriptor >= 0 && close(descriptor) != 0 && is_saved) {
        error_set_system(&tape->failure, tape->path, "write");
    }
    return is_sound(tape, error);
}

bool recorder_has_file(const recorder *tape) {
    return tape && tape->descriptor >= 0;
}

void recorder_abandon(recorder *tape) {
    if (tape) {
        tape->has_ended = true;
    }
}

char *recorder_text(const recorder *tape, const game_server *server, thaw_error *error) {
    if (!tape || !tape->keeps_text) {
        FAIL(error, THAW_ERROR_ARGUMENT, NOWHERE, "this game does not keep its replay in memory");
        return NULL;
    }
    if (!writer_ok(&tape->text, error)) {
        return NULL;
    }
    writer copy = {0};
    write_bytes(&copy, tape->text.data, tape->text.size);
    if (!tape->has_ended) {
        replay_write_state(&copy, "end", server);
    }
    return writer_take_text(&copy, error);
}
