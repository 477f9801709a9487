/* What map extract and map pack share: SRC and DEST in, a count of members out. */
#ifndef CLI_TRANSFER_H
#define CLI_TRANSFER_H

#include "cli/cli.h"

typedef bool (*transfer_call)(const char *source, const char *destination, size_t *count,
                              thaw_findings *findings, thaw_error *error);

/* A warning means that a member was left out, and gives EXIT_FINDING. */
exit_status cli_transfer(const invocation *call, transfer_call transfer);

#endif
