#include "sc2/sim/alliances.h"

#include "sc2/map/map.h"
#include "sc2/sim/vision/state.h"

relation player_relation(const simulation *sim, uint32_t player, uint32_t other) {
    const alliance_table *table = &VISION_WORLD(sim)->alliances;
    if (table->enemies[player] >> other & 1) {
        return RELATION_ENEMY;
    }
    if (player == other) {
        return RELATION_PLAYER;
    }
    return table->allies[player] >> other & 1 ? RELATION_ALLY : RELATION_NEUTRAL;
}

uint32_t player_enemies(const simulation *sim, uint32_t player) {
    return VISION_WORLD(sim)->alliances.enemies[player];
}

static void set_player_bit(uint32_t *players, uint32_t player, bool on) {
    *players = on ? *players | 1U << player : *players & ~(1U << player);
}

void player_set_relation(simulation *sim, uint32_t player, uint32_t other, relation stance) {
    alliance_table *table = &VISION_WORLD(sim)->alliances;
    if (player != other) {
        set_player_bit(&table->allies[player], other, stance == RELATION_ALLY);
        set_player_bit(&table->enemies[player], other, stance == RELATION_ENEMY);
    }
}

void player_share_vision(simulation *sim, uint32_t giver, uint32_t receiver, bool shared) {
    if (giver != receiver) {
        set_player_bit(&VISION_WORLD(sim)->alliances.sees_through[receiver], giver, shared);
    }
}

bool player_shares_vision(const simulation *sim, uint32_t giver, uint32_t receiver) {
    return VISION_WORLD(sim)->alliances.sees_through[receiver] >> giver & 1;
}

/* The list's count if the point is not in it. */
static uint32_t place_in(number_list points, uint32_t point) {
    uint32_t at = 0;
    while (at < points.count && points.items[at] != point) {
        at++;
    }
    return at;
}

static bool starts_are_paired(const team_placement *placement, uint32_t point, uint32_t other) {
    const uint64_t a = place_in(placement->start_points, point);
    const uint64_t b = place_in(placement->start_points, other);
    const uint64_t later = MAX_OF(a, b);
    const uint64_t bit = later * (later - 1) / 2 + MIN_OF(a, b);
    return later < placement->start_points.count && bit < placement->allied_starts.bit_count &&
           placement->allied_starts.bits[bit / 8] >> bit % 8 & 1;
}

static bool starts_share_a_team(const team_placement *placement, uint32_t point, uint32_t other) {
    const uint32_t a = place_in(placement->team_points, point);
    const uint32_t b = place_in(placement->team_points, other);
    if (MAX_OF(a, b) >= MIN_OF(placement->team_points.count, 32)) {
        return false;
    }
    for (uint32_t i = 0; i < placement->teams.count; i++) {
        if (placement->teams.items[i] >> a & placement->teams.items[i] >> b & 1) {
            return true;
        }
    }
    return false;
}

static relation first_relation(const team_placement *placement, const map_player *player,
                               const map_player *other) {
    if (player->control == MAP_CONTROL_NEUTRAL || other->control == MAP_CONTROL_NEUTRAL) {
        return RELATION_NEUTRAL;
    }
    const uint32_t a = player->start_point, b = other->start_point;
    const bool is_team =
        player->control != MAP_CONTROL_HOSTILE && other->control != MAP_CONTROL_HOSTILE && a != 0 &&
        b != 0 && a != b &&
        (starts_are_paired(placement, a, b) || starts_share_a_team(placement, a, b));
    return is_team ? RELATION_ALLY : RELATION_ENEMY;
}

void alliances_start(simulation *sim) {
    const map_info *info = map_get_info(sim->map);
    map_player slots[PLAYER_COUNT] = {0};
    for (uint32_t i = 0; i < info->players.count; i++) {
        slots[info->players.items[i].id] = info->players.items[i];
    }
    slots[MAP_PLAYER_NEUTRAL].control = MAP_CONTROL_NEUTRAL;
    slots[MAP_PLAYER_HOSTILE].control = MAP_CONTROL_HOSTILE;
    for (uint32_t player = 0; player < PLAYER_COUNT; player++) {
        VISION_WORLD(sim)->alliances.sees_through[player] = 1U << player;
        for (uint32_t other = 0; other < PLAYER_COUNT; other++) {
            const relation stance = first_relation(&info->placement, &slots[player], &slots[other]);
            player_set_relation(sim, player, other, stance);
            player_share_vision(sim, other, player, stance == RELATION_ALLY);
        }
    }
}
