/* Who the players are, for the families that set up a game or show it. */
#ifndef SC2_NATIVES_PLAYERS_PLAYERS_H
#define SC2_NATIVES_PLAYERS_PLAYERS_H

#include "sc2/map/map_info.h"
#include "sc2/natives/values.h"

map_control player_control(const script_vm *vm, uint32_t player);
/* A bit for each user and computer. */
uint32_t active_players(const script_vm *vm);
/* Such as "Terr". */
const char *player_race(const script_vm *vm, uint32_t player);
/* False if the map has no start location left for the player. */
bool player_start(const script_vm *vm, uint32_t player, fixed2 *out);
/* The index of the team colour. */
int32_t player_color(const script_vm *vm, uint32_t player);
int32_t player_difficulty(const script_vm *vm, uint32_t player);

game_outcome player_outcome(const script_vm *vm, uint32_t player);
/* The first verdict stands. */
void player_end_game(script_vm *vm, uint32_t player, game_outcome outcome);
/* By the game's number for it, which must be valid. Supply is a fixed. */
int32_t player_property(const script_vm *vm, uint32_t player, int32_t property);

#endif
