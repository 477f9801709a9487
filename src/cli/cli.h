/* What the commands share: options, exit statuses, output and batches of files. */
#ifndef CLI_CLI_H
#define CLI_CLI_H

#include <popt.h>
#include <stdio.h>

#include "base/json.h"
#include "thaw/base.h"

typedef enum exit_status {
    EXIT_DONE,
    EXIT_FINDING, /* an error finding, a failed expectation, or nothing found */
    EXIT_USAGE,
    EXIT_UNREADABLE,
} exit_status;

/* Options that several commands take. All take --json and --help. */
typedef enum shared_option {
    TAKES_JOBS = 1 << 0,
    TAKES_DATA = 1 << 1, /* --data, or else THAW_DATA, with ':' between folders */
    TAKES_MODS = 1 << 2,
    TAKES_MAP = 1 << 3,
    TAKES_LOCALE = 1 << 4,
    TAKES_QUALITY = 1 << 5,
    TAKES_ANIMS = 1 << 6,
    TAKES_LISTFILE = 1 << 7,
    TAKES_TEXTURES = 1 << 8,
    TAKES_GEOSETS = 1 << 9,
} shared_option;

typedef struct invocation {
    const struct command *command;
    const char *const *arguments; /* what is not an option; negative numbers are arguments */
    size_t argument_count;
    bool json, low_quality;
    int jobs;
    const char *const *data_folders, *const *mods, *const *anims, *const *textures;
    size_t data_folder_count, mod_count, anim_count, texture_count;
    const char *map, *locale, *listfile, *geosets; /* NULL when not given */
    const struct thaw_model_desc *models;          /* inside cli_with_models: how to open one */
} invocation;

#define ANY_NUMBER SIZE_MAX

/* The file commands/map_info.c defines `const command map_info_command`; the build finds it. */
typedef struct command {
    const char *name;    /* "map info" */
    const char *usage;   /* "MAP..." */
    const char *summary; /* one line */
    size_t least_arguments, most_arguments;
    unsigned shared_options;
    const struct poptOption *options; /* its own, which store into its statics; may be NULL */
    exit_status (*run)(const invocation *call);
    bool needs_graphics; /* thaw-client has the command, under graphical/; this entry hands over */
    const char *graphics_option; /* it hands over only where this is given; may be NULL */
} command;

/* Finds the command that argv names, parses its options and runs it. `commands` ends in NULL. */
int cli_main(const command *const *commands, int argc, const char **argv);

/* Says what is wrong and how the command is used. Returns EXIT_USAGE. */
exit_status cli_usage_error(const invocation *call, const char *format, ...) PRINTF_LIKE(2, 3);

/* These read an option's text, and leave the result alone if that is NULL. Where it is wrong they
 * report a usage error and return false. */
bool cli_parse_number(const invocation *call, const char *option, const char *text, int64_t least,
                      int64_t most, int64_t *out);
bool cli_parse_size(const invocation *call, const char *text, uint32_t *width, uint32_t *height);

/* Where one input's results and diagnostics go. */
typedef struct output {
    FILE *results, *diagnostics;
    bool json;
} output;

output cli_output(const invocation *call);
/* Prints `value` as one line and releases it. */
exit_status cli_print_json(const output *out, json_t *value);
/* Prints the error, and with --json also {"file", "error"}. Returns the status that fits it. */
exit_status cli_fail(const output *out, const char *file, const thaw_error *error);
exit_status cli_out_of_memory(void);
/* Prints findings from number `first` on as diagnostics. */
void cli_print_findings(const output *out, const thaw_findings *findings, size_t first);

/* Handles one input, on any thread. Findings that it leaves in `findings` are printed after it. */
typedef exit_status (*file_job)(const invocation *call, const char *file, const output *out,
                                thaw_findings *findings);

/* Runs `job` on every argument with --jobs threads, and answers in input order. */
exit_status cli_for_each_file(const invocation *call, file_job job);

#endif
