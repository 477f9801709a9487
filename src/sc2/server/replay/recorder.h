/* Writes a replay as its game goes. The server alone calls these, and each takes a NULL recorder.
 *
 * A file is first touched when the game's first tick is over, or at its end. Once a write has
 * failed, so does every later call. */
#ifndef SC2_SERVER_REPLAY_RECORDER_H
#define SC2_SERVER_REPLAY_RECORDER_H

#include "base/writer.h"
#include "sc2/server/server.h"

typedef struct recorder recorder;

recorder *recorder_new(const server_desc *desc, thaw_error *error);
void recorder_free(recorder *tape);

/* Adds `no-onlooker` to the header, unless a tick is over. */
void recorder_bar_onlooker(recorder *tape);

/* A keeper that asks `source`, and records each answer. */
bank_keeper recorder_watch_banks(recorder *tape, bank_keeper source);

/* Before a command, which must not be carried out if this fails; and after it. */
bool recorder_announce(recorder *tape, const game_command *request, thaw_error *error);
void recorder_add_command(recorder *tape, player_id sender, bool was_done);

/* Once the game has started, and after each step. */
bool recorder_add_tick(recorder *tape, const game_server *server, thaw_error *error);
/* After this, the game goes on unrecorded. */
bool recorder_end(recorder *tape, const game_server *server, thaw_error *error);
bool recorder_has_file(const recorder *tape);
/* A step has failed half way, so the replay stays cut short. */
void recorder_abandon(recorder *tape);

char *recorder_text(const recorder *tape, const game_server *server, thaw_error *error);

/* The records themselves, which a journal writes too. */
bool replay_write_header(writer *out, const server_desc *desc, thaw_error *error);
void replay_write_errand(writer *out, const bank_errand *errand, errand_answer answer);
void replay_write_command(writer *out, uint32_t tick, player_id sender, bool was_done, bytes line);
void replay_write_state(writer *out, const char *word, const game_server *server);

#endif
