/* The map's cells that a footprint covers, for the grids and the simulation alike:
 *
 *     footprint_cells walk = footprint_cells_at(mask, position, FOOTPRINT_BLOCKS_GROUND);
 *     while (footprint_cells_next(&walk)) { close(walk.x, walk.y); }
 */
#ifndef SC2_MAP_FOOTPRINT_CELLS_H
#define SC2_MAP_FOOTPRINT_CELLS_H

#include "base/geometry.h"
#include "sc2/catalog/footprint.h"

typedef struct footprint_cells {
    const footprint_mask *mask;
    int32_t left, bottom, next;
    uint8_t bits;
    int32_t x, y; /* of the cell last found, which may be off the map */
} footprint_cells;

/* Those that have any of `bits`. */
static inline footprint_cells footprint_cells_at(const footprint_mask *mask, fixed2 position,
                                                 uint8_t bits) {
    return (footprint_cells){.mask = mask,
                             .left = fixed_floor(position.x) + mask->left,
                             .bottom = fixed_floor(position.y) + mask->bottom,
                             .bits = bits};
}

static inline bool footprint_cells_next(footprint_cells *walk) {
    const footprint_mask *mask = walk->mask;
    while (walk->next < mask->width * mask->height) {
        const int32_t i = walk->next++;
        if (mask->cells[i] & walk->bits) {
            walk->x = walk->left + i % mask->width;
            walk->y = walk->bottom + i / mask->width;
            return true;
        }
    }
    return false;
}

#endif
