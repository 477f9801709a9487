/* A copy has its own state, and shares the rules that its original has loaded so far. */
#include "sc2/sim/system.h"

#include "base/share.h"

enum {
    SPARE_BYTES = 1 << 20 /* for the lists of rules, and to grow in; untouched pages cost nothing */
};

static void relocate_parts(simulation *sim) {
    const size_t type_room = sim->ready_types ? sim_type_room(sim->ready_types) : 0;
    for (int i = 0; i < SYSTEM_COUNT; i++) {
        const sim_system *system = sim_systems[i];
        system_parts *parts = &sim->parts[i];
        relocate(&sim->state, &parts->world, system->world_size, system->world_size);
        relocate(&sim->state, &parts->types, type_room * system->type_size,
                 type_room * system->type_size);
        relocate(&sim->state, &parts->units, sim->units.count * system->unit_size,
                 sim->units.capacity * system->unit_size);
        relocate(&sim->state, &parts->cold, sim->units.count * system->cold_size,
                 sim->units.capacity * system->cold_size);
        if (system->relocate && !sim->state.failed) {
            system->relocate(sim, &sim->state);
        }
    }
}

static void relocate_all(simulation *sim) {
    arena *memory = &sim->state;
    RELOCATE_ARRAY(memory, sim->types);
    table_relocate(&sim->type_numbers, memory);
    RELOCATE_ARRAY(memory, sim->type_ids);
    RELOCATE_ARRAY(memory, sim->units);
    RELOCATE_ARRAY(memory, sim->dying);
    RELOCATE_ARRAY(memory, sim->free_slots);
    RELOCATE_ARRAY(memory, sim->graves);
    RELOCATE_ARRAY(memory, sim->happenings);
    table_relocate(&sim->gaps, memory);
    RELOCATE_ARRAY(memory, sim->gap_uses);
    nav_grid_relocate(&sim->grid, memory);
    nav_crowd_relocate(&sim->crowd, memory, &sim->grid);
    relocate_parts(sim);
}

/* malloc keeps one large block for the next copy, where it would give many small ones back to the
 * system, and have each page faulted in again. */
static arena arena_as_large_as(const arena *model) {
    arena memory = {0};
    (void)arena_alloc_raw(&memory, 1, model->reserved - model->left + SPARE_BYTES);
    arena_reset(&memory);
    return memory;
}

simulation *sim_copy(const simulation *from, thaw_findings *findings, thaw_error *error) {
    if (from->ready_types != from->types.count) {
        FAIL(error, THAW_ERROR_ARGUMENT, NOWHERE,
             "the game cannot be copied, since the unit type \"%s\" has failed to load",
             from->type_ids.items[from->ready_types]);
        return NULL;
    }
    arena state = arena_as_large_as(&from->state);
    simulation *sim = arena_copy(&state, from, sizeof *from);
    if (!sim) {
        arena_free(&state);
        fail_memory(error);
        return NULL;
    }
    sim->state = state;
    sim->memory = (arena){0};
    sim->heirs = legacy_new(from->heirs, &from->memory);
    sim->findings = findings;
    relocate_all(sim);
    if (!nav_router_copy(&sim->router, &from->router, &sim->grid) || !sim->heirs ||
        sim->state.failed || sim->memory.failed) {
        sim_free(sim);
        fail_memory(error);
        return NULL;
    }
    return sim;
}
