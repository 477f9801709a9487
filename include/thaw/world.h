/* A running game with no window: a map, its units, and console commands to drive them.
 *
 * The same map, data, seed and commands give the same hash on every machine.
 * Use one world from one thread at a time. */
#ifndef THAW_WORLD_H
#define THAW_WORLD_H

#include "thaw/base.h"

/* All the state of one game. */
typedef struct thaw_world thaw_world;

/* The game to start. */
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

/* What a clone does not take from its original. */
typedef struct thaw_clone_desc {
    size_t size; /* sizeof(thaw_clone_desc) */
    /* As in thaw_world_desc. A clone never uses those of its original. */
    thaw_findings *findings;
    void (*print)(void *context, const char *line);
    void *print_context;
} thaw_clone_desc;

/* The same game from here on, at the cost of copying its state. `desc` may be NULL. A clone neither
 * records nor traces, but uses the same `bank_folder`. The two may run on separate threads, and
 * either may be freed first. Several threads may clone a world that is not otherwise in use. */
THAW_API thaw_world *thaw_world_clone(const thaw_world *world, const thaw_clone_desc *desc,
                                      thaw_error *error);
/* Makes `world` a clone of any other, but for its findings and `print`; a failure leaves it as it
 * was. One that was opened with `record`, `keep_replay` or `trace_actors` refuses. */
THAW_API bool thaw_world_restore(thaw_world *world, const thaw_world *from, thaw_error *error);
/* Any world as text, for thaw_text_free. It is a replay with no hash but the last, so `replay_text`
 * loads it, in any process that has the map and the data, by playing the game again. */
THAW_API char *thaw_world_save(const thaw_world *world, thaw_error *error);

/* Runs console commands, one to a line, as player 1. `wait` steps the world. A refused order is a
 * finding. A line that does not parse runs nothing; a command that fails stops the rest. */
THAW_API bool thaw_world_execute(thaw_world *world, const char *commands, thaw_error *error);

#define THAW_NO_LAST_TICK UINT32_MAX

/* The same for a file, or for stdin if `path` is "-". It ends where it would pass `last_tick`. */
THAW_API bool thaw_world_execute_file(thaw_world *world, const char *path, uint32_t last_tick,
                                      thaw_error *error);

/* A game second is 16 ticks. Fails only if the world would pass the limit on ticks. */
THAW_API bool thaw_world_step(thaw_world *world, uint32_t ticks, thaw_error *error);
/* How many ticks have passed. */
THAW_API uint32_t thaw_world_tick(const thaw_world *world);
/* Of all game state. Selection and control groups are not part of it. */
THAW_API uint64_t thaw_world_hash(const thaw_world *world);

/* Players are 0 to 15. Places are in cells; the game rounds them to 1/4096. */

/* Units of one type to create. */
typedef struct thaw_spawn_desc {
    size_t size;      /* sizeof(thaw_spawn_desc) */
    const char *type; /* a unit's catalog id */
    uint32_t owner;
    uint32_t count; /* default 1 */
    double x, y;    /* they stand on the nearest free ground */
} thaw_spawn_desc;

/* `ids` is NULL, or has room for `count`. If the ground runs out it fails, and the units made so
 * far stay. */
THAW_API bool thaw_world_spawn(thaw_world *world, const thaw_spawn_desc *desc, uint32_t *ids,
                               thaw_error *error);

/* One order for some units. */
typedef struct thaw_order_desc {
    size_t size; /* sizeof(thaw_order_desc) */
    const uint32_t *units;
    size_t unit_count;
    const char *ability; /* as the console's `order` names it; default: a right click */
    double x, y;         /* with `at_point` */
    uint32_t target;     /* a unit's id, or 0 */
    uint32_t player;     /* who gives it; default: the owner of the first unit that lives */
    bool at_point;
    bool queue; /* after the orders that the units already have */
} thaw_order_desc;

/* What became of an order. */
typedef enum thaw_order_result {
    THAW_ORDER_FAILED, /* the desc is wrong, or memory ran out */
    THAW_ORDER_TAKEN,  /* by at least one of the units */
    THAW_ORDER_REFUSED,
} thaw_order_result;

/* Selects the units for that player, and orders them. Unless it is taken, `error` says why not. */
THAW_API thaw_order_result thaw_world_order(thaw_world *world, const thaw_order_desc *desc,
                                            thaw_error *error);

/* The bits of a thaw_unit's `flags`. */
typedef enum thaw_unit_flag {
    THAW_UNIT_STRUCTURE = 1 << 0,
    THAW_UNIT_RESOURCE = 1 << 1,
    THAW_UNIT_FLYING = 1 << 2,
    THAW_UNIT_MOVING = 1 << 3,    /* under way, as opposed to standing or jostled */
    THAW_UNIT_ATTACKING = 1 << 4, /* standing and firing */
    THAW_UNIT_UNDER_CONSTRUCTION = 1 << 5,
    THAW_UNIT_HAS_CARGO = 1 << 6,
    THAW_UNIT_ABSENT = 1 << 7, /* hidden, or inside another; only THAW_EVERY_UNIT gives these */
} thaw_unit_flag;

/* Every member takes four bytes. New ones go at the end. */
typedef struct thaw_unit {
    uint32_t id;
    uint32_t type; /* for thaw_world_type_name */
    uint32_t owner;
    uint32_t flags;       /* thaw_unit_flag */
    uint32_t target;      /* of its weapons; 0 for none, or for one that the observer cannot see */
    uint32_t order_count; /* 0 when it is idle, and for a unit of another than the observer */
    float x, y;
    float facing; /* degrees counter-clockwise from +X */
    float radius;
    float speed; /* cells per game second, at present */
    float life, life_max, shields, shields_max, energy, energy_max;
} thaw_unit;

#define THAW_EVERY_UNIT UINT32_MAX

/* The living units that the player `observer` knows of, or THAW_EVERY_UNIT; each keeps its place
 * among the others while it lives. Writes at most `capacity` records of `unit_size`, which is
 * sizeof(thaw_unit), and returns how many there are; 0 where there is no such player. */
THAW_API size_t thaw_world_observe(const thaw_world *world, uint32_t observer, thaw_unit *units,
                                   size_t capacity, size_t unit_size);

/* Types are numbered from 0 as a world first meets them; NULL past the last. A clone starts with
 * the same numbers. They hold until the world is restored, and the text until its next call. */
THAW_API const char *thaw_world_type_name(const thaw_world *world, uint32_t type);

/* How the game ended for a player, if it has. */
typedef enum thaw_outcome {
    THAW_OUTCOME_NONE,
    THAW_OUTCOME_VICTORY,
    THAW_OUTCOME_DEFEAT,
} thaw_outcome;

/* A player's resources and score. */
typedef struct thaw_player_state {
    size_t size; /* the caller sets it to sizeof(thaw_player_state) */
    thaw_outcome outcome;
    int32_t minerals, vespene;
    float supply_used, supply_made;
    int32_t units_killed, units_lost, structures_killed, structures_lost;
} thaw_player_state;

/* Fills `out`. Fails where there is no such player. */
THAW_API bool thaw_world_player(const thaw_world *world, uint32_t player, thaw_player_state *out,
                                thaw_error *error);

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
