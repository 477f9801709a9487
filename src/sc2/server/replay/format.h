/* The replay format, which docs/commands/replay.md describes: its words, and its reader. */
#ifndef SC2_SERVER_REPLAY_FORMAT_H
#define SC2_SERVER_REPLAY_FORMAT_H

#include "base/array.h"
#include "base/text.h"
#include "sc2/natives/banks/keeper.h"
#include "sc2/server/identity.h"

#define REPLAY_MAGIC "thaw-replay"

/* A reader skips a record that it does not know. Raise this only where that would be wrong. */
enum {
    REPLAY_FORMAT = 1
};

extern const char *const replay_errand_words[ERRAND_KINDS];
extern const char *const replay_answer_words[ERRAND_ANSWERS];

typedef struct recorded_command {
    span text; /* a console line */
    uint32_t tick, line;
    uint8_t sender;
    bool was_done;
} recorded_command;

typedef struct recorded_hash {
    uint64_t value; /* before that tick's commands */
    uint32_t tick;
} recorded_hash;

typedef struct recorded_errand {
    errand_kind kind;
    errand_answer answer;
    const char *name;
    bytes contents;
} recorded_errand;

typedef struct replay_file {
    const char *name;
    uint32_t format, simulation;
    const char *map_name, *map_path, *locale;
    bool is_builtin_map; /* `map_path` lies in the built-in folder */
    text_list mods;
    game_identity identity;
    uint64_t seed;
    bool no_script, no_onlooker, has_banks;

    uint32_t tick_count;         /* tick 0 counts */
    ARRAY(recorded_hash) hashes; /* in order; one that is not whole has that of its last tick */
    ARRAY(recorded_command) commands;
    ARRAY(recorded_errand) errands;
    bool is_whole; /* otherwise it was cut short, and has no final hash */
    uint64_t final_hash;
} replay_file;

/* The result points into `name` and `text`, and holds at least tick 0. */
bool replay_read(const char *name, bytes text, arena *memory, replay_file *out,
                 thaw_findings *findings, thaw_error *error);

static inline uint32_t replay_last_tick(const replay_file *file) {
    return file->tick_count - 1;
}

#endif
