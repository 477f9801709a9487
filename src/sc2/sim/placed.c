#include "sc2/sim/placed.h"

#include "base/findings.h"
#include "base/table.h"
#include "nav/spiral.h"
#include "sc2/catalog/data.h"
#include "sc2/map/map.h"
#include "sc2/sim/units.h"

enum {
    NUDGE_STEP = FIXED_ONE / 8,
    NUDGE_STEPS = 32,
};

typedef struct placed_types {
    arena memory;
    text_table ids; /* numbered as the simulation's types are */
} placed_types;

static bool find_type(simulation *sim, placed_types *seen, const char *id, place where,
                      uint32_t *out, thaw_error *error) {
    *out = table_add(&seen->ids, &seen->memory, span_of(id));
    if (*out == NO_ENTRY) {
        return fail_memory(error);
    }
    if (*out < sim->types.count) {
        return true;
    }
    unit_type type;
    if (!sim_load_type(sim, id, &type, error)) {
        return false;
    }
    if (!type.known) {
        /* Without the game's own data, most of a real map's types are expected to be missing. */
        report(
            sim->findings, data_lacks_base(sim->data) ? THAW_SEVERITY_NOTE : THAW_SEVERITY_WARNING,
            "unknown-unit-type", where, "no catalog has the unit type \"%s\", so it is inert", id);
    }
    return sim_add_type(sim, &type, error);
}

/* The editor lets a unit stand closer to a wall than it could walk. One that is far from open
 * ground was put there on purpose, and stays. */
static fixed2 nudged_off_walls(const nav_grid *grid, const nav_agent *agent) {
    nav_spiral spiral = nav_spiral_around(grid, agent->position, NUDGE_STEP);
    spiral.last_ring = NUDGE_STEPS;
    for (fixed2 nudged; nav_spiral_next(&spiral, &nudged);) {
        if (nav_fits(grid, agent->body, nudged)) {
            return nudged;
        }
    }
    return agent->position;
}

static bool add_objects(simulation *sim, const map_objects *objects, placed_types *seen,
                        thaw_error *error) {
    for (uint32_t i = 0; i < objects->units.count; i++) {
        const map_object *object = &objects->units.items[i];
        unit_desc desc = {.owner = object->player,
                          .position = {object->x, object->y},
                          .rotation = object->rotation,
                          .object = i,
                          .hidden = object->flags & OBJECT_HIDDEN,
                          .no_footprint = object->flags & OBJECT_NO_FOOTPRINT};
        const place where = AT_LINE(objects->file, object->line);
        if (!(object->flags & OBJECT_NO_CREATE) &&
            !(find_type(sim, seen, object->type, where, &desc.type, error) &&
              sim_add_unit(sim, &desc, error))) {
            return false;
        }
    }
    return true;
}

bool sim_add_placed_units(simulation *sim, const thaw_map *map, thaw_error *error) {
    const map_objects *objects = map_load_objects(map, sim->findings, error);
    placed_types seen = {0};
    const bool added = objects && add_objects(sim, objects, &seen, error);
    arena_free(&seen.memory);
    /* Only now is every footprint down. */
    for (uint32_t i = 0; added && i < sim->units.count; i++) {
        const nav_agent *agent = &sim->crowd.agents.items[i];
        if (agent->plane == NAV_GROUND && !nav_fits(&sim->grid, agent->body, agent->position)) {
            nav_crowd_put(&sim->crowd, i, nudged_off_walls(&sim->grid, agent));
        }
    }
    return added;
}
