/* The server: it owns the simulation, decides every command, and shows players snapshots.
 *
 * Use one server from one thread at a time. */
#ifndef SC2_SERVER_SERVER_H
#define SC2_SERVER_SERVER_H

#include "base/json.h"
#include "sc2/natives/banks/keeper.h"
#include "sc2/protocol/event.h"
#include "sc2/protocol/snapshot.h"

struct mission;
struct thaw_data;
struct thaw_map;

typedef struct game_server game_server;

/* The server borrows the map, the data and the findings for its whole life. */
typedef struct server_desc {
    const struct thaw_map *map;
    const struct thaw_data *data; /* with the map's own catalogs on top */
    thaw_findings *findings;      /* may be NULL */
    uint64_t seed;
    bool no_script;
    bool no_onlooker; /* else a host with no unit sees all, and any host reads others' orders */
    const char *bank_folder; /* where it is NULL, banks last as long as the game */
    bank_keeper banks;       /* stands in for the folder */
    const char *record;      /* a file for the game's replay; may be NULL */
    bool keeps_replay;       /* in memory, for server_replay_text */
    bool keeps_journal;      /* for server_save */
} server_desc;

/* Starts at tick 0 with the map's placed units, and with its script's initialisation run. */
game_server *server_new(const server_desc *desc, thaw_error *error);
/* The same game from here on, with no recording, and with no event or snapshot so far. It only
 * reads `from`; the two may then run on separate threads, and either may be freed first. */
game_server *server_copy(const game_server *from, thaw_findings *findings, thaw_error *error);
void server_free(game_server *server);

typedef enum dispatch_result {
    DISPATCH_DONE,
    DISPATCH_REFUSED, /* no unit could take the order; the player gets an EVENT_ORDER_REFUSED */
    DISPATCH_FAILED,  /* the command is wrong, or not implemented */
} dispatch_result;

/* The one door for commands, which take effect at once. Unless done, `error` says why not. */
dispatch_result server_dispatch(game_server *server, player_id player, const game_command *request,
                                thaw_error *error);
/* The same for a client across a network, who is never the host, whichever player they are. */
dispatch_result server_dispatch_guest(game_server *server, player_id player,
                                      const game_command *request, thaw_error *error);

bool server_step(game_server *server, thaw_error *error);
uint32_t server_tick(const game_server *server);
uint64_t server_hash(const game_server *server);

bool server_is_recorded(const game_server *server);
/* Writes the replay's end, if one is being recorded. server_free does that too, but cannot say that
 * it failed, and leaves the file alone if the game never ticked. */
bool server_end_recording(game_server *server, thaw_error *error);
/* The replay of the game so far, for thaw_text_free. */
char *server_replay_text(const game_server *server, thaw_error *error);
/* The same with no hash but the last, of a server that keeps a journal. */
char *server_save(const game_server *server, thaw_error *error);

/* NULL where no script runs. */
struct mission *server_mission(const game_server *server);

/* The in-memory transport. Each result lasts until the next call of the same function or of
 * server_dispatch or server_step; the texts in `type_ids` and `names` last as long as the server.
 * A snapshot takes the happenings since the last one, so a first one has none. */
snapshot server_snapshot(game_server *server, player_id player);
game_events server_take_events(game_server *server, player_id player);

/* {tick, hash, outcome, selection, units, script}; NULL when memory runs out. */
json_t *server_summary(const game_server *server, player_id player);

#endif
