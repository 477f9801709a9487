#include "sc2/sim/units.h"

#include "base/limits.h"
#include "sc2/map/footprint_cells.h"

bool sim_load_type(simulation *sim, const char *id, unit_type *out, thaw_error *error) {
    const catalog_decoder decoder = {sim->data, &sim->memory, sim->findings, error};
    if (!unit_type_load(&decoder, id, out)) {
        return false;
    }
    out->radius = CLAMP(out->radius, 0, fixed_from_int(LIMIT_UNIT_RADIUS));
    out->speed = CLAMP(out->speed, 0, fixed_from_int(LIMIT_UNIT_SPEED));
    return true;
}

bool sim_add_type(simulation *sim, const unit_type *type, thaw_error *error) {
    const char *id = arena_text(&sim->memory, type->id);
    if (!id || !ARRAY_RESERVE(&sim->memory, &sim->types, (size_t)sim->types.count + 1) ||
        !ARRAY_PUSH(&sim->memory, &sim->type_ids, id)) {
        return fail_memory(error);
    }
    unit_type *added = &sim->types.items[sim->types.count++];
    *added = *type;
    added->id = id;
    return true;
}

nav_body type_body(const unit_type *type) {
    return nav_body_of(type->inner_radius > 0 ? MIN_OF(type->inner_radius, type->radius)
                                              : type->radius);
}

static void block_footprint(nav_grid *grid, const footprint_mask *mask, fixed2 at) {
    footprint_cells walk = footprint_cells_at(mask, at, FOOTPRINT_BLOCKS_GROUND);
    while (footprint_cells_next(&walk)) {
        nav_block(grid, walk.x, walk.y);
    }
}

bool sim_add_unit(simulation *sim, const unit_desc *desc, thaw_error *error) {
    if (sim->units.count == LIMIT_UNITS) {
        return FAIL(error, THAW_ERROR_LIMIT, NOWHERE, "a world holds at most %d units",
                    LIMIT_UNITS);
    }
    const unit_type *type = &sim->types.items[desc->type];
    const nav_plane plane = type->plane == PLANE_AIR ? NAV_AIR : NAV_GROUND;
    const nav_agent agent = {.position = nav_clamp(&sim->grid, desc->position),
                             .radius = type->radius,
                             .plane = type_moves(type) && !desc->hidden ? plane : NAV_INERT,
                             .team = desc->owner,
                             .body = type_body(type),
                             .remaining = NAV_AT_REST};
    if (!ARRAY_RESERVE(&sim->memory, &sim->units, (size_t)sim->units.count + 1) ||
        !nav_crowd_add(&sim->crowd, &sim->memory, agent)) {
        return fail_memory(error);
    }
    const uint32_t slot = sim->units.count++;
    sim->units.items[slot] = (sim_unit){
        .id = slot + 1,
        .type = desc->type,
        .owner = desc->owner,
        .object = desc->object,
        .hidden = desc->hidden,
        .facing = angle_wrap(angle_from_radians(desc->rotation) - DEGREES(90)),
        .life = type->life_start > 0 ? MIN_OF(type->life_start, type->life_max) : type->life_max,

    };
    if (!type_moves(type) && !desc->hidden && !desc->no_footprint) {
        block_footprint(&sim->grid, &type->footprint.turns[0], agent.position);
    }
    return true;
}

sim_unit *sim_find_unit(const simulation *sim, unit_id id) {
    /* An id is its slot plus one, plus LIMIT_UNITS for each unit that had the slot before it. */
    const uint32_t slot = (id - 1) % LIMIT_UNITS;
    return slot < sim->units.count && sim->units.items[slot].id == id ? &sim->units.items[slot]
                                                                      : NULL;
}
