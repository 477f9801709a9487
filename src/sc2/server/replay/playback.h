/* Plays a replay on a server, and checks each tick against it.
 *
 * Open it, let it describe the game, start that game, begin, and step until it has ended. */
#ifndef SC2_SERVER_REPLAY_PLAYBACK_H
#define SC2_SERVER_REPLAY_PLAYBACK_H

#include "sc2/server/server.h"
#include "thaw/data.h"
#include "thaw/map.h"

typedef struct playback playback;

/* Reads `text`, or the file at `path` where that is NULL. `findings` must outlive the result. */
playback *playback_open(const char *path, const char *text, thaw_findings *findings,
                        thaw_error *error);
/* After its server, whose banks it keeps. */
void playback_free(playback *tape);

/* A map or mods that `data` names already are kept. The folder of banks that `rules` names is used
 * only once the replay has ended. */
bool playback_describe(playback *tape, thaw_data_desc *data, server_desc *rules, thaw_error *error);

/* The events of `watcher` are left for the caller to take. */
bool playback_begin(playback *tape, game_server *server, const thaw_map *map, const thaw_data *data,
                    player_id watcher, thaw_error *error);
/* One tick, and the commands that were given after it. A game that differs is a finding. */
bool playback_step(playback *tape, thaw_error *error);
bool playback_has_ended(const playback *tape);
uint32_t playback_last_tick(const playback *tape);

/* Takes over a server's summary, and adds "replay" to it. */
json_t *playback_add_summary(const playback *tape, json_t *summary);

#endif
