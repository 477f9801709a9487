/* Who is whose friend, and who shares sight with whom. Players are below PLAYER_COUNT. */
#ifndef SC2_SIM_ALLIANCES_H
#define SC2_SIM_ALLIANCES_H

#include "sc2/sim/simulation.h"

typedef enum relation {
    RELATION_PLAYER, /* the same player */
    RELATION_ALLY,
    RELATION_NEUTRAL,
    RELATION_ENEMY,
} relation;

/* How `player` treats `other`. */
relation player_relation(const simulation *sim, uint32_t player, uint32_t other);
/* A bit for each player that `player` fights. */
uint32_t player_enemies(const simulation *sim, uint32_t player);

/* Both hold in one direction only, and do nothing when the two players are the same. */
void player_set_relation(simulation *sim, uint32_t player, uint32_t other, relation stance);
void player_share_vision(simulation *sim, uint32_t giver, uint32_t receiver, bool shared);
bool player_shares_vision(const simulation *sim, uint32_t giver, uint32_t receiver);

#endif
