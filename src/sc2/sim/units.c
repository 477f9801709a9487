#include "sc2/sim/units.h"

#include <string.h>

#include "sc2/sim/system.h"

enum {
    /* Until so many slots are free, a new unit takes a new one, so ids mostly just count up. */
    SPARE_SLOTS = 32,
    GRAVE_TICKS = 16 * TICKS_PER_SECOND,
};

bool sim_reserve_units(simulation *sim, uint32_t more, thaw_error *error) {
    const uint32_t wanted = (uint32_t)MIN_OF((uint64_t)sim->units.count + more, LIMIT_UNITS);
    if (wanted <= sim->units.capacity) {
        return true;
    }
    arena *memory = &sim->state;
    const uint32_t room = MIN_OF(MAX_OF(wanted, 2 * sim->units.capacity), LIMIT_UNITS);
    bool grown =
        nav_crowd_reserve(&sim->crowd, memory, room) && ARRAY_RESERVE(memory, &sim->dying, room) &&
        ARRAY_RESERVE(memory, &sim->free_slots, room) && ARRAY_RESERVE(memory, &sim->graves, room);
    for (int i = 0; grown && i < SYSTEM_COUNT; i++) {
        grown = system_grow(sim, &sim->parts[i].units, sim_systems[i]->unit_size, sim->units.count,
                            room) &&
                system_grow(sim, &sim->parts[i].cold, sim_systems[i]->cold_size, sim->units.count,
                            room);
    }
    if (!grown || !ARRAY_RESERVE(memory, &sim->units, room)) {
        return fail_memory(error);
    }
    sim->units.capacity = room;
    return true;
}

void sim_clear_records(simulation *sim, system_id system, uint32_t slot) {
    const size_t size = sim_systems[system]->unit_size, cold_size = sim_systems[system]->cold_size;
    memset((uint8_t *)sim->parts[system].units + slot * size, 0, size);
    memset((uint8_t *)sim->parts[system].cold + slot * cold_size, 0, cold_size);
}

static nav_plane plane_of(const simulation *sim, const sim_unit *unit) {
    const unit_type *type = unit_type_of(sim, unit);
    if (!type_moves(type) || (unit->state & UNIT_ABSENT)) {
        return NAV_INERT;
    }
    return type->plane == PLANE_AIR ? NAV_AIR : NAV_GROUND;
}

static void close_graves(simulation *sim, uint32_t first, uint32_t count) {
    sim->graves.count -= count;
    memmove(sim->graves.items + first, sim->graves.items + first + count,
            (sim->graves.count - first) * sizeof(grave));
}

/* Frees the slots of those that have been dead for so many ticks. */
static void forget_dead(simulation *sim, uint32_t ticks) {
    uint32_t count = 0;
    for (; count < sim->graves.count && sim->tick - sim->graves.items[count].since >= ticks;
         count++) {
        sim_unit *unit = &sim->units.items[sim->graves.items[count].slot];
        unit->state |= UNIT_GONE;
        if (unit->id <= UINT32_MAX - 2 * LIMIT_UNITS) { /* one whose ids have run out is retired */
            sim->free_slots.items[sim->free_slots.count++] = unit_slot(sim, unit);
        }
    }
    if (count) {
        close_graves(sim, 0, count);
        sim->departures++;
    }
}

/* With its id set; NULL if there is none. */
static sim_unit *take_slot(simulation *sim) {
    const bool is_full = sim->units.count == sim->units.capacity;
    if (is_full && !sim->free_slots.count) {
        forget_dead(sim, 0);
    }
    if (sim->free_slots.count > (is_full ? 0 : SPARE_SLOTS)) {
        sim_unit *unit = &sim->units.items[sim->free_slots.items[--sim->free_slots.count]];
        unit->id += LIMIT_UNITS;
        return unit;
    }
    if (is_full) {
        return NULL;
    }
    sim_unit *unit = &sim->units.items[sim->units.count++];
    unit->id = sim->units.count;
    return unit;
}

uint32_t type_state(const unit_type *type) {
    return (type->is_selectable ? 0 : UNIT_UNSELECTABLE) |
           (type->flags & UNIT_FLAG_UNTARGETABLE ? UNIT_UNTARGETABLE : 0);
}

static void bring_to_life(simulation *sim, sim_unit *unit, const unit_desc *desc) {
    const unit_type *type = &sim->types.items[desc->type];
    *unit = (sim_unit){
        .id = unit->id,
        .type = desc->type,
        .owner = desc->owner,
        .object = desc->object,
        .state = desc->state | type_state(type),
        .facing = angle_wrap(angle_from_radians(desc->rotation) - DEGREES(90)),
        .life = type->life_start > 0 ? MIN_OF(type->life_start, type->life_max) : type->life_max,
    };
    const uint32_t slot = unit_slot(sim, unit);
    nav_crowd_set(&sim->crowd, slot,
                  (nav_agent){.position = nav_clamp(&sim->grid, desc->position),
                              .radius = type->radius,
                              .plane = plane_of(sim, unit),
                              .team = (uint8_t)desc->owner,
                              .body = type_body(type),
                              .remaining = NAV_AT_REST});
    for (int i = 0; i < SYSTEM_COUNT; i++) {
        sim_clear_records(sim, i, slot);
    }
    for (int i = 0; i < SYSTEM_COUNT; i++) {
        if (sim_systems[i]->add_unit) {
            sim_systems[i]->add_unit(sim, unit);
        }
    }
    SIM_ANNOUNCE(sim, HAPPENING_BIRTH, .unit = unit->id, .other = desc->maker,
                 .name = desc->made_by);
}

sim_unit *sim_make_unit(simulation *sim, const unit_desc *desc) {
    sim_unit *unit = take_slot(sim);
    if (unit) {
        bring_to_life(sim, unit, desc);
    }
    return unit;
}

void sim_revive(simulation *sim, sim_unit *unit) {
    for (uint32_t i = 0; !(unit->state & UNIT_GONE) && i < sim->graves.count; i++) {
        if (sim->graves.items[i].slot == unit_slot(sim, unit)) {
            const fixed facing = unit->facing;
            close_graves(sim, i, 1);
            bring_to_life(sim, unit,
                          &(unit_desc){unit->type, unit->owner, unit_position(sim, unit),
                                       .object = unit->object});
            unit->facing = facing;
            return;
        }
    }
}

sim_unit *sim_add_unit(simulation *sim, const unit_desc *desc, thaw_error *error) {
    if (!sim_reserve_units(sim, 1, error)) {
        return NULL;
    }
    sim_unit *unit = sim_make_unit(sim, desc);
    if (!unit) {
        error_set(error, THAW_ERROR_LIMIT, NOWHERE, "a world holds at most %d units", LIMIT_UNITS);
    }
    return unit;
}

void sim_set_state(simulation *sim, sim_unit *unit, uint32_t bits, bool on) {
    unit->state = on ? unit->state | bits : unit->state & ~bits;
    nav_agent agent = *unit_agent(sim, unit);
    agent.plane = plane_of(sim, unit);
    nav_crowd_set(&sim->crowd, unit_slot(sim, unit), agent);
    for (int i = 0; i < SYSTEM_COUNT; i++) {
        if (sim_systems[i]->change_state) {
            sim_systems[i]->change_state(sim, unit);
        }
    }
}

static void end_life(simulation *sim, sim_unit *unit, happening_kind kind) {
    if (!(unit->state & UNIT_DEAD)) {
        unit->state |= UNIT_DEAD;
        sim->dying.items[sim->dying.count++] = unit_slot(sim, unit);
        SIM_ANNOUNCE(sim, kind, .unit = unit->id, .point = unit_position(sim, unit));
    }
}

void sim_kill(simulation *sim, sim_unit *unit) {
    end_life(sim, unit, HAPPENING_DEATH);
}

void sim_discard(simulation *sim, sim_unit *unit) {
    end_life(sim, unit, HAPPENING_REMOVAL);
    unit->state |= UNIT_GONE;
    sim->departures++;
}

void sim_remove_dead(simulation *sim) {
    /* The list grows meanwhile, as when a transport takes its cargo with it. */
    for (uint32_t i = 0; i < sim->dying.count; i++) {
        sim_unit *unit = &sim->units.items[sim->dying.items[i]];
        for (int system = 0; system < SYSTEM_COUNT; system++) {
            if (sim_systems[system]->remove_unit) {
                sim_systems[system]->remove_unit(sim, unit);
            }
        }
        sim_set_state(sim, unit, UNIT_DEAD, true);
    }
    for (uint32_t i = 0; i < sim->dying.count; i++) {
        sim->graves.items[sim->graves.count++] = (grave){sim->dying.items[i], sim->tick};
    }
    sim->dying.count = 0;
    forget_dead(sim, GRAVE_TICKS);
}
