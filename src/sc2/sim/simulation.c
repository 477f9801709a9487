#include "sc2/sim/simulation.h"

#include <string.h>
#include <xxhash.h>

#include "base/limits.h"
#include "base/share.h"
#include "sc2/sim/gaps.h"
#include "sc2/sim/placed.h"
#include "sc2/sim/system.h"
#include "sc2/sim/units.h"
#include "thaw/map.h"

enum {
    UNITS_TRAINED_PER_TICK = 64 /* there is always room for so many more; the rest wait */
};

const sim_system *const sim_systems[SYSTEM_COUNT] = {
    [SYSTEM_ORDERS] = &order_system,       [SYSTEM_ABILITIES] = &ability_system,
    [SYSTEM_CARGO] = &cargo_system,        [SYSTEM_WEAPONS] = &weapon_system,
    [SYSTEM_MOVEMENT] = &movement_system,  [SYSTEM_SEARCH] = &search_system,
    [SYSTEM_EFFECTS] = &effect_system,     [SYSTEM_BEHAVIORS] = &behavior_system,
    [SYSTEM_VITALS] = &vital_system,       [SYSTEM_GROUND] = &ground_system,
    [SYSTEM_VISION] = &vision_system,      [SYSTEM_STATS] = &stats_system,
    [SYSTEM_UPGRADES] = &upgrade_system,   [SYSTEM_LEDGER] = &ledger_system,
    [SYSTEM_HARVEST] = &harvest_system,    [SYSTEM_PRODUCTION] = &production_system,
    [SYSTEM_TECH] = &tech_system,          [SYSTEM_CREEP] = &creep_system,
    [SYSTEM_OVERRIDES] = &override_system,
};

static fixed2 cell_corner(uint32_t x, uint32_t y) {
    return (fixed2){fixed_from_int((int32_t)x), fixed_from_int((int32_t)y)};
}

static bool start(simulation *sim, thaw_error *error) {
    const int32_t width = (int32_t)thaw_map_width(sim->map);
    const int32_t height = (int32_t)thaw_map_height(sim->map);
    if (!nav_grid_init(&sim->grid, &sim->state, width, height, error)) {
        return false;
    }
    for (int i = 0; i < SYSTEM_COUNT; i++) {
        sim->parts[i].world = arena_alloc(&sim->state, 1, sim_systems[i]->world_size);
    }
    if (!nav_crowd_init(&sim->crowd, &sim->state, &sim->grid) || sim->state.failed || !sim->heirs) {
        return fail_memory(error);
    }
    for (int i = 0; i < SYSTEM_COUNT; i++) {
        if (sim_systems[i]->start && !sim_systems[i]->start(sim, error)) {
            return false;
        }
    }
    return sim_add_placed_units(sim, error);
}

simulation *sim_new(const thaw_map *map, const thaw_data *data, uint64_t seed,
                    thaw_findings *findings, thaw_error *error) {
    arena memory = {0};
    simulation *sim = ARENA_NEW(&memory, simulation, 1);
    if (!sim) {
        fail_memory(error);
        return NULL;
    }
    const thaw_map_area playable = thaw_map_playable(map);
    *sim = (simulation){.state = memory,
                        .heirs = legacy_new(NULL, NULL),
                        .map = map,
                        .data = data,
                        .findings = findings,
                        .playable_low = cell_corner(playable.left, playable.bottom),
                        .playable_high = cell_corner(playable.right, playable.top),
                        .random = {seed},
                        .router = {.grid = &sim->grid}};
    if (!start(sim, error)) {
        sim_free(sim);
        return NULL;
    }
    return sim;
}

void sim_free(simulation *sim) {
    if (sim) {
        nav_router_free(&sim->router);
        legacy_leave(sim->heirs, &sim->memory);
        arena_free(&sim->state);
    }
}

bool sim_prepare(simulation *sim, thaw_error *error) {
    if (!sim_reserve_units(sim, sim->effects_make_units ? LIMIT_UNITS_MADE : UNITS_TRAINED_PER_TICK,
                           error)) {
        return false;
    }
    for (int i = 0; i < SYSTEM_COUNT; i++) {
        if (sim_systems[i]->prepare && !sim_systems[i]->prepare(sim, error)) {
            return false;
        }
    }
    return true;
}

bool sim_step(simulation *sim, thaw_error *error) {
    if (!sim_prepare(sim, error)) {
        return false;
    }
    for (int i = 0; i < SYSTEM_COUNT; i++) {
        if (sim_systems[i]->step) {
            sim_systems[i]->step(sim);
        }
    }
    sim_remove_dead(sim);
    sim->tick++;
    sim_report_gaps(sim);
    return true;
}

bool system_grow(simulation *sim, void **records, size_t size, size_t count, size_t room) {
    void *grown = arena_alloc(&sim->state, room, size);
    if (grown) {
        *records = count ? memcpy(grown, *records, count * size) : grown;
    }
    return grown != NULL;
}

uint64_t hash_bytes(uint64_t hash, const void *data, size_t size) {
    return XXH3_64bits_withSeed(data, size, hash);
}

uint64_t sim_hash(const simulation *sim) {
    uint64_t hash = hash_bytes(sim->random.state, &sim->tick, sizeof sim->tick);
    const fixed2 playable[] = {sim->playable_low, sim->playable_high};
    hash = hash_bytes(hash, playable, sizeof playable);
    hash = HASH_ARRAY(hash, sim->units);
    hash = HASH_ARRAY(hash, sim->free_slots);
    hash = HASH_ARRAY(hash, sim->graves);
    hash = HASH_ARRAY(hash, sim->crowd.agents);
    for (uint32_t i = 0; i < sim->units.count; i++) {
        const char *type = sim->type_ids.items[sim->units.items[i].type];
        hash = hash_bytes(hash, type, strlen(type));
    }
    for (int i = 0; i < SYSTEM_COUNT; i++) {
        hash = hash_bytes(hash, sim->parts[i].units, sim->units.count * sim_systems[i]->unit_size);
        hash = hash_bytes(hash, sim->parts[i].cold, sim->units.count * sim_systems[i]->cold_size);
        hash = sim_systems[i]->hash ? sim_systems[i]->hash(sim, hash) : hash;
    }
    return hash;
}
