/* What a game was told, from which a replay can be written at any time.
 *
 * Unlike a recorder it does nothing in a tick, and a copy shares what is past. Each function but
 * the last takes NULL. */
#ifndef SC2_SERVER_REPLAY_JOURNAL_H
#define SC2_SERVER_REPLAY_JOURNAL_H

#include "sc2/server/server.h"

typedef struct journal journal;

/* These two return NULL when memory runs out. */
journal *journal_new(const server_desc *desc);
journal *journal_copy(const journal *from);
void journal_free(journal *log);

/* Adds `no-onlooker` to the header. */
void journal_bar_onlooker(journal *log);

/* A keeper that asks `source`, and notes each answer. */
bank_keeper journal_watch_banks(journal *log, bank_keeper source);

/* Before a command, which must not be carried out if this fails; and after it. */
bool journal_announce(journal *log, const game_command *request, thaw_error *error);
void journal_add_command(journal *log, uint32_t tick, player_id sender, bool was_done);

/* For thaw_text_free. Only its final state has a hash. */
char *journal_replay(const journal *log, const game_server *server, thaw_error *error);

#endif
