/* Making units, finding them again, and removing them. */
#ifndef SC2_SIM_UNITS_H
#define SC2_SIM_UNITS_H

#include "base/limits.h"
#include "sc2/sim/happenings.h"
#include "sc2/sim/types.h"

/* Between ticks: makes room for `more` units, as far as the limit allows. Units may move. */
bool sim_reserve_units(simulation *sim, uint32_t more, thaw_error *error);

typedef struct unit_desc {
    uint32_t type, owner;
    fixed2 position;
    fixed rotation; /* radians, as a map has it: at 0 a unit faces -Y */
    uint32_t object;
    uint32_t state; /* unit_state */
    unit_id maker;
    const char *made_by; /* the ability or effect, for those who listen; may be NULL */
} unit_desc;

/* Puts a unit exactly there, with no allocation; NULL if there is no room. */
sim_unit *sim_make_unit(simulation *sim, const unit_desc *desc);
/* The same between ticks, where it makes the room. */
sim_unit *sim_add_unit(simulation *sim, const unit_desc *desc, thaw_error *error);

/* The unit is dead at once, and the systems hear of it in sim_remove_dead. */
void sim_kill(simulation *sim, sim_unit *unit);
/* The same, but it is announced as a removal and not as a death. */
void sim_discard(simulation *sim, sim_unit *unit);
void sim_remove_dead(simulation *sim);
/* Between ticks: a corpse is made anew, with its id. Any other unit stays as it is. */
void sim_revive(simulation *sim, sim_unit *unit);

/* Sets or clears unit_state bits other than UNIT_DEAD, and keeps the crowd in step. */
void sim_set_state(simulation *sim, sim_unit *unit, uint32_t bits, bool on);

/* Living or dead; NULL once its slot has gone to another. */
static inline sim_unit *sim_recall_unit(const simulation *sim, unit_id id) {
    /* An id is its slot plus one, plus LIMIT_UNITS for each unit that had the slot before it. */
    const uint32_t slot = (id - 1) % LIMIT_UNITS;
    return slot < sim->units.count && sim->units.items[slot].id == id ? &sim->units.items[slot]
                                                                      : NULL;
}

/* NULL for an id that no living unit has. */
static inline sim_unit *sim_find_unit(const simulation *sim, unit_id id) {
    sim_unit *unit = sim_recall_unit(sim, id);
    return unit && !(unit->state & UNIT_DEAD) ? unit : NULL;
}

static inline uint32_t unit_slot(const simulation *sim, const sim_unit *unit) {
    return (uint32_t)(unit - sim->units.items);
}

static inline const unit_type *unit_type_of(const simulation *sim, const sim_unit *unit) {
    return &sim->types.items[unit->type];
}

static inline nav_agent *unit_agent(const simulation *sim, const sim_unit *unit) {
    return &sim->crowd.agents.items[unit_slot(sim, unit)];
}

static inline fixed2 unit_position(const simulation *sim, const sim_unit *unit) {
    return unit_agent(sim, unit)->position;
}

/* The bits of a unit's state that come of its type. */
uint32_t type_state(const unit_type *type);

#endif
