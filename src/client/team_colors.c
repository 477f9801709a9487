#include "client/team_colors.h"

team_colors team_colors_start(const thaw_map *map) {
    team_colors colors = {0};
    player_colors_of(map, colors.of);
    return colors;
}

/* Without a script the snapshot gives each player their own number, and the map's colours hold. */
void team_colors_follow(team_colors *colors, const display *shown) {
    for (uint32_t player = 0; player < PLAYER_COLORS; player++) {
        colors->recolored[player] |= shown->colors[player] != player;
        if (colors->recolored[player]) {
            colors->of[player] = lobby_color(shown->colors[player]);
        }
    }
}

relation relation_to(const snapshot *seen, player_id watcher, player_id owner) {
    if (owner == watcher) {
        return RELATION_OWN;
    }
    if (seen->enemies >> owner & 1) {
        return RELATION_ENEMY;
    }
    return seen->allies >> owner & 1 ? RELATION_ALLY : RELATION_NEUTRAL;
}

rgba relation_color(relation toward) {
    static const rgba colors[] = {
        [RELATION_OWN] = {70, 255, 90, 255},
        [RELATION_ALLY] = {80, 200, 255, 255},
        [RELATION_NEUTRAL] = {255, 230, 70, 255},
        [RELATION_ENEMY] = {255, 70, 60, 255},
    };
    return colors[toward];
}
