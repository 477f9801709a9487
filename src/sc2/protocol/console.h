/* The console's language, one command to a line: see docs/commands/console.md. */
#ifndef SC2_PROTOCOL_CONSOLE_H
#define SC2_PROTOCOL_CONSOLE_H

#include "base/arena.h"
#include "base/writer.h"
#include "sc2/protocol/command.h"

/* The command's text and ids go into `memory`. An error is reported at `where`. */
bool console_parse(span line, place where, arena *memory, game_command *out, thaw_error *error);

/* Appends the line, with no line end, that parses to exactly this command. Where there is none, as
 * for a name of two words, it fails and leaves `out` as it was. */
bool console_write(const game_command *request, writer *out, thaw_error *error);

#endif
