#include "sc2/sim/placed.h"

#include "base/findings.h"
#include "nav/spiral.h"
#include "sc2/catalog/data.h"
#include "sc2/map/map.h"
#include "sc2/sim/economy.h"
#include "sc2/sim/units.h"

enum {
    NUDGE_STEP = FIXED_ONE / 8,
    NUDGE_STEPS = 32,
};

static bool find_type(simulation *sim, const char *id, place where, uint32_t *out,
                      thaw_error *error) {
    const uint32_t first_new = sim->types.count;
    if (!sim_find_type(sim, id, out, error)) {
        return false;
    }
    if (*out == first_new && !sim->types.items[*out].known) {
        /* Without the game's own data, most of a real map's types are expected to be missing. */
        report(
            sim->findings, data_lacks_base(sim->data) ? THAW_SEVERITY_NOTE : THAW_SEVERITY_WARNING,
            "unknown-unit-type", where, "no catalog has the unit type \"%s\", so it is inert", id);
    }
    return true;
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

static bool add_objects(simulation *sim, const map_objects *objects, thaw_error *error) {
    for (uint32_t i = 0; i < objects->units.count; i++) {
        const map_object *object = &objects->units.items[i];
        unit_desc desc = {.owner = object->player,
                          .position = {object->x, object->y},
                          .rotation = object->rotation,
                          .object = i,
                          .state = (object->flags & OBJECT_HIDDEN ? UNIT_HIDDEN : 0) |
                                   (object->flags & OBJECT_NO_FOOTPRINT ? UNIT_NO_FOOTPRINT : 0)};
        const place where = AT_LINE(objects->file, object->line);
        if (!(object->flags & OBJECT_NO_CREATE) &&
            !(find_type(sim, object->type, where, &desc.type, error) &&
              sim_add_unit(sim, &desc, error))) {
            return false;
        }
    }
    return true;
}

bool sim_add_placed_units(simulation *sim, thaw_error *error) {
    const map_objects *objects = map_load_objects(sim->map, sim->findings, error);
    const bool added = objects && add_objects(sim, objects, error);
    /* Only now is every footprint down. */
    for (uint32_t i = 0; added && i < sim->units.count; i++) {
        const sim_unit *unit = &sim->units.items[i];
        const int32_t authored = objects->units.items[unit->object].resources;
        int32_t *left = authored >= 0 ? resources_left(sim, unit) : NULL;
        if (left) {
            *left = authored;
        }
        const nav_agent *agent = &sim->crowd.agents.items[i];
        if (agent->plane == NAV_GROUND && !nav_fits(&sim->grid, agent->body, agent->position)) {
            nav_crowd_put(&sim->crowd, i, nudged_off_walls(&sim->grid, agent));
        }
    }
    return added;
}
