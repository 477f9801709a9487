/* Parsing a command's options and arguments. */
#ifndef CLI_OPTIONS_H
#define CLI_OPTIONS_H

#include "cli/cli.h"

/* `argv[0]` is the last word of the command's name. */
exit_status run_with_options(const command *entry, int argc, const char **argv);

/* One of the shared options that `entry` takes; NULL past the last. */
const struct poptOption *shared_option_at(const command *entry, size_t index);

#endif
