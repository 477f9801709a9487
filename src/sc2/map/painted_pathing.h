/* Painted pathing: the CellAttribute_ members, and the PaintedPathingLayer of older maps.
 *
 * Both kinds become one byte of paint_flag bits for each cell, which the readers add to. */
#ifndef SC2_MAP_PAINTED_PATHING_H
#define SC2_MAP_PAINTED_PATHING_H

#include "base/json.h"
#include "base/writer.h"
#include "vfs/archive.h"

#define NO_PATHING_MEMBER "CellAttribute_Pnp"
#define NO_BUILDING_MEMBER "CellAttribute_Pnb"
#define PAINTED_LAYER_MEMBER "PaintedPathingLayer"

typedef enum paint_flag {
    PAINT_NO_PATHING = 1 << 0,
    PAINT_NO_BUILDING = 1 << 1,
    PAINT_GROUND = 1 << 2, /* walkable whatever the cliffs say */
} paint_flag;

typedef struct painted_pathing {
    uint32_t width, height;
    uint8_t *cells;
    uint8_t *no_pathing_parts; /* of each cell (cell_parts.h); the writer needs none */
} painted_pathing;

bool cell_attribute_read(const loaded_file *file, paint_flag flag, painted_pathing *paint,
                         thaw_error *error);
void cell_attribute_write(writer *out, paint_flag flag, const painted_pathing *paint);
bool painted_layer_read(const loaded_file *file, painted_pathing *paint, thaw_error *error);
json_t *painted_pathing_to_json(const painted_pathing *paint);

#endif
