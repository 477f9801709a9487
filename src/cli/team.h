/* --team, for the commands that draw or export a model. */
#ifndef CLI_TEAM_H
#define CLI_TEAM_H

#include "cli/cli.h"

#define TEAM_OPTION(text)                                                                          \
    {                                                                                              \
        "team", 0, POPT_ARG_STRING, text, 0,                                                       \
            "a player's number, 0 to 15, or a colour (default: 2, blue)", "N|RRGGBB"               \
    }

/* Gives red, green and blue; the default's for NULL. Reports a usage error where it is wrong. */
bool cli_parse_team(const invocation *call, const char *text, uint8_t out[3]);

#endif
