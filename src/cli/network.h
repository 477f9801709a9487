/* The options of a server and of its clients. */
#ifndef CLI_NETWORK_H
#define CLI_NETWORK_H

#include "cli/findings_shown.h"
#include "thaw/network.h"

/* --password and --timeout; the second table adds --connect and --player to them. */
extern const struct poptOption cli_network_options[], cli_join_options[];
#define CLI_NETWORK_OPTIONS                                                                        \
    { NULL, 0, POPT_ARG_INCLUDE_TABLE, (void *)cli_network_options }
#define CLI_JOIN_OPTIONS                                                                           \
    { NULL, 0, POPT_ARG_INCLUDE_TABLE, (void *)cli_join_options }

/* Where an option is wrong these report a usage error and return false. */
bool cli_describe_network(const invocation *call, const char **password, double *timeout);
/* The address is NULL where there is no --connect. `sets_up_a_game` is whether an option was given
 * that only a server can honour. */
bool cli_describe_join(const invocation *call, bool sets_up_a_game, thaw_join_desc *out);

/* As cli_conclude, but without --json it prints the summary's tick and the hash under `hash_key`.
 */
exit_status cli_conclude_network(findings_shown *shown, const char *file, json_t *summary,
                                 const char *hash_key, const thaw_error *error);

/* `thaw run --connect`. `exec_path` may be NULL. */
exit_status cli_run_as_client(const invocation *call, thaw_world_desc game,
                              const thaw_join_desc *joining, const char *exec_path,
                              uint32_t last_tick);

#endif
