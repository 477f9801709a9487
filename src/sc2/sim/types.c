#include "sc2/sim/types.h"

#include "base/limits.h"
#include "sc2/sim/system.h"

static bool load_type(simulation *sim, const char *id, thaw_error *error) {
    const catalog_decoder decoder = sim_decoder(sim, error);
    unit_type type;
    if (!unit_type_load(&decoder, id, &type)) {
        return false;
    }
    type.radius = CLAMP(type.radius, 0, fixed_from_int(LIMIT_UNIT_RADIUS));
    type.speed = CLAMP(type.speed, 0, fixed_from_int(LIMIT_UNIT_SPEED));
    const size_t count = (size_t)sim->types.count + 1;
    if (!ARRAY_RESERVE(&sim->memory, &sim->types, count) ||
        !ARRAY_RESERVE(&sim->memory, &sim->type_ids, count) ||
        table_add(&sim->type_numbers, &sim->memory, span_of(id)) == NO_ENTRY) {
        return fail_memory(error);
    }
    type.id = table_text(&sim->type_numbers, sim->types.count);
    sim->type_ids.items[sim->type_ids.count++] = type.id;
    sim->types.items[sim->types.count++] = type;
    return true;
}

/* The systems' records move only here, between the calls of their hooks. */
static bool ready_next_type(simulation *sim, thaw_error *error) {
    const uint32_t type = sim->ready_types;
    const bool is_full = type == 0 || type == sim_type_room(type);
    for (int i = 0; is_full && i < SYSTEM_COUNT; i++) {
        if (!system_grow(sim, &sim->parts[i].types, sim_systems[i]->type_size, type,
                         sim_type_room(type + 1))) {
            return fail_memory(error);
        }
    }
    for (int i = 0; i < SYSTEM_COUNT; i++) {
        if (sim_systems[i]->add_type && !sim_systems[i]->add_type(sim, type, error)) {
            return false;
        }
    }
    sim->ready_types++;
    return true;
}

bool sim_find_type(simulation *sim, const char *id, uint32_t *out, thaw_error *error) {
    *out = table_find(&sim->type_numbers, span_of(id));
    if (*out == NO_ENTRY) {
        *out = sim->types.count;
        if (!load_type(sim, id, error)) {
            return false;
        }
    }
    if (sim->readying_types) {
        return true;
    }
    sim->readying_types = true;
    bool ready = true;
    while (ready && sim->ready_types < sim->types.count) {
        ready = ready_next_type(sim, error);
    }
    sim->readying_types = false;
    return ready;
}

nav_body type_body(const unit_type *type) {
    return nav_body_of(type->inner_radius > 0 ? MIN_OF(type->inner_radius, type->radius)
                                              : type->radius);
}
