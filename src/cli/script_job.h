/* What the script commands share. */
#ifndef CLI_SCRIPT_JOB_H
#define CLI_SCRIPT_JOB_H

#include "cli/cli.h"
#include "thaw/script.h"

/* --with, to be included in a command's own options. */
extern struct poptOption script_options[];

thaw_script_desc cli_script_desc(const invocation *call, const char *file, thaw_findings *findings);

#endif
