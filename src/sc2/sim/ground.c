/* The ground that units walk on: the map's pathing grid, less the footprints of units that are
 * present. */
#include "sc2/map/footprint_cells.h"
#include "sc2/map/grids.h"
#include "sc2/sim/system.h"
#include "sc2/sim/units.h"

/* Where a unit closed the ground, so that the same cells open even if it has since been moved. */
typedef struct imprint {
    fixed2 position;
    uint32_t is_laid;
} imprint;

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

static void for_each_cell(simulation *sim, const sim_unit *unit, const imprint *mark,
                          void (*change)(nav_grid *grid, int32_t x, int32_t y)) {
    footprint_cells walk = footprint_cells_at(&unit_type_of(sim, unit)->footprint.turns[0],
                                              mark->position, FOOTPRINT_BLOCKS_GROUND);
    while (footprint_cells_next(&walk)) {
        change(&sim->grid, walk.x, walk.y);
    }
}

/* Lays or lifts its footprint, as its state asks. */
static void follow_state(simulation *sim, sim_unit *unit) {
    imprint *mark = UNIT_PART(sim, SYSTEM_GROUND, imprint, unit);
    const bool blocks =
        !type_moves(unit_type_of(sim, unit)) && !(unit->state & (UNIT_ABSENT | UNIT_NO_FOOTPRINT));
    if (blocks && !mark->is_laid) {
        *mark = (imprint){unit_position(sim, unit), true};
        for_each_cell(sim, unit, mark, nav_block);
    } else if (!blocks && mark->is_laid) {
        for_each_cell(sim, unit, mark, nav_unblock);
        mark->is_laid = false;
    }
}

static uint64_t hash(const simulation *sim, uint64_t so_far) {
    return hash_bytes(so_far, sim->grid.blocked,
                      (size_t)sim->grid.row_words * sim->grid.height * sizeof(uint64_t));
}

const sim_system ground_system = {.unit_size = sizeof(imprint),
                                  .start = start,
                                  .add_unit = follow_state,
                                  .change_state = follow_state,
                                  .remove_unit = follow_state,
                                  .hash = hash};
