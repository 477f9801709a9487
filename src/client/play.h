/* A single-player game from start to end: a server, a client, and the loop between them. */
#ifndef CLIENT_PLAY_H
#define CLIENT_PLAY_H

#include <stdio.h>

#include "base/json.h"
#include "thaw/data.h"

typedef struct play_desc {
    thaw_data_desc data; /* its `map` may be NULL for the demo; its `findings` take them all */
    uint64_t seed;
    bool no_script;
    const char *bank_folder; /* may be NULL */
    const char *exec;        /* a file of console commands, or NULL */

    bool hidden;
    uint32_t width, height;
    uint32_t frames;        /* how many to draw once `exec` is done; 0 until the window closes */
    const char *screenshot; /* of the last frame; may be NULL */
    bool camera_given;
    float camera[3]; /* x, y, and a distance or 0 */

    FILE *console;                        /* takes progress and what commands print */
    void (*show_findings)(void *context); /* called whenever there may be new ones */
    void *context;
} play_desc;

/* Returns the summary of the game at its end, or NULL on failure. */
json_t *play(const play_desc *desc, thaw_error *error);

#endif
