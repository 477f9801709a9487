/* What each player has selected, and their control groups. */
#ifndef SC2_SERVER_SELECTION_H
#define SC2_SERVER_SELECTION_H

#include "sc2/server/state.h"

/* There is no fog of war, so every player sees the same. `unit` may be NULL. */
static inline bool is_visible(const sim_unit *unit) {
    return unit && !(unit->state & UNIT_ABSENT);
}

/* Carries out a select or group command. */
bool server_select(game_server *server, player_id player, const game_command *request,
                   thaw_error *error);

#endif
