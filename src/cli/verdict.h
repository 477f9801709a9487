/* The answer of a command that checks something: there, findings are the results. */
#ifndef CLI_VERDICT_H
#define CLI_VERDICT_H

#include "cli/cli.h"

/* EXIT_FINDING if one is an error. */
exit_status cli_status_of(const thaw_findings *findings);

/* Prints one line for each finding, or {"file", "findings"}; `file` may be NULL. Returns
 * EXIT_FINDING if one is an error. Use a list of your own: a job's is printed as diagnostics. */
exit_status cli_print_verdict(const output *out, const char *file, const thaw_findings *findings);

#endif
