/* Finding the units in an area, structures included. */
#ifndef SC2_SIM_SEARCH_H
#define SC2_SIM_SEARCH_H

#include "sc2/sim/simulation.h"

/* Walks the units that are not absent and whose discs overlap the given one, in an order that is
 * the same on every machine. Units may die or be made meanwhile, but none may move. */
typedef struct unit_search {
    const simulation *sim;
    fixed2 centre;
    fixed radius;
    uint32_t owners; /* a bit for each player whose units are wanted */
    int32_t left, right, top, column, row;
    uint32_t owners_here; /* whose lists in this bucket are still to be walked */
    uint32_t next;        /* a slot plus one, or 0 */
} unit_search;

#define ANY_OWNER UINT32_MAX

unit_search search_around(const simulation *sim, fixed2 centre, fixed radius, uint32_t owners);
/* NULL at the end. */
sim_unit *search_next(unit_search *search);

/* The index follows every unit after the movement step. This is for one that jumps at another time,
 * or changes hands, and must be found at once. */
void search_update(simulation *sim, const sim_unit *unit);

#endif
