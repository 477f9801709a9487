/* Runs console commands from a file, the same way for every host.
 *
 * The host calls exec_advance, does the `wait` or `screenshot` that it hands back, and repeats. */
#ifndef SC2_SERVER_EXEC_H
#define SC2_SERVER_EXEC_H

#include "sc2/server/server.h"

typedef struct exec_script exec_script;

/* Both parse every line at once, so that a mistake shows before anything runs.
 * The path "-" reads stdin to its end; `name` is for messages. */
exec_script *exec_open(const char *path, thaw_error *error);
exec_script *exec_open_text(const char *name, bytes text, thaw_error *error);
void exec_free(exec_script *script);

/* Dispatches commands as the local player, up to the next COMMAND_WAIT or COMMAND_SCREENSHOT, which
 * it puts in `for_host`; at the end that is COMMAND_NOTHING. A refused order is a warning in
 * `findings`, and a failed expectation an error there. A command that fails is an error with its
 * file and line. */
bool exec_advance(exec_script *script, game_server *server, thaw_findings *findings,
                  game_command *for_host, thaw_error *error);

/* For a host with no server of its own: the next command, whatever it is; at the end,
 * COMMAND_NOTHING. */
game_command exec_next(exec_script *script);

/* Where the command last run or handed to the host stands. */
place exec_place(const exec_script *script);

/* For a host that stops before the end: warns of the commands that did not run, if any. */
void exec_report_unfinished(const exec_script *script, thaw_findings *findings);

#endif
