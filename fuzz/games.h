/* What the targets that need a game share. */
#ifndef FUZZ_GAMES_H
#define FUZZ_GAMES_H

#include "sc2/actor/stage.h"
#include "sc2/server/server.h"
#include "target.h"

/* A small map with a few units on the built-in mod, opened once. Its script is empty. */
server_desc skirmish(void);
/* Commands that make things happen there. */
extern const char skirmish_commands[];

/* Runs console lines, with a few ticks at most for each `wait`. */
void run_commands(game_server *server, bytes lines);

/* A bundle of wire messages: player 1's view of those commands. */
bytes skirmish_views(void);

/* Lets the actors hear a snapshot, and a frame pass. */
void show_snapshot(stage *actors, timeline *history, const snapshot *latest);

/* Files that open quickly: a map on a base mod with nothing in it. Its own catalogs go in
 * GAME_DATA. */
thaw_data_desc bare_game(void);
#define GAME_DATA "Base.SC2Data/GameData/"

/* A file of the built-in mod's source. */
bytes builtin_source(const char *member);

#endif
