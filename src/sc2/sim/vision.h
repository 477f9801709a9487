/* What each player can see. docs/rules/vision.md gives the rules.
 *
 * Asking never changes the game, but it fills a cache: one thread at a time may ask. */
#ifndef SC2_SIM_VISION_H
#define SC2_SIM_VISION_H

#include "sc2/sim/alliances.h"

/* By the player's own sight or by shared vision. False for an absent unit. */
bool player_sees_unit(const simulation *sim, uint32_t player, const sim_unit *unit);
bool player_sees_point(const simulation *sim, uint32_t player, fixed2 point);

/* What a snapshot may hold: the units seen, and those that show through fog, such as minerals. */
bool player_knows_unit(const simulation *sim, uint32_t player, const sim_unit *unit);

/* A bit for each square of `side` cells, row by row and from the lowest bit on, set where the
 * player sees its first cell. Squares that hang over the map's edge count. The cost follows the
 * eyes. */
void player_visible_tiles(const simulation *sim, uint32_t player, int32_t side, uint8_t *bits);

/* Between ticks: for each cell, a bit for each player to whom it is revealed, whatever their units
 * see. The caller sets them. NULL when memory runs out. */
uint16_t *vision_revealed_cells(simulation *sim);
/* Clears them all. */
void vision_hide_revealed(simulation *sim);

#endif
