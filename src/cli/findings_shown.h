/* Findings that are printed as they come, by a command that runs a game. */
#ifndef CLI_FINDINGS_SHOWN_H
#define CLI_FINDINGS_SHOWN_H

#include "cli/cli.h"

typedef struct findings_shown {
    output out;
    thaw_findings *findings;
    size_t count;
} findings_shown;

/* `context` is a findings_shown. */
void cli_show_new_findings(void *context);
/* Prints a diagnostic, after the findings that came before it. */
void cli_show_line(void *context, const char *line);

/* Ends a command: prints the last findings, and then the error if `summary` is NULL, or with
 * --json the summary. Releases the summary and the findings. */
exit_status cli_conclude(findings_shown *shown, const char *file, json_t *summary,
                         const thaw_error *error);

#endif
