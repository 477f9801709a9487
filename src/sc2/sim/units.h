/* Unit types, making a unit, and finding one again. */
#ifndef SC2_SIM_UNITS_H
#define SC2_SIM_UNITS_H

#include "sc2/sim/simulation.h"

/* Decodes a type from the catalogs; an unknown one too, for the caller to judge. */
bool sim_load_type(simulation *sim, const char *id, unit_type *out, thaw_error *error);
/* Gives a type the next index, so that units can have it. */
bool sim_add_type(simulation *sim, const unit_type *type, thaw_error *error);

/* What walls stop. */
nav_body type_body(const unit_type *type);

typedef struct unit_desc {
    uint32_t type, owner;
    fixed2 position;
    fixed rotation; /* radians, as a map has it: at 0 a unit faces -Y */
    uint32_t object;
    bool hidden, no_footprint;
} unit_desc;

/* Puts a unit exactly there, and closes the ground under its footprint. */
bool sim_add_unit(simulation *sim, const unit_desc *desc, thaw_error *error);

/* NULL for an id that no living unit has. */
sim_unit *sim_find_unit(const simulation *sim, unit_id id);

static inline const unit_type *unit_type_of(const simulation *sim, const sim_unit *unit) {
    return &sim->types.items[unit->type];
}

static inline nav_agent *unit_agent(const simulation *sim, const sim_unit *unit) {
    return &sim->crowd.agents.items[unit - sim->units.items];
}

#endif
