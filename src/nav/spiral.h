/* The points of a square lattice in widening rings, for finding the nearest one that will do. */
#ifndef NAV_SPIRAL_H
#define NAV_SPIRAL_H

#include "nav/grid.h"

typedef struct nav_spiral {
    fixed2 centre;
    fixed spacing;
    fixed2 extent;
    int32_t ring; /* of the point last given: its distance in spacings, rounded down */
    int32_t last_ring;
    int32_t row, column, last_column;
    int32_t mirror; /* which of a point's four reflections comes next */
} nav_spiral;

/* `centre` lies inside the grid, and is the first point. */
nav_spiral nav_spiral_around(const nav_grid *grid, fixed2 centre, fixed spacing);
/* False once every point inside the grid has been given. */
bool nav_spiral_next(nav_spiral *spiral, fixed2 *out);

#endif
