/* The ground that units walk on: the map's pathing grid, less the footprints of units that are
 * present. */
#include "sc2/sim/ground.h"

#include "sc2/map/footprint_cells.h"
#include "sc2/map/grids.h"
#include "sc2/sim/system.h"
#include "sc2/sim/units.h"

/* Where a unit closed the ground, so that the same cells open even if it has since been moved. */
typedef struct imprint {
    fixed2 position;
    uint32_t is_laid;
} imprint;

typedef struct ground_world {
    uint8_t *is_buildable; /* for each cell */
} ground_world;

bool ground_is_buildable(const simulation *sim, int32_t x, int32_t y) {
    return x >= 0 && y >= 0 && x < sim->grid.width && y < sim->grid.height &&
           WORLD_PART(sim, SYSTEM_GROUND, ground_world)->is_buildable[y * sim->grid.width + x];
}

static bool start(simulation *sim, thaw_error *error) {
    arena scratch = {0};
    map_grids grids;
    uint8_t *is_buildable = arena_alloc(&sim->memory, sim->grid.height, sim->grid.width);
    WORLD_PART(sim, SYSTEM_GROUND, ground_world)->is_buildable = is_buildable;
    const bool loaded =
        (is_buildable || fail_memory(error)) &&
        map_derive_grids(sim->map, sim->data, &scratch, &grids, sim->findings, error);
    for (int32_t y = 0; loaded && y < sim->grid.height; y++) {
        for (int32_t x = 0; x < sim->grid.width; x++) {
            const int32_t cell = y * sim->grid.width + x;
            is_buildable[cell] = grids.placement[cell] == GRID_OPEN;
            if (grids.pathing[cell] == GRID_CLOSED) {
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

const sim_system ground_system = {.world_size = sizeof(ground_world),
                                  .unit_size = sizeof(imprint),
                                  .start = start,
                                  .add_unit = follow_state,
                                  .change_state = follow_state,
                                  .remove_unit = follow_state,
                                  .hash = hash};
