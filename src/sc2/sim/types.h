/* The unit types of a world, numbered in order of first use. */
#ifndef SC2_SIM_TYPES_H
#define SC2_SIM_TYPES_H

#include "sc2/sim/simulation.h"

/* For reading catalogs into the world's memory, between ticks. */
static inline catalog_decoder sim_decoder(simulation *sim, thaw_error *error) {
    return (catalog_decoder){sim->data, &sim->memory, sim->findings, error};
}

/* The type's number, after loading it if it is new; an unknown one too, for the caller to judge.
 * A system's add_type may call it: the systems then see the new type after the present one. */
bool sim_find_type(simulation *sim, const char *id, uint32_t *out, thaw_error *error);

/* What walls stop. */
nav_body type_body(const unit_type *type);

#endif
