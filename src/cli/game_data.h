/* Opens the game data that --data, --mod, --map, --locale and --quality name. */
#ifndef CLI_GAME_DATA_H
#define CLI_GAME_DATA_H

#include "cli/cli.h"
#include "thaw/data.h"

thaw_data_desc cli_data_desc(const invocation *call, const char *map, thaw_findings *findings);

typedef exit_status (*data_job)(const invocation *call, const thaw_data *data, const output *out,
                                thaw_findings *findings);

/* Runs `job` on the data, and prints the findings of both. */
exit_status cli_with_data(const invocation *call, data_job job);

/* As cli_fail, except that a missing id is EXIT_FINDING rather than unreadable input. */
exit_status cli_fail_query(const output *out, const char *id, const thaw_error *error);

/* Says that the field of an answer is unset, and what may have been meant. */
void cli_print_unset(const output *out, const json_t *answer);

/* Parses and releases JSON text that the library returned; NULL for NULL. */
json_t *cli_take_json(char *text, thaw_error *error);

#endif
