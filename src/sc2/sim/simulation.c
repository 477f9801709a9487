#include "sc2/sim/simulation.h"

#include <string.h>
#include <xxhash.h>

#include "sc2/map/grids.h"
#include "sc2/sim/movement.h"
#include "sc2/sim/placed.h"

enum {
    /* About 500 paths, or the whole of a ladder map's corners ten times over. */
    ROUTER_STEPS_PER_TICK = 20000
};

static bool load_ground(simulation *sim, const thaw_map *map, thaw_error *error) {
    arena scratch = {0};
    map_grids grids;
    const bool loaded =
        map_derive_grids(map, sim->data, &scratch, &grids, sim->findings, error) &&
        nav_grid_init(&sim->grid, &sim->memory, (int32_t)grids.width, (int32_t)grids.height, error);
    for (int32_t y = 0; loaded && y < sim->grid.height; y++) {
        for (int32_t x = 0; x < sim->grid.width; x++) {
            if (grids.pathing[y * sim->grid.width + x] == GRID_CLOSED) {
                nav_block(&sim->grid, x, y);
            }
        }
    }
    arena_free(&scratch);
    return loaded && (nav_crowd_init(&sim->crowd, &sim->memory, &sim->grid) || fail_memory(error));
}

static fixed2 cell_corner(uint32_t x, uint32_t y) {
    return (fixed2){fixed_from_int((int32_t)x), fixed_from_int((int32_t)y)};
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
    *sim = (simulation){.memory = memory,
                        .data = data,
                        .findings = findings,
                        .playable_low = cell_corner(playable.left, playable.bottom),
                        .playable_high = cell_corner(playable.right, playable.top),
                        .random = {seed},
                        .free_orders = END_OF_LIST,
                        .free_parties = END_OF_LIST,
                        .router = {.grid = &sim->grid}};
    if (!load_ground(sim, map, error) || !sim_add_placed_units(sim, map, error)) {
        sim_free(sim);
        return NULL;
    }
    return sim;
}

void sim_free(simulation *sim) {
    if (sim) {
        nav_router_free(&sim->router);
        arena_free(&sim->memory);
    }
}

void sim_step(simulation *sim) {
    sim->router.steps = ROUTER_STEPS_PER_TICK;
    sim_move_units(sim);
    sim->tick++;
}

uint64_t sim_hash(const simulation *sim) {
    const uint32_t counters[] = {sim->tick, sim->free_orders, sim->free_parties, sim->last_serial};
    const bytes parts[] = {
        {(const uint8_t *)counters, sizeof counters},
        {(const uint8_t *)sim->units.items, sim->units.count * sizeof(sim_unit)},
        {(const uint8_t *)sim->crowd.agents.items, sim->crowd.agents.count * sizeof(nav_agent)},
        {(const uint8_t *)sim->orders.items, sim->orders.count * sizeof(sim_order)},
        {(const uint8_t *)sim->parties.items, sim->parties.count * sizeof(sim_party)},
        {(const uint8_t *)sim->grid.blocked,
         (size_t)sim->grid.row_words * sim->grid.height * sizeof(uint64_t)},
    };
    uint64_t hash = sim->random.state;
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        hash = XXH3_64bits_withSeed(parts[i].data, parts[i].size, hash);
    }
    for (uint32_t i = 0; i < sim->type_ids.count; i++) {
        hash = XXH3_64bits_withSeed(sim->type_ids.items[i], strlen(sim->type_ids.items[i]), hash);
    }
    return hash;
}
