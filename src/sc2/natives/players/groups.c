/* Groups of players. */
#include "sc2/natives/players/players.h"
#include "sc2/natives/results.h"
#include "sc2/sim/alliances.h"

enum {
    GROUP_OF_ALLIES = 0, /* the game's numbers */
    GROUP_OF_ENEMIES = 1,
};

script_value new_player_group(script_vm *vm, uint32_t players) {
    const script_value group = script_new_object(vm, OBJECT_PLAYER_GROUP, sizeof players);
    if (group) {
        *(uint32_t *)script_object(vm, group, OBJECT_PLAYER_GROUP) = players;
    }
    return group;
}

uint32_t player_group_bits(const script_vm *vm, script_value group) {
    const uint32_t *players = script_object(vm, group, OBJECT_PLAYER_GROUP);
    return players ? *players : 0;
}

/* A number that is no player's has none. */
static uint32_t bit_of(script_value player) {
    return player >= 0 && player < PLAYER_COUNT ? 1U << player : 0;
}

static script_value constant_group(script_vm *vm, const script_value *args) {
    (void)args;
    return new_player_group(vm, (uint32_t)native_detail(vm));
}

static script_value active(script_vm *vm, const script_value *args) {
    (void)args;
    return new_player_group(vm, active_players(vm));
}

static script_value single(script_vm *vm, const script_value *args) {
    return new_player_group(vm, args[0] == ANY_PLAYER ? EVERY_PLAYER : bit_of(args[0]));
}

static script_value copy(script_vm *vm, const script_value *args) {
    return new_player_group(vm, player_group_bits(vm, args[0]));
}

static script_value by_alliance(script_vm *vm, const script_value *args) {
    if (!need_player(vm, args[1])) {
        return 0;
    }
    uint32_t players = 0;
    for (uint32_t other = 0; other < PLAYER_COUNT; other++) {
        const relation stance = player_relation(sim_of(vm), (uint32_t)args[1], other);
        const bool fits = args[0] == GROUP_OF_ALLIES    ? stance == RELATION_ALLY
                          : args[0] == GROUP_OF_ENEMIES ? stance == RELATION_ENEMY
                                                        : stance != RELATION_PLAYER;
        players |= (uint32_t)(fits && player_control(vm, other) != MAP_CONTROL_NONE) << other;
    }
    return new_player_group(vm, players);
}

typedef enum group_change {
    CHANGE_CLEAR,
    CHANGE_ADD,
    CHANGE_REMOVE,
} group_change;

static script_value change(script_vm *vm, const script_value *args) {
    uint32_t *players = script_object(vm, args[0], OBJECT_PLAYER_GROUP);
    if (!players) {
        return fail_native(vm, "the player group is null");
    }
    const group_change what = (group_change)native_detail(vm);
    *players = what == CHANGE_CLEAR ? 0
               : what == CHANGE_ADD ? *players | bit_of(args[1])
                                    : *players & ~bit_of(args[1]);
    return 0;
}

static script_value count(script_vm *vm, const script_value *args) {
    return __builtin_popcount(player_group_bits(vm, args[0]));
}

static script_value has_player(script_vm *vm, const script_value *args) {
    return (player_group_bits(vm, args[0]) & bit_of(args[1])) != 0;
}

static script_value lowest_of(uint32_t players) {
    return players ? __builtin_ctz(players) : -1;
}

static script_value next_player(script_vm *vm, const script_value *args) {
    const int32_t first = CLAMP(args[1], -1, PLAYER_COUNT) + 1;
    return lowest_of(player_group_bits(vm, args[0]) >> first << first);
}

/* Counts from 1. */
static script_value nth_player(script_vm *vm, const script_value *args) {
    uint32_t players = args[1] > 0 ? player_group_bits(vm, args[0]) : 0;
    for (int32_t i = 1; players && i < args[1]; i++) {
        players &= players - 1;
    }
    return lowest_of(players);
}

static const script_native natives[] = {
    {"playergroup PlayerGroupEmpty()", constant_group, 0},
    {"playergroup PlayerGroupAll()", constant_group, EVERY_PLAYER},
    {"playergroup PlayerGroupActive()", active},
    {"playergroup PlayerGroupSingle(int)", single},
    {"playergroup PlayerGroupCopy(playergroup)", copy},
    {"playergroup PlayerGroupAlliance(int, int)", by_alliance},
    {"void PlayerGroupClear(playergroup)", change, CHANGE_CLEAR},
    {"void PlayerGroupAdd(playergroup, int)", change, CHANGE_ADD},
    {"void PlayerGroupRemove(playergroup, int)", change, CHANGE_REMOVE},
    {"int PlayerGroupCount(playergroup)", count},
    {"bool PlayerGroupHasPlayer(playergroup, int)", has_player},
    {"int PlayerGroupNextPlayer(playergroup, int)", next_player},
    {"int PlayerGroupPlayer(playergroup, int)", nth_player},
};

const native_family player_group_natives = {NATIVES(natives)};
