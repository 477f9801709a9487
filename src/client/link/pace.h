/* How fast a game runs whose pace is the player's to set. */
#ifndef CLIENT_LINK_PACE_H
#define CLIENT_LINK_PACE_H

#include "client/link/link.h"

typedef struct game_pace {
    float speed; /* start it at 1 */
    bool is_paused;
    char text[32];
} game_pace;

/* As link_kind's `change_pace`. Returns the words for the screen, or NULL at the usual pace. */
const char *pace_change(game_pace *pace, float factor);

/* Lets real time pass, moves the link's phase on, and returns how many ticks are due. */
uint32_t pace_advance(const game_pace *pace, game_link *link, float seconds, float *game_seconds);

#endif
