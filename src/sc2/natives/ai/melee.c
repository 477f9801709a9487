/* The start of a melee game, and its end. docs/rules/economy.md gives the rules. */
#include "base/findings.h"
#include "sc2/natives/players/players.h"
#include "sc2/natives/results.h"
#include "sc2/protocol/snapshot.h"
#include "sc2/sim/alliances.h"
#include "sc2/sim/filter.h"
#include "sc2/sim/ledger.h"
#include "sc2/sim/orders.h"
#include "sc2/sim/search.h"
#include "sc2/sim/spawn.h"

enum {
    OPTION_DEFEAT = 1, /* c_meleeOptionDefeat */
    OPTION_VICTORY = 2,
    OPTION_COUNT = 7,
    MINERAL_LINE = 12 * FIXED_ONE, /* from the start location */
    WORKER_DISTANCE = 7 * FIXED_ONE / 2,
    MOST_FIELDS = 16,
};

typedef struct melee_state {
    uint32_t options[OPTION_COUNT]; /* a bit for each player */
} melee_state;

static melee_state *state_of(const script_vm *vm) {
    return family_state(vm, FAMILY_MELEE);
}

typedef struct starting_units {
    const char *type;
    int32_t count;
    bool gathers, rallies;
} starting_units;

typedef struct race_record {
    int32_t stock[RESOURCE_COUNT];
    ARRAY(starting_units) units;
} race_record;

static const catalog_field unit_fields[] = {
    CATALOG_FIELD(starting_units, "Unit", type, CATALOG_LINK, .catalog = "Unit"),
    CATALOG_FIELD(starting_units, "Count", count, CATALOG_INT),
    CATALOG_FIELD(starting_units, "Flags[ResourceRally]", gathers, CATALOG_BOOL),
    CATALOG_FIELD(starting_units, "Flags[ResourceSetRally]", rallies, CATALOG_BOOL),
};

static const catalog_field race_fields[] = {
    RESOURCE_FIELDS(race_record, "StartingResource", stock),
    CATALOG_FIELD(race_record, "StartingUnitArray", units, CATALOG_STRUCTS,
                  .element = CATALOG_STRUCT(starting_units, unit_fields, .count = 1)),
};

static bool load_race(simulation *sim, const char *id, arena *memory, race_record *out,
                      thaw_error *error) {
    const catalog_decoder decoder = {sim->data, memory, sim->findings, error};
    const catalog_record *found;
    *out = (race_record){0};
    return catalog_decode(&decoder, "Race", id, CATALOG_TABLE(race_fields), out, &found) &&
           (found ||
            FAIL(error, THAW_ERROR_NOT_FOUND, NOWHERE, "no catalog has the race \"%s\"", id));
}

typedef struct base_site {
    uint32_t player;
    fixed2 centre, worker_side;
    unit_id fields[MOST_FIELDS];
    uint32_t field_count;
} base_site;

static base_site survey(const simulation *sim, uint32_t player, fixed2 centre) {
    base_site site = {player, centre};
    const unit_filter minerals = {.required = FILTER_BIT(FILTER_HARVESTABLE_RESOURCE)};
    fixed2 toward = {0, -1};
    unit_search search = search_around(sim, centre, MINERAL_LINE, 1U << NEUTRAL_PLAYER);
    for (sim_unit *unit; site.field_count < MOST_FIELDS && (unit = search_next(&search));) {
        if (filter_passes(sim, minerals, player, NULL, unit)) {
            site.fields[site.field_count++] = unit->id;
            toward = fixed2_add(toward, fixed2_sub(unit_position(sim, unit), centre));
        }
    }
    const fixed length = MAX_OF(fixed2_length(toward), 1);
    site.worker_side = fixed2_add(centre, fixed2_scale(toward, WORKER_DISTANCE, length));
    return site;
}

/* A unit that has no such command stays idle. */
static bool send_to_field(simulation *sim, unit_id id, const char *command, unit_id patch,
                          thaw_error *error) {
    sim_order order;
    return sim_choose_order(sim, sim_find_unit(sim, id), command,
                            (order_target){TARGET_UNIT, .unit = patch}, false, &order) ||
           sim_give_orders(sim, (unit_ids){&id, 1}, &order, false, error);
}

static bool add_units(simulation *sim, const base_site *site, const starting_units *units,
                      thaw_error *error) {
    unit_desc desc = {.owner = site->player, .object = NOT_PLACED};
    if (!sim_find_type(sim, units->type, &desc.type, error)) {
        return false;
    }
    desc.position = type_moves(&sim->types.items[desc.type]) ? site->worker_side : site->centre;
    const char *command = units->gathers ? "gather" : units->rallies ? "rally" : NULL;
    for (int32_t i = 0; i < units->count; i++) {
        unit_id made;
        if (!sim_spawn_all(sim, &desc, 1, false, &made, error) ||
            (command && site->field_count &&
             !send_to_field(sim, made, command, site->fields[i % site->field_count], error))) {
            return false;
        }
    }
    return true;
}

/* With no `start` it gives the race's resources, and otherwise its units. */
static script_value set_up(script_vm *vm, uint32_t player, const char *race_id,
                           const fixed2 *start) {
    simulation *sim = sim_of(vm);
    arena scratch = {0};
    thaw_error error;
    race_record race;
    const uint64_t tried = sim->spots_tried;
    const uint32_t before = sim->units.count;
    bool done = load_race(sim, race_id, &scratch, &race, &error);
    if (done && !start) {
        memcpy(ledger_of(sim, player)->stock, race.stock, sizeof race.stock);
    } else if (done) {
        const base_site site = survey(sim, player, nav_clamp(&sim->grid, *start));
        for (uint32_t i = 0; done && i < race.units.count; i++) {
            done = !race.units.items[i].type || add_units(sim, &site, &race.units.items[i], &error);
        }
    }
    script_spend(vm, STEPS_PER_RECORD_READ + (sim->spots_tried - tried) * STEPS_PER_SPOT +
                         (size_t)(sim->units.count - before) * STEPS_PER_UNIT_CHANGED);
    arena_free(&scratch);
    return done ? 0 : fail_as(vm, &error);
}

static const char *race_or_own(const script_vm *vm, const script_value *args) {
    const span race = script_string(vm, args[1]);
    return race.size ? race.data : player_race(vm, (uint32_t)args[0]);
}

static script_value give_resources(script_vm *vm, const script_value *args) {
    return need_player(vm, args[0]) ? set_up(vm, (uint32_t)args[0], race_or_own(vm, args), NULL)
                                    : 0;
}

static script_value give_units(script_vm *vm, const script_value *args) {
    const script_point *start = need_player(vm, args[0]) ? need_point(vm, args[2]) : NULL;
    return start ? set_up(vm, (uint32_t)args[0], race_or_own(vm, args), &start->at) : 0;
}

/* `detail` is whether it gives units. */
static script_value give_to_all(script_vm *vm, const script_value *args) {
    (void)args;
    for (uint32_t left = active_players(vm); left; left &= left - 1) {
        const uint32_t player = (uint32_t)__builtin_ctz(left);
        fixed2 start;
        if (!native_detail(vm)) {
            set_up(vm, player, player_race(vm, player), NULL);
        } else if (player_start(vm, player, &start)) {
            set_up(vm, player, player_race(vm, player), &start);
        }
    }
    return 0;
}

static script_value init_ai(script_vm *vm, const script_value *args) {
    (void)args;
    script_spend(vm, 4 * STEPS_PER_MESSAGE);
    report(sim_of(vm)->findings, THAW_SEVERITY_NOTE, "not-implemented", script_place(vm),
           "MeleeInitAI: there is no melee AI, so computer players only gather and defend");
    return 0;
}

/* A player for whom the map had no start location takes no part. */
static script_value init_options(script_vm *vm, const script_value *args) {
    (void)args;
    for (uint32_t left = active_players(vm); left; left &= left - 1) {
        const uint32_t player = (uint32_t)__builtin_ctz(left);
        fixed2 start;
        if (player_start(vm, player, &start)) {
            state_of(vm)->options[OPTION_DEFEAT] |= 1U << player;
            state_of(vm)->options[OPTION_VICTORY] |= 1U << player;
        }
    }
    return 0;
}

/* NULL, after failing the thread, for an option that there is not. */
static uint32_t *need_option(script_vm *vm, const script_value *args) {
    if (args[1] < 0 || args[1] >= OPTION_COUNT) {
        script_fail(vm, "there is no melee option %d", args[1]);
        return NULL;
    }
    return args[0] == ANY_PLAYER || need_player(vm, args[0]) ? &state_of(vm)->options[args[1]]
                                                             : NULL;
}

static uint32_t players_meant(const script_vm *vm, script_value player) {
    return player == ANY_PLAYER ? active_players(vm) : 1U << player;
}

static script_value set_option(script_vm *vm, const script_value *args) {
    uint32_t *option = need_option(vm, args);
    if (!option) {
        return 0;
    }
    *option =
        args[2] ? *option | players_meant(vm, args[0]) : *option & ~players_meant(vm, args[0]);
    if (args[2] && args[1] != OPTION_DEFEAT && args[1] != OPTION_VICTORY) {
        mission_warn(vm, "not-implemented", "melee option %d is not implemented", args[1]);
    }
    return 0;
}

static script_value get_option(script_vm *vm, const script_value *args) {
    const uint32_t *option = need_option(vm, args);
    return option && (*option & players_meant(vm, args[0]));
}

static uint32_t players_with_structures(const simulation *sim) {
    const unit_filter saves = {.required = FILTER_BIT(FILTER_PREVENT_DEFEAT)};
    uint32_t players = 0;
    for (uint32_t slot = 0; slot < sim->units.count; slot++) {
        const sim_unit *unit = &sim->units.items[slot];
        if (!(unit->state & UNIT_DEAD) && !(players >> unit->owner & 1) &&
            filter_passes(sim, saves, unit->owner, NULL, unit)) {
            players |= 1U << unit->owner;
        }
    }
    return players;
}

/* Somebody must have lost before anybody wins, so a player who is alone on a map plays on. */
static void step(script_vm *vm) {
    const simulation *sim = sim_of(vm);
    const uint32_t *options = state_of(vm)->options;
    const uint32_t may_lose = options[OPTION_DEFEAT], may_win = options[OPTION_VICTORY];
    if (!(may_lose | may_win) || sim->tick % TICKS_PER_SECOND != 0) {
        return;
    }
    const uint32_t have_structures = players_with_structures(sim);
    uint32_t standing = 0, beaten = 0;
    for (uint32_t left = may_lose | may_win; left; left &= left - 1) {
        const uint32_t player = (uint32_t)__builtin_ctz(left);
        if ((may_lose & ~have_structures) >> player & 1) {
            player_end_game(vm, player, OUTCOME_DEFEAT);
        }
        *(player_outcome(vm, player) == OUTCOME_DEFEAT ? &beaten : &standing) |= 1U << player;
    }
    for (uint32_t left = standing & may_win; left; left &= left - 1) {
        const uint32_t player = (uint32_t)__builtin_ctz(left);
        const uint32_t enemies = player_enemies(sim, player);
        if ((enemies & beaten) && !(enemies & standing)) {
            player_end_game(vm, player, OUTCOME_VICTORY);
        }
    }
}

static const script_native natives[] = {
    {"void MeleeInitResources()", give_to_all, false},
    {"void MeleeInitUnits()", give_to_all, true},
    {"void MeleeInitResourcesForPlayer(int, string)", give_resources},
    {"void MeleeInitUnitsForPlayer(int, string, point)", give_units},
    {"void MeleeInitAI()", init_ai},
    {"void MeleeInitOptions()", init_options},
    {"void MeleeSetOption(int, int, bool)", set_option},
    {"bool MeleeGetOption(int, int)", get_option},
};

const native_family melee_natives = {NATIVES(natives), sizeof(melee_state), .step = step};
