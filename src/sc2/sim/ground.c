/* The ground that units walk on: the map's pathing grid, less the footprints of living units. */
#include "sc2/map/footprint_cells.h"
#include "sc2/map/grids.h"
#include "sc2/sim/system.h"
#include "sc2/sim/units.h"

static bool start(simulation *sim, thaw_error *error) {
    arena scratch = {0};
    map_grids grids;
    const bool loaded =
        map_derive_grids(sim->map, sim->data, &scratch, &grids, sim->findings, error);
    for (int32_t y = 0; loaded && y < sim->grid.height; y++) {
        for (int32_t x = 0; x < sim->grid.width; x++) {
            if (grids.pathing[y * sim->grid.width + x] == GRID_CLOSED) {
                nav_block(&sim->grid, x, y);
            }
        }
    }
    arena_free(&scratch);
    return loaded;
}

static void add_unit(simulation *sim, sim_unit *unit) {
    const unit_type *type = unit_type_of(sim, unit);
    if (type_moves(type) || (unit->state & (UNIT_ABSENT | UNIT_NO_FOOTPRINT))) {
        return;
    }
    footprint_cells walk = footprint_cells_at(&type->footprint.turns[0], unit_position(sim, unit),
                                              FOOTPRINT_BLOCKS_GROUND);
    while (footprint_cells_next(&walk)) {
        nav_block(&sim->grid, walk.x, walk.y);
    }
}

static uint64_t hash(const simulation *sim, uint64_t so_far) {
    return hash_bytes(so_far, sim->grid.blocked,
                      (size_t)sim->grid.row_words * sim->grid.height * sizeof(uint64_t));
}

const sim_system ground_system = {.start = start, .add_unit = add_unit, .hash = hash};
