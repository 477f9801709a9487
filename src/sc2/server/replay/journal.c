#include "sc2/server/replay/journal.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "base/share.h"
#include "sc2/protocol/console.h"
#include "sc2/server/replay/recorder.h"

/* Whole lines of a replay. */
typedef struct entry {
    const struct entry *earlier;
    size_t size;
    uint8_t text[];
} entry;

struct journal {
    arena memory; /* holds the entries */
    legacy *heirs;
    server_desc game; /* what a replay's header needs of it */
    const entry *latest;
    size_t size;   /* of all entries */
    uint32_t tick; /* the last that the entries name */
    bool is_torn;  /* memory ran out */
    writer command, lines;
    bank_keeper banks;
};

journal *journal_new(const server_desc *desc) {
    const journal start = {.game = {desc->map, desc->data, .seed = desc->seed,
                                    .no_script = desc->no_script,
                                    .no_onlooker = desc->no_onlooker}};
    return journal_copy(&start);
}

journal *journal_copy(const journal *from) {
    journal *log = from ? malloc(sizeof *log) : NULL;
    if (!log) {
        return NULL;
    }
    *log = (journal){.heirs = legacy_new(from->heirs, &from->memory),
                     .game = from->game,
                     .latest = from->latest,
                     .size = from->size,
                     .tick = from->tick,
                     .is_torn = from->is_torn};
    if (!log->heirs) {
        free(log);
        return NULL;
    }
    return log;
}

void journal_free(journal *log) {
    if (log) {
        legacy_leave(log->heirs, &log->memory);
        writer_free(&log->command);
        writer_free(&log->lines);
        free(log);
    }
}

void journal_bar_onlooker(journal *log) {
    if (log) {
        log->game.no_onlooker = true;
    }
}

static void keep_lines(journal *log) {
    entry *added = arena_alloc_raw(&log->memory, 1, sizeof *added + log->lines.size);
    log->is_torn |= !added || log->lines.failed;
    if (!log->is_torn) {
        added->earlier = log->latest;
        added->size = log->lines.size;
        memcpy(added->text, log->lines.data, added->size);
        log->latest = added;
        log->size += added->size;
    }
    log->lines.size = 0;
}

static errand_answer run_errand(void *context, bank_errand *errand, thaw_error *error) {
    journal *log = context;
    const errand_answer answer = log->banks.run(log->banks.context, errand, error);
    replay_write_errand(&log->lines, errand, answer);
    keep_lines(log);
    return answer;
}

bank_keeper journal_watch_banks(journal *log, bank_keeper source) {
    if (!log || !source.run) {
        return source;
    }
    log->banks = source;
    return (bank_keeper){run_errand, log};
}

bool journal_announce(journal *log, const game_command *request, thaw_error *error) {
    if (!log) {
        return true;
    }
    log->command.size = 0;
    return console_write(request, &log->command, error);
}

static void write_ticks(writer *out, uint32_t tick) {
    write_format(out, "ticks %" PRIu32 "\n", tick);
}

void journal_add_command(journal *log, uint32_t tick, player_id sender, bool was_done) {
    if (!log) {
        return;
    }
    if (tick != log->tick) {
        log->tick = tick;
        write_ticks(&log->lines, tick);
    }
    replay_write_command(&log->lines, tick, sender, was_done, writer_bytes(&log->command));
    keep_lines(log);
}

char *journal_replay(const journal *log, const game_server *server, thaw_error *error) {
    writer out = {0};
    if (log->is_torn ? !fail_memory(error) : !replay_write_header(&out, &log->game, error)) {
        writer_free(&out);
        return NULL;
    }
    write_text(&out, log->banks.run ? "banks\n" : "");
    write_ticks(&out, 0);
    write_fill(&out, 0, log->size);
    size_t at = out.size;
    for (const entry *each = log->latest; each && !out.failed; each = each->earlier) {
        at -= each->size;
        writer_patch(&out, at, each->text, each->size);
    }
    if (server_tick(server) != log->tick) {
        write_ticks(&out, server_tick(server));
    }
    replay_write_state(&out, "end", server);
    return writer_take_text(&out, error);
}
