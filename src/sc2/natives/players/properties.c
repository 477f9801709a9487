/* Players' numbers: resources, supply and scores. */
#include "sc2/natives/events/events.h"
#include "sc2/natives/players/players.h"
#include "sc2/natives/results.h"
#include "sc2/natives/store.h"
#include "sc2/natives/values.h"
#include "sc2/sim/ledger.h"
#include "sc2/sim/saturate.h"
#include "sc2/sim/units.h"

/* The game's numbers. */
enum {
    PROPERTY_SUPPLY_USED = 4,
    PROPERTY_SUPPLY_MADE = 5,
    PROPERTY_SUPPLY_LIMIT = 6,
    PROPERTY_HANDICAP = 11,
    PROPERTY_COLLECTED = 12, /* and one more for each resource */
    PROPERTY_DAMAGE_DEALT = 16,
    PROPERTY_DAMAGE_TAKEN_TIME = 19,
    PROPERTY_COUNT = 21,

    CHANGE_SET = 0,
    CHANGE_ADD = 1,
};

typedef struct property_state {
    int32_t others[PLAYER_COUNT][PROPERTY_COUNT]; /* those that no rule of the game reads */
    script_value scores[PLAYER_COUNT];            /* stores */
    int32_t is_watched, told[PLAYER_COUNT][PROPERTY_COUNT]; /* as triggers last heard of them */
} property_state;

static bool is_supply(int32_t property) {
    return property >= PROPERTY_SUPPLY_USED && property <= PROPERTY_SUPPLY_LIMIT;
}

static int32_t *property_of(const script_vm *vm, uint32_t player, int32_t property) {
    player_ledger *ledger = ledger_of(sim_of(vm), player);
    if (property < RESOURCE_COUNT) {
        return &ledger->stock[property];
    }
    if (is_supply(property)) {
        return property == PROPERTY_SUPPLY_USED   ? &ledger->supply_used
               : property == PROPERTY_SUPPLY_MADE ? &ledger->supply_made
                                                  : &ledger->supply_limit;
    }
    if (property >= PROPERTY_COLLECTED && property < PROPERTY_COLLECTED + RESOURCE_COUNT) {
        return &ledger->collected[property - PROPERTY_COLLECTED];
    }
    return &((property_state *)family_state(vm, FAMILY_PROPERTIES))->others[player][property];
}

int32_t player_property(const script_vm *vm, uint32_t player, int32_t property) {
    return *property_of(vm, player, property);
}

/* `args` are a player and a property. Supply is a fixed, and all else an int. */
static int32_t *need_property(script_vm *vm, const script_value *args) {
    const int32_t property = args[1];
    if (property < 0 || property >= PROPERTY_COUNT || property == PROPERTY_HANDICAP ||
        (property >= PROPERTY_DAMAGE_DEALT && property <= PROPERTY_DAMAGE_TAKEN_TIME)) {
        fail_native(vm, "player property %d is not implemented", property);
        return NULL;
    }
    if (!need_player(vm, args[0])) {
        return NULL;
    }
    return property_of(vm, (uint32_t)args[0], property);
}

static int32_t convert(int32_t value, bool from_fixed, bool to_fixed) {
    return from_fixed == to_fixed ? value
           : to_fixed             ? saturate((int64_t)value * FIXED_ONE)
                                  : value / FIXED_ONE;
}

/* Fires an event for each property that is not as it was, whoever changed it. */
static void fire_changes_of(script_vm *vm, uint32_t players) {
    property_state *state = family_state(vm, FAMILY_PROPERTIES);
    if (!is_listened_for(vm, ON_PLAYER_PROPERTY)) {
        state->is_watched = false;
        return;
    }
    for (int32_t player = 0; player < PLAYER_COUNT; player++) {
        for (int32_t property = 0; players >> player & 1 && property < PROPERTY_COUNT; property++) {
            const int32_t value = player_property(vm, (uint32_t)player, property);
            const int32_t change = saturate((int64_t)value - state->told[player][property]);
            state->told[player][property] = value;
            if (change && state->is_watched) {
                fire_event(vm,
                           &(script_event){ON_PLAYER_PROPERTY, player, .subject = property,
                                           .amount = convert(change, is_supply(property), false),
                                           .stage = convert(change, is_supply(property), true)});
            }
        }
    }
    state->is_watched = true;
}

static void fire_changes(script_vm *vm) {
    fire_changes_of(vm, EVERY_PLAYER);
}

static script_value on_change(script_vm *vm, const script_value *args) {
    listen_for(vm, ON_PLAYER_PROPERTY,
               (event_listener){args[0], args[1], 0, 0, args[2], ANY_VALUE});
    fire_changes(vm);
    return 0;
}

/* In these two, the detail is true where the script's number is a fixed. */
static script_value get_property(script_vm *vm, const script_value *args) {
    const int32_t *value = need_property(vm, args);
    return value ? convert(*value, is_supply(args[1]), native_detail(vm)) : 0;
}

static script_value change_property(script_vm *vm, const script_value *args) {
    int32_t *value = need_property(vm, args);
    if (value) {
        const int64_t by = convert(args[3], native_detail(vm), is_supply(args[1]));
        const int32_t changed = saturate(args[2] == CHANGE_SET   ? by
                                         : args[2] == CHANGE_ADD ? *value + by
                                                                 : *value - by);
        *value = args[1] <= PROPERTY_SUPPLY_LIMIT ? MAX_OF(changed, 0) : changed;
        fire_changes_of(vm, 1U << args[0]);
    }
    return 0;
}

static int32_t count_living(const simulation *sim, uint32_t player, bool structures) {
    int32_t count = 0;
    for (uint32_t i = 0; i < sim->units.count; i++) {
        const sim_unit *unit = &sim->units.items[i];
        count += unit->owner == player && !(unit->state & UNIT_DEAD) &&
                 unit_type_of(sim, unit)->is_structure == structures;
    }
    return count;
}

static script_value *scores_of(const script_vm *vm, script_value player) {
    return &((property_state *)family_state(vm, FAMILY_PROPERTIES))->scores[player];
}

static script_value get_score(script_vm *vm, const script_value *args) {
    if (!need_player(vm, args[0])) {
        return 0;
    }
    const simulation *sim = sim_of(vm);
    const uint32_t player = (uint32_t)args[0];
    const player_ledger *ledger = ledger_of(sim, player);
    script_spend(vm, (size_t)sim->units.count * STEPS_PER_UNIT_SEEN / 4);
    const struct {
        const char *id;
        int32_t value;
    } kept[] = {
        {"UnitsKilledCount", ledger->killed[0]},
        {"StructuresRazedCount", ledger->killed[1]},
        {"UnitsLostCount", ledger->lost[0]},
        {"StructuresLostCount", ledger->lost[1]},
        {"UnitsActiveCount", count_living(sim, player, false)},
        {"StructuresActiveCount", count_living(sim, player, true)},
    };
    const span id = script_string(vm, args[1]);
    const store_entry *set = store_find(vm, *scores_of(vm, args[0]), id);
    for (size_t i = 0; !set && i < COUNT_OF(kept); i++) {
        if (span_equal(id, kept[i].id)) {
            return kept[i].value;
        }
    }
    return set ? set->value : fail_native(vm, "the score \"%s\" is not kept", id.data);
}

static script_value set_score(script_vm *vm, const script_value *args) {
    return need_player(vm, args[0]) &&
           store_put(vm, scores_of(vm, args[0]), (store_entry){args[1], args[2]});
}

static const script_native natives[] = {
    {"int PlayerGetPropertyInt(int, int)", get_property, false},
    {"fixed PlayerGetPropertyFixed(int, int)", get_property, true},
    {"void PlayerModifyPropertyInt(int, int, int, int)", change_property, false},
    {"void PlayerModifyPropertyFixed(int, int, int, fixed)", change_property, true},
    {"void TriggerAddEventPlayerPropChange(trigger, int, int)", on_change},
    {"int EventPlayerProperty()", EVENT_MEMBER(subject)},
    {"int EventPlayerPropertyChangeInt()", EVENT_MEMBER(amount)},
    {"fixed EventPlayerPropertyChangeFixed()", EVENT_MEMBER(stage)},
    {"int PlayerScoreValueGetAsInt(int, string)", get_score},
    {"void PlayerScoreValueSetFromInt(int, string, int)", set_score},
};

const native_family property_natives = {NATIVES(natives), sizeof(property_state),
                                        .step = fire_changes};
