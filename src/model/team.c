#include "thaw/model.h"

#include <string.h>

#include "sc2/map/player_colors.h"

bool thaw_team_color(uint32_t number, uint8_t out[3]) {
    if (number >= PLAYER_COLORS) {
        return false;
    }
    const rgba color = lobby_color(number);
    memcpy(out, &color, 3);
    return true;
}
