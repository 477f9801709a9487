#include "sc2/map/player_colors.h"

#include <string.h>

#include "sc2/map/map.h"

/* In the order of the game's lobby: white (greyed, as scenery wears it), red, blue, teal, purple,
 * yellow, orange, green... */
static const rgba palette[PLAYER_COLORS] = {
    {176, 180, 188, 255}, {214, 40, 44, 255},   {36, 98, 255, 255},   {28, 177, 214, 255},
    {112, 36, 168, 255},  {240, 222, 48, 255},  {250, 140, 22, 255},  {36, 150, 32, 255},
    {214, 170, 246, 255}, {58, 30, 200, 255},   {100, 102, 160, 255}, {18, 104, 76, 255},
    {112, 68, 24, 255},   {156, 250, 148, 255}, {58, 58, 62, 255},    {232, 96, 178, 255},
};

rgba lobby_color(uint32_t number) {
    return palette[number];
}

void player_colors_of(const thaw_map *map, rgba out[PLAYER_COLORS]) {
    memcpy(out, palette, sizeof palette);
    const map_info *info = map_get_info(map);
    for (uint32_t i = 0; i < info->players.count; i++) {
        const map_player *player = &info->players.items[i];
        if (player->id < PLAYER_COLORS && player->color >= 0 && player->color < PLAYER_COLORS) {
            out[player->id] = palette[player->color];
        }
    }
}
