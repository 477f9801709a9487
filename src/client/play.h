/* A game from start to end: a link, a client, and the loop between them.
 *
 * A command opens a link of any kind (link_local_open, for one) and hands it to `play`. Whatever
 * its kind, its first `advance` must give a snapshot. One whose pace cannot be changed runs in real
 * time, even off screen. */
#ifndef CLIENT_PLAY_H
#define CLIENT_PLAY_H

#include <stdio.h>

#include "client/link/link.h"

typedef struct play_desc {
    thaw_findings *findings;
    const char *exec; /* a file of console commands, or NULL */

    bool hidden;
    uint32_t width, height;
    /* How many to draw once `exec` is done. With 0 it goes on until the window closes or, off
     * screen, the link ends. */
    uint32_t frames;
    uint32_t most_fps;         /* 0 for the display's rate, or 60 off screen */
    const char *screenshot;    /* may be NULL */
    uint32_t screenshot_frame; /* counted from 1; 0 for the last */
    bool camera_given;
    float camera[3]; /* x, y, and a distance or 0 */

    FILE *console;                        /* takes progress and what commands print */
    void (*show_findings)(void *context); /* called whenever there may be new ones */
    void *context;
} play_desc;

/* Closes the link, which is NULL if it failed to open. Returns the summary of the game at its end,
 * or NULL on failure. */
json_t *play(game_link *link, const play_desc *desc, thaw_error *error);

#endif
