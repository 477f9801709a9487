/* The command line of Quake's descendants: `+map PATH +vid_hidden 1 +screenshot 1800`. */
#ifndef CLI_ENGINE_FORM_H
#define CLI_ENGINE_FORM_H

#include "base/arena.h"
#include "cli/cli.h"

/* `-data DIR`, for a command's own table of options. */
#define CLI_ENGINE_DATA_OPTION                                                                     \
    {                                                                                              \
        "data", 0, POPT_ARG_STRING | POPT_ARGFLAG_ONEDASH | POPT_ARGFLAG_DOC_HIDDEN, NULL,         \
            TAKES_DATA                                                                             \
    }

/* What is not given is zero. */
typedef struct engine_form {
    const char *map; /* also a plain argument */
    int64_t most_fps, hidden, frame_limit, screenshot_frame;
    const char *screenshot; /* a file in screenshots/ that does not exist yet */
} engine_form;

/* Reads the arguments, with any text that it makes in `memory`. It warns of a variable that it does
 * not know. Where one is wrong it reports a usage error and returns false. */
bool cli_read_engine_form(const invocation *call, arena *memory, engine_form *out);

#endif
