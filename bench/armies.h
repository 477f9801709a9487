/* A battle on level ground, made of fields of 50 against 50. */
#ifndef BENCH_ARMIES_H
#define BENCH_ARMIES_H

#include "harness.h"
#include "sc2/server/server.h"
#include "thaw/data.h"
#include "thaw/map.h"

enum {
    ARMY = 50,
    FIELD_SIDE = 32,
    FIELDS_ACROSS = 15,
    BLOCK_ACROSS = 5, /* fields fill a strip this wide first, so that a camera can see twenty */
};

/* A unit catalog that gives the armies too much life to die. */
extern const char lasting_units[];

typedef struct battleground {
    thaw_map *map;
    thaw_data *data;
    const char *folder;
    bool has_game_data;
} battleground;

typedef struct battle {
    game_server *server;
    int fields;
} battle;

/* With the built-in mod, or with the game's own where `game_data` is not NULL. */
battleground open_ground(uint32_t side, const char *unit_catalog, const char *game_data);
void close_ground(const battleground *ground);
game_server *open_server(const battleground *ground);
void command(game_server *server, int player, const char *format, ...) PRINTF_LIKE(3, 4);
void step(game_server *server, uint32_t ticks);
/* `depth` is from the middle of the field toward the player's own side. */
const char *spot(int field, int player, int depth);
void order_armies(const battle *war, const char *order, int depth);
battle raise_armies(const battleground *ground, int units);

#endif
