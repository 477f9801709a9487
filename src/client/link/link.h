/* Where a client's game comes from: a server in the same process, one across a network, or a
 * replay. */
#ifndef CLIENT_LINK_LINK_H
#define CLIENT_LINK_LINK_H

#include "base/json.h"
#include "sc2/protocol/event.h"
#include "sc2/protocol/snapshot.h"
#include "thaw/data.h"
#include "thaw/map.h"

/* Each kind of link starts with this. */
typedef struct game_link {
    const struct link_kind *kind;
    const thaw_map *map; /* the link owns both */
    const thaw_data *data;
    player_id player;
    /* How far the moment to show lies from the last snapshot but one to the last, from 0 to 1. */
    float phase;
    const char *status; /* a few words for the screen, such as "Paused"; may be NULL */
    bool has_ended;     /* nothing more will come */
} game_link;

/* Takes each snapshot with the events since the last. They last only for the call. */
typedef struct link_listener {
    bool (*take)(void *context, const snapshot *latest, game_events events, thaw_error *error);
    void *context;
} link_listener;

typedef struct link_kind {
    /* Lets real time pass, and gives the game time that has, in `game_seconds`. */
    bool (*advance)(game_link *link, float seconds, link_listener to, float *game_seconds,
                    thaw_error *error);
    /* A command that is refused or wrong comes back as an event; false only if the link fails. */
    bool (*send)(game_link *link, const game_command *request, link_listener to, thaw_error *error);
    /* Multiplies the pace; 0 pauses or goes on. NULL where the pace is not the player's to set. */
    void (*change_pace)(game_link *link, float factor);
    json_t *(*summary)(const game_link *link);
    void (*close)(game_link *link);
} link_kind;

#endif
