/* A running game with no window: a map, its units, and console commands to drive them.
 *
 * The same map, data, seed and commands give the same hash on every machine.
 * Use one world from one thread at a time. */
#ifndef THAW_WORLD_H
#define THAW_WORLD_H

#include "thaw/base.h"

typedef struct thaw_world thaw_world;

typedef struct thaw_world_desc {
    size_t size;     /* sizeof(thaw_world_desc) */
    const char *map; /* an archive or an unpacked folder; default: the demo mission */
    const char *const *data_folders;
    size_t data_folder_count;
    const char *const *mods; /* layered under the map */
    size_t mod_count;
    uint64_t seed;
    bool no_script;          /* do not run the map's script */
    thaw_findings *findings; /* must outlive the world, which adds to it as it runs */
    /* Gets each line that the script or a command such as `unitinfo` prints; default: they are
     * dropped. */
    void (*print)(void *context, const char *line);
    void *print_context;
    const char *bank_folder; /* for the script's banks; default: they last as long as the world */
    /* Runs the actors that player 1 would see, and prints their messages; the game is the same. */
    bool trace_actors;
    const char *record; /* a file for the game's replay, which is written as it goes */
    /* A replay's file, or its text. The world plays it, and goes on from its end; where it diverges
     * is a finding. It gives the seed and `no_script`, and the map and mods unless they are named
     * here. `bank_folder` serves only after its end, and only if its game had one. */
    const char *replay, *replay_text;
    bool keep_replay; /* in memory, for thaw_world_replay_text */
} thaw_world_desc;

/* Starts at tick 0, once the script has initialised; its mistakes are findings. Returns NULL and
 * fills `error` on failure. */
THAW_API thaw_world *thaw_world_open(const thaw_world_desc *desc, thaw_error *error);
THAW_API void thaw_world_free(thaw_world *world);

/* Runs console commands, one to a line, as player 1. `wait` steps the world. A refused order is a
 * finding. A line that does not parse runs nothing; a command that fails stops the rest. */
THAW_API bool thaw_world_execute(thaw_world *world, const char *commands, thaw_error *error);

#define THAW_NO_LAST_TICK UINT32_MAX

/* The same for a file, or for stdin if `path` is "-". It ends where it would pass `last_tick`. */
THAW_API bool thaw_world_execute_file(thaw_world *world, const char *path, uint32_t last_tick,
                                      thaw_error *error);

/* A game second is 16 ticks. Fails only if the world would pass the limit on ticks. */
THAW_API bool thaw_world_step(thaw_world *world, uint32_t ticks, thaw_error *error);
THAW_API uint32_t thaw_world_tick(const thaw_world *world);
/* Of all game state. Selection and control groups are not part of it. */
THAW_API uint64_t thaw_world_hash(const thaw_world *world);

/* Ends the file that `record` names; what follows is not recorded. thaw_world_free ends it too, but
 * cannot say that the disk was full, and writes nothing for a world that never ticked. */
THAW_API bool thaw_world_end_recording(thaw_world *world, thaw_error *error);
/* The replay of the game so far, for thaw_text_free. It needs `keep_replay`, and holds no zero byte
 * but may hold paths that are not UTF-8. */
THAW_API char *thaw_world_replay_text(const thaw_world *world, thaw_error *error);

/* What `thaw run --json` prints, with "replay" if the world was opened from one. Release it with
 * thaw_text_free. */
THAW_API char *thaw_world_summary_json(const thaw_world *world, thaw_error *error);
/* {NAME: RUNS}: how often the actions of each trigger have run, by its function's name. */
THAW_API char *thaw_world_triggers_json(const thaw_world *world, thaw_error *error);

#endif
