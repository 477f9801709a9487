/* CFootprint: the cells that a structure, resource or doodad closes. */
#ifndef SC2_CATALOG_FOOTPRINT_H
#define SC2_CATALOG_FOOTPRINT_H

#include "base/fixed.h"
#include "sc2/catalog/decode.h"

typedef enum footprint_bit {
    FOOTPRINT_BLOCKS_GROUND = 1 << 0,
    FOOTPRINT_BLOCKS_BUILDING = 1 << 1,
    FOOTPRINT_BLOCKS_VISION = 1 << 2,
} footprint_bit;

/* For an object at (x, y), cells[row * width + column] lies on the map's cell
 * (floor(x) + left + column, floor(y) + bottom + row). It may reach past the map's edge. */
typedef struct footprint_mask {
    int32_t left, bottom, width, height;
    const uint8_t *cells; /* footprint_bit */
} footprint_mask;

typedef struct footprint {
    footprint_mask turns[4]; /* by quarter turns counter-clockwise; [0] is as authored */
} footprint;

/* A NULL or unknown id gives masks with no cells. They go into the decoder's arena. */
bool footprint_load(const catalog_decoder *decoder, const char *id, footprint *out);

/* A solid rectangle that blocks ground and building, for a type with no record. */
bool footprint_make_solid(arena *memory, int32_t width, int32_t height, footprint *out,
                          thaw_error *error);

/* The mask nearest to a doodad's `Rotation`. A unit's footprint never turns. */
const footprint_mask *footprint_turned(const footprint *shape, fixed radians);

#endif
