/* Players: their slots, races and start locations, their alliances, and how their game ends. */
#include "sc2/natives/players/players.h"

#include <stdio.h>
#include <string.h>

#include "sc2/map/map.h"
#include "sc2/map/player_colors.h"
#include "sc2/natives/events/events.h"
#include "sc2/natives/results.h"
#include "sc2/sim/alliances.h"

/* The game's numbers. */
enum {
    ALLIANCE_PASSIVE = 0,
    ALLIANCE_VISION = 1,
    ALLIANCE_FRIENDLY = 1 << 5 | 1 << 6 | 1 << 7 | 1 << 8, /* help both ways, chat and defeat */
    ALLIANCE_IDS = 11,
    DIFFICULTY_NORMAL = 2,
    GAME_OVER_VICTORY = 0,
    GAME_OVER_DEFEAT = 1,
    STATUS_UNUSED = 0,
    STATUS_ACTIVE = 1,
};

typedef struct script_player {
    int32_t control, color, first_color, difficulty, outcome;
    script_value race;
    uint32_t states; /* a bit for each */
    uint32_t has_start;
    fixed2 start;
    uint32_t
        alliances[PLAYER_COUNT]; /* a bit for each id, but for those that the simulation keeps */
} script_player;

static script_player *players_of(const script_vm *vm) {
    return family_state(vm, FAMILY_PLAYERS);
}

bool need_player(script_vm *vm, script_value player) {
    return (player >= 0 && player < PLAYER_COUNT) ||
           fail_native(vm, "there is no player %d", player);
}

static script_player *need_slot(script_vm *vm, script_value player) {
    return need_player(vm, player) ? &players_of(vm)[player] : NULL;
}

map_control player_control(const script_vm *vm, uint32_t player) {
    return (map_control)players_of(vm)[player].control;
}

uint32_t active_players(const script_vm *vm) {
    uint32_t active = 0;
    for (uint32_t player = 0; player < PLAYER_COUNT; player++) {
        const map_control control = player_control(vm, player);
        active |= (uint32_t)(control == MAP_CONTROL_USER || control == MAP_CONTROL_COMPUTER)
                  << player;
    }
    return active;
}

const char *player_race(const script_vm *vm, uint32_t player) {
    return text_of(vm, players_of(vm)[player].race);
}

bool player_start(const script_vm *vm, uint32_t player, fixed2 *out) {
    *out = players_of(vm)[player].start;
    return players_of(vm)[player].has_start;
}

int32_t player_color(const script_vm *vm, uint32_t player) {
    return players_of(vm)[player].color;
}

int32_t player_difficulty(const script_vm *vm, uint32_t player) {
    return players_of(vm)[player].difficulty;
}

game_outcome player_outcome(const script_vm *vm, uint32_t player) {
    return (game_outcome)players_of(vm)[player].outcome;
}

game_outcome mission_outcome(const mission *script, player_id player) {
    return player_outcome(mission_vm(script), player);
}

void player_end_game(script_vm *vm, uint32_t player, game_outcome outcome) {
    if (player_outcome(vm, player) == OUTCOME_NONE) {
        players_of(vm)[player].outcome = (int32_t)outcome;
    }
}

/* The slot that asks for the point, or else the first active one that has none. */
static script_player *taker_of(const script_vm *vm, const map_info *info, uint32_t point) {
    script_player *first_without = NULL;
    for (uint32_t i = 0; i < info->players.count; i++) {
        const map_player *slot = &info->players.items[i];
        script_player *player = &players_of(vm)[slot->id];
        if (slot->start_point == point) {
            return player;
        }
        if (!first_without && !slot->start_point && !player->has_start &&
            active_players(vm) >> slot->id & 1) {
            first_without = player;
        }
    }
    return first_without;
}

static void share_out_starts(const script_vm *vm, const map_info *info) {
    const map_objects *objects = map_load_objects(sim_of(vm)->map, NULL, NULL);
    for (uint32_t i = 0; objects && i < objects->points.count; i++) {
        const map_object *point = &objects->points.items[i];
        script_player *taker = text_equal_nocase(point->type, POINT_START_LOCATION)
                                   ? taker_of(vm, info, point->id)
                                   : NULL;
        if (taker) {
            taker->start = (fixed2){point->x, point->y};
            taker->has_start = true;
        }
    }
}

static void start(script_vm *vm) {
    static const char *const races_in_turn[] = {"Prot", "Terr", "Zerg"};
    const map_info *info = map_get_info(sim_of(vm)->map);
    map_player slots[PLAYER_COUNT] = {0};
    for (uint32_t i = 0; i < info->players.count; i++) {
        slots[info->players.items[i].id] = info->players.items[i];
    }
    slots[LOCAL_PLAYER].control = MAP_CONTROL_USER;
    for (int32_t number = 0; number < PLAYER_COUNT; number++) {
        const map_player *slot = &slots[number];
        script_player *player = &players_of(vm)[number];
        player->control = (int32_t)slot->control;
        player->color = player->first_color = slot->race && slot->color >= 0 ? slot->color : number;
        player->difficulty = DIFFICULTY_NORMAL;
        player->race =
            string_or_null(vm, slot->race && *slot->race ? slot->race : races_in_turn[number % 3]);
        for (uint32_t other = 0; other < PLAYER_COUNT; other++) {
            const bool is_friend =
                player_relation(sim_of(vm), (uint32_t)number, other) <= RELATION_ALLY;
            player->alliances[other] = is_friend ? ALLIANCE_FRIENDLY : 0;
        }
    }
    share_out_starts(vm, info);
}

#define MEMBER(name) .detail = offsetof(script_player, name)

static script_value get_member(script_vm *vm, const script_value *args) {
    const script_player *player = need_slot(vm, args[0]);
    return player ? *(const script_value *)((const char *)player + native_detail(vm)) : 0;
}

static script_value set_member(script_vm *vm, const script_value *args) {
    script_player *player = need_slot(vm, args[0]);
    if (player) {
        *(script_value *)((char *)player + native_detail(vm)) = args[1];
    }
    return 0;
}

/* A lobby colour's diffuse is the only one of its four that thaw has. */
static script_value color_from_index(script_vm *vm, const script_value *args) {
    if (args[1] != 0) {
        return fail_native(vm, "only c_teamColorDiffuse is supported");
    }
    const rgba color = lobby_color((uint32_t)args[0] < PLAYER_COLORS ? (uint32_t)args[0] : 0);
    return (script_value)(0xFFU << 24 | (uint32_t)color.r << 16 | (uint32_t)color.g << 8 | color.b);
}

static script_value get_color(script_vm *vm, const script_value *args) {
    const script_player *player = need_slot(vm, args[0]);
    return !player ? 0 : args[1] ? player->first_color : player->color;
}

static script_value status(script_vm *vm, const script_value *args) {
    const script_player *player = need_slot(vm, args[0]);
    return player && player->control != MAP_CONTROL_NONE ? STATUS_ACTIVE : STATUS_UNUSED;
}

/* The detail is true for the handle, which stands for an account, and false for the name. */
static script_value name(script_vm *vm, const script_value *args) {
    char text[32];
    snprintf(text, sizeof text, native_detail(vm) ? "0-S2-1-%d" : "Player %d", args[0]);
    return need_player(vm, args[0]) ? string_or_null(vm, text) : 0;
}

static script_value start_location(script_vm *vm, const script_value *args) {
    const script_player *player = need_slot(vm, args[0]);
    return player && player->has_start ? new_point(vm, player->start) : 0;
}

static void set_bit(uint32_t *bits, int32_t bit, bool on) {
    *bits = on ? *bits | 1U << bit : *bits & ~(1U << bit);
}

/* The detail is true for the native that sets it. */
static script_value state(script_vm *vm, const script_value *args) {
    script_player *player = need_slot(vm, args[0]);
    if (!player || args[1] < 0 || args[1] >= 32) {
        return player ? fail_native(vm, "there is no player state %d", args[1]) : 0;
    }
    if (native_detail(vm)) {
        set_bit(&player->states, args[1], args[2]);
    }
    return (script_value)(player->states >> args[1] & 1);
}

/* `args` are a player, an alliance id and another player. */
static uint32_t *need_alliance(script_vm *vm, const script_value *args) {
    if (args[1] < 0 || args[1] >= ALLIANCE_IDS) {
        fail_native(vm, "there is no alliance id %d", args[1]);
        return NULL;
    }
    return need_player(vm, args[0]) && need_player(vm, args[2])
               ? &players_of(vm)[args[0]].alliances[args[2]]
               : NULL;
}

static bool is_passive(const script_vm *vm, script_value player, script_value other) {
    return player_relation(sim_of(vm), (uint32_t)player, (uint32_t)other) != RELATION_ENEMY;
}

static script_value get_alliance(script_vm *vm, const script_value *args) {
    const uint32_t *bits = need_alliance(vm, args);
    if (bits && args[1] == ALLIANCE_VISION) {
        return player_shares_vision(sim_of(vm), (uint32_t)args[0], (uint32_t)args[2]);
    }
    return bits &&
           (args[1] == ALLIANCE_PASSIVE ? is_passive(vm, args[0], args[2]) : *bits >> args[1] & 1);
}

static script_value set_alliance(script_vm *vm, const script_value *args) {
    uint32_t *bits = need_alliance(vm, args);
    const uint32_t player = (uint32_t)args[0], other = (uint32_t)args[2];
    if (bits && get_alliance(vm, args) != args[3]) {
        fire_event(vm, &(script_event){ON_ALLIANCE_CHANGE, args[0]});
    }
    if (bits && args[1] == ALLIANCE_VISION) {
        player_share_vision(sim_of(vm), player, other, args[3]);
    } else if (bits) {
        const bool passive =
            args[1] == ALLIANCE_PASSIVE ? args[3] : is_passive(vm, args[0], args[2]);
        set_bit(bits, args[1], args[3] && args[1] != ALLIANCE_PASSIVE);
        const relation at_peace = *bits & ALLIANCE_FRIENDLY ? RELATION_ALLY : RELATION_NEUTRAL;
        player_set_relation(sim_of(vm), player, other, passive ? at_peace : RELATION_ENEMY);
    }
    return 0;
}

/* A tie is neither a victory nor a defeat. */
static script_value game_over(script_vm *vm, const script_value *args) {
    if (need_player(vm, args[0])) {
        player_end_game(vm, (uint32_t)args[0],
                        args[1] == GAME_OVER_VICTORY  ? OUTCOME_VICTORY
                        : args[1] == GAME_OVER_DEFEAT ? OUTCOME_DEFEAT
                                                      : OUTCOME_NONE);
    }
    return 0;
}

/* thaw has no cheats, no online service and no editor to launch a test from. */
static script_value never(script_vm *vm, const script_value *args) {
    (void)vm;
    (void)args;
    return false;
}

static const script_native natives[] = {
    {"int PlayerType(int)", get_member, MEMBER(control)},
    {"int PlayerStatus(int)", status},
    {"text PlayerName(int)", name, false},
    {"string PlayerHandle(int)", name, true},
    {"string PlayerRace(int)", get_member, MEMBER(race)},
    {"void PlayerSetRace(int, string)", set_member, MEMBER(race)},
    {"int PlayerDifficulty(int)", get_member, MEMBER(difficulty)},
    {"void PlayerSetDifficulty(int, int)", set_member, MEMBER(difficulty)},
    {"color ColorFromIndex(int, int)", color_from_index},
    {"int PlayerGetColorIndex(int, bool)", get_color},
    {"void PlayerSetColorIndex(int, int, bool)", set_member, MEMBER(color)},
    {"point PlayerStartLocation(int)", start_location},
    {"bool PlayerGetState(int, int)", state, false},
    {"void PlayerSetState(int, int, bool)", state, true},
    {"bool PlayerGetAlliance(int, int, int)", get_alliance},
    {"void PlayerSetAlliance(int, int, int, bool)", set_alliance},
    {"void GameOver(int, int, bool, bool)", game_over},
    {"bool GameCheatsEnabled(int)", never},
    {"bool GameIsOnline()", never},
    {"bool GameIsTestMap(bool)", never},
};

const native_family player_natives = {NATIVES(natives), PLAYER_COUNT * sizeof(script_player),
                                      start};
