/* Who is whose friend, and what each player can see. */
#ifndef SC2_SIM_VISION_H
#define SC2_SIM_VISION_H

#include "sc2/sim/simulation.h"

typedef enum relation {
    RELATION_PLAYER, /* the same player */
    RELATION_ALLY,
    RELATION_NEUTRAL,
    RELATION_ENEMY,
} relation;

relation player_relation(const simulation *sim, uint32_t player, uint32_t other);
/* A bit for each player that `player` fights. */
uint32_t player_enemies(const simulation *sim, uint32_t player);

/* By the player's own sight or by shared vision. False for an absent unit. */
bool player_sees_unit(const simulation *sim, uint32_t player, const sim_unit *unit);
bool player_sees_point(const simulation *sim, uint32_t player, fixed2 point);

#endif
