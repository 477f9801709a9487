/* The options that set up a game, for each command that starts one. */
#ifndef CLI_GAME_H
#define CLI_GAME_H

#include "cli/cli.h"
#include "thaw/world.h"

extern const struct poptOption cli_game_options[];
#define CLI_GAME_OPTIONS                                                                           \
    { NULL, 0, POPT_ARG_INCLUDE_TABLE, (void *)cli_game_options }

bool cli_game_options_are_given(void);

/* NULL, which is the demo, for "demo" where no file has that name. */
const char *cli_map_or_demo(const char *map);

/* The map is the first argument, if any. Where an option is wrong it reports a usage error and
 * returns false. */
bool cli_describe_game(const invocation *call, thaw_world_desc *out);

/* A failed expectation or an error in the script makes it EXIT_FINDING. */
exit_status cli_game_status(const thaw_findings *findings);

#endif
