/* Games across a network, with no window. Traffic is not encrypted; see docs/commands/serve.md. */
#ifndef THAW_NETWORK_H
#define THAW_NETWORK_H

#include "thaw/world.h"

/* A zero member takes its default. */
typedef struct thaw_serve_desc {
    size_t size;          /* sizeof(thaw_serve_desc) */
    const char *listen;   /* HOST:PORT, where port 0 picks one; default "127.0.0.1:7916" */
    const char *password; /* default: none */
    uint32_t players;     /* to wait for before the first tick; default 1 */
    uint32_t last_tick;   /* default: none */
    double speed;         /* game seconds in a second, from 0.1 to 100; default 1 */
    double timeout;       /* seconds of silence that drop a client; default 30 */
    bool trace_views;     /* print the hash of each snapshot that is sent */
    /* Asked many times a second; false ends the game. */
    bool (*goes_on)(void *context);
    void *context;
} thaw_serve_desc;

/* Runs the world for clients until all who are connected have an outcome. The world's `print` gets
 * "listening on HOST:PORT" first, and then who comes and goes. */
THAW_API bool thaw_world_serve(thaw_world *world, const thaw_serve_desc *desc, thaw_error *error);

/* The server to join, and as whom. */
typedef struct thaw_join_desc {
    size_t size;          /* sizeof(thaw_join_desc) */
    const char *address;  /* HOST:PORT */
    const char *password; /* default: none */
    uint32_t player;      /* default: the first free user slot */
    double timeout;       /* seconds of silence after which it gives up; default 30 */
    bool trace_views;     /* print the hash of each snapshot that is decoded */
} thaw_join_desc;

/* Joins a server as thaw_world_execute_file drives a world; `path` may be NULL. It stays until the
 * commands are carried out and `last_tick`, if there is one, has come, or until the game ends.
 * Of `game` it uses the map, the data, the findings and `print`.
 * Returns what `thaw run --connect --json` prints, for thaw_text_free. */
THAW_API char *thaw_join(const thaw_world_desc *game, const thaw_join_desc *desc, const char *path,
                         uint32_t last_tick, thaw_error *error);

#endif
